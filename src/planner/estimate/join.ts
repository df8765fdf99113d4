/** The rows of a join. The side with fewer key values is taken to have no value that the other lacks. */
import { clamp, must } from "../../base/collections.ts";
import { operator } from "../../plan/expr-tools.ts";
import type { ColumnId, Expr } from "../../plan/expr.ts";
import type { Side } from "../../plan/reasons.ts";
import type { Split } from "../joins/graph.ts";
import {
  atLeastOne,
  Estimate,
  thinned,
  unknownColumn,
  type ColumnEstimate,
  type Guess,
  type Owner,
  type UniqueKey,
} from "./estimate.ts";
import { estimateOf, type Columns } from "./expression.ts";
import { keysOfPairs } from "./keys.ts";
import { estimateFilter } from "./operators.ts";
import { agreement } from "./periods.ts";
import { selectivityOf } from "./selectivity.ts";

/** Even when every row seems to have a match, an anti join is not expected to be empty. */
const LEAST_UNMATCHED = 0.01;
const GUESSED_UNMATCHED = 0.5;
const MOST_LOOKUPS = 4;
const MOST_EQUALS = 8;
const NOTICEABLE_REPETITION = 1.1;

interface KeyPair {
  left: ColumnEstimate;
  right: ColumnEstimate;
  /** The chance that a left and a right value, neither NULL, are equal. */
  chance: number;
}

/** The share of a column's range that lies within the other's. */
function shareWithin(column: ColumnEstimate, other: ColumnEstimate): number {
  const { min, max, domain } = column;
  if (min === undefined || max === undefined || other.min === undefined || other.max === undefined) return 1;
  const step = domain > 1 ? (max - min) / (domain - 1) : 0;
  const overlap = Math.min(max, other.max) - Math.max(min, other.min);
  return overlap < 0 ? 0 : max === min ? 1 : clamp((overlap + step) / (max - min + step), 0, 1);
}

/**
 * A calendar may span centuries while the sales span years. A filter narrower than the part in use is taken to aim at
 * that part, since people ask for what is there. A wider one thins the whole range evenly.
 */
function rowsWithin(column: ColumnEstimate, share: number): number {
  return share > 0 && (column.cut?.narrowest ?? 1) <= share && column.domain > column.distinct ? 1 : share;
}

/** The chance that two values are both their column's commonest, which is taken to be the same one. */
function chanceOfHotPair(left: ColumnEstimate, right: ColumnEstimate): number {
  const hotShare = ({ top = 0, nulls = 0 }: ColumnEstimate) => (nulls < 1 ? Math.min(top / (1 - nulls), 1) : 0);
  return hotShare(left) * hotShare(right);
}

function chanceOfMatch(left: ColumnEstimate, right: ColumnEstimate): number {
  if (left.known && right.known) {
    const [leftShare, rightShare] = [shareWithin(left, right), shareWithin(right, left)];
    return (
      (rowsWithin(left, leftShare) * rowsWithin(right, rightShare)) /
      Math.max(left.domain * leftShare, right.domain * rightShare, 1)
    );
  }
  // With no counts, the smaller table is taken to hold each value once.
  return (
    1 /
    Math.max(left.known ? left.domain : 1, right.known ? right.domain : 1, Math.min(left.owner.rows, right.owner.rows))
  );
}

/** Columns of one key are far from independent: together they have no more values than their table has rows. */
function chanceOfAll(pairs: KeyPair[], leftKey: UniqueKey | undefined, rightKey: UniqueKey | undefined): number {
  const independent = pairs.reduce((product, pair) => product * pair.chance, 1);
  if (pairs.length < 2 || isUnbackedLookup(pairs, leftKey, rightKey)) return independent;
  const isComposite = (key: UniqueKey | undefined) => key !== undefined && (key.columns & (key.columns - 1n)) !== 0n;
  const domains = [leftKey, rightKey].filter(isComposite).map((key) => must(key).domain);
  if (domains.length) return Math.max(independent, 1 / Math.max(...domains, 1));
  if (leftKey ?? rightKey) return independent;
  const mostValues = (side: "left" | "right") =>
    [...new Set(pairs.map((pair) => pair[side].owner))].reduce((product, { rows }) => product * rows, 1);
  return Math.max(independent, 1 / Math.max(mostValues("left"), mostValues("right"), 1));
}

/** The tables of which one row fixes this column's value. */
function tablesDeciding({ owner, equalIn = [], lookedUpFrom = [] }: ColumnEstimate): Owner[] {
  return [owner, ...equalIn, ...lookedUpFrom];
}

/** Whether a composite key is looked up with columns of unrelated rows, as when a cycle closes. A match is then mere chance. */
function isUnbackedLookup(pairs: KeyPair[], leftKey: UniqueKey | undefined, rightKey: UniqueKey | undefined): boolean {
  if (pairs.length < 2 || !leftKey === !rightKey) return false;
  const [first = [], ...others] = pairs.map((pair) => tablesDeciding(leftKey ? pair.right : pair.left));
  return !first.some((table) => others.every((tables) => tables.includes(table)));
}

/** The share of one side's rows that find a partner, given the partners expected for each. */
function matchedShare(
  pairs: KeyPair[],
  other: Estimate,
  otherSide: "left" | "right",
  keyChance: number,
  residualShare: number,
): number {
  const present = pairs.reduce((product, pair) => product * (1 - (pair[otherSide].nulls ?? 0)), 1);
  const valuesOf = ({ known, distinct, ownerRows }: ColumnEstimate) => (known ? distinct : ownerRows);
  const values = Math.min(
    other.rows * present,
    pairs.reduce((product, pair) => product * valuesOf(pair[otherSide]), 1),
  );
  if (values <= 0 || present <= 0) return 0;
  const anyPasses =
    residualShare >= 1 ? 1 : -Math.expm1(Math.max((other.rows * present) / values, 1) * Math.log1p(-residualShare));
  const ownSide = otherSide === "left" ? "right" : "left";
  return (
    Math.min(1, values * keyChance) *
    pairs.reduce((product, pair) => product * (1 - (pair[ownSide].nulls ?? 0)), 1) *
    anyPasses
  );
}

/** Filters on the dates of a row and of its parts, such as an order and its lines, are far from independent. */
function agreementOfDates({ left, right }: KeyPair, leftKey?: UniqueKey, rightKey?: UniqueKey): number | undefined {
  const [a, b] = [left.cut?.period, right.cut?.period];
  return a && b && ((leftKey && right.leadsKey) || (rightKey && left.leadsKey)) ? agreement(a, b) : undefined;
}

/** Both columns of an equality hold the same values afterwards, which belong to the side that has each once. */
function merged({ left, right }: KeyPair, preferRight: boolean): ColumnEstimate {
  const known = [left, right].filter((column) => column.known);
  const least = (field: "distinct" | "domain") =>
    Math.min(...(known.length ? known : [left, right]).map((column) => column[field]));
  const end = (side: "min" | "max", pick: (a: number, b: number) => number) => {
    const [a, b] = [left[side], right[side]];
    return a === undefined || b === undefined ? (a ?? b) : pick(a, b);
  };
  const { owner, ownerRows, cut, lookedUpFrom } = preferRight ? right : left;
  const top = left.top === undefined && right.top === undefined ? undefined : Math.max(left.top ?? 0, right.top ?? 0);
  const domain = known.length ? least("domain") : Math.min(left.owner.rows, right.owner.rows);
  return {
    distinct: known.length ? least("distinct") : Math.min(left.ownerRows, right.ownerRows),
    domain,
    known: known.length > 0,
    nulls: 0,
    top,
    min: end("min", Math.max),
    max: end("max", Math.min),
    owner,
    ownerRows,
    cut,
    lookedUpFrom,
    equalIn: [...tablesDeciding(preferRight ? left : right), ...((preferRight ? right : left).equalIn ?? [])].slice(
      0,
      MOST_EQUALS,
    ),
  };
}

export interface JoinEstimate {
  estimate: Estimate;
  /** The sides whose rows are expected to come out more than once. */
  repeats: Side[];
}

export function estimateJoin(
  split: Split,
  left: Estimate,
  right: Estimate,
  isLeft: (id: ColumnId) => boolean,
): JoinEstimate {
  const { type, attachment } = split;
  const before: Columns = (id) => (isLeft(id) ? left.column(id) : right.column(id));
  const leftKey = left.uniqueKeyWithin(split.keyColumns);
  const rightKey = right.uniqueKeyWithin(split.keyColumns);
  const guesses: Guess[] = [];
  let hotPairs = 1;
  let dateFactor = 1;
  const pairs = split.keys.map((key): KeyPair => {
    const [a, b] = [estimateOf(key.left, left.column, left.rows), estimateOf(key.right, right.column, right.rows)];
    const pair = { left: a, right: b, chance: chanceOfMatch(a, b) };
    const isManyToMany = !leftKey && !rightKey;
    const hot = isManyToMany && pair.chance > 0 ? chanceOfHotPair(a, b) : 0;
    const factor = agreementOfDates(pair, leftKey, rightKey);
    if ((isManyToMany && (!(a.known && b.known) || hot > pair.chance)) || factor !== undefined)
      guesses.push({ kind: "selectivity", expr: operator("=", key.left, key.right) });
    hotPairs *= hot;
    dateFactor *= factor ?? 1;
    return pair;
  });
  const [firstKey] = split.keys;
  if (firstKey && isUnbackedLookup(pairs, leftKey, rightKey))
    guesses.push({ kind: "selectivity", expr: operator("=", firstKey.left, firstKey.right) });
  const shareOf = (expr: Expr) => selectivityOf(expr, before, Math.max(left.rows, right.rows));
  let residualShare = 1;
  for (const { expr, implied } of attachment?.test
    ? [...split.residual, { expr: attachment.test, implied: [] }]
    : split.residual) {
    const { share, guessed } = shareOf(expr);
    residualShare *= Math.min(1, share / (implied.reduce((product, each) => product * shareOf(each).share, 1) || 1));
    if (guessed) guesses.push({ kind: "selectivity", expr });
  }

  const keyChance = Math.min(chanceOfAll(pairs, leftKey, rightKey) * dateFactor, 1);
  const present = pairs.reduce(
    (product, pair) => product * (1 - (pair.left.nulls ?? 0)) * (1 - (pair.right.nulls ?? 0)),
    1,
  );
  const bothNull = pairs.reduce(
    (product, pair, i) => product * (split.keys[i]?.nullSafe ? (pair.left.nulls ?? 0) * (pair.right.nulls ?? 0) : 0),
    pairs.length ? 1 : 0,
  );
  const chance = Math.max(keyChance, hotPairs) * present + bothNull;
  const isLookup = rightKey !== undefined || attachment?.origin === "scalar";
  const ceiling = Math.min(isLookup ? left.rows : Infinity, leftKey ? right.rows : Infinity);
  const matches = Math.min(left.rows * right.rows * chance, ceiling) * residualShare;
  const leftMatched = Math.min(
    matchedShare(pairs, right, "right", keyChance, residualShare),
    matches / (left.rows || 1),
  );
  const rightMatched = Math.min(
    matchedShare(pairs, left, "left", keyChance, residualShare),
    matches / (right.rows || 1),
  );
  const leftOnly = type === "inner" ? 0 : left.rows * (1 - leftMatched);
  const rightOnly = type === "full" ? right.rows * (1 - rightMatched) : 0;

  let rows = atLeastOne(matches + leftOnly + rightOnly, left.rows * right.rows);
  if (type === "mark" || (type === "left" && isLookup)) rows = left.rows;
  if (type === "semi") rows = atLeastOne(left.rows * leftMatched, left.rows * right.rows);
  if (type === "anti") {
    const isCounted = pairs.length > 0 && pairs.every((pair) => pair.left.known && pair.right.known);
    if (!isCounted && !guesses.length && split.keys[0])
      guesses.push({ kind: "selectivity", expr: operator("=", split.keys[0].left, split.keys[0].right) });
    rows = atLeastOne(Math.max(leftOnly, left.rows * (isCounted ? LEAST_UNMATCHED : GUESSED_UNMATCHED)), left.rows);
  }

  const derive = (id: ColumnId): ColumnEstimate => {
    if (id === attachment?.mark) return { ...unknownColumn({ rows }), distinct: 2, domain: 2 };
    if (type === "inner" || type === "semi") {
      const at = split.keys.findIndex((key) =>
        [key.left, key.right].some((side) => side.kind === "column" && side.id === id),
      );
      const pair = pairs[at];
      if (pair && !split.keys[at]?.nullSafe) {
        const survivingLeft = thinned(pair.left, left.rows, leftMatched);
        const survivingRight = thinned(pair.right, right.rows, rightMatched);
        const column = merged(
          {
            ...pair,
            left: pairs.length > 1 ? survivingLeft : pair.left,
            right: pairs.length > 1 ? survivingRight : pair.right,
          },
          type === "inner" && !!rightKey,
        );
        const matchedValues = Math.min(pair.left.distinct * pair.right.distinct * pair.chance, column.distinct);
        const distinct = Math.min(
          rows,
          pair.left.known && pair.right.known ? Math.max(matchedValues, 1) : column.distinct,
        );
        return {
          ...column,
          distinct,
          ownerRows: (type === "inner" && rightKey ? survivingRight : survivingLeft).ownerRows,
        };
      }
    }
    const own = isLeft(id);
    const kept = own
      ? type === "inner" || type === "semi"
        ? leftMatched
        : type === "anti"
          ? rows / (left.rows || 1)
          : 1
      : type === "full"
        ? 1
        : rightMatched;
    let column = thinned(before(id), own ? left.rows : right.rows, kept);
    const source = (own ? leftKey : rightKey) && pairs.length === 1 ? pairs[0]?.[own ? "right" : "left"] : undefined;
    const { lookedUpFrom = [] } = column;
    if (source && type !== "full" && lookedUpFrom.length < MOST_LOOKUPS)
      column = { ...column, lookedUpFrom: [...lookedUpFrom, source.owner, ...(source.lookedUpFrom ?? [])] };
    const padded = Math.min(1, (own ? rightOnly : leftOnly) / (rows || 1));
    if (type !== "full" && (own || type !== "left")) return column;
    return {
      ...column,
      nulls: padded + (1 - padded) * (column.nulls ?? 0),
      top: column.top && column.top * (1 - padded),
    };
  };
  const keys =
    type === "full"
      ? []
      : type === "inner"
        ? keysOfPairs(left, right, leftKey, rightKey)
        : type !== "left" || isLookup
          ? left.keys
          : [];
  const joined = new Estimate(rows, derive, keys, guesses, left.guessed || right.guessed);
  const repeats: Side[] = [];
  if (type === "inner" || type === "left" || type === "full") {
    if (!isLookup && matches > left.rows * leftMatched * NOTICEABLE_REPETITION) repeats.push("left");
    if (!leftKey && matches > right.rows * rightMatched * NOTICEABLE_REPETITION) repeats.push("right");
  }
  return {
    estimate: estimateFilter(
      joined,
      split.filter.map(({ expr }) => expr),
    ),
    repeats,
  };
}
