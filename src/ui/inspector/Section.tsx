import type { ReactNode } from "react";
import type { Plan, PlanNode } from "../../plan/types.ts";
import styles from "./inspector.module.css";

/** Each section takes these, and renders nothing where it has nothing to say. */
export interface SectionProps {
  plan: Plan;
  node: PlanNode;
}

export function Section({ title, aside, children }: { title: string; aside?: string; children: ReactNode }) {
  return (
    <section className={styles.section}>
      <header>
        <h3>{title}</h3>
        {aside && <span>{aside}</span>}
      </header>
      {children}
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
