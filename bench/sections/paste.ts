import { planOf } from "../inputs/plans.ts";
import { medianOf } from "../measure.ts";
import { openApp, pastePlan } from "../page.ts";
import { drawWithPev2 } from "../pev2.ts";
import { duration, rounded, type Section } from "../report.ts";

const SPEED_UP = 10;

/** Every round is the first plan pasted into a new page. */
export const paste: Section = async function* ({ build }) {
  for (const operators of [200, 1000, 5000]) {
    const text = planOf(operators);
    const ours = await medianOf(3, () =>
      build.withPage(async (page) => {
        await openApp(page, build);
        return pastePlan(page, text);
      }),
    );
    const peer = await medianOf(operators > 1000 ? 1 : 3, () =>
      build.withPage((page) => drawWithPev2(page, text, operators)),
    );
    yield {
      work: `Pasted text to painted tree, ${operators} operators`,
      ours: `${duration(ours)} (${rounded(peer / ours)}× faster)`,
      peer: `PEV2 ${duration(peer)}`,
      target: `≥ ${SPEED_UP}× faster`,
      met: peer / ours >= SPEED_UP,
    };
  }
};
