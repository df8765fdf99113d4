import { cheapest } from "../../analysis/crossover/options.ts";
import type { Costs, Measure, Option } from "../../analysis/crossover/types.ts";
import { optionName } from "../../analysis/sentences/crossover.ts";
import { formatBytes, formatSeconds } from "../../base/format.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { movementOfStrategy, type Movement } from "../tree/movement.tsx";
import { useAnswer } from "../worker/use-answer.ts";
import type { Readout } from "./Frame.tsx";
import type { Subject } from "./subject.ts";

export const MEASURES: Record<Measure, { title: string; format(value: number): string }> = {
  bytes: { title: "Bytes crossing the network, whole plan", format: formatBytes },
  time: { title: "Estimated time, whole plan", format: formatSeconds },
};

export function movementOfOption(option: Option, costs: Costs): Movement {
  if (option !== "hash") return "broadcast";
  return costs.hash ? movementOfStrategy(costs.hash.strategy) : "redistribute";
}

/** The planner's exact costs for one scenario, under a heading that says where that is. */
export function usePoint({ question }: Subject, scenario: ScenarioInput, heading: string) {
  const asked = { scenario, join: question.join, measure: question.measure };
  const { value } = useAnswer("point", JSON.stringify([asked, heading]), async (api) => ({
    heading,
    asked,
    costs: await api.costsAt(asked),
  }));
  const current = value?.asked.measure === asked.measure && value.asked.join.left === asked.join.left;
  return current ? value : { heading, costs: {} };
}

export function readoutOf(
  point: { heading: string; costs: Costs },
  options: Option[],
  subject: Subject,
  dashed?: Option,
): Readout {
  const { heading, costs } = point;
  const best = cheapest(costs);
  return {
    heading,
    rows: options.map((option) => {
      const cost = costs[option];
      return {
        label: optionName(option, subject.decision, costs),
        movement: movementOfOption(option, costs),
        dashed: option === dashed,
        value: cost ? MEASURES[subject.question.measure].format(cost.value) : "…",
        note: cost?.fits === false ? "over memory" : undefined,
        best: option === best,
      };
    }),
  };
}
