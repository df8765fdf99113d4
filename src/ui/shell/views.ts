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
  {
    id: "cluster",
    label: "Cluster",
    View: later(async () => (await import("../cluster/ClusterView.tsx")).ClusterView),
  },
  { id: "bounds", label: "Bounds", View: later(async () => (await import("../bounds/BoundsView.tsx")).BoundsView) },
  { id: "run", label: "Run", View: later(async () => (await import("../run/RunView.tsx")).RunView) },
  {
    id: "compare",
    label: "Compare",
    View: later(async () => (await import("../compare/CompareView.tsx")).CompareView),
  },
  {
    id: "advisor",
    label: "Shard keys",
    View: later(async () => (await import("../advisor/AdvisorView.tsx")).AdvisorView),
  },
];

export const INPUT_VIEWS: PaneViews = [
  { id: "sql", label: "Query", View: QueryInput },
  { id: "ddl", label: "Schema", View: later(async () => (await import("../inputs/SchemaInput.tsx")).SchemaInput) },
  { id: "plan", label: "Paste EXPLAIN", View: later(async () => (await import("../paste/PasteInput.tsx")).PasteInput) },
];

export function viewOf(views: PaneViews, id: string): PaneView {
  return views.find((view) => view.id === id) ?? views[0];
}
