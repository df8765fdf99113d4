import { expect, test } from "vitest";
import { BIGQUERY, outline, parse } from "./testing/outline.ts";

const read = (sql, dialect?) => outline(`SELECT ${sql}`, dialect).replace("select ", "");

test.each([
  ["a = 1 OR b = 2 AND c = 3", "(or (= a 1) (and (= b 2) (= c 3)))"],
  ["a > 1 AND b IN (1) OR c", "(or (and (> a 1) (in b 1)) c)"],
  ["NOT (a + b) < c", "(not (< (+ a b) c))"],
  ["a.x-b.y * 2 != c", "(<> (- a.x (* b.y 2)) c)"],
  ["a BETWEEN 1 AND 2 AND b", "(and (between a 1 2) b)"],
  ["a || b + c LIKE d", "(like (|| a (+ b c)) d)"],
  ["x IS DISTINCT FROM u.y", "(not (<=> x u.y))"],
  ["(a, b) NOT IN (SELECT c, d)", "(not (=any (row a b) [select c, d]))"],
  ["a = ANY (ARRAY[1, 2])", "(in a 1 2)"],
  ["CASE a WHEN 1 THEN b END", "(case (= a 1) b null)"],
  ["EXISTS (SELECT FROM t)", "exists[select 1 from t]"],
  ["INTERVAL '1 day' day", "interval'1 day' as day"],
  ["INTERVAL '3 Months'", "interval'3 month'"],
])("%s reads as %s", (sql, tree) => {
  expect(read(sql)).toBe(tree);
});

test("NOT LIKE ANY is not the negation of LIKE ANY", () => {
  expect(read("a NOT LIKE ANY (b)")).toBe("«{a} NOT LIKE ANY {b}»");
});

test("an opaque form holds no comments", () => {
  expect(read("extract(year -- of the order\n  FROM d)")).toBe("«extract(year FROM {d})»");
});

test("a date part is no column, but a column named like one stays a column", () => {
  expect(read("dateadd(day, 1, day)")).toBe("dateadd(«day», 1, day)");
  expect(read("date_trunc('month', day), datediff(day, d)")).toBe("date_trunc('month', day), datediff(day, d)");
  expect(read("date_trunc(d, MONTH)")).toBe("date_trunc(d, «MONTH»)");
  expect(read("date_trunc(month, day)")).toBe("date_trunc(«month», day)");
  expect(read("date_trunc(day, month)", BIGQUERY)).toBe("date_trunc(day, «month»)");
});

test("a lambda's variable is no column inside it, and -> elsewhere is the JSON operator", () => {
  expect(read("filter(x, x -> x > y), x")).toBe("filter(x, «x -> {(> «x» y)}»), x");
  expect(read("lower(x -> y)")).toBe("lower(«{x} -> {y}»)");
});

test("named windows are expanded, each in its own SELECT", () => {
  expect(
    read("f() OVER v, (SELECT g() OVER w WINDOW w AS (ORDER BY c)) WINDOW w AS (PARTITION BY a), v AS (w ORDER BY b)"),
  ).toBe("f() over(a order b), [select g() over(order c)]");
});

test("spans cover what was written", () => {
  const sql = 'SELECT (a + 1) * "t"."b" AS c';
  const [{ expr, span }] = parse(sql).query.body.items;
  const written = [span, expr.span, ...expr.args.map((arg) => arg.span)].map(({ start, end }) => sql.slice(start, end));
  expect(written).toEqual(['(a + 1) * "t"."b" AS c', '(a + 1) * "t"."b"', "(a + 1)", '"t"."b"']);
});
