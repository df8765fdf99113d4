import { ArrowDown, ArrowUp, EyeOff, Link2, Play, Plus, Trash2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { must } from "../../base/collections.ts";
import { chainIn, playing, stepFrom, withoutExampleCaption } from "../../lessons/chain.ts";
import type { OwnStep } from "../../scenario/teaching.ts";
import { Button } from "../controls/Button.tsx";
import controls from "../controls/controls.module.css";
import { Aside, Labelled, Section } from "../controls/layout.tsx";
import lessons from "../lessons/lessons.module.css";
import { swapIn } from "../lessons/swap.ts";
import { leaveLesson } from "../lessons/use-lesson.ts";
import { currentWork } from "../session/session.ts";
import { useStore } from "../store/store.ts";
import { CaptionFields } from "./CaptionFields.tsx";
import { ShareLessonDialog } from "./dialogs.tsx";
import { editDraft, putStep, showInDraft } from "./draft.ts";
import { useLeftDraft } from "./left-draft.ts";
import styles from "./teaching.module.css";

/** Chains scenarios into a lesson. It sits beside the plan, so that each step can be set up in the app itself. */
export function Builder() {
  const chain = chainIn(useStore((state) => state.document.teaching)) ?? { steps: [] };
  const { title, steps } = chain;
  const [sharing, setSharing] = useState(false);
  // By its view object, which stays the same when the step is moved or made an exercise.
  const [opened, setOpened] = useState<OwnStep["view"]>();
  const editing = steps.findIndex(({ view }) => view === opened);
  useEffect(() => {
    const work = currentWork();
    if (work) useLeftDraft.setState({ draft: { work, title } });
  }, [title, steps]);

  function put(index?: number) {
    const { document } = useStore.getState();
    putStep({ ...stepFrom(document), view: { ...document.view } }, index);
    setOpened(undefined);
  }
  function open(step: OwnStep) {
    showInDraft(step);
    setOpened(step.view);
  }

  return (
    <section className={lessons.card} aria-label="Lesson builder">
      <header>
        <p>Building a lesson</p>
        <Button variant="quiet" size="small" icon={X} label="Put the lesson away" onClick={leaveLesson} />
      </header>
      <Labelled label="Lesson name">
        <input
          className={controls.input}
          aria-label="Lesson name"
          autoComplete="off"
          value={title ?? ""}
          onChange={(event) => editDraft({ title: event.target.value || undefined }, "lesson name")}
        />
      </Labelled>
      {steps.length === 0 ? (
        <Aside>Set up a query, its tables and the view as students should see them, then add that as a step.</Aside>
      ) : (
        <>
          <StepList steps={steps} editing={editing} onOpen={open} />
          <div className={lessons.row}>
            <Button icon={Play} onClick={() => swapIn(playing(chain, 0))}>
              Play
            </Button>
            <Button icon={Link2} onClick={() => setSharing(true)}>
              Share the lesson…
            </Button>
          </div>
        </>
      )}
      <div className={styles.onScreen}>
        <Section title="What is on screen" level="h2">
          <CaptionFields />
          <div className={lessons.row}>
            {editing >= 0 && (
              <Button variant="primary" onClick={() => put(editing)}>
                Update step {editing + 1}
              </Button>
            )}
            <Button variant={editing < 0 ? "primary" : "plain"} icon={Plus} onClick={() => put()}>
              Add as step {steps.length + 1}
            </Button>
          </div>
        </Section>
      </div>
      {sharing && <ShareLessonDialog chain={chain} onClose={() => setSharing(false)} />}
    </section>
  );
}

function StepList({ steps, editing, onOpen }: { steps: OwnStep[]; editing: number; onOpen(step: OwnStep): void }) {
  const swap = (a: number, b: number) => editDraft({ steps: steps.with(a, must(steps[b])).with(b, must(steps[a])) });
  return (
    <ol className={styles.stepList} aria-label="Steps">
      {steps.map((step, index) => {
        const name = `step ${index + 1}`;
        const flipped = step.exercise
          ? { ...step, exercise: undefined }
          : { ...withoutExampleCaption(step), exercise: true };
        const small = { variant: "quiet", size: "small" } as const;
        return (
          <li key={index} aria-current={index === editing || undefined}>
            <button type="button" title={`Edit ${name}`} onClick={() => onOpen(step)}>
              {index + 1}. {step.title ?? (step.exercise ? "Predict the plan" : "Untitled")}
            </button>
            <Button
              {...small}
              icon={EyeOff}
              label={`Hide the plan of ${name} until students answer`}
              aria-pressed={step.exercise === true}
              onClick={() => editDraft({ steps: steps.with(index, flipped) })}
            />
            <Button
              {...small}
              icon={ArrowUp}
              label={`Move ${name} up`}
              disabled={index === 0}
              onClick={() => swap(index, index - 1)}
            />
            <Button
              {...small}
              icon={ArrowDown}
              label={`Move ${name} down`}
              disabled={index === steps.length - 1}
              onClick={() => swap(index, index + 1)}
            />
            <Button
              {...small}
              icon={Trash2}
              label={`Remove ${name}`}
              onClick={() => editDraft({ steps: steps.toSpliced(index, 1) })}
            />
          </li>
        );
      })}
    </ol>
  );
}
