/** Estimates for every operator but joins. */
import { bitsOf, membersOf } from "../../base/bit-set.ts";
import { getOrAdd, groupBy, must, sum } from "../../base/collections.ts";
import { column, uniqueExprs } from "../../plan/expr-tools.ts";
import type { ColumnId, Computed, Expr } from "../../plan/expr.ts";
import type { LogicalAggregate, LogicalOf } from "../logical.ts";
import { valueOf } from "./constants.ts";
import {
  atLeastOne,
  Estimate,
  survivors,
  thinned,
  unknownColumn,
  type ColumnEstimate,
  type Guess,
  type Owner,
} from "./estimate.ts";
import { estimateOf } from "./expression.ts";
import { selectivityOfAll } from "./selectivity.ts";

const GUESSED_ARRAY_LENGTH = 10;

export function estimateFilter(input: Estimate, predicates: Expr[]): Estimate {
  if (!predicates.length) return input;
  const { share, narrowed, parts } = selectivityOfAll(predicates, input.column, input.rows);
  const shareOf = new Map<ColumnId, number>();
  for (const part of parts) {
    const [id, other] = part.narrowed?.keys() ?? [];
    if (id !== undefined && other === undefined) shareOf.set(id, (shareOf.get(id) ?? 1) * part.share);
  }
  const owners = new Map<Owner, Owner>();
  const ownerAfter = (owner: Owner) =>
    getOrAdd(owners, owner, () => {
      const own = [...shareOf].filter(([id]) => input.column(id).owner === owner);
      return { ...owner, narrowest: Math.min(owner.narrowest, ...own.map(([, kept]) => kept)) };
    });
  const rows = atLeastOne(input.rows * share, input.rows);
  const derive = (id: ColumnId): ColumnEstimate => {
    const before = input.column(id);
    const passing = input.rows * (shareOf.get(id) ?? 1);
    const after = thinned(narrowed?.get(id) ?? before, passing, rows / (passing || 1));
    return {
      ...after,
      owner: ownerAfter(before.owner),
      ownerRows: survivors(before.ownerRows, input.rows, rows / (input.rows || 1)),
    };
  };
  const guesses = predicates.filter((_, i) => parts[i]?.guessed).map((expr): Guess => ({ kind: "selectivity", expr }));
  return new Estimate(rows, derive, input.keys, [...input.guesses, ...guesses], input.guessed);
}

/** Adds columns. `describe` gives those it knows better than a guess. */
export function withColumns(
  input: Estimate,
  added: Computed[],
  describe: (expr: Expr) => ColumnEstimate | undefined,
): Estimate {
  const exprs = new Map(added.map(({ id, expr }) => [id, expr]));
  const owner = { rows: input.rows, narrowest: 1 };
  const derive = (id: ColumnId) => {
    const expr = exprs.get(id);
    return expr ? (describe(expr) ?? unknownColumn(owner)) : input.column(id);
  };
  return new Estimate(input.rows, derive, input.keys, [], input.guessed);
}

export function estimateProject(input: Estimate, computed: Computed[]): Estimate {
  return withColumns(input, computed, (expr) => estimateOf(expr, input.column, input.rows));
}

/** How many of `possible` equally likely values turn up in `rows` draws. */
function drawn(possible: number, rows: number): number {
  return possible > 0 ? Math.min(rows, possible * -Math.expm1(-rows / possible)) : 0;
}

/** Columns of one table cannot combine in more ways than it has rows. */
export function groupCount(input: Estimate, keys: ColumnId[]): number {
  if (!keys.length) return 1;
  if (input.uniqueKeyWithin(bitsOf(keys))) return input.rows;
  const combine = (counts: number[], rows: number) => {
    const most = counts.reduce((a, b) => Math.max(a, b));
    return Math.min(
      rows,
      Math.max(
        most,
        counts.length > 1
          ? drawn(
              Math.min(
                counts.reduce((a, b) => a * b),
                1e300,
              ),
              rows,
            )
          : 0,
      ),
    );
  };
  const perOwner = [...groupBy(keys.map(input.column), ({ owner }) => owner).values()].map((columns) => {
    const counts = columns.map(({ distinct, nulls }) => distinct + (nulls ? 1 : 0));
    return combine(counts, Math.max(...columns.map(({ ownerRows }, i) => Math.max(ownerRows, must(counts[i])))));
  });
  return atLeastOne(combine(perOwner, input.rows), input.rows);
}

/** A rank runs from 1 to the size of a partition. */
export function estimateWindow(input: Estimate, { functions, partitionBy }: LogicalOf<"window">): Estimate {
  return withColumns(input, functions, (expr) => {
    if (expr.kind !== "aggregate" || !/^(row_number|rank|dense_rank)$/.test(expr.name)) return undefined;
    const size = Math.max(1, input.rows / Math.max(1, groupCount(input, partitionBy)));
    const known = partitionBy.every((id) => input.column(id).known);
    const rank = { ...unknownColumn({ rows: input.rows, narrowest: 1 }), distinct: size, domain: size, nulls: 0 };
    return { ...rank, known, min: 1, max: size };
  });
}

export function estimateAggregate(input: Estimate, { keys, sets }: LogicalAggregate): Estimate {
  const members = sets?.members ?? [keys];
  const counts = members.map((set) => groupCount(input, set));
  const rows = sum(counts, (count) => count);
  const owner = { rows, narrowest: 1 };
  const derive = (id: ColumnId): ColumnEstimate => {
    if (id === sets?.setId)
      return { ...unknownColumn(owner), distinct: members.length, domain: members.length, known: true, nulls: 0 };
    if (!keys.includes(id)) return unknownColumn(owner);
    const key = input.column(id);
    const nulls = sum(counts.keys(), (i) => (members[i]?.includes(id) ? 0 : must(counts[i]))) / (rows || 1);
    const keptNulls = key.nulls ? 1 / (key.distinct + 1) : 0;
    return {
      ...key,
      distinct: Math.min(key.distinct, rows),
      ownerRows: Math.min(key.ownerRows, rows),
      top: undefined,
      nulls: nulls || keptNulls,
    };
  };
  const isCounted = input.uniqueKeyWithin(bitsOf(keys)) !== undefined;
  const guesses = keys
    .filter((id) => !isCounted && !input.column(id).known)
    .map((id): Guess => ({ kind: "distinct", expr: column(id) }));
  const unique = { columns: bitsOf(sets ? [...keys, sets.setId] : keys), domain: rows };
  return new Estimate(rows, derive, [unique], guesses, keys.length > 0 && input.guessed);
}

/** The rows left when each of `parts` even shares of the input is aggregated apart. */
export function partialRows(input: Estimate, { keys, sets }: LogicalAggregate, parts: number): number {
  return sum(sets?.members ?? [keys], (set) => {
    if (!set.length) return parts;
    const hot = set.length === 1 ? (input.column(must(set[0])).top ?? 0) : 0;
    const rows = input.rows * (1 - hot);
    return Math.min(input.rows, parts * survivors(groupCount(input, set), rows, 1 / parts));
  });
}

export function estimateUnion(arms: Estimate[], { columns, inputs }: LogicalOf<"union">): Estimate {
  const rows = sum(arms, (arm) => arm.rows);
  const owner = { rows, narrowest: 1 };
  const derive = (id: ColumnId): ColumnEstimate => {
    const position = columns.indexOf(id);
    if (position < 0) return unknownColumn(owner);
    const parts = arms.map((arm, i) => ({
      ...arm.column(must(inputs[i]?.[position])),
      weight: arm.rows / (rows || 1),
    }));
    // Arms are taken to draw on the same values, except for the constants that label them.
    const values = (field: "distinct" | "domain") =>
      Math.max(parts.filter((part) => part[field] <= 1).length, ...parts.map((part) => part[field]));
    const end = (side: "min" | "max") =>
      parts.every((part) => part[side] !== undefined)
        ? Math[side](...parts.map((part) => must(part[side])))
        : undefined;
    const nulls = parts.some((part) => part.nulls !== undefined)
      ? sum(parts, (part) => (part.nulls ?? 0) * part.weight)
      : undefined;
    return {
      distinct: values("distinct"),
      domain: values("domain"),
      known: parts.every((part) => part.known),
      nulls,
      min: end("min"),
      max: end("max"),
      owner,
      ownerRows: rows,
    };
  };
  return new Estimate(
    rows,
    derive,
    [],
    [],
    arms.some((arm) => arm.guessed),
  );
}

export function estimateValues({ rows, columns }: LogicalOf<"values">): Estimate {
  const owner = { rows: rows.length, narrowest: 1 };
  const derive = (id: ColumnId): ColumnEstimate => {
    const distinct = uniqueExprs(rows.flatMap((row) => row[columns.indexOf(id)] ?? [])).length;
    return { distinct, domain: distinct, known: true, owner, ownerRows: rows.length };
  };
  return new Estimate(rows.length, derive, rows.length === 1 ? [{ columns: 0n, domain: 1 }] : [], [], false);
}

export function estimateUnnest(input: Estimate, { name, args, columns }: LogicalOf<"unnest">): Estimate {
  // `explode(sequence(0, 7))` and its kin are a series too.
  const [inner] = args;
  const series = inner?.kind === "call" && args.length === 1 ? inner : { name, args };
  const [first, last, step = 1] = /^(generate_series|generate_array|sequence|range)$/.test(series.name)
    ? series.args.map(valueOf)
    : [];
  const length =
    first === undefined || last === undefined ? undefined : Math.max(0, Math.floor((last - first) / (step || 1)) + 1);
  const rows = input.rows * (length ?? GUESSED_ARRAY_LENGTH);
  const made = unknownColumn({ rows, narrowest: 1 });
  const element = length === undefined ? made : { ...made, distinct: length, domain: length, known: true, nulls: 0 };
  const derive = (id: ColumnId) => (columns.includes(id) ? element : input.column(id));
  return new Estimate(rows, derive, [], length === undefined ? [{ kind: "function rows", name }] : [], input.guessed);
}

/** The same rows under other column ids. */
export function estimateRenamed(input: Estimate, columns: ColumnId[], sources: ColumnId[]): Estimate {
  const owner = { rows: input.rows, narrowest: 1 };
  const derive = (id: ColumnId) => {
    const source = sources[columns.indexOf(id)];
    return source === undefined ? unknownColumn(owner) : { ...input.column(source), owner, ownerRows: input.rows };
  };
  const keys = input.keys.flatMap((key) => {
    const ids = membersOf(key.columns).map((source) => columns[sources.indexOf(source)]);
    return ids.every((id) => id !== undefined) ? [{ ...key, columns: bitsOf(ids) }] : [];
  });
  return new Estimate(input.rows, derive, keys, [], input.guessed);
}
