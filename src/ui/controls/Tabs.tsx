import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import styles from "./controls.module.css";

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: string }[];
  value: Id;
  onChange(id: Id): void;
  /** Shown right after the last tab. */
  more?: ReactNode;
  /** Shown at the far end of the tab bar. */
  actions?: ReactNode;
  /** May set `--tab-bar-padding` and `--tab-track`. */
  className?: string;
  /** The content of the current tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>(props: TabsProps<Id>) {
  const { label, tabs, value, onChange, more, actions, className = "", children } = props;
  return (
    <Radix.Root className={`${styles.tabs} ${className}`} value={value} onValueChange={(id) => onChange(id as Id)}>
      <div className={styles.tabBar}>
        <Radix.List className={styles.tabList} aria-label={label}>
          {tabs.map((tab) => (
            <Radix.Trigger key={tab.id} className={styles.tab} value={tab.id}>
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {more}
        {actions && <div className={styles.tabActions}>{actions}</div>}
      </div>
      <Radix.Content className={styles.tabPanel} value={value} tabIndex={undefined}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
