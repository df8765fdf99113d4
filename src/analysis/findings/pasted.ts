/** Findings on a pasted plan: those of any plan, and what the engine's own counts show. Planning never loads this. */
import { formatBytes, formatCount } from "../../base/format.ts";
import { readPlan as readTree } from "../../engines/read/read-plan.ts";
import { operatorTitle } from "../../plan/text.ts";
import { traffic } from "../../plan/traffic.ts";
import type { Finding, Plan, PlanNode } from "../../plan/types.ts";
import { motionsFeeding } from "../dearest-join.ts";
import { inputNames } from "../sentences/join.ts";
import { otherSide, sentence } from "../sentences/words.ts";
import { withFindings } from "./findings.ts";
import { bytesOf, NOTICEABLE_BYTES, NOTICEABLE_ROWS, noteAt, problemAt, rowsOf } from "./measures.ts";
import { NOTICEABLE_SKEW } from "./skew.ts";

const NOTICEABLE_SPILL = 1e6;
const NOTICEABLE_MISESTIMATE = 10;

/** Time varies between workers far more than rows do. */
const NOTICEABLE_TIME_SKEW = 5;

/** The operators where a trouble starts: those that have it while nothing beneath them does. */
function origins(nodes: PlanNode[], hasIt: (node: PlanNode) => boolean, stopsAt?: PlanNode["kind"]): PlanNode[] {
  const affected = new Set<PlanNode>();
  return nodes.toReversed().filter((node) => {
    const inherits = node.kind !== stopsAt && node.children.some((child) => affected.has(child));
    const has = hasIt(node);
    if (inherits || has) affected.add(node);
    return has && !inherits;
  });
}

function measuredSpills(_: Plan, nodes: PlanNode[]): Finding[] {
  return nodes.flatMap((node): Finding | [] => {
    const bytes = node.actual?.spilledBytes ?? 0;
    if (bytes < NOTICEABLE_SPILL) return [];
    return problemAt(
      node,
      "spill",
      `${operatorTitle(node)} ran out of memory and spilled ${formatBytes(bytes)} to disk.`,
      bytes,
    );
  });
}

function isSkewed({ actual }: PlanNode): boolean {
  const { skew = 1, rows = 0, busiestNodeRows } = actual ?? {};
  return busiestNodeRows === undefined
    ? skew >= NOTICEABLE_TIME_SKEW && rows >= NOTICEABLE_ROWS
    : skew >= NOTICEABLE_SKEW && busiestNodeRows >= NOTICEABLE_ROWS;
}

function measuredSkew(_: Plan, nodes: PlanNode[]): Finding[] {
  const isSpread = (node: PlanNode) => node.spread?.kind !== "single" && node.spread?.kind !== "replicated";
  return origins(nodes, (node) => isSpread(node) && isSkewed(node), "motion").map((node) => {
    const { skew = 1, busiestNodeRows } = node.actual ?? {};
    const work = busiestNodeRows === undefined ? "took" : `had ${formatCount(busiestNodeRows)} rows,`;
    const keys = node.kind === "motion" ? node.motion.keys.join(", ") : "";
    const advice = keys && ` Look for NULLs or one very common value in ${keys}.`;
    const message = `At ${operatorTitle(node)}, the busiest node ${work} ${Number(skew.toPrecision(2))} times the mean, and the others waited for it.${advice}`;
    return problemAt(node, "skew", message, bytesOf(node));
  });
}

/** Where the total is only scaled up from the busiest node, that node's rows are all that is sure. */
function leastRows({ actual }: PlanNode): number {
  return (actual?.skew === undefined ? actual?.busiestNodeRows : undefined) ?? actual?.rows ?? 0;
}

/** Too high an estimate is left alone: a LIMIT or a run-time filter cuts rows short on healthy plans too. */
function misestimates(_: Plan, nodes: PlanNode[]): Finding[] {
  const isTooLow = (node: PlanNode) =>
    node.rows !== undefined && leastRows(node) >= Math.max(node.rows * NOTICEABLE_MISESTIMATE, NOTICEABLE_ROWS);
  return origins(nodes, isTooLow).map((node) => {
    const advice = node.kind === "scan" ? " The table's statistics may be missing or stale." : "";
    const message = `${operatorTitle(node)} gave ${formatCount(rowsOf(node) ?? 0)} rows against an estimate of ${formatCount(node.rows ?? 0)}, so the steps above it were planned for too few.${advice}`;
    return problemAt(node, "misestimate", message, bytesOf(node));
  });
}

/** A broadcast that moves at least twice what redistributing both inputs would. */
function costlyBroadcasts({ nodes: nodeCount }: Plan, nodes: PlanNode[]): Finding[] {
  return nodes.flatMap((node): Finding | [] => {
    if (node.kind !== "join" || node.join.strategy?.kind !== "broadcast" || !node.join.keys.length) return [];
    const { side } = node.join.strategy;
    const motion = motionsFeeding(node).find((each) => each.motion.kind === "broadcast");
    const [copied, kept] = [motion, node.children[side === "left" ? 1 : 0]].map(bytesOf);
    if (!motion || !nodeCount || copied === undefined || kept === undefined) return [];
    const paid = traffic("broadcast", copied, nodeCount).networkBytes;
    const shuffled = traffic("redistribute", copied + kept, nodeCount).networkBytes;
    if (paid - shuffled < Math.max(NOTICEABLE_BYTES, shuffled)) return [];
    const names = inputNames(node);
    const message = sentence(
      `the broadcast of ${names[side]} moves ${formatBytes(paid)}. Redistributing it and ${names[otherSide(side)]} would move at most ${formatBytes(shuffled)}, if the key is not skewed`,
    );
    return noteAt(motion, "costly-broadcast", message, paid - shuffled);
  });
}

export function withPastedFindings(plan: Plan): Plan {
  return withFindings(plan, [measuredSpills, measuredSkew, misestimates, costlyBroadcasts]);
}

/** Reads the output of EXPLAIN, whichever engine wrote it, and adds its findings. */
export async function readPlan(text: string): Promise<Plan> {
  return withPastedFindings(await readTree(text));
}
