/** Spark's and Photon's operators as plan nodes. */
import type { JoinNode, MotionKind, MotionNode, PlanNode } from "../../../plan/types.ts";
import { itemsOf, lastName, pairUp, splitOutside } from "../../read/expressions.ts";
import {
  aggregateNode,
  detailNamed,
  joinNode,
  joinTypeIn,
  motionNode,
  motionOver,
  nodeByName,
  type Parts,
  plainNode,
  scanNode,
} from "../../read/nodes.ts";
import { countIn } from "../../read/quantities.ts";
import type { ScanEstimate } from "./estimates.ts";
import { columnIdsIn, listsIn, type Operator, scanDetails, type Size } from "./operator.ts";
import type { Block } from "./sections.ts";

export const JOIN = /Join(?:Exec|Transformer|ExecTransformer)?$|CartesianProduct$/;
export const EXCHANGE = /^(?!Reused)\w*Exchange(?:Sink)?$/;
const SCAN = /^(?!Local|InMemory)\w*Scan$/;
const JOIN_TYPE = /\b(?:Inner|Cross|(?:Left|Right|Full)Outer|Left(?:Semi|Anti|Single)|ExistenceJoin)\b/;
/** Operators that only hand an exchange's rows on. */
const WRAPPER = /QueryStage$|ShuffleRead(?:er)?$|ShuffleMapStage$|ExchangeSource$/;

function exchangeKindOf(name: string, args: string): MotionKind | undefined {
  if (name.includes("Broadcast") || /EXECUTOR_BROADCAST|BroadcastMode/.test(args)) return "broadcast";
  if (/hashpartitioning/i.test(args)) return "redistribute";
  if (/rangepartitioning/i.test(args)) return "range";
  if (args.includes("RoundRobin")) return "round-robin";
  return args.includes("SinglePartition") ? "gather" : undefined;
}

function exchangeUnder(top: PlanNode | undefined): PlanNode | undefined {
  let node = top;
  for (let depth = 0; node && WRAPPER.test(node.label) && depth < 8; depth++) node = node.children[0];
  return node;
}

/** Makes the nodes of one tree, inputs first, remembering which table each column came from. */
export class NodeMaker {
  private readonly tables = new Map<string, string>();
  private readonly scanCounts = new Map<string | undefined, number>();
  private readonly sizes = new Map<PlanNode, Size | undefined>();
  private readonly blocks: Map<string, Block>;
  private readonly estimates: Map<string, ScanEstimate>;
  /** Whether an exchange's kind had to be guessed. */
  guessed = false;

  constructor(blocks: Map<string, Block>, estimates: Map<string, ScanEstimate>) {
    this.blocks = blocks;
    this.estimates = estimates;
  }

  nodeOf(operator: Operator, children: PlanNode[]): PlanNode {
    const { name, details, spans, args, size } = operator;
    const parts: Parts = { label: name, details, children, spans };
    if (JOIN.test(name)) return this.join(operator, parts);
    if (EXCHANGE.test(name)) return this.exchange(operator, parts);
    if (name === "ReusedExchange") return this.reusedExchange(operator, parts);
    if (SCAN.test(name) && !/^(?:OneRowRelation|ExistingRDD)/.test(operator.rest)) return this.scan(operator, parts);
    if (/Agg(?:regate)?$/.test(name)) return this.aggregate(operator, parts);
    if (WRAPPER.test(name)) {
      const exchange = exchangeUnder(children[0]);
      if (exchange?.kind === "motion" && args.includes("EXECUTOR_BROADCAST")) exchange.motion.kind = "broadcast";
      // Each task reads back what its own node wrote, as after a change to a broadcast join.
      if (exchange?.kind === "motion" && /ShuffleRead/.test(name) && args === "local") exchange.motion.sentBytes = 0;
      if (exchange?.kind === "motion" && size) exchange.actual = { ...size };
      return plainNode({ ...parts, actual: size });
    }
    if (/^(?:Photon)?Window$/.test(name))
      details.push({ name: "Partition By", value: this.partitionOf(args).join(", ") });
    const node = name === "WindowGroupLimit" ? plainNode(parts, "filter") : nodeByName(parts);
    const [input] = children;
    if (input && /Project$|Filter$|ColumnarToRow$/.test(name)) this.sizes.set(node, this.sizes.get(input));
    return node;
  }

  /** `orders.id` for `id#12L`. */
  private keysIn(list: string | undefined): string[] {
    const qualified = (_: string, column: string, id: string) =>
      this.tables.has(id) ? `${this.tables.get(id)}.${column}` : column;
    return itemsOf(list).map((key) => key.replace(/\b(\w+)#(\d+)L?/g, qualified).replace(/#\d+L?/g, ""));
  }

  /** A window's lists are its functions, its partition and its order, and an empty one is left out. */
  private partitionOf(args: string): string[] {
    const second = listsIn(args)[1];
    return second && !/ (?:ASC|DESC) NULLS /.test(second) ? this.keysIn(second) : [];
  }

  private scan({ rest, number, details }: Operator, parts: Parts): PlanNode {
    const own = number && this.blocks.has(number) ? details : scanDetails(rest);
    // The format comes first, where there is one: `parquet db.t[…`, `hive db.t […`, `db.t[…`.
    const words = splitOutside(rest.split("[", 1)[0] ?? "", " ");
    const named = words.length > 1 || words[0]?.includes(".") ? words.at(-1) : undefined;
    const folder = /\/([\w.-]{1,200})\/?\]$/.exec(detailNamed(own, "Location") ?? "")?.[1];
    const table = named && !/[(/]/.test(named) ? lastName(named) : folder?.replace(/\.\w+$/, "");
    const ids = columnIdsIn(detailNamed(own, "Output") ?? "");
    // Spark prints no aliases, so a table that is read again is numbered, as PostgreSQL does it.
    const earlier = this.scanCounts.get(table) ?? 0;
    this.scanCounts.set(table, earlier + 1);
    const alias = table && earlier > 0 ? `${table}_${earlier}` : undefined;
    if (table) for (const id of ids) this.tables.set(id, alias ?? table);
    const estimate = this.estimates.get(ids[0] ?? "");
    const node = scanNode({ ...parts, details: own.length > 0 ? own : details, ...estimate?.table }, table, alias);
    this.sizes.set(node, estimate?.narrowed);
    return node;
  }

  private exchange({ name, args, number }: Operator, parts: Parts): MotionNode {
    if (number) parts.details.push({ name: "Operator id", value: number });
    const kind = exchangeKindOf(name, args);
    const [, partitioning = ""] = /partitioning(\(.*)/i.exec(splitOutside(args)[0] ?? "") ?? [];
    const items = this.keysIn(partitioning);
    const [input] = parts.children;
    const node = motionNode(
      { ...parts, ...(input && this.sizes.get(input)) },
      kind ?? "redistribute",
      kind === "redistribute" ? items.slice(0, -1) : [],
    );
    node.motion.receivers = countIn(items.at(-1));
    if (/REPARTITION_BY|REBALANCE_PARTITIONS/.test(args))
      node.motion.reason = { purpose: "requested", needs: node.motion.keys };
    if (!kind) {
      node.guesses = ["the kind of this exchange, whose arguments are not in the paste"];
      this.guessed = true;
    }
    return node;
  }

  private reusedExchange({ rest, details }: Operator, parts: Parts): PlanNode {
    const source = this.blocks.get(detailNamed(details, "Reuses") ?? "");
    const description = source ? `${source.head} ${detailNamed(source.details, "Arguments")}` : rest;
    const kind = exchangeKindOf("", description);
    const node = plainNode(parts, "shared");
    if (kind === "broadcast") node.spread = { kind: "replicated" };
    if (kind === "redistribute")
      node.spread = {
        kind: "hashed",
        keys: this.keysIn(/partitioning(\([^()]*\))/.exec(description)?.[1]).slice(0, -1),
      };
    return node;
  }

  private aggregate({ args, details }: Operator, parts: Parts): PlanNode {
    const inline = itemsOf(args)
      .find((argument) => /^keys?=/.test(argument))
      ?.replace(/^keys?=/, "");
    const keys = this.keysIn(
      detailNamed(details, "Keys") ?? inline ?? (parts.label.includes("Grouping") ? listsIn(args)[0] : ""),
    );
    const isPartial = /\b(?:partial|merge)_/.test(detailNamed(details, "Functions") ?? args);
    const input = parts.children[0]?.kind === "sort" ? parts.children[0].children[0] : parts.children[0];
    const exchange = exchangeUnder(input);
    const lower = exchange?.kind === "motion" ? exchange.children[0] : input;
    const finishes = !isPartial && lower?.kind === "aggregate" && lower.aggregate.phase !== "final";
    if (finishes) lower.aggregate.phase = "partial";
    return aggregateNode(parts, isPartial ? "partial" : finishes ? "final" : "whole", keys);
  }

  private join({ name, rest, details }: Operator, parts: Parts): JoinNode {
    const [left, right] = listsIn(rest.replace(/^\(skew=true\)/, ""));
    const keys = pairUp(
      this.keysIn(detailNamed(details, "Left keys") ?? left),
      this.keysIn(detailNamed(details, "Right keys") ?? right),
    );
    const node = joinNode(parts, joinTypeIn(JOIN_TYPE.exec(rest)?.[0] ?? ""), keys);
    const { children, spans } = node;
    for (const input of children) if (input.kind !== "scan") Object.assign(input, this.sizes.get(input));
    if (name.includes("Broadcast")) {
      // Photon may print neither the side that it builds nor the word "broadcast" on that side's exchange.
      const copied = children
        .slice(0, 2)
        .map(exchangeUnder)
        .map(
          (input) => input?.kind === "motion" && (input.motion.kind === "broadcast" || input.motion.kind === "gather"),
        );
      const buildsLeft =
        rest.includes("BuildLeft") ||
        (!rest.includes("BuildRight") && (node.join.type === "right" || (copied[0] && !copied[1])));
      const exchange = exchangeUnder(children[buildsLeft ? 0 : 1]);
      if (exchange?.kind === "motion" && (exchange.motion.kind === "gather" || exchange.guesses))
        exchange.motion.kind = "broadcast";
      node.join.strategy = { kind: "broadcast", side: buildsLeft ? "left" : "right" };
    } else if (name.endsWith("CartesianProduct") && children[1]) {
      children[1] = motionOver(children[1], "Read by every task", "remote-read", spans);
    }
    return node;
  }
}
