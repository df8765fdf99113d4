import fc from "fast-check";

/** A few hundred seeded cases, or as many as `FUZZ_RUNS` asks for. */
export const FUZZ = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const ODDITIES = ["", "-1", "1e999", "null", "__proto__", "constructor", ..."(),;'\"\n\t|<[{\\\0"];

const piecesOf = (text: string) => [...(text.match(/\w+|[^]/g) ?? [])];

/** A sample in which a few pieces are replaced by pieces of any sample, and which may be cut short. */
export function mutated(samples: string[]): fc.Arbitrary<string> {
  const replacement = fc.oneof(fc.constantFrom(...ODDITIES), fc.constantFrom(...new Set(piecesOf(samples.join()))));
  const length = fc.oneof({ arbitrary: fc.nat(3), weight: 9 }, { arbitrary: fc.noBias(fc.nat(400)), weight: 1 });
  const edit = fc.tuple(fc.noBias(fc.nat()), length, replacement);
  return fc
    .tuple(fc.noBias(fc.constantFrom(...samples)), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([sample, edits]) => {
      const pieces = piecesOf(sample);
      for (const [at, removed, added] of edits) pieces.splice(at % (pieces.length + 1), removed, added);
      return pieces.join("");
    });
}
