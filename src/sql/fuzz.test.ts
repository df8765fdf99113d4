import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../base/input-error.ts";
import { parseStatement } from "./parse.ts";
import { splitScript } from "./script.ts";
import { EVERYDAY_SCRIPTS } from "./testing/everyday.ts";
import { nodesOf } from "./testing/outline.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);

const piecesOf = (sql) => sql.match(/\w+|\s+|[^]/g);
const seeds = EVERYDAY_SCRIPTS.flatMap(({ statements }) => statements);
const oddities = [
  "/*",
  "*/",
  "/*+ H(x) */",
  "--",
  "\n",
  "\\",
  "$$",
  "{{",
  "@{",
  ";",
  "\0",
  "\ud83d",
  "__proto__",
  "constructor",
];
const insertion = fc.oneof(
  fc.constantFrom(...new Set(seeds.flatMap(piecesOf))).map((piece) => ` ${piece} `),
  fc.constantFrom("", "(", ")", ",", ".", ...oddities),
  fc.string({ unit: "binary", maxLength: 2 }),
);
const edit = fc.record({ at: fc.nat(), removed: fc.constantFrom(0, 0, 1, 1, 2, 5, 1000), insertion });
const mutated = fc
  .tuple(fc.constantFrom(...seeds), fc.array(edit, { minLength: 1, maxLength: 3 }))
  .map(([sql, edits]) => {
    const pieces = piecesOf(sql);
    for (const { at, removed, insertion } of edits) pieces.splice(at % (pieces.length + 1), removed, insertion);
    return pieces.join("");
  });

function isSound(node, sql) {
  if ("start" in node) return node.start >= 0 && node.start <= node.end && node.end <= sql.length;
  return node.kind !== "opaque" || node.pieces.length === node.args.length + 1;
}

test("damaged SQL ends in a sound tree or an InputError with a position", () => {
  const dialect = fc.constantFrom(...EVERYDAY_SCRIPTS.map((script) => script.dialect));
  const endsWell = fc.property(mutated, dialect, (sql, dialect) => {
    let result;
    try {
      result = splitScript(sql, dialect).map(({ span }) => parseStatement(sql, span, dialect));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.line).toBeGreaterThan(0);
      result = error.toJSON();
    }
    expect(nodesOf(result).filter((node) => !isSound(node, sql))).toEqual([]);
  });
  fc.assert(endsWell, { seed: 7, numRuns: RUNS });
});

test("a hint survives wherever it stands", () => {
  for (const { dialect, statements } of EVERYDAY_SCRIPTS) {
    const gaps = statements
      .filter((sql) => !/['"`#{]|\/\*/.test(sql))
      .flatMap((sql) =>
        [...sql.matchAll(/^| |$/g)].map(({ index }) => `${sql.slice(0, index)} /*+ MARK(t) */ ${sql.slice(index)}`),
      );
    const lost = gaps.filter((sql) => {
      const statement = parseStatement(sql, splitScript(sql, dialect)[0].span, dialect);
      return !nodesOf(statement).some((node) => node.name === "MARK");
    });
    expect(lost).toEqual([]);
  }
});
