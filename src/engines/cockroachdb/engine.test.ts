import { expect, test } from "vitest";
import { joinsOf, movesOf, ORDERS_WITH_CUSTOMERS, ORDERS_WITH_STORES, plannerFor } from "../testing/shop.ts";

const plan = plannerFor("cockroachdb");
const FEW_ORDERS = `${ORDERS_WITH_CUSTOMERS} WHERE o.placed = DATE '2021-01-01'`;

test("a hash join re-hashes both inputs, even a tiny one", () => {
  expect(movesOf(plan(ORDERS_WITH_STORES))).toEqual(["redistribute orders", "redistribute stores"]);
});

test("a few rows are looked up by primary key", () => {
  expect([joinsOf(plan(FEW_ORDERS))[0].label, movesOf(plan(FEW_ORDERS))]).toEqual([
    "Lookup Join",
    ["redistribute orders"],
  ]);
});

test("a hint picks the method", () => {
  expect(movesOf(plan(FEW_ORDERS.replace("JOIN", "INNER HASH JOIN")))).toHaveLength(2);
  expect(joinsOf(plan(ORDERS_WITH_STORES.replace("JOIN", "INNER LOOKUP JOIN")))[0].label).toBe("Lookup Join");
});

test("a join with no equality runs on one node", () => {
  expect(joinsOf(plan("SELECT 1 FROM orders o JOIN stores s ON s.id < o.store_id"))[0].join.strategy.kind).toBe(
    "gather",
  );
});
