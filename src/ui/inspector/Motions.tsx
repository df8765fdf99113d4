import { useMemo } from "react";
import { movedBytes, rankedMotions } from "../../analysis/dearest-join.ts";
import { whyMotion } from "../../analysis/sentences/motion.ts";
import { formatBytes } from "../../base/format.ts";
import { useStore } from "../store/store.ts";
import { Glyph, movementOfMotion } from "../tree/movement.tsx";
import { Section, shown, type SectionProps } from "./Section.tsx";
import { ShortList } from "./ShortList.tsx";

export function Motions({ plan, node }: SectionProps) {
  const select = useStore((state) => state.select);
  const motions = useMemo(() => rankedMotions(plan), [plan]);
  if (motions.length === 0) return null;
  return (
    <Section title="Motions in this plan" aside="dearest first">
      <ShortList items={motions}>
        {(motion) => (
          <button type="button" aria-current={motion === node} onClick={() => select(motion.id)}>
            <Glyph movement={movementOfMotion(motion)} />
            <b>{motion.label}</b>
            <b>{shown(movedBytes(motion), formatBytes)}</b>
            <small>{whyMotion(motion, plan)}</small>
          </button>
        )}
      </ShortList>
    </Section>
  );
}
