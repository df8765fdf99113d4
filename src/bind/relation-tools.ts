import { bitsOf, has, overlaps, unionOf, type BitSet } from "../base/bit-set.ts";
import { getOrAdd } from "../base/collections.ts";
import { column, columnsIn } from "../plan/expr-tools.ts";
import type { ColumnId, Computed, Expr } from "../plan/expr.ts";
import { rejectsNulls } from "./null-rejection.ts";
import type { Relation } from "./relation.ts";

export function inputsOf(relation: Relation): Relation[] {
  if (relation.kind === "join") return [relation.left, relation.right];
  if (relation.kind === "union") return relation.arms;
  return "input" in relation ? [relation.input] : [];
}

export function filtered(input: Relation, predicates: Expr[]): Relation {
  return predicates.length ? { kind: "filter", input, predicates } : input;
}

export function projected(input: Relation, computed: Computed[]): Relation {
  return computed.length ? { kind: "project", input, computed } : input;
}

/** What this operator itself reads. */
export function exprsOf(relation: Relation): Expr[] {
  switch (relation.kind) {
    case "values":
      return relation.rows.flat();
    case "filter":
      return relation.predicates;
    case "project":
      return relation.computed.map(({ expr }) => expr);
    case "join":
      return relation.test ? [...relation.on, relation.test] : relation.on;
    case "aggregate":
      return [...relation.keys.map(column), ...relation.computed.map(({ expr }) => expr)];
    case "window":
      return [
        ...relation.partitionBy.map(column),
        ...relation.functions.flatMap(({ expr, orderBy }) => [expr, ...orderBy.map((key) => column(key.column))]),
      ];
    case "order":
      return relation.orderBy.map((key) => column(key.column));
    case "unnest":
      return relation.args;
    case "repartition":
      return relation.keys.map(column);
    case "write":
      return [...relation.values.map(([, id]) => id), ...(relation.home === undefined ? [] : [relation.home])].map(
        column,
      );
    default:
      return [];
  }
}

/** The columns that this operator itself makes. */
function columnsMadeBy(relation: Relation): ColumnId[] {
  if ("columns" in relation) return relation.columns;
  if (relation.kind === "join") return relation.mark === undefined ? [] : [relation.mark];
  if (relation.kind === "window") return relation.functions.map(({ id }) => id);
  const computed = "computed" in relation ? relation.computed.map(({ id }) => id) : [];
  return relation.kind === "aggregate" && relation.sets ? [...computed, relation.sets.setId] : computed;
}

const available = new WeakMap<Relation, BitSet>();

/** The columns that operators above can read. */
export function columnsOf(relation: Relation): BitSet {
  return getOrAdd(available, relation, () => {
    const made = bitsOf(columnsMadeBy(relation));
    if (relation.kind === "union") return made;
    if (relation.kind === "aggregate") return made | bitsOf(relation.keys);
    const hidesRight = relation.kind === "join" && ["semi", "anti", "mark"].includes(relation.type);
    return made | (hidesRight ? columnsOf(relation.left) : unionOf(inputsOf(relation), columnsOf));
  });
}

const free = new WeakMap<Relation, BitSet>();

/** The columns that it reads from an enclosing query. */
export function outerColumnsOf(relation: Relation): BitSet {
  return getOrAdd(free, relation, () => {
    const inputs = inputsOf(relation);
    const own = unionOf(exprsOf(relation), columnsIn) & ~unionOf(inputs, columnsOf);
    return own | unionOf(inputs, outerColumnsOf);
  });
}

/** Whether the expression can be NULL on the rows of this relation. When in doubt, it can. */
export function mayBeNull(expr: Expr, relation: Relation, isDeclaredNotNull: (id: ColumnId) => boolean): boolean {
  const check = (part: Expr, within: Relation) => mayBeNull(part, within, isDeclaredNotNull);
  if (expr.kind === "literal") return expr.type === "null";
  if (expr.kind === "aggregate") return expr.name !== "count";
  if (expr.kind === "cast") return expr.safe || check(expr.args[0], relation);
  if (expr.kind === "call" && expr.name === "coalesce") return expr.args.every((arg) => check(arg, relation));
  if (expr.kind === "operator" && ["=", "<>", "<", "<=", ">", ">=", "and", "+", "-", "*"].includes(expr.op)) {
    return expr.args.some((arg) => check(arg, relation));
  }
  if (expr.kind !== "column" || !overlaps(columnsIn(expr), columnsOf(relation))) return true;
  const { id } = expr;
  switch (relation.kind) {
    case "scan":
      return !isDeclaredNotNull(id);
    case "join":
      if (relation.type === "full") return true;
      if (has(columnsOf(relation.left), id)) return check(expr, relation.left);
      return relation.type !== "inner" || check(expr, relation.right);
    case "aggregate":
    case "project":
      if (relation.kind === "aggregate" && relation.sets) return true;
      return check(relation.computed.find((computed) => computed.id === id)?.expr ?? expr, relation.input);
    case "filter":
      return !relation.predicates.some((each) => rejectsNulls(each, columnsIn(expr))) && check(expr, relation.input);
    default:
      return "input" in relation ? check(expr, relation.input) : true;
  }
}
