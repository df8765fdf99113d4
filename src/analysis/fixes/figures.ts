/** Measures a plan, and judges whether a change to it is worth offering. */
import type { JoinNode, Plan } from "../../plan/types.ts";
import { allNodes, networkBytes } from "../../plan/walk.ts";
import type { Figures, Measure, Proposal } from "./types.ts";

/** The least that counts as a gain: as a share of the figure, and in its own unit. */
const NOTICEABLE: Record<Measure, { share: number; amount: number }> = {
  networkBytes: { share: 0.05, amount: 1 },
  seconds: { share: 0.15, amount: 0.001 },
  joinRows: { share: 0.5, amount: 1 },
  worstCaseRows: { share: 0.9, amount: 1 },
  problems: { share: 0, amount: 1 },
};

/**
 * Two spellings of one query get different estimates. Past this factor, a saving may be no more than that.
 * NOT IN is exempt, as what it gives is only ever a guess.
 */
const MOST_ESTIMATE_DRIFT = 2;

/** A saving of bytes may cost some time, as when each node builds its own hash table of a replicated table. */
const MOST_SLOWDOWN = 2;

function problemCodes({ findings }: Plan): string[] {
  return findings.filter(({ severity }) => severity === "problem").map(({ code }) => code);
}

export function figuresOf(plan: Plan): Figures {
  const joins = allNodes(plan.root).filter((node) => node.kind === "join");
  const most = (valueOf: (join: JoinNode) => number | undefined) =>
    joins.reduce((largest, join) => Math.max(largest, valueOf(join) ?? 0), 0);
  return {
    networkBytes: networkBytes(plan),
    seconds: plan.planned?.seconds ?? 0,
    joinRows: most(({ rows }) => rows),
    worstCaseRows: most(({ join }) => join.ceiling),
    problems: problemCodes(plan).length,
  };
}

function isNoticeablyLess(measure: Measure, less: Figures, more: Figures): boolean {
  const { share, amount } = NOTICEABLE[measure];
  return more[measure] - less[measure] >= Math.max(amount, more[measure] * share);
}

/** Whether the changed plan has no new kind of problem, and rests on the same idea of the data. */
export function isSound({ kind, caveat }: Proposal, before: Plan, after: Plan): boolean {
  const known = problemCodes(before);
  const overrides = ({ root }: Plan) => allNodes(root).filter(({ overridden }) => overridden).length;
  const drift = Math.max(after.root.rows ?? 1, 1) / Math.max(before.root.rows ?? 1, 1);
  return (
    problemCodes(after).every((code) => known.includes(code)) &&
    overrides(after) === overrides(before) &&
    (caveat !== undefined || kind === "not-exists" || Math.max(drift, 1 / drift) <= MOST_ESTIMATE_DRIFT)
  );
}

/** The measures that get better, or none if the price is too high. `goal` may be bought with bytes if it is time. */
export function gainsOf({ kind }: Proposal, before: Figures, after: Figures, goal: Measure): Measure[] {
  const isWorse = (measure: Measure) => isNoticeablyLess(measure, before, after);
  const measures: Measure[] = [goal, goal === "seconds" ? "networkBytes" : "seconds", "joinRows", "problems"];
  if (kind === "declare-key") measures.push("worstCaseRows");
  const gains = measures.filter((measure) => isNoticeablyLess(measure, after, before));
  if (after[goal] > before[goal] * 1.001 || isWorse("problems")) return [];
  if (gains[0] !== goal) {
    const mends = gains.some((measure) => measure !== "seconds");
    return mends && !isWorse("networkBytes") && !isWorse("seconds") ? gains : [];
  }
  // The engine's own choice is overruled only for a clear win.
  if ((kind === "add-hint" || kind === "setting") && after.seconds > before.seconds * 1.01) return [];
  const isTooSlow = isWorse("seconds") && after.seconds > Math.max(before.seconds * MOST_SLOWDOWN, 1);
  return isTooSlow ? [] : gains;
}
