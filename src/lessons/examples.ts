import type { ScenarioDocument } from "../scenario/document.ts";
import type { ScenarioInput } from "../scenario/types.ts";
import { example, OPENING_EXAMPLE } from "./opening-example.ts";
import {
  customers,
  dimension,
  GB,
  MB,
  orders,
  ORDERS_SQL,
  payments,
  sales,
  salesWithProducts,
  scenarioOf,
  shop,
} from "./shop.ts";

const STAR_SQL = `SELECT p.category, st.region,
  sum(s.amount) AS revenue
FROM fact_sales s
JOIN dim_product p
  ON s.product_id = p.product_id
JOIN dim_store st
  ON s.store_id = st.store_id
JOIN dim_day d ON s.day_id = d.day_id
WHERE d.year = 2026
GROUP BY p.category, st.region`;

function star(): ScenarioInput {
  const scenario = scenarioOf(STAR_SQL, [
    sales,
    dimension("product", "name text, category text", 50 * MB),
    dimension("store", "city text, region text", 2 * MB),
    dimension("day", "day date, year int", 365_000, "REPLICATED"),
  ]);
  const distinct = (table: string, column: string, count: number) => ({
    [table]: { ...scenario.stats?.[table], columns: { [column]: { distinct: count } } },
  });
  const stats = {
    ...scenario.stats,
    ...distinct("dim_product", "category", 40),
    ...distinct("dim_store", "region", 12),
    ...distinct("dim_day", "year", 10),
  };
  return { ...scenario, stats };
}

export { OPENING_EXAMPLE };

export const EXAMPLE_GROUPS: { label: string; examples: ScenarioDocument[] }[] = [
  {
    label: "One join",
    examples: [
      OPENING_EXAMPLE,
      example(
        "Co-located join",
        "Rows sharded on the join key are already together. Change a shard key to part them.",
        shop(ORDERS_SQL, [orders("customer_id"), customers("customer_id")]),
      ),
      example(
        "One side moves",
        "A table on the join key stays put. Shard orders on customer_id to keep both still.",
        shop(ORDERS_SQL, [orders("order_id"), customers("customer_id")]),
      ),
      example(
        "Shuffle both sides",
        "Two large tables, neither on the join key. Shrink customers until copying it pays.",
        shop(ORDERS_SQL, [orders("order_id"), customers("email")]),
      ),
    ],
  },
  {
    label: "Cluster size",
    examples: [
      example(
        "On 4 nodes",
        "A few copies of a table are cheap. Add nodes and see how long that lasts.",
        { ...salesWithProducts(5 * GB), nodes: 4 },
        { chart: "nodes" },
      ),
      example(
        "On 100 nodes",
        "The same tables. Each node adds a copy to a broadcast, and next to nothing to a shuffle.",
        { ...salesWithProducts(5 * GB), nodes: 100 },
        { chart: "nodes" },
      ),
    ],
  },
  {
    label: "Hints",
    examples: [
      example(
        "BROADCAST hint",
        "A legal hint is obeyed at any price. Delete it to see the cheaper plan.",
        salesWithProducts(30 * GB, "/*+ BROADCAST(p) */ "),
      ),
      example(
        "SHUFFLE hint",
        "The hint rules out a broadcast, however small dim_product is.",
        salesWithProducts(50 * MB, "/*+ SHUFFLE(p) */ "),
      ),
    ],
  },
  {
    label: "Several joins",
    examples: [
      example(
        "Co-location kept",
        "A join's result stays where it was made, ready for the next join on the same key.",
        shop(`${ORDERS_SQL}\nJOIN payments p\n  ON p.customer_id = c.customer_id\n AND p.order_id = o.order_id`, [
          orders("customer_id"),
          customers("customer_id"),
          payments("customer_id"),
        ]),
      ),
      example(
        "Co-location lost",
        "orders joins on two different keys, and can be sharded on only one of them.",
        shop(`${ORDERS_SQL}\nJOIN payments p\n  ON p.order_id = o.order_id`, [
          orders("customer_id"),
          customers("customer_id"),
          payments("order_id"),
        ]),
      ),
      example("Star schema", "Small dimensions go to the fact table. Replicate one to save its broadcast.", star()),
    ],
  },
];

export const EXAMPLES = EXAMPLE_GROUPS.flatMap((group) => group.examples);
