import { expect, test } from "vitest";
import { EXAMPLES } from "../lessons/examples.ts";
import { planText } from "../plan/text.ts";
import { newDocument } from "../scenario/document.ts";
import { explain } from "./explain.ts";
import { trimDocument } from "./trim.ts";

const DDL = `-- secret comment
CREATE TABLE orders (id int, customer_id int, region text);
CREATE TABLE secret_pay (id int, amount int);
CREATE TABLE customers (id int, name text);
CREATE TABLE region (secret_code int);
CREATE VIEW named AS SELECT * FROM customers WHERE name IS NOT NULL;
CREATE VIEW buyers AS SELECT * FROM named;
CREATE VIEW name AS SELECT amount AS secret FROM secret_pay;
ALTER TABLE orders ADD PRIMARY KEY (id);
GRANT ALL ON orders TO secret_role;`;

const STATS = { ORDERS: { rows: 1e6 }, customers: { rows: 1e3 }, secret_pay: { rows: 7 }, region: { rows: 5 } };
const SQL = "SELECT region, name FROM orders o JOIN buyers b ON b.id = o.customer_id";

function trim(scenario, rest = {}) {
  const trimmed = trimDocument({ ...newDocument(scenario), ...rest });
  expect(JSON.stringify(trimmed.document)).not.toMatch(/secret/);
  return trimmed;
}

test("keeps the tables and views in use, and nothing that only shares a column's name", () => {
  const scenario = {
    sql: SQL,
    ddl: DDL,
    stats: STATS,
    tables: { secret_pay: { uniqueKeys: [] } },
    assumed: { secret_pay: { rows: 1 } },
  };
  const { document, defined, leftOut } = trim(scenario);
  expect(defined).toEqual(["orders", "customers", "named", "buyers"]);
  expect(leftOut).toBe(3);
  expect(Object.keys(document.scenario.stats)).toEqual(["ORDERS", "customers"]);
  expect(planText(explain(document.scenario))).toBe(planText(explain(scenario)));
});

test("keeps what each of several statements uses", () => {
  expect(trim({ sql: "SELECT * FROM orders; SELECT * FROM customers", ddl: DDL }).defined).toEqual([
    "orders",
    "customers",
  ]);
});

test("cuts down a dump that was pasted above the query", () => {
  const { document } = trim({ sql: `${DDL}\n${SQL}` });
  expect(planText(explain(document.scenario))).toBe(planText(explain({ sql: SQL, ddl: DDL })));
});

test("keeps the tables named by a query that has an error", () => {
  const { defined, document } = trim({ sql: "SELECT * FROM orders JOIN buyers ON", ddl: DDL, stats: STATS });
  expect(defined).toEqual(["orders", "customers", "named", "buyers"]);
  expect(document.scenario.stats.customers).toEqual(STATS.customers);
});

test.each([
  "SELECT region, name FROM orders WHERE",
  "SELECT EXTRACT(year FROM region), a IS DISTINCT FROM name FROM orders o GROUP BY 1, region,",
  "WITH region AS (SELECT 1) SELECT * FROM region, orders JOIN x USING (id, name) WHERE",
  "SELECT * FROM (SELECT id, region FROM (orders)) t WHERE",
])("takes no column or CTE for a table in the broken query %s", (sql) => {
  expect(trim({ sql, ddl: DDL, stats: STATS }).defined).toEqual(["orders"]);
});

test("keeps only what a long script reads", () => {
  expect(trim({ sql: "SELECT region FROM orders;".repeat(60), ddl: DDL }).defined).toEqual(["orders"]);
});

test("keeps no more than the row count of a table that a foreign key points to", () => {
  const ddl = `CREATE TABLE a (id int PRIMARY KEY, secret int); CREATE TABLE b (id int PRIMARY KEY);
    CREATE TABLE t (a int REFERENCES a, b int REFERENCES b)`;
  const stats = { t: { rows: 1e6 }, a: { rows: 7, bytes: 70, columns: { secret: { min: 1 } } }, b: { rows: 9 } };
  const { scenario } = trim({ sql: "SELECT a, count(*) FROM t GROUP BY a", ddl, stats }).document;
  expect(scenario.stats).toEqual({ t: { rows: 1e6 }, a: { rows: 7 } });
});

test("carries a pinned plan only from the Compare view, and cuts down its schema too", () => {
  const pinned = { scenario: { sql: "SELECT * FROM customers", ddl: DDL, stats: STATS }, showing: "scenario" };
  const scenario = { sql: "SELECT id FROM orders", ddl: DDL };
  const view = { centre: "compare", chart: "size" };
  expect(trim(scenario, { pinned }).document.pinned).toBeUndefined();
  expect(trim(scenario, { pinned: { ...pinned, planText: "secret" }, view }).defined).toEqual(["orders", "customers"]);
  expect(trim(scenario, { pinned, view, showing: "plan", planText: "Seq Scan" }).defined).toEqual(["customers"]);
  const pasted = { ...pinned, showing: "plan", planText: "Seq Scan" };
  expect(trim(scenario, { pinned: pasted, view }).document.pinned.planText).toBe("Seq Scan");
});

test("carries a workload only from the Shard keys view, with the tables that it uses", () => {
  const queries = ["SELECT name FROM customers", "SELECT 'unclosed"].map((sql) => ({ name: "q", sql, runs: 1 }));
  const workload = { queries, fixed: ["customers", "secret_pay"] };
  const scenario = { sql: `${DDL}\nSELECT id FROM orders` };
  expect(trim(scenario, { workload }).document.workload).toBeUndefined();
  const { defined, document } = trim(scenario, { workload, view: { centre: "advisor", chart: "size" } });
  expect(defined).toEqual(["orders", "customers"]);
  expect(document.workload).toEqual({ queries, fixed: ["customers"] });
});

test("cuts down each step of a lesson to its own tables", () => {
  const step = (sql) => ({ ...newDocument({ sql, ddl: DDL, stats: STATS }), view: { selected: "scan:secret_pay" } });
  const teaching = { title: "Joins", steps: [step("SELECT id FROM orders"), step("SELECT id FROM customers")] };
  const { steps } = trim({ sql: "SELECT 1" }, { teaching }).document.teaching;
  expect(steps.map(({ scenario }) => Object.keys(scenario.stats))).toEqual([["ORDERS"], ["customers"]]);
});

test("leaves out a table of the same name in another schema", () => {
  const ddl = "CREATE TABLE shop.t (a int); CREATE TABLE secret.t (a int, secret int);";
  const stats = { "shop.t": { rows: 1 }, "secret.t": { rows: 2 } };
  expect(trim({ sql: "SELECT * FROM shop.t", ddl, stats }).document.scenario.stats).toEqual({ "shop.t": { rows: 1 } });
});

test("drops what is left over from earlier queries, and the input that is not showing", () => {
  const scenario = { sql: "SELECT * FROM t", columnOwners: { secret: "t" }, rowOverrides: { secret: 1 } };
  const view = { centre: "tree", chart: "size", selected: "secret" };
  expect(trim(scenario, { planText: "secret", view }).document).toEqual(newDocument({ sql: scenario.sql }));
  expect(trim({ sql: "secret" }, { planText: "Seq Scan", showing: "plan" }).document.planText).toBe("Seq Scan");
});

test.each(EXAMPLES)("leaves $title as it is", (example) => expect(trimDocument(example).document).toEqual(example));
