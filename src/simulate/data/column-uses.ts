/** What a plan does with each table column, which is what data must fit for the plan to have something to do. */
import { has, unionOf } from "../../base/bit-set.ts";
import { getOrAdd, must } from "../../base/collections.ts";
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { argsOf, column, columnsIn, sidesOf } from "../../plan/expr-tools.ts";
import type { ColumnId, Expr } from "../../plan/expr.ts";
import type { Plan, PlanTable } from "../../plan/types.ts";
import { atTime } from "../clock.ts";
import { exprsOfStep, partsOfStep, stepsOf } from "../steps.ts";

export type Column = PlanTable["columns"][number];

/** An operator or function applied to a column, with its constant operands. */
export interface Use {
  name: string;
  constants: Expr[];
}

/** A join on one of these still needs the column's values on its other side. */
const KEEPS_VALUES = new Set(["coalesce", "lower", "upper", "trim", "abs", "+", "-"]);

function nameOf(expr: Expr): string {
  if (expr.kind === "operator") return expr.op;
  if (expr.kind === "opaque") return /^\w*/.exec(expr.pieces.join(""))?.[0].toLowerCase() ?? "";
  return "name" in expr ? expr.name : "";
}

export class ColumnUses {
  /** The columns that some scan passes up, filters on or is placed by. */
  readonly read = new Set<Column>();
  /** The equalities of each join. */
  readonly joins: [Column, Column][][] = [];
  private readonly equated = new DisjointSets<Column>();
  private readonly joined = new Set<Column>();
  private readonly uses = new Map<Column, Use[]>();
  private readonly scanned = new Map<ColumnId, Column>();
  private readonly definitions = new Map<ColumnId, Expr[]>();

  constructor(plan: Plan) {
    const steps = stepsOf(plan);
    for (const step of steps) {
      if (step.kind === "scan") {
        const table = must(must(plan.planned).tables.find(({ name }) => name === step.table));
        const read = unionOf([...step.output.map(column), ...exprsOfStep(step)], columnsIn);
        table.columns.forEach((each, i) => {
          this.scanned.set(must(step.columns[i]), each);
          if (has(read, must(step.columns[i]))) this.read.add(each);
        });
      } else if (step.kind === "project") {
        for (const { id, expr } of step.computed) this.definitions.set(id, [expr]);
      } else if (step.kind === "union" || step.kind === "shared") {
        const arms = step.kind === "union" ? step.inputs : [step.inputs];
        step.columns.forEach((id, i) =>
          this.definitions.set(
            id,
            arms.map((arm) => column(must(arm[i]))),
          ),
        );
      }
    }
    for (const step of steps) {
      const parts = partsOfStep(step);
      for (const part of parts) this.noteUse(nameOf(part), argsOf(part));
      if (step.kind === "unnest") this.noteUse(step.callee, step.args);
      if (step.kind === "join") this.joins.push(parts.flatMap((part) => this.pairsIn(part)));
    }
    for (const [a, b] of this.joins.flat()) {
      this.equated.merge(a, b);
      this.joined.add(a).add(b);
    }
  }

  /** The same for all the columns that joins make equal. */
  readonly classOf = (member: Column): Column => this.equated.find(member);

  readonly isJoined = (member: Column): boolean => this.joined.has(member);

  readonly of = (member: Column): Use[] => this.uses.get(member) ?? [];

  private noteUse(name: string, args: Expr[]): void {
    const constants = args.filter((arg) => columnsIn(arg) === 0n).map((arg) => atTime(arg, new Date()));
    for (const origin of args.flatMap((arg) => this.originsOf(arg))) {
      getOrAdd(this.uses, origin, () => []).push({ name, constants });
    }
  }

  private pairsIn(expr: Expr): [Column, Column][] {
    const [lefts = [], rights = []] = sidesOf(expr, "=", "<=>")?.map((side) => this.originsOf(side)) ?? [];
    return lefts.flatMap((left) => rights.map((right): [Column, Column] => [left, right]));
  }

  private originsOf(expr: Expr): Column[] {
    if (expr.kind !== "column") {
      const [first] = expr.kind === "cast" || KEEPS_VALUES.has(nameOf(expr)) ? argsOf(expr) : [];
      return first ? this.originsOf(first) : [];
    }
    const scanned = this.scanned.get(expr.id);
    return scanned ? [scanned] : (this.definitions.get(expr.id) ?? []).flatMap((each) => this.originsOf(each));
  }
}
