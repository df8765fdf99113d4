import { must } from "../../base/collections.ts";
import { column } from "../../plan/expr-tools.ts";
import type { ColumnId } from "../../plan/expr.ts";
import { isSpread, mapKeys, RANDOM, satisfies, type Distribution } from "../distribution.ts";
import { estimateAggregate, partialRows } from "../estimate/operators.ts";
import { spreadsWell } from "../estimate/skew.ts";
import { commonKeys, type LogicalOf } from "../logical.ts";
import type { Candidate, Size } from "./candidate.ts";
import type { PlanningContext } from "./context.ts";
import { gathered, loadOf, redistributed } from "./motions.ts";
import { runOn, sizeOfOperator } from "./operator.ts";

/** Partial aggregation that leaves more than this share of the bytes is not worth its work. */
const WORTHWHILE_SHARE = 0.99;

/** After a partial phase, each row names its grouping set. */
export function finalKeys({ keys, sets }: LogicalOf<"aggregate">): ColumnId[] {
  return sets ? [...keys, sets.setId] : keys;
}

export function partialOutput(aggregate: LogicalOf<"aggregate">): ColumnId[] {
  return [...finalKeys(aggregate), ...(aggregate.phases?.partial.map(({ id }) => id) ?? [])];
}

function onKeys(distribution: Distribution, keys: ColumnId[]): Distribution {
  const isKey = (term: number) => keys.includes(term);
  return mapKeys(distribution, ({ shown, exact, loose }) => ({
    shown,
    exact: exact.filter(isKey),
    loose: loose.filter(isKey),
  }));
}

function partialSize(context: PlanningContext, aggregate: LogicalOf<"aggregate">, input: Size, whole: Size): Size {
  const rows = Math.max(
    partialRows(input.estimate, aggregate, context.cluster.nodes),
    Math.min(whole.rows, input.rows),
  );
  return context.sizeOf(
    whole.estimate.resized(rows),
    context.rowWidth(partialOutput(aggregate)),
    () => `${aggregate.id}:partial`,
  );
}

export function planAggregate(
  context: PlanningContext,
  aggregate: LogicalOf<"aggregate">,
  inputs: Candidate[],
): Candidate[] {
  const { profile, cluster } = context;
  const inputSize = must(inputs[0]).size;
  const size = sizeOfOperator(context, aggregate, estimateAggregate(inputSize.estimate, aggregate), [inputSize]);
  const common = commonKeys(aggregate);
  const purpose = aggregate.distinct ? "distinct" : "group";
  const early = aggregate.phases && partialSize(context, aggregate, inputSize, size);
  const goesEarly =
    early && (profile.alwaysAggregatesEarly || !common.length || early.bytes < inputSize.bytes * WORTHWHILE_SHARE);
  const wanted = aggregate.wantedKeys.filter((key) => common.includes(key));
  const serves =
    profile.plansAhead &&
    wanted.length > 0 &&
    wanted.length < common.length &&
    spreadsWell(inputSize.estimate, wanted.map(column), cluster.nodes);

  const finish = (input: Candidate, keys: ColumnId[], phase?: "final"): Candidate => {
    const isForgotten = profile.expandsRows && aggregate.isSeveralDistinct && isSpread(input.distribution);
    const distribution = isForgotten ? RANDOM : onKeys(input.distribution, keys);
    return {
      ...runOn([input], aggregate, size, distribution, phase),
      load: distribution.kind === "hashed" ? 1 / cluster.nodes : loadOf({ size }, distribution, cluster.nodes),
    };
  };
  const isExpanded = profile.expandsRows && (aggregate.sets !== undefined || aggregate.isSeveralDistinct === true);
  return inputs.flatMap((input) => {
    const placement = isExpanded && isSpread(input.distribution) ? RANDOM : input.distribution;
    if (satisfies(placement, { kind: "together", terms: common })) return [finish(input, common)];
    const source = goesEarly ? runOn([input], aggregate, early, RANDOM, "partial") : input;
    const keys = goesEarly ? finalKeys(aggregate) : common;
    const phase = goesEarly ? "final" : undefined;
    if (!keys.length)
      return [finish(gathered(context, source, { purpose, final: aggregate.isTop && goesEarly }), keys, phase)];
    if (profile.groupsOnOneNode) return [finish(gathered(context, source, { purpose, needs: keys }), keys, phase)];
    return (serves ? [keys, wanted] : [keys]).map((on) =>
      finish(redistributed(context, source, on, { purpose, needs: keys }), keys, phase),
    );
  });
}
