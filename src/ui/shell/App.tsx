import { useSyncExternalStore } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { Toasts } from "../controls/Toasts.tsx";
import { useStore } from "../store/store.ts";
import { Boundary } from "./Boundary.tsx";
import { InputTabs } from "./InputTabs.tsx";
import { later } from "./later.tsx";
import { PlanPane } from "./PlanPane.tsx";
import styles from "./shell.module.css";

const Toolbar = later(async () => (await import("./Toolbar.tsx")).Toolbar);
const Setup = later(async () => (await import("../tables/Setup.tsx")).Setup);
const Inspector = later(async () => (await import("../inspector/Inspector.tsx")).Inspector);

const narrow = matchMedia("(width < 900px)");

function onWidthChange(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export function App() {
  const stacked = useSyncExternalStore(onWidthChange, () => narrow.matches);
  return (
    <div className={styles.app} data-stacked={stacked || undefined}>
      <header className={styles.header}>
        <h1 className={styles.brand}>
          <img src="icon.svg" alt="" width={24} height={24} />
          Shufflescope
        </h1>
        <Boundary name="The toolbar">
          <Toolbar />
        </Boundary>
      </header>
      <main className={styles.main}>{stacked ? <StackedPanes /> : <SideBySidePanes />}</main>
      <Toasts />
    </div>
  );
}

function SideBySidePanes() {
  return (
    <Group>
      <Panel defaultSize="26%" minSize={290} collapsible>
        <Group orientation="vertical">
          <Panel defaultSize="31%" minSize={140}>
            <InputTabs />
          </Panel>
          <Separator className={styles.separator} aria-label="Resize the editor" />
          <Panel minSize={100}>
            <SetupPane />
          </Panel>
        </Group>
      </Panel>
      <Separator className={styles.separator} aria-label="Resize the input pane" />
      <Panel minSize={280}>
        <PlanPane />
      </Panel>
      <Separator className={styles.separator} aria-label="Resize the inspector" />
      <Panel defaultSize="28%" minSize={310} collapsible>
        <InspectorPane />
      </Panel>
    </Group>
  );
}

/** The plan comes first, with the sliders that change it right under it. */
function StackedPanes() {
  return (
    <>
      <PlanPane />
      <InputTabs />
      <SetupPane />
      <InspectorPane />
    </>
  );
}

function SetupPane() {
  return (
    <div className={styles.side}>
      <Boundary name="The tables">
        <Setup />
      </Boundary>
    </div>
  );
}

function InspectorPane() {
  const stale = useStore((state) => state.problem !== undefined);
  return (
    <div className={styles.side}>
      <div className={styles.dimmable} data-stale={stale || undefined}>
        <Boundary name="The inspector">
          <Inspector />
        </Boundary>
      </div>
    </div>
  );
}
