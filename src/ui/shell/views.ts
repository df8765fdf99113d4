/** The tabs of the centre and input panes. A new one is one line here. Centre ids go in links, so they never change. */
import type { ComponentType } from "react";
import { QueryInput } from "../inputs/QueryInput.tsx";
import { PlanTree } from "../tree/PlanTree.tsx";
import { later } from "./later.tsx";

interface PaneView {
  id: string;
  label: string;
  View: ComponentType;
}

type PaneViews = [first: PaneView, ...others: PaneView[]];

export const CENTRE_VIEWS: PaneViews = [
  { id: "tree", label: "Tree", View: PlanTree },
  { id: "text", label: "Text", View: later(async () => (await import("../plan-text/PlanText.tsx")).PlanText) },
];

export const INPUT_VIEWS: PaneViews = [
  { id: "sql", label: "Query", View: QueryInput },
  { id: "ddl", label: "Schema", View: later(async () => (await import("../inputs/SchemaInput.tsx")).SchemaInput) },
];

export function viewOf(views: PaneViews, id: string): PaneView {
  return views.find((view) => view.id === id) ?? views[0];
}
