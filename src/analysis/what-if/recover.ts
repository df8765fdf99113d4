/** Writes the query that a pasted tree computes, from its leaves up. */
import { must, partition, unique } from "../../base/collections.ts";
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { foldName, sameName } from "../../base/names.ts";
import { equalitiesIn, itemsOf } from "../../engines/read/expressions.ts";
import { detailNamed } from "../../engines/read/nodes.ts";
import { buildTree } from "../../engines/read/trees.ts";
import type { Writer } from "../../engines/remedies/types.ts";
import type { AggregateNode, JoinNode, PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import { derive, render, type Block, type Value } from "./block.ts";
import { Evidence } from "./evidence.ts";
import { callsAggregate, qualified, qualifiersIn, referenceIn, toSql, type Reference } from "./expression.ts";
import { joinBlocks } from "./joins.ts";
import {
  definitionsOf,
  distinctValuesOf,
  filtersOf,
  functionsOf,
  isSubplan,
  joinConditionsOf,
  limitOf,
  outputsOf,
} from "./operators.ts";
import { partitionedTable } from "./partitions.ts";
import { renumbered, reuseFinder } from "./reuses.ts";
import { Sources, symbolOf, type Column, type Source, type Table } from "./sources.ts";

export interface Recovered {
  sql: string;
  tables: Table[];
  sources: Source[];
  /** Columns that the query equates, and which therefore have one type. */
  equated: DisjointSets<Column>;
  /** What could not be recovered, each as a sentence. */
  gaps: string[];
}

const LONGEST_QUOTE = 70;
const quote = (text: string) => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

class Recovery {
  readonly sources: Sources;
  readonly evidence = new Evidence();
  readonly gaps: string[] = [];
  /** A column qualified by one of these belongs to that scan, and is never guessed to be another's. */
  private readonly scanNames: Set<string>;
  private readonly joinKeys: Set<string>;
  /** Conditions that a nested loop hands down to a scan. They wait for the join that has all their tables. */
  correlated: string[] = [];

  constructor(root: PlanNode, writer: Writer) {
    this.sources = new Sources(writer);
    const nodes = allNodes(root);
    this.scanNames = new Set(
      nodes.flatMap((node) => (node.kind === "scan" ? foldName(node.alias ?? node.table ?? "") : [])),
    );
    this.joinKeys = new Set(
      nodes.flatMap((node) => (node.kind === "join" ? node.join.keys.map(({ left }) => left) : [])),
    );
  }

  blockOf(node: PlanNode, inputs: Block[]): Block {
    for (const { label } of node.children.filter(isSubplan)) this.gaps.push(`A subquery (${label}) is left out.`);
    const block = this.operate(node, inputs);
    if (node.kind !== "aggregate" || node.aggregate.phase !== "partial") this.define(node, block);
    return this.filter(node, block);
  }

  private operate(node: PlanNode, inputs: Block[]): Block {
    const [input, second] = inputs;
    if (!input) return this.read(node);
    if (node.kind === "join" && second) return this.join(node, input, second);
    if (node.kind === "union" && second) return this.union([input, ...inputs.slice(1)]);
    if (node.kind === "motion") return this.evidence.moved(input);
    if (node.label === "ReusedExchange") return { ...input, find: renumbered(node, input) };
    if (node.kind === "aggregate") return this.group(node, input);
    if (node.kind === "window") return this.window(node, input);
    if (node.kind === "write" || node.kind === "unnest") this.gaps.push(`The ${node.label} operator is left out.`);
    // Greenplum's Sequence runs its inputs in turn, and gives the rows of the last.
    const last = must(inputs.at(-1));
    const limit = limitOf(node);
    return limit === undefined ? last : { ...last, limit, sealed: true };
  }

  private read(node: PlanNode): Block {
    if (node.kind === "scan" && node.table) return this.sources.read(node, node.table, [node.alias ?? node.table]);
    const partitioned = partitionedTable(node);
    if (partitioned) return this.sources.read(node, partitioned.name, partitioned.qualifiers);
    const own = detailNamed(node.details, "On")?.split(" ").at(-1);
    const name = own ?? `input_${this.sources.all.length + 1}`;
    this.gaps.push(`The table ${name} stands in for ${quote(node.label)}.`);
    return this.sources.read(node, name, [name]);
  }

  private find(blocks: Block[], reference: Reference): Value | undefined {
    const look = (guess: boolean) =>
      blocks.reduce<Value | undefined>((found, block) => found ?? block.find(reference, guess), undefined);
    const known = look(false);
    if (known || this.scanNames.has(foldName(reference.qualifier ?? "."))) return known;
    const guessed = look(true);
    if (guessed?.origin && blocks.flatMap(({ sources }) => sources).length > 1) {
      const { source, column } = guessed.origin;
      this.gaps.push(`The plan does not say whose column ${column.name} is. It was given to ${source.table.name}.`);
    }
    return guessed;
  }

  private valueOf(printed: string, ...blocks: Block[]): Value | undefined {
    const reference = referenceIn(printed);
    if (reference) return this.find(blocks, reference);
    const used: Value[] = [];
    const sql = toSql(printed, (each) => {
      const value = this.find(blocks, each);
      if (value) used.push(value);
      return value && (/^[^ ]*$/.test(value.sql) ? value.sql : `(${value.sql})`);
    });
    if (!sql) return undefined;
    const isAggregate = callsAggregate(printed) || used.some((value) => value.isAggregate);
    const nests = callsAggregate(printed) && used.some((value) => value.isAggregate);
    if (nests || (isAggregate && !(blocks.length === 1 && blocks[0]?.groupBy))) return undefined;
    this.evidence.compared(sql, used);
    return { sql, isAggregate };
  }

  private valuesOf(printed: string[], what: string, ...blocks: Block[]): Value[] {
    return printed.flatMap((text) => {
      const value = this.valueOf(text, ...blocks);
      if (!value) this.gaps.push(`The ${what} ${quote(text)} is left out.`);
      return value ?? [];
    });
  }

  /** Makes a block fit to be joined or grouped, along with values that were read in it. */
  private opened(block: Block, values: Value[], always = false): [Block, Value[]] {
    if (!block.sealed && !always) return [block, values];
    const derived = derive([block], this.sources.newAlias("q"));
    return [derived, values.map(derived.expose)];
  }

  private define(node: PlanNode, block: Block): void {
    const symbols = new Map<string, Value>();
    for (const { symbol, expression } of definitionsOf(node)) {
      const [reference, value] = [referenceIn(symbol), this.valueOf(expression, block)];
      // The halves of a Trino aggregate name each other, and only the lower one names a column.
      const named = value ?? (node.kind === "aggregate" ? { sql: "count(*)", isAggregate: true } : undefined);
      if (reference && named) symbols.set(symbolOf(reference), named).set(foldName(reference.name), named);
    }
    const { find } = block;
    const subquery = node.label.includes("Subquery Scan") && detailNamed(node.details, "On");
    if (symbols.size > 0 || subquery) {
      block.find = (reference, guess) => {
        const own = subquery && sameName(subquery, reference.qualifier ?? "") ? { name: reference.name } : reference;
        const known = (own.qualifier ? undefined : symbols.get(symbolOf(own))) ?? find(own, false);
        if (known || !guess) return known;
        // A grouped subquery renames its columns, and is mostly joined on its key.
        const key = own !== reference && block.groupBy?.length === 1 ? block.carried[0] : undefined;
        if (key) this.gaps.push(`The plan does not say what ${own.name} is. It was taken to be ${key.sql}.`);
        return key ?? find(own, true);
      };
    }
    const outputs = (node.kind === "project" || node.kind === "join") && !block.groupBy ? outputsOf(node) : undefined;
    const values = outputs?.map(({ expression }) => this.valueOf(expression, block));
    if (values?.every((value) => value !== undefined)) block.carried = values;
  }

  private filter(node: PlanNode, block: Block): Block {
    // A nested loop's keys are printed on the index scan that it probes.
    const isProbe = (text: string) => node.kind === "scan" && this.joinKeys.has(equalitiesIn(text)[0]?.right ?? "");
    const own = node.kind === "scan" ? foldName(node.alias ?? node.table ?? "") : undefined;
    const namesOther = (text: string) =>
      own !== undefined && qualifiersIn(text).some((name) => name !== own && this.scanNames.has(name));
    const [correlated, printed] = partition(
      filtersOf(node).filter((text) => !isProbe(text)),
      namesOther,
    );
    this.correlated.push(...correlated.map((text) => qualified(text, own ?? "")));
    if (printed.length === 0) return block;
    if (block.groupBy && block.limit === undefined) {
      const values = this.valuesOf(printed, "condition", block);
      const fits = ({ isAggregate }: Value) => isAggregate === true;
      const [having, where] = partition(values, fits).map((group) => group.map(({ sql }) => sql));
      return { ...block, having: [...block.having, ...must(having)], where: [...block.where, ...must(where)] };
    }
    const [open] = this.opened(block, []);
    return { ...open, where: [...open.where, ...this.valuesOf(printed, "condition", open).map(({ sql }) => sql)] };
  }

  private join(node: JoinNode, ...blocks: [Block, Block]): Block {
    const { keys, type } = node.join;
    const pairs = keys.flatMap(({ left, right }) => {
      const read = (first: string, second: string) => {
        const [a, b] = [this.valueOf(first, blocks[0]), this.valueOf(second, blocks[1])];
        return a && b ? [{ printed: { left: first, right: second }, left: a, right: b }] : undefined;
      };
      const pair = read(left, right) ?? read(right, left);
      if (!pair) this.gaps.push(`The join condition ${quote(`${left} = ${right}`)} is left out.`);
      return pair ?? [];
    });
    this.evidence.joined(node, pairs, blocks);
    const side = (block: Block, values: Value[]) =>
      this.opened(
        block,
        values,
        (type === "full" && block.where.length > 0) || block.where.some((term) => term.includes("SELECT")),
      );
    const [left, leftKeys] = side(
      blocks[0],
      pairs.map((pair) => pair.left),
    );
    const [right, rightKeys] = side(
      blocks[1],
      pairs.map((pair) => pair.right),
    );
    const isKey = (text: string) =>
      equalitiesIn(text).some(({ left }) => keys.some((key) => key.left === left || key.right === left));
    const others = this.valuesOf(
      joinConditionsOf(node).filter((text) => !isKey(text)),
      "join condition",
      left,
      right,
    );
    this.correlated = this.correlated.filter((text) => {
      const value = this.valueOf(text, left, right);
      if (value) others.push(value);
      return !value;
    });
    const inputOf = (block: Block, values: Value[], which: "left" | "right") => ({
      block,
      keys: values,
      printed: pairs.map(({ printed }) => printed[which]),
    });
    return joinBlocks(node, inputOf(left, leftKeys, "left"), inputOf(right, rightKeys, "right"), others);
  }

  private union(branches: [Block, ...Block[]]): Block {
    const [first] = branches;
    return derive(branches, this.sources.newAlias("q"), (value, branch) => {
      const name = value.origin?.column.name;
      return (
        branch.carried[first.carried.findIndex(({ sql }) => sql === value.sql)] ??
        (name ? branch.find({ name }, true) : undefined)
      );
    });
  }

  private group(node: AggregateNode, input: Block): Block {
    const { phase, keys } = node.aggregate;
    if (phase === "partial") return input;
    const printed = keys.length === 0 && /Unique|SetOp/.test(node.label) ? undefined : keys;
    const [block, values] = this.opened(input, printed ? this.valuesOf(printed, "grouping key", input) : input.carried);
    this.evidence.grouped(node, values, block);
    const grouped = { ...block, groupBy: unique(values.map(({ sql }) => sql)), sealed: true };
    const listed = functionsOf(node);
    const calls = listed.length > 0 ? listed : distinctValuesOf(node).map((value) => `count(DISTINCT ${value})`);
    const functions = calls.flatMap((call) => this.valueOf(call, grouped) ?? []);
    return { ...grouped, carried: [...values, ...(functions.length > 0 ? functions : block.carried)] };
  }

  private window(node: PlanNode, input: Block): Block {
    const printed = itemsOf(detailNamed(node.details, "Partition By", "partitionBy", "Partition by"));
    const [block, values] = this.opened(input, this.valuesOf(printed, "partition key", input));
    this.evidence.grouped(node, values, block);
    const over = values.length > 0 ? `PARTITION BY ${values.map(({ sql }) => sql).join(", ")}` : "";
    this.gaps.push("count(*) stands in for a window function.");
    return { ...block, carried: [...block.carried, { sql: `count(*) OVER (${over})` }], sealed: true };
  }
}

function inputsOf(node: PlanNode): PlanNode[] {
  if (node.kind === "scan" || partitionedTable(node)) return [];
  return node.children.filter((child) => !isSubplan(child) && !child.label.includes("Partition Selector"));
}

export function recover(root: PlanNode, writer: Writer): Recovered {
  const recovery = new Recovery(root, writer);
  const reusedBy = reuseFinder(root);
  const below = (node: PlanNode) => {
    const reused = reusedBy(node);
    return reused ? [reused] : inputsOf(node);
  };
  const top = buildTree<PlanNode, Block>(root, below, (node, inputs) => recovery.blockOf(node, inputs));
  const { sources, evidence, gaps, correlated } = recovery;
  for (const text of correlated) gaps.push(`The condition ${quote(text)} is left out.`);
  return {
    sql: render(top),
    tables: [...sources.tables.values()],
    sources: sources.all,
    equated: evidence.equated,
    gaps: unique(gaps),
  };
}
