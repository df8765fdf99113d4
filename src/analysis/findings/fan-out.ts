import { membersOf } from "../../base/bit-set.ts";
import { getOrAdd, must, unique } from "../../base/collections.ts";
import { formatCount, formatList } from "../../base/format.ts";
import { columnsIn } from "../../plan/expr-tools.ts";
import type { ColumnId, Expr } from "../../plan/expr.ts";
import { exprLabel } from "../../plan/print-expr.ts";
import type { Side } from "../../plan/reasons.ts";
import type { Finding, JoinNode, Plan, PlanNode } from "../../plan/types.ts";

const SENSITIVE_TO_REPEATS = new Set(["sum", "count", "avg"]);

/** A many-to-many join is worth a word once its result is this many times its larger input. */
const NOTICEABLE_GROWTH = 2;

interface Repetition {
  join: JoinNode;
  side: Side;
}

/** The join beneath `node` that repeats the rows of this column, if any does. */
function repetitionOf(start: PlanNode, id: ColumnId): Repetition | undefined {
  for (let node: PlanNode | undefined = start; node && node.kind !== "aggregate";) {
    const computed = node.step?.kind === "project" ? node.step.computed.find((each) => each.id === id) : undefined;
    if (computed) return repetitionOfAll(must(node.children[0]), computed.expr);
    const at: number = node.children.findIndex((child) => child.step?.output.includes(id));
    const side = at ? "right" : "left";
    if (at >= 0 && node.kind === "join" && node.join.repeats?.includes(side)) return { join: node, side };
    node = node.children[at];
  }
  return undefined;
}

/** An expression that also reads rows which do not repeat, such as quantity times price, is right as it is. */
function repetitionOfAll(node: PlanNode, expr: Expr): Repetition | undefined {
  const repetitions = membersOf(columnsIn(expr)).map((id) => repetitionOf(node, id));
  return repetitions.every((each) => each !== undefined) ? repetitions[0] : undefined;
}

export function fanOut({ planned }: Plan, nodes: PlanNode[]): Finding[] {
  const inflated = new Map<JoinNode, { sides: Side[]; calls: Expr[] }>();
  for (const node of nodes) {
    for (const call of node.kind === "aggregate" ? (node.aggregate.calls ?? []) : []) {
      const isSensitive = call.kind === "aggregate" && SENSITIVE_TO_REPEATS.has(call.name) && !call.distinct;
      const repetition = isSensitive ? repetitionOfAll(must(node.children[0]), call) : undefined;
      if (!repetition) continue;
      const entry = getOrAdd(inflated, repetition.join, () => ({ sides: [], calls: [] }));
      entry.sides.push(repetition.side);
      entry.calls.push(call);
    }
  }
  return nodes.flatMap((node): Finding[] => {
    if (node.kind !== "join" || !node.join.decision || !planned) return [];
    const { decision, repeats = [], keys } = node.join;
    const finding = { code: "fan-out", severity: "problem", nodeId: node.id, bytes: node.bytes } as const;
    const entry = inflated.get(node);
    if (entry) {
      const calls = unique(entry.calls.map((call) => exprLabel(planned.columns, call)));
      const names = formatList(unique(entry.sides).map((side) => decision[side].name));
      const message = `This join repeats rows of ${names}, so ${formatList(calls)} ${calls.length > 1 ? "count" : "counts"} them more than once.`;
      return [{ ...finding, message, span: entry.calls[0]?.span }];
    }
    const larger = Math.max(decision.left.rows, decision.right.rows);
    const rows = node.rows ?? 0;
    if (repeats.length < 2 || !keys.length || node.guesses?.length || rows < larger * NOTICEABLE_GROWTH) return [];
    const key = keys.map(({ left, right }) => `${left} = ${right}`).join(" AND ");
    const message = `The key of ${key} is unique on neither side, so ${formatCount(decision.left.rows)} and ${formatCount(decision.right.rows)} rows multiply into ${formatCount(rows)}.`;
    return [{ ...finding, message, span: node.spans[0] }];
  });
}
