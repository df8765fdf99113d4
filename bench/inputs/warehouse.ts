/** A snowflake of 12 tables, and reports over it. */
import type { ScenarioInput } from "../../src/scenario/types.ts";

/** Each table but the first is looked up from an earlier one. */
const TABLES = [
  { name: "bookings", rows: 4e9, from: "" },
  { name: "guests", rows: 2e8, from: "bookings" },
  { name: "rooms", rows: 3e7, from: "bookings" },
  { name: "hotels", rows: 4e5, from: "rooms" },
  { name: "payments", rows: 3e9, from: "bookings" },
  { name: "agents", rows: 5e4, from: "bookings" },
  { name: "cities", rows: 2e4, from: "hotels" },
  { name: "offers", rows: 1e6, from: "bookings" },
  { name: "cards", rows: 3e8, from: "payments" },
  { name: "employers", rows: 2e6, from: "guests" },
  { name: "channels", rows: 40, from: "bookings" },
  { name: "chains", rows: 900, from: "hotels" },
];

const ddl = TABLES.map(({ name }) => {
  const references = TABLES.filter(({ from }) => from === name).map((target) => `, ${target.name}_id bigint`);
  return `CREATE TABLE ${name} (id bigint PRIMARY KEY, label text, grade int, amount double precision${references.join("")});`;
});

const columns = { grade: { distinct: 20, min: 1, max: 20 }, label: { distinct: 5000 } };

export const WAREHOUSE = {
  ddl: ddl.join("\n"),
  stats: Object.fromEntries(TABLES.map(({ name, rows }) => [name, { rows, bytes: rows * 120, columns }])),
};

/** `variant` picks its filters, its grouping and which joins are outer. */
export function warehouseQuery(tableCount: number, variant = 0): string {
  const tables = TABLES.slice(0, tableCount);
  const joins = tables
    .slice(1)
    .map(
      ({ name, from }, i) => `${(i + variant) % 7 === 6 ? "LEFT " : ""}JOIN ${name} ON ${name}.id = ${from}.${name}_id`,
    );
  const filters = tables.filter((_, i) => (i + variant) % 3 === 0).map(({ name }, i) => `${name}.grade < ${4 + 3 * i}`);
  const groups = tables
    .filter((_, i) => i === variant % tableCount || i === tableCount - 1)
    .map(({ name }) => `${name}.label`);
  return [
    `SELECT ${groups.join(", ")}, sum(bookings.amount) AS total`,
    "FROM bookings",
    ...joins,
    `WHERE ${["bookings.amount > 0", ...filters].join(" AND ")}`,
    `GROUP BY ${groups.join(", ")} ORDER BY total DESC LIMIT 100`,
  ].join("\n");
}

export const TWO_TABLES: ScenarioInput = { ...WAREHOUSE, sql: warehouseQuery(2) };
export const TEN_TABLES: ScenarioInput = { ...WAREHOUSE, sql: warehouseQuery(10) };
