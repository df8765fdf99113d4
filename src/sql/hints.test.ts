import { expect, test } from "vitest";
import { outline, parse } from "./testing/outline.ts";

test.each([
  ["SELECT /*+ broadcast(a, `s`.b) Merge(c d) */ 1", "select +BROADCAST(a,s.b) +MERGE(c,d) 1"],
  ["SELECT /*+ SHUFFLE_JOIN(@sel_1 a, b@sel_1) */ 1", "select +SHUFFLE_JOIN(a,b) 1"],
  ["SELECT /*+ MAPJOIN(a), oops(b */ 1", "select +MAPJOIN(a) +oops(b 1"],
  ["SELECT '/*+ BROADCAST(a) */'", "select '/*+ BROADCAST(a) */'"],
])("reads the hints of %s", (sql, tree) => {
  expect(outline(sql)).toBe(tree);
});

test.each(["[broadcast]", "/* +BROADCAST */", "/*+broadcast*/", "-- +BROADCAST\n"])(
  "JOIN %s hints that join",
  (hint) => {
    expect(outline(`SELECT 1 FROM a JOIN ${hint} b`)).toBe("select 1 from (a inner +BROADCAST b)");
  },
);

test("a hint belongs to the SELECT around it, or else to the first one of its query", () => {
  expect(
    outline("/*+ A */ SELECT 1 FROM (SELECT 2 /*+ B */) x JOIN /*+ C(x) */ y UNION SELECT /*+ D */ 3 LIMIT 1 /*+ E */"),
  ).toBe("[select +A +C(x) +E 1 from ([select +B 2] as x inner y)] union [select +D 3] limit 1");
});

test("a hint and its arguments know their positions", () => {
  const sql = "SELECT /*+ A, BROADCAST( dim ) */ 1";
  const [, { span, args }] = parse(sql).query.body.hints;
  expect([span, args[0].span].map(({ start, end }) => sql.slice(start, end))).toEqual(["BROADCAST( dim )", "dim"]);
});
