/** The rewrites that claim to keep the result, on the generated queries and data of the proof. */
import { expect, test } from "vitest";
import { InputError } from "../../base/input-error.ts";
import { engineOf } from "../../engines/registry.ts";
import { differences } from "../../simulate/compare.ts";
import { generateCase } from "../../simulate/testing/cases.ts";
import { openDatabase } from "../../simulate/testing/database.ts";
import { situationOf } from "./situation.ts";
import { PROPOSERS } from "./suggest-fixes.ts";

const SEEDS = 300;

function rewritesOf({ scenario, original }) {
  try {
    const situation = situationOf({ ...scenario, sql: original });
    // Some rewrites are proposed only for skew, which generated statistics seldom raise.
    situation.plan.findings.push({ code: "skew", message: "", severity: "problem" });
    return PROPOSERS.flatMap((propose) => [...propose(situation)].slice(0, 2))
      .filter(({ kind, caveat, scenario: { sql } }) => !caveat && sql !== original && !kind.endsWith("hint"))
      .map(({ sql }) =>
        sql
          .slice(0, -1)
          .replace(/:hot_s\w*/g, "'p'")
          .replace(/:hot_\w+/g, "1"),
      );
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

test("each returns the same rows", async () => {
  const database = await openDatabase();
  let compared = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const generated = generateCase(seed, engineOf("spark"));
    const rewrites = rewritesOf(generated);
    if (rewrites.length) await database.load(generated.tables);
    for (const sql of rewrites)
      expect(await differences(database, generated.original, sql), `seed ${seed}: ${sql}`).toEqual([]);
    compared += rewrites.length;
  }
  database.close();
  expect(compared).toBeGreaterThan(SEEDS / 3);
}, 90_000);
