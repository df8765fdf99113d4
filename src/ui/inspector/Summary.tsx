import { joinServedBy } from "../../analysis/dearest-join.ts";
import { motionFormula } from "../../analysis/sentences/formula.ts";
import { describeHint, describeHintPrice } from "../../analysis/sentences/hints.ts";
import { whyJoin } from "../../analysis/sentences/join.ts";
import { describeHotKey, whyMotion } from "../../analysis/sentences/motion.ts";
import { shortName } from "../../analysis/sentences/words.ts";
import { formatBytes } from "../../base/format.ts";
import { operatorTitle } from "../../plan/text.ts";
import type { JoinNode, Plan, PlanNode } from "../../plan/types.ts";
import { Note } from "../controls/Note.tsx";
import { useStore } from "../store/store.ts";
import { Glyph, movementOfMotion, movementOfStrategy } from "../tree/movement.tsx";
import { Formula } from "./Formula.tsx";
import styles from "./inspector.module.css";
import type { SectionProps } from "./Section.tsx";

/** An engine's idea of a size is worth showing once it is out by this factor. */
const NOTABLE_GAP = 1.5;

function Heading({ node }: { node: PlanNode }) {
  const strategy = node.kind === "join" ? node.join.strategy : undefined;
  const movement = node.kind === "motion" ? movementOfMotion(node) : strategy && movementOfStrategy(strategy);
  const keys = node.kind === "join" ? node.join.keys.map(({ left, right }) => `${left} = ${right}`) : [];
  return (
    <header className={styles.heading}>
      {movement && (
        <span data-movement={movement}>
          <Glyph movement={movement} width={20} height={20} />
        </span>
      )}
      <div>
        <h2>{operatorTitle(node)}</h2>
        {keys.length > 0 && <code>{keys.join(" AND ")}</code>}
      </div>
    </header>
  );
}

function Beliefs({ plan, join }: { plan: Plan; join: JoinNode }) {
  const engine = useStore((state) => state.engines.find(({ id }) => id === plan.engine)?.name ?? "The engine");
  const { left, right } = join.join.decision ?? {};
  return [left, right].map((input, side) => {
    if (input?.believedBytes === undefined) return null;
    const { name, bytes, believedBytes } = input;
    if (believedBytes <= bytes * NOTABLE_GAP && bytes <= believedBytes * NOTABLE_GAP) return null;
    return (
      <p key={side} className={styles.belief}>
        <b>{shortName(name)}</b>
        <span>
          {engine} believes {formatBytes(believedBytes)}
        </span>
        <span>likely {formatBytes(bytes)}</span>
      </p>
    );
  });
}

function Hints({ plan, join }: { plan: Plan; join: JoinNode }) {
  const hints = plan.planned?.hints.filter((hint) => hint.nodeId === join.id) ?? [];
  if (hints.length === 0) return null;
  const price = hints.some((hint) => !hint.refusal) && describeHintPrice(plan);
  return (
    <Note tone={hints.some((hint) => hint.refusal) ? "warning" : "plain"}>
      {[...hints.map(describeHint), price || ""].join(" ")}
    </Note>
  );
}

/** What the operator is and, for a join or a Motion, why. */
export function Summary({ plan, node }: SectionProps) {
  const join = joinServedBy(plan, node);
  return (
    <section className={styles.section}>
      <Heading node={node} />
      {node.kind === "join" && <p className={styles.why}>{whyJoin(node)}</p>}
      {node.kind === "motion" && (
        <>
          <p className={styles.why}>{whyMotion(node, plan)}</p>
          <Formula lines={motionFormula(node, plan.nodes)} nodes={plan.nodes} />
          {node.motion.hotKey && <Note tone="warning">{describeHotKey(node.motion.hotKey)}</Note>}
        </>
      )}
      {join && <Beliefs plan={plan} join={join} />}
      {join && <Hints plan={plan} join={join} />}
    </section>
  );
}
