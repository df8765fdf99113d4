import { ChevronRight } from "lucide-react";
import { createContext, use, useState, type ReactNode } from "react";
import type { Plan, PlanNode } from "../../plan/types.ts";
import styles from "./inspector.module.css";

/** Each section takes these, and renders nothing where it has nothing to say. */
export interface SectionProps {
  plan: Plan;
  node: PlanNode;
}

interface FrameProps {
  title: string;
  /** A few words at the end of the title's line. */
  aside?: ReactNode;
  /** Only the title shows until it is clicked. The children are not rendered meanwhile. */
  folded?: boolean;
  children: ReactNode;
}

/** Whether folded sections start open, as one that a lesson points at does. */
export const StartsUnfolded = createContext(false);

export function Section({ title, aside, folded, children }: FrameProps) {
  const [unfolded, setUnfolded] = useState(use(StartsUnfolded));
  return (
    <section className={styles.section} aria-label={title}>
      <header>
        <h3>
          {folded ? (
            <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
              {title}
              <ChevronRight size={14} aria-hidden />
            </button>
          ) : (
            title
          )}
        </h3>
        {aside && <span>{aside}</span>}
      </header>
      {(!folded || unfolded) && children}
    </section>
  );
}

/** Names and values. A fact without a value is left out. */
export function Facts({ facts }: { facts: { name: string; value: ReactNode }[] }) {
  return (
    <dl className={styles.facts}>
      {facts.map(
        ({ name, value }, index) =>
          value && (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** `format(value)`, or nothing for a figure that the plan does not have. */
export function shown<T>(value: T | undefined, format: (value: T) => string): string | undefined {
  return value === undefined ? undefined : format(value);
}
