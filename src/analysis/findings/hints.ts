import type { Finding, Plan } from "../../plan/types.ts";
import { describeHint } from "../sentences/hints.ts";

export function refusedHints({ planned }: Plan): Finding[] {
  return (planned?.hints ?? [])
    .filter(({ refusal }) => refusal)
    .map((hint) => ({
      code: "hint-ignored",
      message: describeHint(hint),
      severity: "problem",
      nodeId: hint.nodeId,
      span: hint.span,
    }));
}
