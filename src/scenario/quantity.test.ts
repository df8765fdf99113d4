import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBytes, formatCount, formatShare } from "../base/format.ts";
import { InputError } from "../base/input-error.ts";
import { parseBytes, parseCount, parseShare } from "./quantity.ts";

test.each([
  ["10 TB", 1e13],
  ["1.5e9", 1.5e9],
  ["200M", 2e8],
  ["3 GiB", 3 * 2 ** 30],
  ["1,5 GB", 1.5e9],
  ["1.1kb", 1100],
  ["1.125 GB", 1.125e9],
  [" 8192 bytes ", 8192],
  ["0", 0],
])("the size %s", (text, bytes) => expect(parseBytes(text)).toBe(bytes));

test.each([
  ["2bn", 2e9],
  ["3B", 3e9],
  ["1.5 million", 1.5e6],
  ["1,500,000", 1.5e6],
  ["1.500.000", 1.5e6],
  ["15,00,000", 1.5e6],
  ["1 500", 1500],
  ["1\u202f500,5", 1500.5],
  ["1’500", 1500],
  ["1_000", 1000],
  ["1,500E+09", 1.5e9],
  ["１２", 12],
])("the count %s", (text, count) => expect(parseCount(text)).toBe(count));

test.each([
  ["20%", 0.2],
  ["0.2", 0.2],
  ["0,125", 0.125],
  ["2,5 %", 0.025],
  ["1.000", 1],
])("the share %s", (text, share) => expect(parseShare(text)).toBe(share));

test("a number with two readings is refused, unless the decimal mark is known", () => {
  expect(() => parseCount("1,500")).toThrow(/1500 or 1\.5\./);
  expect(() => parseCount("1.500")).toThrow(/1500 or 1\.5\./);
  expect(() => parseBytes("1,500 GB")).toThrow(/1500 GB or 1\.5 GB/);
  expect([parseCount("1,500", "."), parseCount("1,500", ",")]).toEqual([1500, 1.5]);
});

test.each(["", ".", "GB", "-1", "NaN", "Infinity", "1e999", "1,2,3", "1 5", "5 parsecs", "5 constructor"])(
  "%j is refused",
  (text) => {
    for (const parse of [parseBytes, parseCount, parseShare]) expect(() => parse(text)).toThrow(InputError);
  },
);

test("a share is at most the whole", () => expect(() => parseShare("20")).toThrow(/20% or 0\.2/));

test("whatever is printed reads back", () => {
  const property = fc.property(fc.integer({ min: 0, max: 30_000 }), (step) => {
    const value = Math.round(10 ** (step / 1000));
    expect(parseBytes(formatBytes(value)) / value).toBeCloseTo(1, 1.9);
    expect(parseCount(formatCount(value)) / value).toBeCloseTo(1, 1.9);
    expect(parseShare(formatShare(1 / value)) * value).toBeCloseTo(1, 1.9);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
