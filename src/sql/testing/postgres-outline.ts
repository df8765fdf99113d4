/** Prints libpg-query's tree in the notation of outline.ts, for the forms that the oracle test generates. */
import { parseSync } from "libpg-query";

const JOIN_TYPES = { JOIN_INNER: "inner", JOIN_LEFT: "left", JOIN_RIGHT: "right", JOIN_FULL: "full" };
const MODELLED = ["=", "<>", "<", ">=", "+", "-", "*", "/", "%", "||"];

const words = (...parts) => parts.filter(Boolean).join(" ");
const names = (list) => list.map((name) => name.String?.sval ?? "*").join(".");
const operation = (op, ...args) => `(${op} ${args.map(expression).join(" ")})`;
const negatedIf = (negated, text) => (negated ? `(not ${text})` : text);

/** Undefined if PostgreSQL rejects the text. */
export function postgresOutline(sql) {
  let tree;
  try {
    tree = parseSync(sql);
  } catch {
    return undefined;
  }
  return query(tree.stmts[0].stmt.SelectStmt);
}

function query({ op, all, larg, rarg, targetList, fromClause, sortClause, limitCount }) {
  const body = larg
    ? words(`[${query(larg)}]`, op.replace("SETOP_", "").toLowerCase(), all && "all", `[${query(rarg)}]`)
    : words(
        `select ${expression(targetList[0].ResTarget.val)}`,
        fromClause && `from ${fromClause.map(fromItem).reduce((left, right) => `(${left} inner ${right})`)}`,
      );
  const key = sortClause?.[0].SortBy;
  const order = key && words("order", expression(key.node), key.sortby_dir === "SORTBY_DESC" && "desc");
  return words(body, order, limitCount && `limit ${expression(limitCount)}`);
}

function fromItem({ RangeVar: table, JoinExpr: join }) {
  if (table) {
    return words(
      [table.schemaname, table.relname].filter(Boolean).join("."),
      table.alias && `as ${table.alias.aliasname}`,
    );
  }
  const { larg, rarg, jointype, quals, usingClause, isNatural } = join;
  const condition = words(
    quals && `on ${expression(quals)}`,
    usingClause && `using ${names(usingClause)}`,
    isNatural && "natural",
  );
  return `(${words(fromItem(larg), JOIN_TYPES[jointype], fromItem(rarg), condition)})`;
}

function expression({ ColumnRef, A_Const, BoolExpr, NullTest, BooleanTest, TypeCast, FuncCall, A_Expr }) {
  if (ColumnRef) return names(ColumnRef.fields);
  if (A_Const) return String(A_Const.ival.ival);
  if (BoolExpr) return operation(BoolExpr.boolop.replace("_EXPR", "").toLowerCase(), ...BoolExpr.args);
  if (NullTest) return negatedIf(NullTest.nulltesttype === "IS_NOT_NULL", operation("is null", NullTest.arg));
  if (BooleanTest) return negatedIf(BooleanTest.booltesttype === "IS_NOT_TRUE", operation("is true", BooleanTest.arg));
  if (TypeCast) return `cast(${expression(TypeCast.arg)}, ${names(TypeCast.typeName.names)})`;
  if (FuncCall) return `${names(FuncCall.funcname)}(${expression(FuncCall.args[0])})`;
  return operator(A_Expr);
}

function operator({ kind, name, lexpr, rexpr }) {
  const op = names(name);
  if (kind === "AEXPR_IN") return negatedIf(op === "<>", operation("in", lexpr, ...rexpr.List.items));
  if (kind.endsWith("BETWEEN"))
    return negatedIf(kind.includes("NOT"), operation("between", lexpr, ...rexpr.List.items));
  if (kind.endsWith("DISTINCT")) return negatedIf(!kind.includes("NOT"), operation("<=>", lexpr, rexpr));
  if (kind.endsWith("LIKE")) return negatedIf(op.startsWith("!"), operation(kind.slice(6).toLowerCase(), lexpr, rexpr));
  if (!lexpr) return operation(op, rexpr);
  return MODELLED.includes(op) ? operation(op, lexpr, rexpr) : `«{${expression(lexpr)}} ${op} {${expression(rexpr)}}»`;
}
