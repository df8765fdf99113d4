import { weighedOptions } from "./joins/candidate-options.ts";
import { isOrderFixed } from "./joins/written-order.ts";
import type { Profile } from "./profile.ts";

/** A cost-based planner with no quirks. Each engine's profile says only where it differs from this. */
export const BASE_PROFILE: Profile = {
  hashClass: (type) => (type.family === "other" || type.family === "nested" ? type.name : type.family),
  hintMeaning: () => undefined,
  hintsEscapeCtes: true,
  sharesCtes: true,
  defaultPlacement: ({ schema }) =>
    schema?.primaryKey ? { kind: "hash", columns: schema.primaryKey } : { kind: "random" },
  joinOrder: (graph, _, context) => (isOrderFixed(graph, context) ? graph.written : undefined),
  joinOptions: weighedOptions,
  shuffleScheme: {},
  infersJoinKeys: true,
  joinsOnPartOfKey: true,
  tracksOptionalKeys: true,
  plansAhead: true,
  alwaysAggregatesEarly: false,
  groupsOnOneNode: false,
  dropsIdleJoins: [],
  expandsRows: false,
  sorts: "merge",
  gathersResult: true,
  placesWrites: true,
};
