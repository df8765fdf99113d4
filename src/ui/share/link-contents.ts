import type { Trimmed } from "../../analysis/trim.ts";
import { formatList } from "../../base/format.ts";
import { counted } from "../controls/counted.ts";

const MOST_NAMED = 6;

function named(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return formatList(rest > 1 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}

/** What a link gives away, a line for each part. */
export function linkContents({ document, defined }: Trimmed): string[] {
  const { stats = {}, tables = {} } = document.scenario;
  const sized = Object.keys({ ...stats, ...tables });
  const columns = Object.values(stats).flatMap((table) => Object.values(table.columns ?? {}));
  const hasValues = columns.some(({ min, max }) => min !== undefined || max !== undefined);
  const { pinned, workload, teaching } = document;
  return [
    document.showing === "plan"
      ? "All the text of the plan, as it stands in the plan box"
      : "All the SQL, comments and values included",
    defined.length > 0 && `The definition of ${named(defined)}`,
    sized.length > 0 && `Sizes and keys for ${named(sized)}`,
    columns.length > 0 && `Column statistics${hasValues ? ", with least and greatest values" : ""}`,
    pinned !== undefined && `The pinned plan: ${pinned.showing === "plan" ? "its pasted text" : "its SQL and tables"}`,
    workload !== undefined && "The queries of the workload",
    teaching?.steps !== undefined &&
      `The ${counted(teaching.steps.length, "step")} of your lesson, each with its SQL, tables and notes`,
    (document.title ?? document.notes) !== undefined && "The title and notes",
    "The engine, the cluster and what is on screen",
  ].filter((line) => line !== false);
}
