import { useMemo, type ComponentType, type PointerEvent } from "react";
import { allNodes } from "../../plan/walk.ts";
import { useStore } from "../store/store.ts";
import { Actuals } from "./Actuals.tsx";
import { Alternatives } from "./Alternatives.tsx";
import { CrossoverSection } from "./CrossoverSection.tsx";
import { Details } from "./Details.tsx";
import { Findings } from "./Findings.tsx";

import { Motions } from "./Motions.tsx";
import type { SectionProps } from "./Section.tsx";
import { Summary } from "./Summary.tsx";

/** From the selected operator to the whole plan. */
const SECTIONS: ComponentType<SectionProps>[] = [
  Summary,
  Alternatives,
  CrossoverSection,
  Actuals,
  Details,
  Findings,
  Motions,
];

/** A drag on a chart rewrites the sections above it. They keep their heights meanwhile, so that the chart stays put. */
function holdStill({ type, currentTarget }: PointerEvent<HTMLElement>): void {
  for (const section of currentTarget.querySelectorAll<HTMLElement>("section:has(~ section figure)")) {
    section.style.height = type === "gotpointercapture" ? `${section.getBoundingClientRect().height}px` : "";
  }
}

/** The right-hand pane: all about the selected operator, then about the plan. */
export function Inspector() {
  const plan = useStore((state) => state.plan);
  const selectedId = useStore((state) => state.selectedId);
  const node = useMemo(() => plan && allNodes(plan.root).find(({ id }) => id === selectedId), [plan, selectedId]);
  return (
    <div onGotPointerCapture={holdStill} onLostPointerCapture={holdStill}>
      {plan && SECTIONS.map((Part, index) => <Part key={index} plan={plan} node={node ?? plan.root} />)}
    </div>
  );
}
