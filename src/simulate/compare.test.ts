import { afterAll, expect, test } from "vitest";
import { differences } from "./compare.ts";
import { openDatabase } from "./testing/database.ts";

const database = await openDatabase([
  {
    name: "t",
    columns: { n: "INTEGER", s: "VARCHAR" },
    rows: [
      [1, "it's"],
      [1, "it's"],
      [null, null],
    ],
  },
]);
afterAll(() => database.close());

test.each([
  ["order", "SELECT * FROM t ORDER BY n NULLS FIRST", "SELECT * FROM t -- a comment"],
  ["column names", "SELECT n, n, s AS weight FROM t", "SELECT n AS a, n AS b, s FROM t"],
  ["the type of a number", "SELECT 3, 0", "SELECT 3.00, -0.0::DOUBLE"],
  ["the rounding of floats", "SELECT 0.1::DOUBLE + 0.2::DOUBLE, 1e-15", "SELECT 0.3, 0"],
])("ignores %s", async (_, first, second) => {
  expect(await differences(database, first, second)).toEqual([]);
});

test.each([
  ["NULL from text", "SELECT NULL::VARCHAR", "SELECT 'NULL'"],
  ["large integers", "SELECT 123456789012", "SELECT 123456789013"],
  ["text that looks like a number", "SELECT '01'", "SELECT '1'"],
])("tells apart %s", async (_, first, second) => {
  expect(await differences(database, first, second)).toHaveLength(2);
});

test("counts duplicates", async () => {
  expect(await differences(database, "SELECT DISTINCT s FROM t", "SELECT s FROM t")).toEqual([
    { row: ["it's"], surplus: -1 },
  ]);
});
