import { allNodes } from "../../plan/walk.ts";
import type { JoinNode, Plan } from "../../plan/types.ts";
import { planShop } from "../../planner/testing/shop.ts";
import type { ScenarioInput } from "../../scenario/types.ts";

export { movesOf } from "../../planner/testing/shop.ts";

export const ORDERS_WITH_CUSTOMERS = "SELECT o.note, c.name FROM orders o JOIN customers c ON c.id = o.customer_id";
export const ORDERS_WITH_STORES = "SELECT o.note, s.city FROM orders o JOIN stores s ON s.id = o.store_id";
export const ORDERS_WITH_LINES = "SELECT o.note, l.shipped FROM orders o JOIN lines l ON l.order_id = o.id";

/** Plans over the shop under this engine. `defaults` holds for each plan unless it is given a change. */
export function plannerFor(engine: string, defaults: Partial<ScenarioInput> = {}) {
  return (sql: string, changes: Partial<ScenarioInput> = {}): Plan =>
    planShop(sql, { engine, ...defaults, ...changes });
}

export function joinsOf(plan: Plan): JoinNode[] {
  return allNodes(plan.root).filter((node) => node.kind === "join");
}

export function codesOf(plan: Plan): string[] {
  return plan.findings.map(({ code }) => code);
}

/** Edits that shard each table on one column. */
export function shardedOn(keys: Record<string, string>, buckets?: number): ScenarioInput["tables"] {
  return Object.fromEntries(
    Object.entries(keys).map(([table, key]) => [table, { placement: { kind: "hash", columns: [key], buckets } }]),
  );
}
