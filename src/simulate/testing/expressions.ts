/** Generates expressions and conditions over the columns in scope. */
import type { Dice } from "./dice.ts";
import { TEXTS, type Kind } from "./tables.ts";

export interface Term {
  sql: string;
  kind: Kind;
}

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="];

export function comparison(dice: Dice): string {
  return dice.pick(COMPARISONS);
}

export function constant(dice: Dice, kind: Kind): string {
  return kind === "number" ? String(dice.between(0, 3)) : `'${dice.pick(TEXTS)}'`;
}

export function columnOf(dice: Dice, scope: Term[], kind: Kind): string {
  const fitting = scope.filter((term) => term.kind === kind);
  if (fitting.length) return dice.pick(fitting).sql;
  const { sql } = dice.pick(scope);
  return kind === "number" ? `length(${sql})` : `CAST(${sql} > 2 AS text)`;
}

export function anyKind(dice: Dice): Kind {
  return dice.chance(0.85) ? "number" : "text";
}

export function value(dice: Dice, scope: Term[], kind: Kind): string {
  const column = () => columnOf(dice, scope, kind);
  if (dice.chance(0.8)) return column();
  return dice.weighted(
    [2, () => `coalesce(${column()}, ${dice.chance(0.5) ? column() : constant(dice, kind)})`],
    [1, () => `nullif(${column()}, ${constant(dice, kind)})`],
    [1, () => `CASE WHEN ${simpleCondition(dice, scope)} THEN ${column()} ELSE ${column()} END`],
    [0.5, () => `greatest(${column()}, ${column()})`],
    [0.5, () => `(${constant(dice, kind)} ${kind === "number" ? "+ 0" : "|| ''"})`],
    [
      5,
      () =>
        dice.pick(
          kind === "text"
            ? [`lower(${column()})`, `(${column()} || 'q')`, `CAST(${column()} AS text)`]
            : [
                `(${column()} + 1)`,
                `(${column()} % 3)`,
                `(${column()} - ${column()})`,
                `abs(${column()})`,
                `CAST(${column()} AS ${dice.pick(["bigint", "integer", "double precision", "decimal(9,1)"])})`,
              ],
        ),
    ],
  );
}

export function simpleCondition(dice: Dice, scope: Term[]): string {
  const kind = anyKind(dice);
  const term = () => value(dice, scope, kind);
  const fixed = () => constant(dice, kind);
  const not = dice.pick(["", "NOT "]);
  return dice.weighted(
    [6, () => `${term()} ${dice.pick(["=", "<>", "<>", "<>", "<=", ">", ">=", ">="])} ${fixed()}`],
    [2, () => `${term()} ${comparison(dice)} ${term()}`],
    [3, () => `${term()} IS ${not}NULL`],
    [1, () => `${term()} ${not}IN (${fixed()}, ${dice.pick([fixed(), term(), "NULL"])})`],
    [0.5, () => `${term()} ${not}BETWEEN ${fixed()} AND ${term()}`],
    [0.5, () => `(${term()} IS ${not}DISTINCT FROM ${dice.pick([fixed(), term()])})`],
    [0.5, () => `(${simpleCondition(dice, scope)}) IS ${not}${dice.pick(["TRUE", "FALSE"])}`],
    [
      2,
      () => `${not}(${simpleCondition(dice, scope)} ${dice.pick(["OR", "OR", "AND"])} ${simpleCondition(dice, scope)})`,
    ],
  );
}

/** A condition between two sets of columns: mostly an equality of plain columns, as joins are. */
export function link(dice: Dice, left: Term[], right: Term[]): string {
  const kind = anyKind(dice);
  const keyOf = (scope: Term[]) => {
    const keys = scope.filter(({ sql }) => /\.(id|k)$/.test(sql));
    return keys.length && kind === "number" && dice.chance(0.6) ? dice.pick(keys).sql : value(dice, scope, kind);
  };
  const [a, b] = dice.some([keyOf(left), keyOf(right)], 2);
  const either = () => simpleCondition(dice, [...left, ...right]);
  return dice.weighted(
    [20, () => `${a} = ${b}`],
    [3, () => `${link(dice, left, right)} AND ${link(dice, left, right)}`],
    [3, () => `${a} = ${b} AND ${simpleCondition(dice, dice.pick([left, right]))}`],
    [2, () => `(${a} IS NOT DISTINCT FROM ${b})`],
    [0.5, () => `(${a} = ${b} OR (${a} IS NULL AND ${b} IS NULL))`],
    [2, () => `${a} ${comparison(dice)} ${b}`],
    [1, () => `(${a} = ${b} OR ${either()})`],
    [1, () => `((${a} = ${b} AND ${either()}) OR (${b} = ${a} AND ${either()}))`],
    [0.5, either],
  );
}

/** Results that depend on the order of a float sum are rounded, so that later operators see equal values as equal. */
export function aggregate(dice: Dice, scope: Term[], kind: Kind): string {
  const of = (wanted: Kind) => value(dice, scope, wanted);
  const filter = dice.chance(0.1) ? ` FILTER (WHERE ${simpleCondition(dice, scope)})` : "";
  const distinct = dice.chance(0.25) ? "DISTINCT " : "";
  const extreme = () => `${dice.pick(["min", "max"])}(${of(kind)})${filter}`;
  if (kind === "text") return extreme();
  const rounded = (name: string) => `round(${name}(${distinct}${of(kind)})${filter} + 0.00001, 2)`;
  return dice.weighted(
    [3, () => `count(*)${filter}`],
    [3, () => `count(${distinct}${of(anyKind(dice))})${filter}`],
    [3, () => `sum(${distinct}${of(kind)})${filter}`],
    [3, extreme],
    [1.5, () => rounded(dice.pick(["avg", "avg", "var_samp", "stddev_pop", "median"]))],
    [0.3, () => `round(covar_pop(${of(kind)}, ${of(kind)})${filter} + 0.00001, 2)`],
  );
}

/** Only functions and frames that give tied rows the same result. */
export function windowCall(dice: Dice, scope: Term[]): string {
  const list = (most: number) => dice.times(1, most, () => value(dice, scope, anyKind(dice))).join(", ");
  const partition = dice.chance(0.85) ? `PARTITION BY ${list(2)} ` : "";
  const order = `ORDER BY ${list(2)}${dice.pick(["", " DESC"])}`;
  const summed = `${dice.pick(["sum", "min", "count"])}(${value(dice, scope, "number")})`;
  return dice.pick([
    `${dice.pick(["rank", "dense_rank"])}() OVER (${partition}${order})`,
    `${summed} OVER (${partition}${dice.pick(["", order])})`,
    `${summed} OVER (${partition}${order} RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)`,
  ]);
}
