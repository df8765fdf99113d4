import { sum } from "../../base/collections.ts";
import { formatBytes } from "../../base/format.ts";
import type { JoinNode, MotionNode, Plan } from "../../plan/types.ts";
import { costlyBelief } from "../beliefs.ts";
import { dearestJoin, isReadInPlace, joinServedBy, movedBytes, rankedMotions } from "../dearest-join.ts";
import { whyJoin } from "./join.ts";
import { whyMotion } from "./motion.ts";
import { otherSide, shortName } from "./words.ts";

function stillness(plan: Plan): string {
  if (plan.pasted && plan.pasted.movement !== "shown") {
    return plan.pasted.movement === "not shown"
      ? "This plan does not show data movement. Rows may still cross the network."
      : "This plan shows only some kinds of data movement. It lists none, but rows may still cross the network.";
  }
  if (plan.nodes === 1) return "Nothing crosses the network. There is only one node.";
  const join = dearestJoin(plan);
  const why = join?.join.strategy ? whyJoin(join) : "Every step works on its rows where they already are.";
  return `Nothing crosses the network. ${why}`;
}

/** The total in the best measure that the plan has, hedged as far as it must be. */
function amount(plan: Plan, motions: MotionNode[]): string {
  const measures = [
    { of: (node: MotionNode) => node.motion.networkBytes, verb: "crosses the network" },
    { of: (node: MotionNode) => node.motion.sentBytes, verb: "is sent between nodes" },
    {
      of: (node: MotionNode) => (node.motion.kind === "broadcast" ? movedBytes(node) : undefined),
      verb: "is copied to every node",
    },
  ];
  const measure = measures.find(({ of }) => motions.some((node) => of(node) !== undefined));
  if (!measure) return `Rows move between nodes ${motions.length === 1 ? "once" : `${motions.length} times`}.`;
  const partial =
    motions.some((node) => measure.of(node) === undefined) || (plan.pasted?.movement ?? "shown") !== "shown";
  const hedge = partial ? "At least " : motions.some((node) => node.guessed) ? "About " : "";
  return `${hedge}${formatBytes(sum(motions, (node) => measure.of(node) ?? 0))} ${measure.verb}.`;
}

/** A broadcast that is simply the cheapest way. Its figures are left to the join's own sentence. */
function plainBroadcast({ join: { strategy, decision } }: JoinNode): string | undefined {
  if (strategy?.kind !== "broadcast" || decision?.choice.kind !== "cheapest") return undefined;
  const sides = [decision[strategy.side], decision[otherSide(strategy.side)]];
  const isSelfJoin = decision.left.tables.join() === decision.right.tables.join();
  const [copied, kept] = sides.map(({ name, tables }) =>
    isSelfJoin || name.includes("⋈") || tables.length !== 1 ? shortName(name) : tables[0],
  );
  return `${copied} is copied to every node, so that ${kept} can stay where it is.`;
}

function mainReason(dearest: MotionNode, plan: Plan): string {
  const join = joinServedBy(plan, dearest);
  if (join?.join.decision && costlyBelief(join.join.decision)) return whyJoin(join);
  return (join && plainBroadcast(join)) ?? whyMotion(dearest, plan);
}

/** How much moves, then the main reason: "90 GB crosses the network. orders is sharded on order_id but joins on customer_id." */
export function headline(plan: Plan): string {
  const motions = rankedMotions(plan).filter((node) => !isReadInPlace(node));
  const [dearest] = motions;
  if (!dearest || (plan.planned && plan.nodes === 1)) return stillness(plan);
  const refusal = plan.findings.find(({ code }) => code === "refused");
  return `${amount(plan, motions)} ${refusal?.message ?? mainReason(dearest, plan)}`;
}
