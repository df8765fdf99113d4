/** Table sizes from a plan, which prints what is left of each table after its filters and column pruning. */
import { foldName } from "../../base/names.ts";
import { detailNamed } from "../../engines/read/nodes.ts";
import { countIn } from "../../engines/read/quantities.ts";
import { descend } from "../../engines/read/trees.ts";
import type { PlanNode } from "../../plan/types.ts";
import type { Source } from "./sources.ts";

export interface Size {
  rows?: number;
  bytes?: number;
}

const HANDS_ON = new Set<PlanNode["kind"]>(["filter", "project", "sort", "other", "motion"]);

function printedSize({ rows, bytes, believedBytes, actual }: PlanNode): Size {
  return { rows: rows ?? actual?.rows, bytes: believedBytes ?? bytes ?? actual?.bytes };
}

/** For each operator, the size in which its rows reach the next join, grouping or Motion. */
export function narrowedSizes(root: PlanNode): Map<PlanNode, Size> {
  const sizes = new Map<PlanNode, Size>();
  descend<PlanNode, Size>(root, {}, (node, above) => {
    const own = printedSize(node);
    const size = { rows: above.rows ?? own.rows, bytes: above.bytes ?? own.bytes };
    sizes.set(node, size);
    const handsOn = HANDS_ON.has(node.kind) && node.children.length === 1 && node.label !== "TakeOrderedAndProject";
    return () => (!handsOn ? {} : node.kind === "motion" ? own : size);
  });
  return sizes;
}

/** Snowflake gives a scan's bytes and nothing else. */
function storedBytes({ details }: PlanNode): number | undefined {
  return countIn(detailNamed(details, "bytesAssigned"));
}

const scaled = (amount: number, printed?: number, planned?: number) =>
  printed !== undefined && planned ? (amount * printed) / planned : undefined;

/** The size that a source's table must have for its scan to come out as printed, given how it came out at `trial`. */
export function sizeBehind(
  { alias, node }: Source,
  trial: Required<Size>,
  pasted: Map<PlanNode, Size>,
  planned: Map<PlanNode, Size>,
): Size {
  const isTwin = (each: PlanNode) =>
    each.kind === "scan" && foldName(each.alias ?? each.table ?? "") === foldName(alias);
  const [, got = trial] = [...planned].find(([each]) => isTwin(each)) ?? [];
  const want = pasted.get(node) ?? {};
  return {
    rows: scaled(trial.rows, want.rows, got.rows),
    bytes: scaled(trial.bytes, want.bytes, got.bytes) ?? storedBytes(node),
  };
}
