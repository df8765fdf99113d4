import type { Finding, Plan, PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import { assumptions } from "./assumptions.ts";
import { fanOut } from "./fan-out.ts";
import { refusedHints } from "./hints.ts";
import { partitioningMistakes } from "./partitioning.ts";
import { skew } from "./skew.ts";
import { spills } from "./spill.ts";

export type Check = (plan: Plan, nodes: PlanNode[]) => Finding[];

const CHECKS: Check[] = [refusedHints, spills, skew, fanOut, partitioningMistakes, assumptions];

/** Problems come before notes, and dearer ones first. */
export function withFindings(plan: Plan): Plan {
  const nodes = allNodes(plan.root);
  const findings = [...plan.findings, ...CHECKS.flatMap((check) => check(plan, nodes))];
  const rank = ({ severity }: Finding) => Number(severity === "note");
  return { ...plan, findings: findings.sort((a, b) => rank(a) - rank(b) || (b.bytes ?? 0) - (a.bytes ?? 0)) };
}
