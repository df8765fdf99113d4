/** Holds our trees against those of PostgreSQL's own parser. */
import fc from "fast-check";
import { loadModule } from "libpg-query";
import { beforeAll, expect, test } from "vitest";
import { nodesOf, parse, showQuery } from "./testing/outline.ts";
import { postgresOutline } from "./testing/postgres-outline.ts";

const RUNS = Number(process.env.ORACLE_RUNS ?? 500);

beforeAll(() => loadModule());

/** PostgreSQL merges an AND with an AND on its left, even one in parentheses. */
function ourOutline(sql) {
  const { query } = parse(sql);
  for (const node of nodesOf(query).reverse()) {
    if ((node.op === "and" || node.op === "or") && node.args[0].op === node.op)
      node.args.splice(0, 1, ...node.args[0].args);
  }
  return showQuery(query);
}

function expectAgreement(queries) {
  const agrees = fc.property(queries, (sql) => {
    const expected = postgresOutline(sql);
    fc.pre(expected !== undefined);
    expect(ourOutline(sql), sql).toBe(expected);
  });
  fc.assert(agrees, { seed: 20, numRuns: RUNS });
}

const oneOf = (choices) => fc.constantFrom(...choices.split(","));
const phrase = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.join(" "));
const tree = (leaf, ...branches) => fc.oneof({ maxDepth: 5, depthIdentifier: "sql" }, leaf, ...branches);

test("operators group as in PostgreSQL", () => {
  const { e } = fc.letrec((tie) => ({
    e: tree(
      oneOf("a,b,t.c,d,1,2"),
      phrase(tie("e"), oneOf("AND,OR"), tie("e")),
      phrase(tie("e"), oneOf("=,<>,<,>="), tie("e")),
      { weight: 3, arbitrary: phrase(tie("e"), oneOf("+,-,*,/,%"), tie("e")) },
      phrase(tie("e"), oneOf("||,&,->>,>>,^,LIKE,NOT ILIKE,IS DISTINCT FROM,IS NOT DISTINCT FROM"), tie("e")),
      phrase(oneOf("NOT,-"), tie("e")),
      phrase(tie("e"), oneOf("IS NULL,IS NOT NULL,IS NOT TRUE,::text")),
      phrase(tie("e"), oneOf("BETWEEN,NOT BETWEEN"), oneOf("a,a + 1,a || b"), "AND", tie("e")),
      phrase(tie("e"), oneOf("IN,NOT IN"), "(", tie("e"), ", 3)"),
      phrase(oneOf("(,f("), tie("e"), ")"),
    ),
  }));
  expectAgreement(phrase("SELECT", e));
});

test("joins nest as in PostgreSQL", () => {
  const { item, join } = fc.letrec((tie) => ({
    item: tree(oneOf("a,b x,c AS y,s.d"), tie("join"), tie("join"), phrase("(", tie("join"), ")")),
    join: fc.oneof(
      phrase(tie("item"), oneOf("JOIN,LEFT JOIN,RIGHT OUTER JOIN,FULL JOIN"), tie("item"), oneOf("ON p = q,USING (k)")),
      phrase(tie("item"), oneOf("CROSS JOIN,NATURAL JOIN,NATURAL LEFT JOIN"), tie("item")),
    ),
  }));
  expectAgreement(phrase("SELECT * FROM", fc.oneof(join, phrase(item, ",", item, ",", item))));
});

test("set operations group as in PostgreSQL", () => {
  const { query } = fc.letrec((tie) => ({
    query: tree(
      oneOf("SELECT a FROM t,SELECT b,SELECT * FROM u"),
      {
        weight: 3,
        arbitrary: phrase(tie("query"), oneOf("UNION,UNION ALL,EXCEPT,INTERSECT,INTERSECT ALL"), tie("query")),
      },
      phrase("(", tie("query"), oneOf("),ORDER BY 1 DESC LIMIT 2)")),
    ),
  }));
  expectAgreement(fc.oneof(query, phrase(query, "ORDER BY 1 LIMIT 9")));
});
