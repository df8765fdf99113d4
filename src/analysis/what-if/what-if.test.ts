import { describe, expect, test } from "vitest";
import { readPlan } from "../../engines/read/read-plan.ts";
import { SAMPLE_PLANS } from "../../engines/read/testing/samples.ts";
import { allNodes } from "../../plan/walk.ts";
import { explain } from "../explain.ts";
import { movesIn } from "./moves.ts";
import { costsAt, crossingOf, pastedJoinOf } from "./pasted-join.ts";
import { whatIf } from "./what-if.ts";

const from = async (text) => whatIf(await readPlan(text));
const queryOf = ({ scenario }) => scenario.sql.split(";")[0].replace(/\s+/g, " ");

test.each(Object.keys(SAMPLE_PLANS))("%s gives a scenario that plans", async (name) => {
  const pasted = await readPlan(SAMPLE_PLANS[name]);
  const tablesOf = ({ root }) => allNodes(root).flatMap(({ table }) => table ?? []);
  const { scenario } = whatIf(pasted);
  const subqueries = name === "postgresql-subplan" ? ["depots"] : [];
  expect([...tablesOf(explain(scenario)), ...subqueries]).toEqual(expect.arrayContaining(tablesOf(pasted)));
});

test.each([
  "greenplum-analyze",
  "greenplum-no-costs",
  "greenplum-json",
  "spark-cost",
  "spark-adaptive",
  "photon-shuffled",
  "trino-distributed",
])("%s plans to the same moves", async (name) => {
  const pasted = await readPlan(SAMPLE_PLANS[name]);
  const { scenario, sameMoves } = whatIf(pasted);
  expect(movesIn(explain(scenario).root).sort()).toEqual(movesIn(pasted.root).sort());
  expect(sameMoves).toBe(true);
});

describe("the query", () => {
  test("has the plan's joins, filters and grouping", async () => {
    expect(queryOf(await from(SAMPLE_PLANS["greenplum-analyze"]))).toMatch(
      /FROM trips t JOIN riders r ON t.rider_id = r.rider_id WHERE t.fare > 4711::numeric AND r.tier = 'platinum' GROUP BY r.city$/,
    );
  });

  test("has quotes round the values that Spark prints bare", async () => {
    expect(queryOf(await from(SAMPLE_PLANS["spark-cost"]))).toContain("riders.city = 'lisbon'");
  });

  test("reads a table again where Spark reuses an exchange", async () => {
    expect(queryOf(await from(SAMPLE_PLANS["spark-reused"]))).toContain(
      "JOIN depots depots_1 ON trips.to_depot = depots_1.depot_id",
    );
  });

  test("has a subquery for a semi join", async () => {
    expect(queryOf(await from(SAMPLE_PLANS["greenplum-json"]))).toMatch(
      /FROM riders r WHERE EXISTS \( SELECT 1 FROM trips t WHERE r.rider_id = t.rider_id \)/,
    );
  });

  test("keeps an equality that matches NULLs apart from one that does not", async () => {
    const text = SAMPLE_PLANS["greenplum-no-costs"].replace(
      "(t.depot_id = d.depot_id)",
      "(NOT (t.depot_id IS DISTINCT FROM d.depot_id))",
    );
    expect(queryOf(await from(text))).toMatch(/t.rider_id = r.rider_id .*t.depot_id IS NOT DISTINCT FROM d.depot_id/);
  });

  test("has at its join the condition that a nested loop hands to an index", async () => {
    const text = SAMPLE_PLANS["postgresql-subplan"].replace("(rider_id = r.rider_id)", "(fare > r.budget)");
    expect(queryOf(await from(text))).toContain("JOIN trips t ON t.fare > r.budget");
  });

  test("has one aggregate for the two halves that Greenplum prints", async () => {
    const text = SAMPLE_PLANS["greenplum-analyze"].replace(
      "Key: r.city\n",
      "$&        Filter: (count((count(*))) > 5)\n",
    );
    const recovered = await from(text);
    expect(queryOf(recovered)).toMatch(/HAVING \(*count\(\*\)\)* > 5/);
    expect(recovered.sameMoves).toBe(true);
  });
});

describe("the tables", () => {
  test("are sized for the whole cluster, before their filters", async () => {
    const { scenario } = await from(SAMPLE_PLANS["greenplum-analyze"]);
    const scans = allNodes(explain(scenario).root).filter(({ kind }) => kind === "scan");
    expect(scans.find(({ table }) => table === "trips").rows).toBeCloseTo(4e7, -5);
    expect(scenario.stats.trips.rows).toBeGreaterThan(4e7);
    expect(scenario.nodes).toBe(8);
  });

  test("have the shard keys that the plan implies, and guesses are kept apart", async () => {
    const { scenario } = await from(SAMPLE_PLANS["greenplum-no-costs"]);
    expect(scenario.tables.riders.placement).toEqual({ kind: "hash", columns: ["rider_id"] });
    expect(scenario.tables.depots.placement).toEqual({ kind: "replicated" });
    expect(scenario.stats).toBeUndefined();
    expect(explain(scenario).planned.tables.find(({ name }) => name === "trips").assumed).toContain("rows");
    expect(scenario.sql).toContain("-- trips: size unknown, a stand-in is used; shard key unknown.");
  });
});

test("what cannot be recovered is listed", async () => {
  const { scenario } = await from(SAMPLE_PLANS["postgresql-subplan"]);
  expect(scenario.sql).toContain("-- A subquery (InitPlan 1 (returns $0)) is left out.");
  expect(scenario.sql).toContain("-- The condition depot_id = $0 is left out.");
});

test("a difference in moves is named, and no table is said to be replicated to hide it", async () => {
  const { sameMoves, summary, scenario } = await from(`Gather Motion 4:1  (slice2; segments: 4)
  ->  Redistribute Motion 4:4  (slice1; segments: 4)
        ->  Seq Scan on trips`);
  expect([sameMoves, scenario.tables]).toEqual([false, undefined]);
  expect(summary).toContain("it lacks the redistribute of trips");
});

test("a plan that hides its movement gets no verdict", async () => {
  expect((await from(SAMPLE_PLANS["snowflake-tabular"])).sameMoves).toBeUndefined();
});

test("a name in a plan cannot break out of the SQL", async () => {
  const { scenario } = await from(`Seq Scan on "a""; DROP TABLE b; --"  (cost=0.00..1.00 rows=5 width=4)`);
  expect(explain(scenario).planned.tables.map(({ name }) => name)).toEqual(['a"; DROP TABLE b; --']);
});

test("a broadcast chosen on a wrong estimate lies across the crossover from its actual size", async () => {
  const { root, nodes } = await readPlan(SAMPLE_PLANS["greenplum-analyze"]);
  const join = pastedJoinOf(allNodes(root).find(({ kind }) => kind === "join"));
  const crossing = crossingOf(join, nodes);
  const { broadcast, redistribute } = costsAt(join, crossing, nodes);
  expect(broadcast / redistribute).toBeCloseTo(1);
  expect(join.subject.estimated).toBeLessThan(crossing);
  expect(join.subject.actual).toBeGreaterThan(crossing);
});
