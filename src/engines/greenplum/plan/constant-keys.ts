/** A key column that a filter fixes to a constant is as good as a join key: the other side can be hashed on the constant. */
import { getOrAdd } from "../../../base/collections.ts";
import { columnsIn, isVolatile, sidesOf } from "../../../plan/expr-tools.ts";
import type { ColumnId, Expr } from "../../../plan/expr.ts";
import type { JoinGraph, JoinKey } from "../../../planner/joins/graph.ts";
import { isHashedOn, SIDES, type JoinSituation } from "../../../planner/joins/options.ts";

/** The columns that these conjuncts equate with constants. */
export function constantsIn(filter: Expr[]): Map<ColumnId, Expr> {
  return new Map(
    filter.flatMap((each) => {
      const sides = sidesOf(each, "=") ?? [];
      const subject = sides.find((side) => side.kind === "column");
      const value = sides.find((side) => columnsIn(side) === 0n && !isVolatile(side));
      return subject?.kind === "column" && value ? [[subject.id, value] as const] : [];
    }),
  );
}

const fixedColumns = new WeakMap<JoinGraph, [ColumnId, Expr][]>();

function fixedIn(graph: JoinGraph): [ColumnId, Expr][] {
  return getOrAdd(fixedColumns, graph, () =>
    graph.leaves.flatMap(({ leaf, attachment }) =>
      leaf?.kind === "scan" && !attachment ? [...constantsIn(leaf.filter)] : [],
    ),
  );
}

/** The same join, with an equality added for each position of a side's hash key that is fixed to a constant. */
export function withConstantKeys(join: JoinSituation): JoinSituation {
  const { graph, split, context } = join;
  const fixed = fixedIn(graph);
  if (!fixed.length || !split.keys.length || split.type === "full") return join;
  const added = SIDES.flatMap((side) => {
    const { distribution } = join[side];
    return (distribution.kind === "hashed" ? distribution.keys : []).flatMap((position): JoinKey | [] => {
      const found = fixed.find(([id]) => graph.owns(split[side], id) && position.exact.includes(graph.canonical(id)));
      if (!found || split.keys.some((key) => isHashedOn(position, key, side))) return [];
      const [id, value] = found;
      const constant: Expr = { kind: "cast", type: context.typeOf(id), args: [value], safe: false, implicit: true };
      const [own, other] = [graph.canonical(id), context.query.terms.of(constant)];
      return side === "left"
        ? { left: position.shown, right: constant, leftTerm: own, rightTerm: other, nullSafe: false }
        : { left: constant, right: position.shown, leftTerm: other, rightTerm: own, nullSafe: false };
    });
  });
  return added.length ? { ...join, split: { ...split, keys: [...split.keys, ...added] } } : join;
}
