/** Flattens a tree of joins and filters into its inputs and one pool of predicates. */
import { bit, isSubset, unionOf, type BitSet } from "../../base/bit-set.ts";
import { must } from "../../base/collections.ts";
import type { Span } from "../../base/source.ts";
import { rejectsNulls } from "../../bind/null-rejection.ts";
import { columnsOf } from "../../bind/relation-tools.ts";
import type { Relation, RelationOf } from "../../bind/relation.ts";
import { columnsIn } from "../../plan/expr-tools.ts";
import type { Expr } from "../../plan/expr.ts";

/** Input numbers, paired as they are joined. */
export type JoinTree = number | [JoinTree, JoinTree];

export interface RegionInput {
  relation: Relation;
  /** With the mark, for the right side of a mark join. */
  columns: BitSet;
  /** The predicates to push into it. */
  filter: Expr[];
  /** For the right side of any join but an inner one. Such a side is never opened up. */
  join?: RelationOf<"join">;
  /** The first input of that join's left side. */
  anchor?: number;
  /** Set for a scalar subquery. A `constant` one reads nothing from the rows that use it. */
  scalar?: "constant" | "correlated";
  /** The join phrase that brings it in. */
  span?: Span;
}

export interface Region {
  inputs: RegionInput[];
  /** From WHERE and from inner joins. */
  predicates: Expr[];
  written: JoinTree;
}

/** A predicate above an outer join that rejects its NULL rows makes it a simpler join. */
export function narrowed(join: RelationOf<"join">, predicates: Expr[]): RelationOf<"join"> {
  if (join.staysOuter || (join.type !== "left" && join.type !== "full")) return join;
  const needs = (side: Relation) => predicates.some((each) => rejectsNulls(each, columnsOf(side)));
  const [needsLeft, needsRight] = [join.type === "left" || needs(join.left), needs(join.right)];
  if (needsLeft && needsRight) return { ...join, type: "inner" };
  if (needsRight) return { ...join, type: "left", left: join.right, right: join.left, flipped: true };
  return needsLeft && join.type === "full" ? { ...join, type: "left" } : join;
}

/** Looks through the name of a derived table that only joins and filters, unless a hint is on it. */
function opened(relation: Relation): Relation {
  let inner = relation;
  while (inner.kind === "filter" || (inner.kind === "named" && !inner.hints.length)) inner = inner.input;
  return inner.kind === "join" && relation.kind === "named" ? relation.input : relation;
}

export function flattenJoins(root: RelationOf<"join">, above: Expr[]): Region {
  const inputs: RegionInput[] = [];
  const predicates = [...above];
  const add = (relation: Relation, join?: RelationOf<"join">, span?: Span): number => {
    const columns = columnsOf(relation) | (join?.mark === undefined ? 0n : bit(join.mark));
    return inputs.push({ relation, columns, filter: [], join, span }) - 1;
  };

  function walk(named: Relation, span?: Span): JoinTree {
    const relation = opened(named);
    if (relation !== named) return walk(relation, span);
    if (relation.kind === "filter") {
      predicates.push(...relation.predicates);
      return walk(relation.input, span);
    }
    if (relation.kind !== "join") return add(relation, undefined, span);
    const join = narrowed(relation, predicates);
    if (join.type === "full")
      return join === root ? [add(join.left), add(join.right, join)] : add(join, undefined, span);
    if (join.type === "inner") predicates.push(...join.on);
    if (join.type !== "inner" || join.origin === "scalar") {
      const anchor = inputs.length;
      const left = walk(join.left, span);
      const right = add(join.right, join.type === "inner" ? undefined : withoutLeftFilters(join), join.span);
      must(inputs[right]).anchor = anchor;
      if (join.origin === "scalar") must(inputs[right]).scalar = join.on.length ? "correlated" : "constant";
      return [left, right];
    }
    if (!join.flipped) return [walk(join.left, span), walk(join.right, join.span)];
    return [walk(join.right, span), walk(join.left, join.span)];
  }

  /** A semi join's conditions on its left side alone are plain filters. */
  function withoutLeftFilters(join: RelationOf<"join">): RelationOf<"join"> {
    if (join.type !== "semi") return join;
    const isLeft = (expr: Expr) => isSubset(columnsIn(expr), columnsOf(join.left));
    predicates.push(...join.on.filter(isLeft));
    return { ...join, on: join.on.filter((expr) => !isLeft(expr)) };
  }

  const written = walk(root);
  return { inputs, predicates, written };
}

export function inputsIn(tree: JoinTree): BitSet {
  return typeof tree === "number" ? bit(tree) : unionOf(tree, inputsIn);
}
