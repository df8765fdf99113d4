/** The words of a pasted plan: operator names, expressions and figures, each as an engine prints them. */
import type { Detail } from "../../engines/read/nodes.ts";
import { wordSet } from "../../sql/keywords.ts";
import { rewriteWords, type StandIns } from "./stand-ins.ts";
import { isOperatorWord, isSqlWord } from "./vocabulary.ts";

const namesIn = (list: string) => new Set(list.trim().split(/,\s+/));

/** The details that hold keys, columns and conditions. Others, such as paths, hosts and remote SQL, are dropped. */
const EXPRESSIONS = namesIn(`
  Arguments, Assignment, Condition, Filter, Functions, GROUP BY, Group By, Group Key, Hash Cond, Hash Key, Index Cond,
  Join Filter, Join condition, Join type, Keys, Layout, Left keys, Merge Cond, Merge Key, On, One-Time Filter, Order By,
  Output, Partition By, PartitionFilters, ReadSchema, Recheck Cond, Residual Condition, Results, Right keys,
  Seek Condition, Sort Key, WHERE, aggExprs, columns, criteria, distribution, equality, equality_join_condition,
  expressions, filter, filterPredicate, filter_condition, functions, groupKeys, grouping_keys, joinFilter, joinKey,
  join_type, keys, orderBy, partitionBy, pred, sortKey, sort_keys, type`);

/** The details that are kept whole, if they hold nothing but numbers and these words. */
const FIGURES = namesIn(`
  Cost, Execution Time, Execution time, Loops, Map Task Count, Memory used, Merge Task Count, Optimizer, Planning Time,
  Planning time, Rows Removed by Filter, Segments, SelectedBucketsCount, Slice, Task Count, Tasks Shown, Total runtime,
  bytesAssigned, count, execution time, partitionsAssigned, partitionsTotal, planning time, rowCount,
  totalBytesProcessed, totalSlotMs`);
const FIGURE_WORDS = wordSet(`
  all bytes gporca k kb legacy ms of one optimizer out pivotal planner postgres query s segments slice based`);

const WORD = String.raw`[\p{L}\p{M}_][\p{L}\p{N}\p{M}_]{0,9999}`;
const TYPE_SIZE = String.raw`\b(?:numeric|decimal|varchar|char|character|varying)\(\d{1,5}(?:, ?\d{1,2})?\)`;
const PIECE = new RegExp(
  String.raw`(${TYPE_SIZE}|\blimit=\d+|[$@]\d{1,3}\b)|('[^']*'?)|(?:"([^"]*)"|(${WORD}))(?:#(\d+)L?)?|#(\d+)L?|(\d[\w.]*)|([ -~])|[^]`,
  "gu",
);
const REMOVED = "?";

/** Spark prints its values bare, so they are known by what stands before them. A column or a call ends in `#` or `(`. */
const SPARK_VALUE =
  /( (?:=|[<>]=?|<=>|LIKE|RLIKE|INSET) | IN \(|\b(?:StartsWith|EndsWith|Contains)\(\w+#\d+, )[^#()]+([#(]?)/g;

export class Scrubber {
  private readonly standIns: StandIns;
  private readonly isSpark: boolean;

  constructor(standIns: StandIns, engine: string) {
    this.standIns = standIns;
    this.isSpark = engine === "spark";
  }

  /** `Redistribute Motion 3:3` stays, and `CTE recent_orders` loses its name. */
  label(label: string): string {
    return label
      .split(/((?<= Motion )\d+:\d+$|\b\d{1,2}\b|\bslice\d{1,4}\b|^S[\dA-F]{2,3}(?=:))/)
      .map((part, index) =>
        index % 2 ? part : rewriteWords(part, (word) => (isOperatorWord(word) ? word : this.standIns.name(word))),
      )
      .join("");
  }

  /** A key of a join, a Motion or a grouping. */
  key(key: string): string {
    return this.rewrite(key, (word) => this.standIns.name(word, "col"));
  }

  /** Undefined for a detail that is not known to be safe. */
  detail({ name, value }: Detail, isLimit = false): Detail | undefined {
    const isFigure = FIGURES.has(name) || (isLimit && name === "Arguments");
    const words = value.toLowerCase().match(/[a-z]+/g) ?? [];
    if (isFigure && /^[\w .,;()-:]{1,60}$/.test(value) && words.every((word) => FIGURE_WORDS.has(word))) {
      return { name, value };
    }
    return EXPRESSIONS.has(name) ? { name, value: this.expression(value) } : undefined;
  }

  private expression(text: string): string {
    const { standIns, isSpark } = this;
    const withoutValue = (whole: string, before: string, after: string) => (after ? whole : before + REMOVED);
    return this.rewrite(isSpark ? text.replace(SPARK_VALUE, withoutValue) : text, (word) => {
      if (standIns.knows(word) || isSqlWord(word)) return standIns.name(word, "col");
      // Trino and PostgreSQL print columns bare, and theirs start with a small letter.
      if (isOperatorWord(word) && (isSpark || /^[A-Z]/.test(word))) return word;
      if (/^(?:partial|merge|finalmerge)_/.test(word) && isSqlWord(word.slice(word.indexOf("_") + 1))) return word;
      return isSpark ? REMOVED : standIns.name(word, "col");
    });
  }

  private rewrite(text: string, bareWord: (word: string) => string): string {
    const { standIns, isSpark } = this;
    const numbered = (id: string) => `#${standIns.rank("column number", id)}`;
    const pieces = [...text.matchAll(PIECE)].map(([, kept, string, quoted, word, id, loneId, number, sign]) => {
      if (kept) return isSpark && /^[$@]/.test(kept) ? REMOVED : kept;
      if (string) return `'${REMOVED}'`;
      const name = quoted ?? word;
      if (name !== undefined && id) return standIns.name(name, "col") + numbered(id);
      if (quoted !== undefined) return /^(?:inner|outer)$/.test(quoted) ? `"${quoted}"` : standIns.name(quoted, "col");
      if (word) return bareWord(word);
      if (loneId) return numbered(loneId);
      return number ? REMOVED : (sign?.replace(/["\\]/, "") ?? "");
    });
    // What is left of a path, an address or a date.
    return pieces.join("").replace(/\?(?:[ ./:@_-]{0,3}\?)+/g, REMOVED);
  }
}
