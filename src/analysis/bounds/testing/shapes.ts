/** Joins written as their tables' columns: `["ab", "bc", "ca"]` is a triangle. Columns of one name are equated. */
import { bitsOf } from "../../../base/bit-set.ts";
import { groupBy } from "../../../base/collections.ts";
import type { ScenarioInput } from "../../../scenario/types.ts";

export const TRIANGLE = ["ab", "bc", "ca"];

export function ring(size: number): string[][] {
  return Array.from({ length: size }, (_, i) => [`c${i}`, `c${(i + 1) % size}`]);
}

export function setsOf(shape: string[]): bigint[] {
  return shape.map((letters) => bitsOf([...letters].map((letter) => letter.charCodeAt(0) - 97)));
}

/** Each table's key is all its columns, unless `keyed` is false. */
export function scenarioOf(shape: (string | string[])[], rows: number | number[], keyed = true): ScenarioInput {
  const tables = shape.map((columns, i) => ({ name: `t${i}`, columns: [...columns] }));
  const uses = tables.flatMap(({ name, columns }) => columns.map((column) => ({ name, column })));
  const equalities = [...groupBy(uses, ({ column }) => column).values()].flatMap(([first, ...others]) =>
    others.map(({ name, column }) => `${first?.name}.${column} = ${name}.${column}`),
  );
  const create = ({ name, columns }: (typeof tables)[number]) =>
    `CREATE TABLE ${name} (${columns.map((each) => `${each} bigint`).join(", ")}${keyed ? `, PRIMARY KEY (${columns.join(", ")})` : ""});`;
  return {
    sql: `SELECT * FROM ${tables.map(({ name }) => name).join(", ")} WHERE ${equalities.join(" AND ") || "true"}`,
    ddl: tables.map(create).join("\n"),
    stats: Object.fromEntries(tables.map(({ name }, i) => [name, { rows: Array.isArray(rows) ? rows[i] : rows }])),
  };
}
