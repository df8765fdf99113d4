/** Puts a condition into the form that planning reads best: a list of conjuncts with NOT pushed inward. */
import { must } from "../base/collections.ts";
import { allOf, anyOf, conjunctsOf, exprKey, operandsOf, operator, sidesOf, uniqueExprs } from "../plan/expr-tools.ts";
import type { Expr } from "../plan/expr.ts";
import type { Comparison, Operator } from "../sql/syntax.ts";

export const OPPOSITE: Record<Comparison, Comparison> = {
  "=": "<>",
  "<>": "=",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

export function isComparison(op: Operator): op is Comparison {
  return op in OPPOSITE;
}

export function negate(expr: Expr): Expr {
  if (expr.kind === "operator") {
    if (expr.op === "not") return must(expr.args[0]);
    if (expr.op === "and" || expr.op === "or")
      return { ...expr, op: expr.op === "and" ? "or" : "and", args: expr.args.map(negate) };
    if (isComparison(expr.op)) return { ...expr, op: OPPOSITE[expr.op] };
  }
  return operator("not", expr);
}

export function disjunctsOf(expr: Expr): Expr[] {
  return operandsOf(expr, "or")?.flatMap(disjunctsOf) ?? [expr];
}

/** Only for a condition that filters rows, where NULL and false are alike. */
export function toConjuncts(condition: Expr): Expr[] {
  const parts = conjunctsOf(condition).flatMap((part) => (operandsOf(part, "or") ? factor(part) : [part]));
  return parts.length > 1 ? uniqueExprs(parts) : parts;
}

/** `(a AND b) OR (a AND c)` becomes `a` and `b OR c`, which frees an equality to join on. */
function factor(disjunction: Expr): Expr[] {
  const branches = disjunctsOf(disjunction).map(toConjuncts);
  const keySets = branches.map((branch) => new Set(branch.map(exprKey)));
  const common = must(branches[0]).filter((part) => keySets.every((keys) => keys.has(exprKey(part))));
  const commonKeys = new Set(common.map(exprKey));
  const rest = branches.map((branch) => branch.filter((part) => !commonKeys.has(exprKey(part))));
  if (rest.some((branch) => branch.length === 0)) return common;
  return [...common, { ...(asNullSafeEquality(rest) ?? anyOf(rest.map(allOf))), span: disjunction.span }];
}

/** `a = b OR (a IS NULL AND b IS NULL)`. */
function asNullSafeEquality(branches: Expr[][]): Expr | undefined {
  const [[equality, extra] = [], bothNull = []] = branches.toSorted((a, b) => a.length - b.length);
  const sides = branches.length === 2 && equality && !extra ? sidesOf(equality, "=") : undefined;
  if (!sides) return undefined;
  const keysOf = (exprs: Expr[]) => exprs.map(exprKey).sort().join();
  const isMatch = keysOf(bothNull) === keysOf(sides.map((side) => operator("is null", side)));
  return isMatch ? operator("<=>", ...sides) : undefined;
}
