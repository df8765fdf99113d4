import { foldName, sameName } from "../base/names.ts";
import type { HintRefusal } from "../plan/reasons.ts";
import type { Hint } from "../sql/syntax.ts";
import type { BindContext } from "./context.ts";
import type { BoundHint, Relation } from "./relation.ts";

export function isRepartition(meaning: string | undefined): boolean {
  return meaning?.startsWith("repartition") ?? false;
}

function record(context: BindContext, hint: Hint, text: string, target: string): BoundHint {
  const meaning = context.input.rules.hintMeaning(hint.name);
  const kind = meaning === undefined ? "unknown-hint" : meaning === "unmodelled" ? meaning : undefined;
  const refusal: HintRefusal | undefined = kind && { kind };
  const bound: BoundHint = { text, span: context.shown(hint.span), meaning: meaning ?? "", target, refusal };
  context.hints.push(bound);
  return bound;
}

/** The hints of one SELECT. A name reaches only the items of that SELECT's own FROM, under their aliases. */
export class SelectHints {
  private readonly unplaced: BoundHint[] = [];
  private readonly seen: { alias: string; table?: string }[] = [];

  constructor(context: BindContext, hints: Hint[]) {
    for (const hint of hints) {
      const meaning = context.input.rules.hintMeaning(hint.name);
      if (isRepartition(meaning)) continue;
      if (meaning === undefined || meaning === "unmodelled" || !hint.args.length) {
        const args = hint.args.map(({ text }) => text).join(", ");
        record(context, hint, args ? `${hint.name}(${args})` : hint.name, "").refusal ??= { kind: "no-target" };
        continue;
      }
      for (const { text } of hint.args) this.unplaced.push(record(context, hint, `${hint.name}(${text})`, text));
    }
  }

  /** The hints that name this FROM item. */
  take(alias: string, table?: string): BoundHint[] {
    this.seen.push({ alias, table });
    const taken = this.unplaced.filter((hint) => sameName(hint.target.split(".").at(-1) ?? "", alias));
    for (const hint of taken) this.unplaced.splice(this.unplaced.indexOf(hint), 1);
    return taken;
  }

  /** Call once the whole FROM is bound. */
  refuseUnplaced(): void {
    for (const hint of this.unplaced) {
      const name = hint.target;
      const aliased = this.seen.find(({ table }) => table !== undefined && sameName(table, name));
      hint.refusal = aliased
        ? { kind: "hidden-by-alias", name, alias: aliased.alias }
        : {
            kind: "unknown-name",
            name,
            known: this.seen
              .map(({ alias }) => alias)
              .filter(Boolean)
              .slice(0, 12),
          };
    }
  }
}

/** Applies hints written on a join, such as `JOIN [broadcast] t`, to its right side. */
export function withJoinHints(context: BindContext, hints: Hint[], input: Relation, name: string): Relation {
  const bound = hints
    .map((hint) => record(context, hint, `${hint.name}(${name})`, name))
    .filter((hint) => !hint.refusal);
  return bound.length ? { kind: "named", name, hints: bound, input } : input;
}

/** A name that its own SELECT lacks may be elsewhere in the statement, out of the hint's reach. */
export function explainUnknownNames(context: BindContext): void {
  for (const hint of context.hints) {
    if (hint.refusal?.kind === "unknown-name" && context.relationNames.has(foldName(hint.target))) {
      hint.refusal = { kind: "out-of-scope", name: hint.target };
    }
  }
}
