import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "../scenario/link.ts";
import { asExercise, chainIn, isKnown, playing, stepFrom } from "./chain.ts";
import { EXAMPLES, OPENING_EXAMPLE } from "./examples.ts";

const pasted = { ...OPENING_EXAMPLE, planText: "Seq Scan on t", showing: "plan" };
const chain = { title: "Week 3", steps: [stepFrom(pasted), { ...stepFrom(EXAMPLES[1]), exercise: true }] };

test("a link to any step holds the whole lesson", () => {
  const opened = decodeLink(encodeLink(playing(chain, 1), ""));
  expect(opened.teaching).toMatchObject({ step: 1, exercise: true });
  expect(opened.scenario).toEqual(EXAMPLES[1].scenario);
  expect(chainIn(opened.teaching)).toEqual(chain);
});

test("a step leaves nothing of the one before", () => {
  expect({ ...playing(chain, 0), ...playing(chain, 1) }).toEqual(playing(chain, 1));
  expect({ ...playing(chain, 1), ...playing(chain, 0) }).toEqual(playing(chain, 0));
});

test("an exercise drops an example's caption, and keeps a teacher's own words", () => {
  expect(JSON.stringify(asExercise(OPENING_EXAMPLE))).not.toMatch(/broadcast|shuffling/i);
  expect(asExercise({ ...OPENING_EXAMPLE, notes: "Think first." })).toMatchObject({
    title: undefined,
    notes: "Think first.",
  });
});

test("an exercise made while building a lesson does not give the lesson away", () => {
  expect(asExercise({ ...OPENING_EXAMPLE, teaching: chain }).teaching).toEqual({ exercise: true });
});

test("a query or a caption that no step holds is known to need saving", () => {
  const own = { ...playing(chain, 1), scenario: { sql: "SELECT 1" } };
  expect(isKnown(playing(chain, 0), chain.steps)).toBe(true);
  expect(isKnown(own, chain.steps)).toBe(false);
  expect(isKnown(own, [...chain.steps, stepFrom(own)])).toBe(true);
  expect(isKnown({ ...playing(chain, 1), notes: "Half written" }, chain.steps)).toBe(false);
});
