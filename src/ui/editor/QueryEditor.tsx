import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { keymap, tooltips } from "@codemirror/view";
import { CodeEditor } from "./CodeEditor.tsx";
import { complete } from "./completion.ts";
import { linkedSelection } from "./selection.ts";

const extension = [
  autocompletion({ override: [complete], icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  tooltips({ position: "fixed" }),
  linkedSelection(),
];

export function QueryEditor() {
  return <CodeEditor input="sql" label="SQL" placeholder="SELECT … FROM … JOIN …" extension={extension} />;
}
