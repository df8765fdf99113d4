import { expect, test } from "vitest";
import { engineOf, ENGINES } from "../engines/registry.ts";
import { networkBytes } from "../plan/walk.ts";
import { askEngine } from "./all-engines.ts";
import { rankedJoins } from "./dearest-join.ts";
import { explain } from "./explain.ts";

const scenario = {
  sql: "SELECT * FROM sales s JOIN items i ON s.item = i.id JOIN shops h ON s.shop = h.id",
  stats: {
    sales: { rows: 1e9, bytes: 1e11 },
    items: { rows: 1e6, bytes: 1e8 },
    shops: { rows: 100, bytes: 1e4 },
  },
};
const handles = rankedJoins(explain(scenario)).map(({ join }) => join.decision.handle);

test.each(ENGINES)("$name's answer is its own plan, with each join found", (engine) => {
  const answer = askEngine(scenario, engine, handles);
  expect(answer.networkBytes).toBe(networkBytes(explain({ ...scenario, engine: engine.id })));
  expect(answer.joins.map((join) => join?.name)).toEqual([expect.any(String), expect.any(String)]);
});

test("a setting reaches the engine that has it", () => {
  const ask = (settings) =>
    askEngine({ ...scenario, settings }, engineOf("spark"), handles).joins.map(({ name }) => name);
  expect(ask({})).toEqual(["Redistribute both", "Broadcast h"]);
  expect(ask({ "spark.sql.autoBroadcastJoinThreshold": "1g" })).toEqual(["Broadcast i", "Broadcast h"]);
});

test("a query that an engine cannot read gives the reason", () => {
  expect(askEngine({ sql: "SELECT * FROM" }, engineOf("spark"), [])).toEqual({ refusal: expect.any(String) });
});
