/** Plans the operators with one input, other than aggregates. */
import { membersOf } from "../../base/bit-set.ts";
import { must } from "../../base/collections.ts";
import { columnsIn, isVolatile } from "../../plan/expr-tools.ts";
import type { Computed } from "../../plan/expr.ts";
import { isSpread, mapKeys, RANDOM, type Distribution } from "../distribution.ts";
import type { Estimate } from "../estimate/estimate.ts";
import { estimateFilter, estimateProject, estimateUnnest, estimateWindow } from "../estimate/operators.ts";
import type { LogicalOf } from "../logical.ts";
import type { Candidate, Size } from "./candidate.ts";
import type { PlanningContext } from "./context.ts";
import { gathered, moved, oneCopy, redistributed, together } from "./motions.ts";
import { runOn, sizeOfOperator } from "./operator.ts";
import { placedForWrite } from "./write.ts";

type Unary = LogicalOf<"filter" | "project" | "window" | "order" | "unnest" | "repartition" | "write">;

function estimateUnary(logical: Unary, input: Estimate): Estimate {
  const same = input.resized(input.rows);
  switch (logical.kind) {
    case "filter":
      return estimateFilter(same, logical.predicates);
    case "project":
      return estimateProject(input, logical.computed);
    case "window":
      return estimateWindow(input, logical);
    case "unnest":
      return estimateUnnest(input, logical);
    case "order":
      return input.resized(
        Math.min(Math.max(input.rows - logical.offset, Math.min(input.rows, 1)), logical.limit ?? Infinity),
      );
    default:
      return same;
  }
}

/** Text made from other text is taken to be as wide as the widest column it reads. */
function setComputedWidths(context: PlanningContext, computed: Computed[]): void {
  for (const { id, expr } of computed) {
    const read = membersOf(columnsIn(expr));
    const isCopy =
      expr.kind === "column" || (expr.kind === "call" && must(context.query.columns[id]).type.family === "text");
    if (isCopy && read.length) context.setWidth(id, Math.max(...read.map(context.widthOf)));
  }
}

/** Rows hashed on an expression are hashed on the column that now holds it. */
function withAliases({ query }: PlanningContext, distribution: Distribution, computed: Computed[]): Distribution {
  const aliasesIn = (terms: number[]) =>
    computed.filter(({ expr }) => terms.includes(query.terms.of(expr))).map(({ id }) => id);
  return mapKeys(distribution, (key) => {
    const [exact, loose] = [aliasesIn(key.exact), aliasesIn(key.loose)];
    return exact.length || loose.length
      ? { ...key, exact: [...key.exact, ...exact], loose: [...key.loose, ...loose] }
      : key;
  });
}

function planOrder(context: PlanningContext, order: LogicalOf<"order">, input: Candidate, size: Size): Candidate {
  const { limit, offset, orderBy, isTop } = order;
  const why = { purpose: limit === undefined ? "order" : "limit", final: isTop } as const;
  const finish = (source: Candidate, phase?: "final") => runOn([source], order, size, source.distribution, phase);
  if (!isSpread(input.distribution)) return finish(oneCopy(context, input, why));
  if (limit !== undefined) {
    const rows = Math.min(input.size.rows, (limit + offset) * context.cluster.nodes);
    const each = context.sizeOf(
      input.size.estimate.resized(rows),
      context.rowWidth(order.input.output),
      () => `${order.id}:partial`,
    );
    return finish(gathered(context, runOn([input], order, each, input.distribution, "partial"), why), "final");
  }
  if (offset) return finish(gathered(context, input, why));
  if (context.profile.sorts === "merge") return finish(input);
  return finish(moved(context, input, "range", RANDOM, { purpose: "order", needs: orderBy.map((key) => key.column) }));
}

function planRepartition(
  context: PlanningContext,
  { keys, partitions, byRange }: LogicalOf<"repartition">,
  input: Candidate,
): Candidate {
  const why = { purpose: "requested", needs: keys } as const;
  if (byRange || !keys.length) return moved(context, input, byRange ? "range" : "round-robin", RANDOM, why);
  return redistributed(context, input, keys, why, partitions ? { buckets: partitions } : undefined);
}

export function planUnary(context: PlanningContext, logical: Unary, inputs: Candidate[]): Candidate[] {
  if (logical.kind === "project") setComputedWidths(context, logical.computed);
  const inputSize = must(inputs[0]).size;
  const size = sizeOfOperator(context, logical, estimateUnary(logical, inputSize.estimate), [inputSize]);
  const inPlace = (input: Candidate) => runOn([input], logical, size, input.distribution);
  return inputs.map((input) => {
    switch (logical.kind) {
      case "project": {
        const source = logical.computed.some(({ expr }) => isVolatile(expr))
          ? oneCopy(context, input, { purpose: "requested" })
          : input;
        return runOn([source], logical, size, withAliases(context, source.distribution, logical.computed));
      }
      case "window":
        return inPlace(
          together(context, oneCopy(context, input, { purpose: "window" }), logical.partitionBy, { purpose: "window" }),
        );
      case "order":
        return planOrder(context, logical, input, size);
      case "repartition":
        return planRepartition(context, logical, input);
      case "write":
        return inPlace(placedForWrite(context, logical, input));
      default:
        return inPlace(input);
    }
  });
}
