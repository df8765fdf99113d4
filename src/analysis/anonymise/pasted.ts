/** A pasted plan, built again from its tree. None of the pasted text is kept. */
import { buildTree } from "../../engines/read/trees.ts";
import type { Spread } from "../../plan/reasons.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import { Scrubber } from "./printed.ts";
import type { StandIns } from "./stand-ins.ts";

function copyOf(node: PlanNode, children: PlanNode[], scrub: Scrubber, standIns: StandIns): PlanNode {
  const keys = (list: string[]) => list.map((key) => scrub.key(key));
  const spreadOf = (spread: Spread | undefined) =>
    spread?.kind === "hashed" ? { kind: spread.kind, keys: keys(spread.keys) } : spread;
  // A Motion's arguments repeat its keys, among internal ids.
  const details = node.details.filter(({ name }) => node.kind !== "motion" || name !== "Arguments");
  const common = {
    id: node.id,
    label: scrub.label(node.label),
    details: details.flatMap((detail) => scrub.detail(detail, node.kind === "limit") ?? []),
    children,
    spans: [],
    rows: node.rows,
    bytes: node.bytes,
    guessed: node.guessed,
    guesses: node.guesses && ["what the engine's plan left open here"],
    spread: spreadOf(node.spread),
    actual: node.actual,
  };
  switch (node.kind) {
    case "scan": {
      const { kind, table, alias } = node;
      return { ...common, kind, table: table && standIns.name(table), alias: alias && standIns.name(alias) };
    }
    case "join": {
      const { type, strategy } = node.join;
      const pairs = node.join.keys.map(({ left, right }) => ({ left: scrub.key(left), right: scrub.key(right) }));
      return { ...common, kind: node.kind, join: { type, strategy, keys: pairs } };
    }
    case "motion": {
      const { kind, sentBytes, networkBytes, busiestNodeRows, receivers, final, reason: why } = node.motion;
      const reason = why && { purpose: why.purpose, consumer: why.consumer, needs: keys(why.needs) };
      const figures = { sentBytes, networkBytes, busiestNodeRows, receivers };
      return { ...common, kind: node.kind, motion: { kind, keys: keys(node.motion.keys), ...figures, final, reason } };
    }
    case "aggregate": {
      const { phase } = node.aggregate;
      return { ...common, kind: node.kind, aggregate: { phase, keys: keys(node.aggregate.keys) } };
    }
    default:
      return { ...common, kind: node.kind };
  }
}

export function anonymisePlan({ engine, nodes, root, pasted }: Plan, standIns: StandIns): Plan {
  const scrub = new Scrubber(standIns, engine);
  for (const node of [root, pasted?.initialRoot].flatMap((top) => (top ? allNodes(top) : []))) {
    if (node.kind !== "scan") continue;
    if (node.table) standIns.name(node.table, "table");
    if (node.alias) standIns.name(node.alias, "t");
  }
  const copyTree = (top: PlanNode) =>
    buildTree<PlanNode, PlanNode>(
      top,
      ({ children }) => children,
      (node, children) => copyOf(node, children, scrub, standIns),
    );
  return {
    engine,
    nodes,
    root: copyTree(root),
    findings: [],
    pasted: {
      format: "anonymised",
      movement: pasted?.movement ?? "shown",
      initialRoot: pasted?.initialRoot && copyTree(pasted.initialRoot),
      details: (pasted?.details ?? []).flatMap((detail) => scrub.detail(detail) ?? []),
    },
  };
}
