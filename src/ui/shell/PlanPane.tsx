import { headline } from "../../analysis/sentences/headline.ts";
import { Tabs } from "../controls/Tabs.tsx";
import { useStore } from "../store/store.ts";
import { Boundary } from "./Boundary.tsx";
import styles from "./shell.module.css";
import { CENTRE_VIEWS, viewOf } from "./views.ts";

export function PlanPane() {
  const centre = useStore((state) => state.document.view.centre);
  const setView = useStore((state) => state.setView);
  const hasPlan = useStore((state) => state.plan !== undefined);
  const stale = useStore((state) => state.problem !== undefined) && hasPlan;
  const { id, label, View } = viewOf(CENTRE_VIEWS, centre);
  return (
    <section className={styles.plan} aria-label="Result">
      <Boundary name="The headline">
        <Headline stale={stale} />
      </Boundary>
      {hasPlan && (
        <Tabs
          className={styles.planTabs}
          label="View"
          tabs={CENTRE_VIEWS}
          value={id}
          onChange={(centre) => setView({ centre })}
          actions={stale && <p className={styles.staleMark}>Showing the last good plan</p>}
        >
          <div className={styles.dimmable} data-stale={stale || undefined}>
            <Boundary name={`The ${label} view`}>
              <View />
            </Boundary>
          </div>
        </Tabs>
      )}
    </section>
  );
}

function Headline({ stale }: { stale: boolean }) {
  const plan = useStore((state) => state.plan);
  const title = useStore((state) => state.document.title);
  const notes = useStore((state) => state.document.notes);
  const [answer, reason] = plan ? splitAfterFirstSentence(headline(plan)) : [];
  return (
    <div className={styles.headline}>
      <div className={styles.dimmable} data-stale={stale || undefined} aria-live="polite" aria-atomic>
        {plan ? (
          <>
            <h2>{answer}</h2> <p>{reason}</p>
          </>
        ) : (
          <NoPlan />
        )}
      </div>
      {(title || notes) && (
        <p className={styles.caption}>
          <strong>{title}</strong> {notes}
        </p>
      )}
    </div>
  );
}

function NoPlan() {
  const blank = useStore((state) => state.document.scenario.sql.trim() === "");
  const failed = useStore((state) => state.problem !== undefined);
  if (!blank && !failed) return <p>Planning…</p>;
  return (
    <>
      <h2>{blank ? "Write or paste a query." : "There is no plan yet."}</h2>
      <p>
        {blank
          ? "Its tables need no set-up. You can also drop SQL, schema and statistics files anywhere on this page."
          : "The message under the editor says why."}
      </p>
    </>
  );
}

function splitAfterFirstSentence(text: string): [string, string] {
  const end = text.indexOf(". ") + 1 || text.length;
  return [text.slice(0, end), text.slice(end + 1)];
}
