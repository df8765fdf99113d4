/** Storing a table another way. */
import { sum, unique } from "../../../base/collections.ts";
import { formatBytes, formatList } from "../../../base/format.ts";
import { busiestShare } from "../../../plan/traffic.ts";
import type { PlanTable } from "../../../plan/types.ts";
import { editTable } from "../../../scenario/edit.ts";
import type { Placement } from "../../../scenario/types.ts";
import { rankedMotions } from "../../dearest-join.ts";
import { keyList } from "../../sentences/words.ts";
import { bothWays, linksOf, storedColumn, type Link, type LinkEnd } from "../join-links.ts";
import { keysInTheWay, placementDdl } from "../placement-ddl.ts";
import { movingJoins } from "../situation.ts";
import type { Proposal, Situation } from "../types.ts";

type Hashed = Extract<Placement, { kind: "hash" }>;

interface Move {
  table: PlanTable;
  placement: Placement;
  beside?: PlanTable;
}

/** The fullest node's share of a table over the mean, past which a shard key is a bad one. */
const MOST_IMBALANCE = 1.25;
const LEAST_VALUES_PER_NODE = 20;
/** The share of a node's memory that a replicated table may take. */
const REPLICA_SHARE = 0.25;

/** False only where the statistics show that the key would pile rows up. */
export function spreadsEvenly({ plan: { nodes = 1 } }: Situation, table: PlanTable, names: string[]): boolean {
  const stats = table.columns.filter(({ name }) => names.includes(name)).map((column) => column.stats);
  const hot = stats.reduce(
    (share, { topFraction = 0, nullFraction = 0 }) => share * Math.max(topFraction, nullFraction),
    1,
  );
  const values = stats.reduce((product, { distinct = Infinity }) => product * distinct, 1);
  return busiestShare(hot, nodes) * nodes <= MOST_IMBALANCE && values >= nodes * LEAST_VALUES_PER_NODE;
}

function isSamePlacement(a: Placement, b: Placement): boolean {
  const facts = (each: Placement) => (each.kind === "hash" ? [each.columns, each.buckets, each.group] : each.kind);
  return JSON.stringify(facts(a)) === JSON.stringify(facts(b));
}

/** Undefined if the engine cannot make one of the moves, or it changes nothing. */
function moved(situation: Situation, moves: Move[]) {
  const { scenario, remedies } = situation;
  const statements = moves.map(({ table, placement, beside }) => placementDdl(scenario, table, placement, beside));
  const isUseful = ({ table, placement }: Move) =>
    !isSamePlacement(table.placement, placement) &&
    (placement.kind !== "hash" || spreadsEvenly(situation, table, placement.columns));
  const { placing } = remedies;
  if (!placing || statements.includes(undefined) || !moves.every(isUseful)) return undefined;
  const rewrittenBytes = sum(moves, ({ table }) => table.bytes);
  const broken = moves.flatMap(({ table, placement }) =>
    keysInTheWay(placing, table, placement).map((key) => `${keyList(key)} of ${table.name}`),
  );
  return {
    scenario: moves.reduce((edited, { table, placement }) => editTable(edited, table.name, { placement }), scenario),
    sql: statements.join("\n"),
    rewrittenBytes,
    tradeOff:
      `Rewrites ${formatBytes(rewrittenBytes)} once. Other queries that rely on today's placement may start to move rows.` +
      (broken.length ? ` The engine can no longer enforce the key ${formatList(broken)}.` : "") +
      (placing.proviso ? ` ${placing.proviso}` : ""),
  };
}

function freshlyHashed({ remedies }: Situation, columns: string[], like: PlanTable): Hashed {
  const { buckets = remedies.placing?.usualBuckets, group } = like.placement.kind === "hash" ? like.placement : {};
  return { kind: "hash", columns, ...(buckets && { buckets }), ...(group && { group }) };
}

/** The placement that puts `own` beside `other` as that is stored today, if `other` is on the join key. */
export function placementBeside(own: string[], other: LinkEnd): Hashed | undefined {
  const { placement } = other.table;
  if (placement.kind !== "hash") return undefined;
  const columns = placement.columns.flatMap((name) => own[other.columns.indexOf(name)] ?? []);
  return unique(columns).length === placement.columns.length ? { ...placement, columns } : undefined;
}

function shardTitle({ remedies }: Situation, table: PlanTable, placement: Hashed): string {
  const now = table.placement;
  const key = keyList(placement.columns);
  if (now.kind === "hash" && keyList(now.columns) === key && now.buckets !== placement.buckets && placement.buckets) {
    return `Give ${table.name} ${placement.buckets} ${remedies.placing?.usualBuckets ? "buckets" : "shards"}`;
  }
  if (now.kind === "hash" && keyList(now.columns) === key) return `Move ${table.name} to the other's co-location group`;
  return remedies.placing?.usualBuckets ? `Bucket ${table.name} by ${key}` : `Shard ${table.name} on ${key}`;
}

/** The whole key, and each of its columns alone. */
function partsOfKey(width: number): number[][] {
  const positions = Array.from({ length: width }, (_, i) => i);
  return width > 1 ? [...positions.map((i) => [i]), positions] : [positions];
}

function* shardBoth(situation: Situation, [left, right]: Link, rivals: string): Generator<Proposal> {
  for (const positions of partsOfKey(left.columns.length)) {
    const keyOf = ({ columns }: LinkEnd) => columns.filter((_, i) => positions.includes(i));
    const placement = freshlyHashed(situation, keyOf(left), left.table);
    const first = { table: left.table, placement };
    const second = { table: right.table, placement: { ...placement, columns: keyOf(right) }, beside: left.table };
    if ([left, right].some((end) => unique(keyOf(end)).length < positions.length)) continue;
    const isSelfJoin = left.table === right.table;
    const both = isSelfJoin ? undefined : moved(situation, [first, second]);
    if (both) {
      const title = `${shardTitle(situation, left.table, placement)}, and ${right.table.name} to match`;
      const why = "Matching rows of the two tables are then stored on the same node, so neither moves for this join.";
      yield { kind: "shard", title, why, rivals: `${rivals} both`, ...both };
    }
    for (const { table, columns } of [first, second].map((move) => ({ ...move, ...move.placement }))) {
      const own = freshlyHashed(situation, columns, table);
      const alone = moved(situation, [{ table, placement: own }]);
      const why = `${table.name} is then stored on the join key, so it can stay where it is.`;
      if (alone) yield { kind: "shard", title: shardTitle(situation, table, own), why, rivals, ...alone };
    }
  }
}

export function* shardForJoins(situation: Situation): Generator<Proposal> {
  for (const join of movingJoins(situation)) {
    const rivals = `shard ${join.id}`;
    for (const link of linksOf(situation.plan, join)) {
      let hasPartner = false;
      for (const [{ table, columns }, other] of bothWays(link)) {
        const placement = table === other.table ? undefined : placementBeside(columns, other);
        const change = placement && moved(situation, [{ table, placement, beside: other.table }]);
        hasPartner ||= !!placement;
        if (!placement || !change) continue;
        const why = `Each row of ${table.name} is then stored with its matches in ${other.table.name}, so the join can run in place.`;
        yield { kind: "shard", title: shardTitle(situation, table, placement), why, rivals, ...change };
      }
      if (!hasPartner) yield* shardBoth(situation, link, rivals);
    }
  }
}

export function* shardForGrouping(situation: Situation): Generator<Proposal> {
  for (const { id, motion, step } of rankedMotions(situation.plan)) {
    const purpose = motion.reason?.purpose;
    if (step?.kind !== "motion" || (purpose !== "group" && purpose !== "distinct" && purpose !== "window")) continue;
    for (const { table, column } of (step.hash?.keys ?? []).flatMap((key) => storedColumn(situation.plan, key) ?? [])) {
      // Grouping columns are often a status or a day, so a count must vouch for this one.
      if (column.stats.distinct === undefined && !/(?:^|_)id$|key$/i.test(column.name)) continue;
      const placement = freshlyHashed(situation, [column.name], table);
      const change = moved(situation, [{ table, placement }]);
      const why = `Rows with the same ${column.name} are then stored together, so each node finishes its own ${purpose === "window" ? "partitions" : "groups"}.`;
      if (change) yield { kind: "shard", title: shardTitle(situation, table, placement), why, rivals: id, ...change };
    }
  }
}

export function* replicate(situation: Situation): Generator<Proposal> {
  const { nodes = 1, planned } = situation.plan;
  const names = movingJoins(situation).flatMap(({ join: { decision } }) =>
    decision ? [decision.left, decision.right].flatMap(({ tables }) => (tables.length === 1 ? tables : [])) : [],
  );
  const largest = Math.max(...planned.tables.map(({ bytes }) => bytes));
  for (const table of unique(names).flatMap((name) => planned.tables.find((each) => each.name === name) ?? [])) {
    if (table.bytes > planned.memoryPerNode * REPLICA_SHARE || table.bytes * 2 > largest) continue;
    const change = moved(situation, [{ table, placement: { kind: "replicated" } }]);
    if (!change) continue;
    yield {
      ...change,
      kind: "replicate",
      title: `Replicate ${table.name}`,
      why: `Every node then keeps a copy of ${table.name}, so joins to it need no Motion.`,
      tradeOff: `Stores ${formatBytes(table.bytes * nodes)} in place of ${formatBytes(table.bytes)}, and every write to ${table.name} goes to all ${nodes} nodes.`,
      rewrittenBytes: table.bytes * nodes,
    };
  }
}
