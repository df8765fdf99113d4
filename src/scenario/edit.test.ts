import { expect, test } from "vitest";
import { editColumn, editStats, editTable } from "./edit.ts";

test("an edit finds its table in any letter case, and leaves its other figures", () => {
  const scenario = { sql: "", stats: { Orders: { rows: 1, bytes: 2 } } };
  expect(editStats(scenario, "orders", { rows: 5 }).stats).toEqual({ Orders: { rows: 5, bytes: 2 } });
});

test("clearing the last field leaves nothing behind", () => {
  const edited = editTable({ sql: "" }, "t", { placement: { kind: "random" } });
  expect(editTable(edited, "t", { placement: undefined }).tables).toBeUndefined();
});

test("tables and columns can be called __proto__ or constructor", () => {
  const { stats } = editColumn({ sql: "" }, "__proto__", "constructor", { distinct: 3 });
  expect(JSON.stringify(stats)).toBe('{"__proto__":{"columns":{"constructor":{"distinct":3}}}}');
});
