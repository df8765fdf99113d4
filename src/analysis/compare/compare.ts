/** Lines up the Motions of two plans. They may be planned or pasted, and of different queries or engines. */
import { groupBy, sum } from "../../base/collections.ts";
import { foldName } from "../../base/names.ts";
import type { MotionNode, Plan, PlanNode } from "../../plan/types.ts";
import { allNodes, countedMotions } from "../../plan/walk.ts";

export interface ComparedMotion {
  node: MotionNode;
  /** The tables beneath it, sorted. A large input lists only the first few. */
  tables: string[];
  tableCount: number;
  /** In the comparison's measure. Absent if the plan does not say. */
  bytes?: number;
}

export interface MotionChange {
  /** `changed` moves the same tables another way, and `resized` moves more or fewer bytes the same way. */
  kind: "removed" | "added" | "changed" | "resized" | "same";
  before?: ComparedMotion;
  after?: ComparedMotion;
}

export interface Total {
  /** Absent if the plan gives no figure at all. */
  bytes?: number;
  /** False where the plan hides some movement, or the size of some. */
  isComplete: boolean;
  isGuessed: boolean;
}

export interface Comparison {
  /** Both plans are counted the same way. */
  measure: "networkBytes" | "sentBytes";
  before: Total;
  after: Total;
  /** After less before. Absent unless both totals are complete. */
  difference?: number;
  /** Every Motion that counts, the greatest change first. */
  motions: MotionChange[];
}

const LISTED_TABLES = 8;

/** A smaller change in bytes is rounding. */
const NOTICEABLE = 0.005;

type Source = Pick<ComparedMotion, "tables" | "tableCount">;

function motionsOf({ root }: Plan, measure: Comparison["measure"]): ComparedMotion[] {
  const sources = new Map<PlanNode, Source>();
  for (const node of allNodes(root).reverse()) {
    const parts: Source[] = node.children.flatMap((child) => sources.get(child) ?? []);
    if (node.kind === "scan") parts.push({ tables: [node.table ?? node.alias ?? "?"], tableCount: 1 });
    const tables = parts.flatMap((part) => part.tables).sort((a, b) => (foldName(a) < foldName(b) ? -1 : 1));
    sources.set(node, { tables: tables.slice(0, LISTED_TABLES), tableCount: sum(parts, (part) => part.tableCount) });
  }
  return countedMotions(root).map((node) => ({
    node,
    bytes: node.motion[measure],
    ...(sources.get(node) ?? { tables: [], tableCount: 0 }),
  }));
}

const sourceOf = ({ tables, tableCount }: ComparedMotion) => foldName(`${tableCount} ${tables.join()}`);

/** Engines differ in whether they qualify a key, and Spark numbers its columns afresh each time. */
function wayOf({ node: { motion } }: ComparedMotion): string {
  const keys = motion.keys.map((key) =>
    foldName(key)
      .replace(/#\d+l?|["`]/g, "")
      .split(".")
      .at(-1),
  );
  return `${motion.kind} ${keys.join()}`;
}

/** A plan that does not name a Motion's keys may well have the same ones. */
function isSameWay(a: ComparedMotion, b: ComparedMotion): boolean {
  const [first, second] = [a.node.motion, b.node.motion];
  return first.keys.length && second.keys.length ? wayOf(a) === wayOf(b) : first.kind === second.kind;
}

function kindOf(before: ComparedMotion, after: ComparedMotion): MotionChange["kind"] {
  if (!isSameWay(before, after)) return "changed";
  if (before.bytes === undefined || after.bytes === undefined) return "same";
  return Math.abs(after.bytes - before.bytes) > before.bytes * NOTICEABLE ? "resized" : "same";
}

/** From the surest match to the loosest. The last still needs the same tables, moved for the same purpose. */
const LIKENESSES: ((motion: ComparedMotion) => string)[] = [
  (motion) => `${sourceOf(motion)} ${wayOf(motion)} ${motion.node.id}`,
  (motion) => `${sourceOf(motion)} ${wayOf(motion)}`,
  (motion) => `${sourceOf(motion)} ${motion.node.motion.kind} ${motion.node.motion.reason?.purpose}`,
  (motion) => `${sourceOf(motion)} ${motion.node.motion.reason?.purpose}`,
];

function pairUp(befores: ComparedMotion[], afters: ComparedMotion[]): MotionChange[] {
  const changes: MotionChange[] = [];
  const [removed, added] = [new Set(befores), new Set(afters)];
  for (const likeness of LIKENESSES) {
    const waiting = groupBy([...added].reverse(), likeness);
    for (const before of removed) {
      const after = waiting.get(likeness(before))?.pop();
      if (!after) continue;
      removed.delete(before);
      added.delete(after);
      changes.push({ kind: kindOf(before, after), before, after });
    }
  }
  return [
    ...[...removed].map((before) => ({ kind: "removed", before }) as const),
    ...[...added].map((after) => ({ kind: "added", after }) as const),
    ...changes,
  ];
}

function totalOf({ pasted }: Plan, motions: ComparedMotion[]): Total {
  const sized = motions.filter(({ bytes }) => bytes !== undefined);
  const isComplete = sized.length === motions.length && (pasted?.movement ?? "shown") === "shown";
  return {
    bytes: isComplete || sized.length > 0 ? sum(sized, ({ bytes = 0 }) => bytes) : undefined,
    isComplete,
    isGuessed: motions.some(({ node }) => node.guessed),
  };
}

export function comparePlans(first: Plan, second: Plan): Comparison {
  const all = [first, second].flatMap(({ root }) => countedMotions(root));
  const countWith = (field: Comparison["measure"]) => all.filter(({ motion }) => motion[field] !== undefined).length;
  const measure = countWith("sentBytes") > countWith("networkBytes") ? "sentBytes" : "networkBytes";
  const [befores, afters] = [motionsOf(first, measure), motionsOf(second, measure)];
  const [before, after] = [totalOf(first, befores), totalOf(second, afters)];
  const weight = (change: MotionChange) =>
    change.kind === "same" ? -1 : Math.abs((change.after?.bytes ?? 0) - (change.before?.bytes ?? 0));
  return {
    measure,
    before,
    after,
    difference: before.isComplete && after.isComplete ? (after.bytes ?? 0) - (before.bytes ?? 0) : undefined,
    motions: pairUp(befores, afters).sort((a, b) => weight(b) - weight(a)),
  };
}
