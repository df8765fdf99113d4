/** The lessons, in order. Ids go in links, so they never change. */
export const CATALOG = [
  { id: "co-location", title: "Why rows must meet" },
  { id: "shuffle", title: "The shuffle, and (P−1)/P" },
  { id: "broadcast", title: "Broadcast and the crossover" },
  { id: "nodes", title: "From 4 nodes to 100" },
  { id: "hints", title: "Hints, and when they are refused" },
  { id: "three-tables", title: "Three tables" },
  { id: "skew", title: "Skew and salting" },
  { id: "misestimate", title: "The broadcast that was not small" },
  { id: "fan-out", title: "Fan-out and reducing early" },
  { id: "triangle", title: "The triangle and its bound" },
  { id: "real-plans", title: "Reading a real plan" },
] as const;

export type LessonId = (typeof CATALOG)[number]["id"];

/** With its number, counted from 1, and the lesson after it. Undefined for one that this version does not have. */
export function lessonNamed(id: string | undefined) {
  const index = CATALOG.findIndex((lesson) => lesson.id === id);
  const lesson = CATALOG[index];
  return lesson && { ...lesson, number: index + 1, next: CATALOG[index + 1]?.id };
}
