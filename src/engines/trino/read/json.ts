import {
  detailsOf,
  type Document,
  type Fields,
  fieldsOf,
  isFields,
  listOf,
  objectsOf,
  textOf,
} from "../../read/documents.ts";
import { detailIn } from "../../read/nodes.ts";
import { countIn } from "../../read/quantities.ts";
import { buildTree } from "../../read/trees.ts";
import type { Fragments, Operator } from "./operator.ts";

export function parseJson(document: Document): Fragments {
  function operatorOf(fields: Fields, children: Operator[]): Operator {
    const estimate = objectsOf(fields.estimates).at(-1);
    const lines = listOf(fields.details).map(textOf);
    const details = [
      ...detailsOf(fieldsOf(fields.descriptor)).filter(({ value }) => value !== "[]"),
      ...lines.map(
        (line) => detailIn(line) ?? { name: line.includes(" := ") ? "Assignment" : "Note", value: line.trim() },
      ),
    ];
    const [rows, bytes] = [countIn(estimate?.outputRowCount), countIn(estimate?.outputSizeInBytes)];
    return { name: textOf(fields.name), details, spans: document.spansOf(fields), children, rows, bytes };
  }

  const top = fieldsOf(document.value);
  const fragments: Fragments = new Map();
  for (const [id, fields] of Object.entries("name" in top ? { 0: top } : top)) {
    if (!isFields(fields) || !textOf(fields.name)) continue;
    fragments.set(id, {
      root: buildTree(fields, ({ children }) => objectsOf(children), operatorOf),
      details: [],
      spans: [],
    });
  }
  return fragments;
}
