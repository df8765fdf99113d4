/** The steps of one stage. They are listed flat, and only their `$` variables tell which feeds which. */
import type { Span } from "../../../base/source.ts";
import type { PlanNode } from "../../../plan/types.ts";
import { equalitiesIn, itemsOf, splitOutside } from "../../read/expressions.ts";
import {
  aggregateNode,
  joinNode,
  joinTypeIn,
  motionOver,
  nodeByName,
  type Parts,
  plainNode,
  scanNode,
} from "../../read/nodes.ts";

export interface Step {
  kind: string;
  substeps: string[];
  spans: Span[];
}

/** An operator that nothing reads yet. Once something does, `into` leads to that. */
interface Branch {
  node: PlanNode;
  into?: Branch;
}

const JOINS = /\bWITH +(?:ALL|EACH)\b|\bJOIN\b/;
const variablesIn = (text: string) => text.match(/\$\d+/g) ?? [];

/** The job's column names, by variable. */
export class Names {
  private readonly names = new Map<string, string>();

  learn({ substeps }: Step, table?: string): void {
    const text = substeps.join(", ");
    for (const [, variable = "", name] of text.matchAll(/(\$\d+):([\w.]+)/g))
      this.names.set(variable, table ? `${table}.${name}` : `${name}`);
    for (const [, variable = "", source = ""] of text.matchAll(/(\$\d+) := (\$\d+)(?=,|$)/g))
      this.names.set(variable, this.spell(source));
  }

  spell(text: string): string {
    return text.replace(/\$\d+/g, (variable) => this.names.get(variable) ?? variable);
  }
}

export function substepAfter({ substeps }: Step, keyword: string): string | undefined {
  return substeps
    .find((substep) => substep.startsWith(keyword))
    ?.slice(keyword.length)
    .trim();
}

/** A JOIN step can hold several joins, each after the renamings that belong to it. */
function oneJoinEach(step: Step): Step[] {
  if (step.kind !== "JOIN") return [step];
  const steps: Step[] = [];
  let substeps: string[] = [];
  for (const substep of step.substeps) {
    substeps.push(substep);
    if (!JOINS.test(substep)) continue;
    steps.push({ ...step, substeps });
    substeps = [];
  }
  for (const substep of substeps) steps.at(-1)?.substeps.push(substep);
  return steps.length > 0 ? steps : [step];
}

/** Steps are mostly listed from the top down. Among joins, one that uses another's output waits for it. */
function inRunningOrder(steps: Step[]): Step[] {
  return steps.toReversed().flatMap((step) => {
    const joins = oneJoinEach(step);
    const made = new Set(joins[0]?.substeps.join().match(/\$\d+(?= :=)/g));
    const firstRunsFirst = variablesIn(joins[1]?.substeps.join() ?? "").some((variable) => made.has(variable));
    return firstRunsFirst ? joins : joins.reverse();
  });
}

export class StageBuilder {
  private readonly open = new Set<Branch>();
  private readonly owners = new Map<string, Branch>();
  private readonly names: Names;

  constructor(names: Names) {
    this.names = names;
  }

  /** `input` is the stage that the step reads, unless it reads a table. */
  read(step: Step, input: PlanNode | undefined): void {
    const source = substepAfter(step, "FROM ")?.split(" ", 1)[0];
    const table = input || source?.startsWith("__") ? undefined : source?.split(/[.:]/).at(-1);
    this.names.learn(step, table);
    this.add(input ?? (table ? scanNode(this.partsOf(step, []), table) : plainNode(this.partsOf(step, []))), [], step);
  }

  /** Runs the steps between the reads and the write, and gives what nothing in the stage reads. */
  run(steps: Step[]): PlanNode[] {
    for (const step of inRunningOrder(steps)) {
      if (step.kind === "JOIN") this.join(step);
      else this.transform(step);
    }
    return [...this.open].map(({ node }) => node);
  }

  private partsOf({ kind, substeps, spans }: Step, inputs: Branch[]): Parts {
    const details = substeps.map((substep) => {
      const keyword = /^(?:FROM|WHERE|GROUP BY|LIMIT)(?= )/.exec(substep)?.[0];
      return {
        name: keyword ?? "Step",
        value: keyword === "WHERE" ? this.names.spell(substep.slice(6)) : substep.slice(keyword?.length).trim(),
      };
    });
    return { label: kind, details, children: inputs.map(({ node }) => node), spans };
  }

  private add(node: PlanNode, inputs: Branch[], step: Step): void {
    const branch: Branch = { node };
    for (const input of inputs) input.into = branch;
    this.open.add(branch);
    for (const variable of variablesIn(step.substeps.join())) this.owners.set(variable, branch);
  }

  /** Takes the branch that has one of these variables or, failing that, the oldest. */
  private take(text: string): Branch[] {
    const owned = variablesIn(text).map((variable) => {
      let branch = this.owners.get(variable);
      while (branch?.into) branch = branch.into;
      if (branch) this.owners.set(variable, branch);
      return branch;
    });
    const branch = owned.find((each) => each && this.open.has(each)) ?? this.open.values().next().value;
    return branch && this.open.delete(branch) ? [branch] : [];
  }

  private transform(step: Step): void {
    const inputs = this.take(step.substeps.join());
    this.names.learn(step);
    const parts = this.partsOf(step, inputs);
    const keys = itemsOf(substepAfter(step, "GROUP BY ")).map((key) => this.names.spell(key.replace(/^\$\d+ := /, "")));
    this.add(step.kind === "AGGREGATE" ? aggregateNode(parts, "whole", keys) : nodeByName(parts), inputs, step);
  }

  private join(step: Step): void {
    const [how = "", condition = ""] = (step.substeps.find((substep) => JOINS.test(substep)) ?? "").split(" ON ");
    const pairs = splitOutside(condition).flatMap((term) => equalitiesIn(term));
    const inputs = [
      ...this.take(pairs.map(({ left }) => left).join()),
      ...this.take(pairs.map(({ right }) => right).join()),
    ];
    const keys = pairs.map(({ left, right }) => ({ left: this.names.spell(left), right: this.names.spell(right) }));
    const node = joinNode(this.partsOf(step, inputs), joinTypeIn(how), keys);
    const side = /\bWITH +ALL\b/.test(how) ? 1 : /\bALL +WITH\b/.test(how) ? 0 : undefined;
    if (side !== undefined) {
      const copied =
        node.children[side] ?? plainNode({ label: "Input not listed", details: [], children: [], spans: [] });
      // A stage's unhashed output that every worker reads is the broadcast itself.
      if (copied.kind === "motion" && copied.motion.kind !== "redistribute") copied.motion.kind = "broadcast";
      else
        node.children[Math.min(side, node.children.length)] = motionOver(
          copied,
          "Read by every worker",
          "broadcast",
          step.spans,
        );
    } else if (/\bEACH +WITH +EACH\b/.test(how)) {
      node.join.strategy = { kind: "shuffle" };
    }
    this.names.learn(step);
    this.add(node, inputs, step);
  }
}
