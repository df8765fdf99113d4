import { afterAll, expect, test } from "vitest";
import { ENGINES } from "../engines/registry.ts";
import { generateCase } from "./testing/cases.ts";
import { verdictOn } from "./testing/check.ts";
import { openDatabase } from "./testing/database.ts";

const FIRST_SEED = Number(process.env.PROOF_SEED ?? 0);
const CASES = Number(process.env.PROOF_CASES ?? 240);
const seeds = Array.from({ length: CASES }, (_, i) => FIRST_SEED + i);

const database = await openDatabase();
afterAll(() => database.close());

test.each(ENGINES.map((engine, index) => ({ engine, index })))(
  "plans for $engine.id give DuckDB's answer when run node by node",
  { timeout: (CASES + 30) * 1000 },
  async ({ engine, index }) => {
    const own = seeds.filter((seed) => seed % ENGINES.length === index);
    const skipped = [];
    for (const seed of own) {
      const subject = generateCase(seed, engine);
      const verdict = await verdictOn(database, subject).catch((error) => ({ kind: "threw", error }));
      if (verdict.kind === "refused" || verdict.kind === "no answer") skipped.push({ seed, ...verdict });
      else expect.soft(verdict, `seed ${seed}: ${JSON.stringify(subject.scenario)}`).toEqual({ kind: "equal" });
    }
    // A planner that refused everything would otherwise pass.
    expect(skipped.length, JSON.stringify(skipped)).toBeLessThanOrEqual(Math.ceil(own.length / 5));
  },
);
