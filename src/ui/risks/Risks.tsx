import { useState } from "react";
import { joinServedBy } from "../../analysis/dearest-join.ts";
import type { Plan, PlanNode } from "../../plan/types.ts";
import { Tabs } from "../controls/Tabs.tsx";
import { Section, type SectionProps } from "../inspector/Section.tsx";
import { useStore } from "../store/store.ts";
import { Memory } from "./Memory.tsx";
import { Misestimate } from "./Misestimate.tsx";
import styles from "./risks.module.css";
import { Skew } from "./Skew.tsx";

const TABS = [
  { id: "skew", label: "Skew" },
  { id: "spill", label: "Memory" },
  { id: "estimates", label: "Estimates" },
] as const;

type Tab = (typeof TABS)[number]["id"];

/** The risk that a finding reports at this join, or at a Motion that feeds it. */
function raisedAt({ findings }: Plan, join: PlanNode | undefined): Tab | undefined {
  const ids = join ? [join, ...join.children].map(({ id }) => id) : [];
  return TABS.find(({ id }) => findings.some(({ code, nodeId = "" }) => code === id && ids.includes(nodeId)))?.id;
}

/** What can go wrong when the plan runs. It unfolds by itself for a risk that has come true. */
export function Risks({ plan, node }: SectionProps) {
  const scenario = useStore((state) => state.plannedFrom?.scenario);
  const opened = useStore((state) => state.opened);
  // Once in use, the section stays as it is while edits make findings come and go.
  const [used, setUsed] = useState<{ tab: Tab; opened: number }>();
  const join = joinServedBy(plan, node);
  if (!scenario || !plan.planned || !join) return null;
  const open = used?.opened === opened ? used.tab : raisedAt(plan, join);
  const tab = open ?? "skew";
  return (
    <Section title="Risks" aside={open ? undefined : "skew, memory, wrong estimates"} folded={!open}>
      <div onFocus={() => setUsed({ tab, opened })}>
        <Tabs className={styles.tabs} label="Risk" tabs={TABS} value={tab} onChange={(tab) => setUsed({ tab, opened })}>
          <div className={styles.panel}>
            {tab === "skew" && <Skew scenario={scenario} join={join} />}
            {tab === "spill" && <Memory plan={plan} joinId={join.id} />}
            {tab === "estimates" && <Misestimate scenario={scenario} plan={plan} join={join} />}
          </div>
        </Tabs>
      </div>
    </Section>
  );
}
