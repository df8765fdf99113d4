/** One scenario under several engines, join by join. */
import { sum } from "../base/collections.ts";
import { InputError } from "../base/input-error.ts";
import { sameName } from "../base/names.ts";
import type { Engine } from "../engines/types.ts";
import type { JoinHandle, Strategy } from "../plan/reasons.ts";
import type { JoinNode, Plan, PlanNode } from "../plan/types.ts";
import { allNodes, countedMotions, networkBytes } from "../plan/walk.ts";
import type { ScenarioInput } from "../scenario/types.ts";
import { motionsFeeding, movedBytes } from "./dearest-join.ts";
import { explain } from "./explain.ts";
import { whyJoin } from "./sentences/join.ts";
import { sideNames, strategyName } from "./sentences/words.ts";

/** How one engine runs one join. */
export interface EngineJoin {
  strategy: Strategy;
  name: string;
  /** The operator, in the engine's words. */
  label: string;
  networkBytes: number;
  why: string;
}

export type EngineAnswer =
  | {
      networkBytes: number;
      /** Whether `networkBytes` rests on a guess. */
      guessed: boolean;
      /** One for each handle asked about. Absent where the engine's plan has no such join. */
      joins: (EngineJoin | undefined)[];
      /** What would go wrong, and what the engine ignores. */
      warnings: string[];
    }
  | { refusal: string };

/** The join at which a handle's two inputs first meet, whatever order the engine joins in. */
function joinAt(plan: Plan, { left, right }: JoinHandle): JoinNode | undefined {
  const holds = (node: PlanNode, id: string) => allNodes(node).some((each) => each.id === id);
  let node = plan.root;
  if (!holds(node, left) || !holds(node, right)) return undefined;
  for (;;) {
    const lower = node.children.find((child) => holds(child, left) && holds(child, right));
    if (!lower) return node.kind === "join" ? node : undefined;
    node = lower;
  }
}

function describeJoin(node: JoinNode | undefined): EngineJoin | undefined {
  const { strategy, decision } = node?.join ?? {};
  if (!node || !strategy || !decision) return undefined;
  return {
    strategy,
    name: strategyName(strategy, sideNames(decision)),
    label: node.label,
    networkBytes: sum(motionsFeeding(node), (motion) => movedBytes(motion) ?? 0),
    why: whyJoin(node),
  };
}

/** The scenario under another engine, with only the settings that this one has. */
function underEngine(scenario: ScenarioInput, engine: Engine): ScenarioInput {
  const settings = Object.entries(scenario.settings ?? {}).filter(([name]) =>
    engine.settings.some((setting) => sameName(setting.name, name)),
  );
  return { ...scenario, engine: engine.id, settings: Object.fromEntries(settings) };
}

export function askEngine(scenario: ScenarioInput, engine: Engine, joins: JoinHandle[]): EngineAnswer {
  try {
    const plan = explain(underEngine(scenario, engine));
    const warnings = plan.findings.filter(({ severity, code }) => severity === "problem" || code === "hint-ignored");
    return {
      networkBytes: networkBytes(plan),
      guessed: countedMotions(plan.root).some((motion) => motion.guessed),
      joins: joins.map((handle) => describeJoin(joinAt(plan, handle))),
      warnings: warnings.map(({ message }) => message),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message };
  }
}
