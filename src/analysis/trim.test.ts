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
  const scenario = { sql: SQL, ddl: DDL, stats: STATS, tables: { secret_pay: { uniqueKeys: [] } } };
  const { document, defined, leftOut } = trim(scenario);
  expect(defined).toEqual(["orders", "customers", "named", "buyers"]);
  expect(leftOut).toBe(3);
  expect(Object.keys(document.scenario.stats)).toEqual(["ORDERS", "customers"]);
  expect(planText(explain(document.scenario))).toBe(planText(explain(scenario)));
});

test("keeps what each of several statements uses", () => {
  expect(trim({ sql: "SELECT * FROM orders; SELECT * FROM customers", ddl: DDL }).defined).toEqual(["orders", "customers"]);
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
