import { formatBytes } from "../../src/base/format.ts";
import { PLAN_FORMATS, planOf } from "../inputs/plans.ts";
import { longQuery, schemaDump, statisticsCsv, statisticsJson } from "../inputs/texts.ts";
import { allocatedBytes, medianOf, medianTime, timeOf } from "../measure.ts";
import { duration, rounded, type Row, type Section } from "../report.ts";

const MOST_GROWTH = 12;

/** Text that shows a tree by indenting grows faster than the tree, so growth is given for ten times the text. */
async function growthOf(
  work: string,
  usual: number,
  write: (size: number) => string,
  read: (text: string) => unknown,
): Promise<Row> {
  const [small, large] = [write(usual), write(usual * 10)];
  // The small input is read ten times a round, so that both sizes meet as many garbage collections.
  const readSmall = async () => {
    for (let i = 0; i < 10; i++) await read(small);
  };
  const readLarge = () => read(large);
  await medianTime(3, readLarge);
  const scale = (100 * small.length) / large.length;
  const time = scale * (await medianOf(7, async () => (await timeOf(readLarge)) / (await timeOf(readSmall))));
  const memory = (scale * (await allocatedBytes(readLarge))) / (await allocatedBytes(readSmall));
  return {
    work: `${work}, ${formatBytes(large.length)} in ${duration(await medianTime(3, readLarge))}`,
    ours: `${rounded(time)}× time, ${rounded(memory)}× memory`,
    target: `≤ ${MOST_GROWTH}× for 10× the text`,
    met: time <= MOST_GROWTH && memory <= MOST_GROWTH,
  };
}

export const scaling: Section = async function* ({ build }) {
  const library = await build.library();
  const dialect = library.STANDARD_DIALECT;
  yield growthOf("SQL", 10, longQuery, (sql) => library.parseStatement(sql, { start: 0, end: sql.length }, dialect));
  yield growthOf("DDL", 100, schemaDump, (ddl) => library.readDdl(ddl, dialect));
  yield growthOf("Statistics CSV", 100, statisticsCsv, library.readStats);
  yield growthOf("Statistics JSON", 100, statisticsJson, library.readStats);
  const link = (size: number) => library.encodeLink(library.newDocument({ sql: "", ddl: schemaDump(size) }), "");
  yield growthOf("Link", 100, link, library.decodeLink);
  for (const format of PLAN_FORMATS) yield growthOf(format, 200, (size) => planOf(size, format), library.readPlan);
};
