import { expect, test } from "vitest";
import { harmless, planText } from "./text.ts";

const node = (kind, label, fields) => ({ id: label, kind, label, details: [], children: [], spans: [], ...fields });

test("lists operators, figures and details as EXPLAIN does", () => {
  const scan = node("scan", "Seq Scan", {
    table: "orders",
    alias: "o",
    rows: 1e6,
    guessed: true,
    guesses: ["its rows"],
  });
  const root = node("motion", "Broadcast Motion", {
    motion: { kind: "broadcast", keys: [], sentBytes: 500e6, networkBytes: 450e6 },
    details: [{ name: "Slice", value: "1" }],
    actual: { rows: 7, milliseconds: 1500 },
    children: [scan],
  });
  expect(planText({ root, pasted: { details: [{ name: "Execution time", value: "2 s" }] } }).split("\n")).toEqual([
    "Broadcast Motion  (sent=500 MB, network=450 MB)  (actual rows=7, time=1.5 s)",
    "  Slice: 1",
    "  -> Seq Scan on orders o  (rows=~1M)",
    "       Guessed: its rows",
    "Execution time: 2 s",
  ]);
});

test("control characters cannot reach a terminal", () => {
  expect(harmless("a\u001b[2Jb\r\nc\u009b\u202e 表")).toBe("a\\u001b[2Jb c\\u009b\\u202e 表");
  const root = node("scan", "Scan", { table: "\u001b]0;x\u0007", details: [{ name: "Filter", value: "\u001b[31m" }] });
  expect(planText({ root })).not.toMatch(/(?!\n)\p{Cc}/u);
});
