import { Info, TriangleAlert } from "lucide-react";
import type { Finding } from "../../plan/types.ts";
import { useStore } from "../store/store.ts";
import { Section, type SectionProps } from "./Section.tsx";
import { ShortList } from "./ShortList.tsx";

function FindingRow({ finding, current }: { finding: Finding; current: boolean }) {
  const { select, reveal } = useStore.getState();
  const { message, severity, nodeId, span } = finding;
  const Icon = severity === "problem" ? TriangleAlert : Info;
  const content = (
    <>
      <Icon size={16} role="img" aria-label={severity} data-severity={severity} />
      <span>{message}</span>
    </>
  );
  if (nodeId === undefined && !span) return <div>{content}</div>;

  function goTo() {
    if (nodeId !== undefined) select(nodeId);
    if (span) reveal(span);
  }

  return (
    <button type="button" aria-current={current} onClick={goTo}>
      {content}
    </button>
  );
}

/** Problems before notes, and within each the most bytes at stake first. */
export function Findings({ plan, node }: SectionProps) {
  if (plan.findings.length === 0) return null;
  const isNote = (finding: Finding) => Number(finding.severity === "note");
  const findings = plan.findings.toSorted((a, b) => isNote(a) - isNote(b) || (b.bytes ?? 0) - (a.bytes ?? 0));
  return (
    <Section title="Findings">
      <ShortList items={findings}>
        {(finding) => <FindingRow finding={finding} current={finding.nodeId === node.id} />}
      </ShortList>
    </Section>
  );
}
