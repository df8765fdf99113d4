/** From a pasted plan to a scenario that can be edited: recover the query, size its tables, then fit what is left open. */
import { formatList } from "../../base/format.ts";
import { InputError } from "../../base/input-error.ts";
import { ENGINES, engineOf } from "../../engines/registry.ts";
import { writerFor } from "../../engines/remedies/writer.ts";
import type { Engine } from "../../engines/types.ts";
import type { Plan } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";
import type { ScenarioInput } from "../../scenario/types.ts";
import { planScenario } from "../prepare.ts";
import { fit, type Choice } from "./fit.ts";
import { missingFrom, movesIn } from "./moves.ts";
import { recover, type Recovered } from "./recover.ts";
import { settingsIn, USUAL_CHANGES } from "./settings.ts";
import { narrowedSizes, sizeBehind } from "./sizes.ts";
import {
  ddlOf,
  describeTable,
  firstStates,
  placementsOf,
  scenarioParts,
  STAND_IN_ROWS,
  type TableState,
} from "./tables.ts";

export interface WhatIf {
  /** Its SQL ends in comments that say what was inferred and what could not be. */
  scenario: ScenarioInput;
  /** Whether planning it moves the same data as the pasted plan. Absent where that plan hides its movement. */
  sameMoves?: boolean;
  /** A sentence or two for the reader. */
  summary: string;
}

interface State {
  tables: TableState[];
  settings: Record<string, string>;
}

const MOST_TABLES = 100;
const MOST_OPERATORS = 2000;
/** Plans tried, times the square of their tables. */
const EFFORT = 12_000;
const TRIAL = { rows: 1e9, bytes: 1e11 };

function checkSize({ root }: Plan): void {
  const nodes = allNodes(root);
  if (nodes.length <= MOST_OPERATORS && nodes.filter(({ kind }) => kind === "join").length < MOST_TABLES) return;
  throw new InputError(
    `A what-if takes up to ${MOST_TABLES} tables and ${MOST_OPERATORS} operators. Paste one branch of this plan.`,
    "plan",
  );
}

function planOf(scenario: ScenarioInput): Plan | undefined {
  try {
    return planScenario(scenario);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A table that is read twice takes the larger of the two sizes. */
function sized(states: TableState[], { sources }: Recovered, pasted: Plan, trial: Plan | undefined): TableState[] {
  const [printed, planned] = [narrowedSizes(pasted.root), trial ? narrowedSizes(trial.root) : new Map()];
  return states.map((state) => {
    const sizes = sources
      .filter(({ table }) => table === state.table)
      .map((source) => sizeBehind(source, TRIAL, printed, planned));
    const [size = {}] = sizes.sort((a, b) => (b.rows ?? b.bytes ?? -1) - (a.rows ?? a.bytes ?? -1));
    return { ...state, size };
  });
}

function choicesFor(tables: TableState[], engine: Engine, stated: Record<string, string>): Choice<State>[] {
  const changing = (index: number, change: Partial<TableState>) => (state: State) => ({
    ...state,
    tables: state.tables.map((each, at) => (at === index ? { ...each, ...change } : each)),
  });
  return [
    ...tables.map(({ size }, index) =>
      (size.rows ?? size.bytes) === undefined
        ? STAND_IN_ROWS.map((standInRows) => changing(index, { standInRows }))
        : [],
    ),
    ...tables.map(({ table }, index) => placementsOf(table).map((placement) => changing(index, { placement }))),
    ...engine.settings
      .filter(({ name }) => !(name in stated))
      .map(({ name, choices = USUAL_CHANGES.get(name) ?? [], default: usual }) =>
        choices
          .filter((value) => value !== usual)
          .map((value) => (state: State) => ({ ...state, settings: { ...state.settings, [name]: value } })),
      ),
  ];
}

function verdict(missing: string[], added: string[]): string {
  const listed = (moves: string[]) =>
    formatList(moves.length > 3 ? [...moves.slice(0, 2), `${moves.length - 2} more`] : moves);
  const differences = [
    missing.length > 0 && `lacks the ${listed(missing)}`,
    added.length > 0 && `adds the ${listed(added)}`,
  ].filter(Boolean);
  return differences.length === 0
    ? "As recovered, it moves the same data as the pasted plan."
    : `As recovered, it differs from the pasted plan: it ${differences.join(", and ")}.`;
}

export function whatIf(pasted: Plan): WhatIf {
  checkSize(pasted);
  // PostgreSQL runs on one node, so its what-if is how the query would run on several.
  const own = ENGINES.find(({ id }) => id === pasted.engine);
  const engine = own ?? engineOf();
  const quote = engine.dialect.doubleQuotes === "name" ? '"' : "`";
  const writer = writerFor({ quote, folds: "nothing", escapes: { string: "double", name: "double" } }, []);
  const recovered = recover(pasted.root, writer);
  const base = { sql: recovered.sql, ddl: ddlOf(recovered, writer), engine: engine.id, nodes: own && pasted.nodes };
  const scenarioOf = ({ tables, settings }: State): ScenarioInput => ({
    ...base,
    ...scenarioParts(tables),
    settings: Object.keys(settings).length > 0 ? settings : undefined,
  });

  const [unsized, stated] = [firstStates(recovered, pasted.root), settingsIn(pasted, engine)];
  const trial = planOf(scenarioOf({ tables: unsized.map((state) => ({ ...state, size: TRIAL })), settings: stated }));
  const start = { tables: sized(unsized, recovered, pasted, trial), settings: stated };

  const wanted = movesIn(pasted.root, new Map(recovered.sources.map(({ node, table }) => [node, table.name])));
  function differences(state: State): [missing: string[], added: string[]] | undefined {
    const plan = planOf(scenarioOf(state));
    const moves = plan && movesIn(plan.root);
    return moves && [missingFrom(moves, wanted), missingFrom(wanted, moves)];
  }
  const compares = own && pasted.pasted?.movement === "shown";
  const budget = compares ? EFFORT / Math.max(recovered.sources.length, 3) ** 2 : 0;
  const distance = (state: State) => differences(state)?.flat().length ?? Infinity;
  const fitted = fit(start, choicesFor(start.tables, engine, stated), distance, budget);
  // A guess that explains only some of the moves is likelier to mislead than the plan's own evidence.
  const best = distance(fitted) === 0 ? fitted : start;
  const gap = compares ? differences(best) : undefined;

  const unchecked = trial
    ? "The pasted plan has no moves to check this against."
    : "The recovered SQL needs mending before it can be planned.";
  const guessed = Object.entries(best.settings).filter(([name]) => !(name in stated));
  const marks = [
    ...best.tables.map(describeTable),
    ...(base.nodes ? [] : ["The node count is not in the plan."]),
    ...guessed.map(([name, value]) => `${name} = ${value} is a guess that makes the moves agree.`),
    ...recovered.gaps,
  ];
  const comments = ["Recovered from a pasted plan. Sizes cover only the columns that it reads.", ...marks];
  return {
    scenario: {
      ...scenarioOf(best),
      sql: `${base.sql};\n\n${comments.map((line) => `-- ${line.replace(/\s+/g, " ")}`).join("\n")}\n`,
    },
    sameMoves: gap && gap.flat().length === 0,
    summary: `${gap ? verdict(...gap) : unchecked} The comments under the SQL say what was inferred and what is missing.`,
  };
}
