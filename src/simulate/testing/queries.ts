/** Generates queries whose result is fixed by their data: every LIMIT follows an ORDER BY on all the columns. */
import { must } from "../../base/collections.ts";
import type { Dice } from "./dice.ts";
import {
  aggregate,
  anyKind,
  comparison,
  constant,
  link,
  simpleCondition,
  value,
  windowCall,
  type Term,
} from "./expressions.ts";
import { COLUMNS, TABLE_NAMES, type Kind } from "./tables.ts";

/** Text between these marks is for the planner alone, since DuckDB does not read it. */
export const PLANNER_ONLY = /«(.*?)»/g;

export interface Hints {
  /** For a hint comment. */
  names: string[];
  /** What may stand for the word JOIN in an inner join, with its additions between the marks of `PLANNER_ONLY`. */
  joins: string[];
}

interface From {
  sql: string;
  scope: Term[];
  aliases: string[];
}

interface Wish {
  kinds: Kind[];
  /** The enclosing query's columns, if this one is to be correlated. */
  outer?: Term[];
  /** An ungrouped aggregate. It gets no DISTINCT, UNION or bare ORDER BY, under which DuckDB loses its row for no input. */
  oneRow?: boolean;
}

const JOINS = ["JOIN", "JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"];
const SET_OPERATIONS = ["UNION", "UNION ALL", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"];

/** The output columns of every query. They share names with the tables' columns where they can, for USING. */
function namesFor(kinds: Kind[]): string[] {
  return kinds.map((kind, i) => (kind === "number" && ["id", "k", "m"][i]) || `x${i}`);
}

function beside(left: From, phrase: string, right: From, condition = ""): From {
  return {
    sql: `${left.sql} ${phrase} ${right.sql}${condition}`,
    scope: [...left.scope, ...right.scope],
    aliases: [...left.aliases, ...right.aliases],
  };
}

export class QueryGenerator {
  private readonly dice: Dice;
  private readonly hints: Hints;
  private readonly named: { name: string; kinds: Kind[] }[] = [];
  /** How many more tables and subqueries the query may have. */
  private budget: number;
  private aliasCount = 0;

  constructor(dice: Dice, hints: Hints) {
    this.dice = dice;
    this.hints = hints;
    this.budget = dice.between(2, 9);
  }

  statement(): string {
    const { dice } = this;
    const ctes = dice.times(0, dice.chance(0.25) ? 2 : 0, (i) => {
      const kinds = this.kinds(2);
      const sql = `w${i} AS ${dice.pick(["", "", "MATERIALIZED ", "NOT MATERIALIZED "])}(${this.query({ kinds })})`;
      this.named.push({ name: `w${i}`, kinds });
      this.budget++;
      return sql;
    });
    return (ctes.length ? `WITH ${ctes.join(", ")} ` : "") + this.query({ kinds: this.kinds(2) });
  }

  private kinds(least = 1): Kind[] {
    return this.dice.times(least, 3, () => anyKind(this.dice));
  }

  /** Spends from the budget if it says yes. */
  private affords(share: number): boolean {
    return this.budget > 0 && this.dice.chance(share) && this.budget-- > 0;
  }

  private query(wish: Wish): string {
    const { dice } = this;
    const body =
      !wish.oneRow && this.affords(0.12)
        ? `(${this.query(wish)}) ${dice.pick(SET_OPERATIONS)} (${this.select(dice.chance(0.5) ? wish : { kinds: wish.kinds })})`
        : this.select(wish);
    if (!dice.chance(0.15)) return body;
    const limit = dice.pick(["", ` LIMIT ${dice.between(0, 6)}`, ` LIMIT 3`, ` LIMIT 4 OFFSET ${dice.between(1, 3)}`]);
    const order = this.totalOrder(wish.kinds);
    return wish.oneRow && !limit ? body : `${body} ${order}${limit}`;
  }

  private totalOrder(kinds: Kind[]): string {
    const keys = kinds.map((_, i) => `${i + 1}${this.dice.pick(["", " DESC", " NULLS FIRST", " DESC NULLS LAST"])}`);
    return `ORDER BY ${this.dice.some(keys, keys.length).join(", ")}`;
  }

  private source(sql: string, kinds: Kind[], names = namesFor(kinds), listsColumns = false): From {
    const alias = `t${++this.aliasCount}`;
    const scope = kinds.map((kind, i) => ({ sql: `${alias}.${names[i]}`, kind }));
    return { sql: `${sql} ${alias}${listsColumns ? `(${names.join(", ")})` : ""}`, scope, aliases: [alias] };
  }

  private item(outer?: Term[]): From {
    const { dice } = this;
    const kinds = this.kinds(2);
    if (this.affords(0.2))
      return this.source(`(${this.query({ kinds, outer: dice.chance(0.3) ? outer : undefined })})`, kinds);
    if (this.named.length && dice.chance(0.6)) {
      const cte = dice.pick(this.named);
      return this.source(cte.name, cte.kinds);
    }
    if (!dice.chance(0.03)) return this.source(dice.pick(TABLE_NAMES), Object.values(COLUMNS), Object.keys(COLUMNS));
    const row = (i: number) => kinds.map((kind) => (i && dice.chance(0.2) ? "NULL" : constant(dice, kind)));
    return this.source(`(VALUES (${dice.times(1, 4, (i) => row(i).join(", ")).join("), (")}))`, kinds, undefined, true);
  }

  private from(outer?: Term[]): From {
    let from = this.item(outer);
    for (let joins = 0; joins < 4 && this.affords(joins ? 0.5 : 0.7); joins++) from = this.joinOnto(from, outer);
    return from;
  }

  private joinOnto(left: From, outer?: Term[]): From {
    const { dice } = this;
    const joined = (phrase: string, right: From, condition = "") => beside(left, phrase, right, condition);
    const operand = () => {
      if (!this.affords(0.15)) return this.item(outer);
      const nested = this.joinOnto(this.item());
      return { ...nested, sql: `(${nested.sql})` };
    };
    const on = (right: From) => {
      const extra = this.affords(0.05) ? ` AND ${this.subqueryCondition(dice.pick([left, right]).scope)}` : "";
      const correlation = outer && dice.chance(0.1) ? ` AND ${link(dice, outer, right.scope)}` : "";
      return ` ON ${link(dice, left.scope, right.scope)}${extra}${correlation}`;
    };
    return dice.weighted(
      [
        20,
        () => {
          const right = operand();
          const phrase = dice.pick(JOINS);
          const isHinted = phrase === "JOIN" && this.hints.joins.length > 0 && dice.chance(0.3);
          return joined(isHinted ? dice.pick(this.hints.joins) : phrase, right, on(right));
        },
      ],
      [1, () => joined("CROSS JOIN", this.item())],
      [
        1.5,
        () => {
          const right = this.item();
          return { ...joined(dice.pick(["SEMI JOIN", "ANTI JOIN"]), right, on(right)), scope: left.scope };
        },
      ],
      [
        2,
        () => {
          const kinds = this.kinds();
          const right = this.source(`(${this.query({ kinds, outer: left.scope, oneRow: dice.chance(0.3) })})`, kinds);
          const phrase = dice.pick(["JOIN LATERAL", "LEFT JOIN LATERAL"]);
          return joined(phrase, right, dice.chance(0.7) ? " ON true" : ` ON ${link(dice, left.scope, right.scope)}`);
        },
      ],
      [
        0.5,
        () => {
          const end = `CAST(${value(dice, left.scope, "number")} AS integer) % 3`;
          const right = this.source(`generate_series(1, ${end})`, ["number"], undefined, true);
          return joined(dice.pick(["JOIN LATERAL", "LEFT JOIN LATERAL"]), right, " ON true");
        },
      ],
    );
  }

  /** Tables joined with USING, whose merged column has no qualifier. */
  private usingJoins(): From {
    const { dice } = this;
    const key = dice.pick(["id", "k"]);
    const tables = dice.times(2, 3, () =>
      this.source(dice.pick(TABLE_NAMES), Object.values(COLUMNS), Object.keys(COLUMNS)),
    );
    const merged: Term = { sql: key, kind: "number" };
    return {
      sql: tables
        .map(({ sql }, i) => (i ? `${dice.pick([...JOINS, "FULL JOIN"])} ${sql} USING (${key})` : sql))
        .join(" "),
      scope: tables.flatMap(({ scope }) => [...scope, merged, merged]),
      aliases: tables.flatMap(({ aliases }) => aliases),
    };
  }

  private scalar(scope: Term[], kind: Kind): string {
    const wish = { kinds: [kind], outer: scope.length && this.dice.chance(0.75) ? scope : undefined };
    if (this.dice.chance(0.75)) return `(${this.select({ ...wish, oneRow: true })})`;
    return `(${this.select(wish)} ${this.totalOrder([kind])} LIMIT 1)`;
  }

  private subqueryCondition(visible: Term[]): string {
    const { dice } = this;
    // An unqualified name could be taken for one of the subquery's own columns.
    const scope = visible.filter(({ sql }) => sql.includes("."));
    const kind = anyKind(dice);
    const subject = () => value(dice, visible, kind);
    const not = dice.pick(["", "NOT "]);
    const list = (kinds: Kind[], share: number) =>
      `(${this.query({ kinds, outer: dice.chance(share) ? scope : undefined, oneRow: dice.chance(0.08) })})`;
    const condition = dice.weighted(
      [5, () => `${not}EXISTS ${list([kind], 0.9)}`],
      [5, () => `${subject()} ${not}IN ${list([kind], 0.3)}`],
      [0.7, () => `(${subject()}, ${subject()}) ${not}IN ${list([kind, kind], 0)}`],
      [1.5, () => `${subject()} ${comparison(dice)} ${dice.pick(["ANY", "ALL"])} ${list([kind], 0.3)}`],
      [3, () => `${subject()} ${comparison(dice)} ${this.scalar(scope, kind)}`],
    );
    return dice.weighted(
      [8, () => condition],
      [2, () => `(${condition} OR ${simpleCondition(dice, visible)})`],
      [1, () => `(${condition}) IS ${dice.pick(["NULL", "NOT TRUE", "FALSE"])}`],
    );
  }

  private select({ kinds, outer, oneRow }: Wish): string {
    const { dice } = this;
    const merges = !outer && this.affords(0.08);
    let from = merges ? this.usingJoins() : this.from(outer);
    const conditions = outer ? [link(dice, outer, from.scope)] : [];
    while (!merges && this.affords(0.1)) {
      const other = this.item();
      conditions.push(link(dice, from.scope, other.scope));
      from = beside(from, ",", other);
    }
    const { scope } = from;
    if (dice.chance(0.3)) conditions.push(simpleCondition(dice, scope));
    while (this.affords(0.3))
      conditions.push(this.subqueryCondition(outer && dice.chance(0.3) ? [...scope, ...outer] : scope));
    const where = conditions.length ? ` WHERE ${conditions.join(" AND ")}` : "";
    const { items, ending } =
      oneRow || dice.chance(0.3) ? this.grouped(scope, kinds, oneRow) : this.perRow(scope, kinds, outer);
    const names = namesFor(kinds);
    const list = items.map((item, i) => `${item} AS ${names[i]}`).join(", ");
    const hints = dice.times(0, this.hints.names.length && dice.chance(0.35) ? 2 : 0, () => this.hint(from, names));
    const isDistinct = dice.chance(0.1) && !oneRow;
    const opening = (hints.length ? `/*+ ${hints.join(" ")} */ ` : "") + (isDistinct ? "DISTINCT " : "");
    return `SELECT ${opening}${list} FROM ${from.sql}${where}${ending}`;
  }

  private hint({ aliases }: From, selected: string[]): string {
    const { dice } = this;
    const name = dice.pick(this.hints.names);
    const takesColumns = /REPARTITION|REBALANCE|COALESCE/.test(name);
    const column = dice.pick(selected);
    return `${name}(${dice.pick(takesColumns ? [column, `5, ${column}`, "5"] : aliases)})`;
  }

  private perRow(scope: Term[], kinds: Kind[], outer: Term[] = []) {
    const { dice } = this;
    const qualified = scope.filter(({ sql }) => sql.includes("."));
    const items = kinds.map((kind) => {
      if (this.affords(0.07)) return this.scalar(qualified, kind);
      if (kind === "number" && dice.chance(0.08)) return windowCall(dice, scope);
      return value(dice, dice.chance(0.1) ? [...scope, ...outer] : scope, kind);
    });
    return { items, ending: dice.chance(0.04) ? ` QUALIFY ${windowCall(dice, scope)} <= 2` : "" };
  }

  private grouped(scope: Term[], kinds: Kind[], oneRow = false) {
    const { dice } = this;
    const keys = dice.times(oneRow ? 0 : 1, oneRow ? 0 : 3, (i): Term => {
      const kind = kinds[i] ?? anyKind(dice);
      return { sql: value(dice, scope, kind), kind };
    });
    const list = (terms: Term[]) => terms.map(({ sql }) => sql).join(", ");
    const subset = () => `(${list(dice.some(keys, dice.between(0, keys.length)))})`;
    const hasSets = keys.length > 0 && dice.chance(0.25);
    const sets = dice.pick([
      `ROLLUP (${list(keys)})`,
      `CUBE (${list(keys)})`,
      `${list(keys.slice(0, 1))}, ROLLUP (${list(keys)})`,
      `GROUPING SETS ((${list(keys)}), ${subset()}, ${subset()})`,
    ]);
    const items = kinds.map((kind, i) => {
      const key = keys[i];
      if (key && dice.chance(0.7)) return key.sql;
      if (kind === "text" || !dice.chance(0.15)) return aggregate(dice, scope, kind);
      if (hasSets) return `grouping(${must(keys[0]).sql})`;
      return `sum(count(*)) OVER (${keys.length ? `PARTITION BY ${dice.pick(keys).sql}` : ""})`;
    });
    const bound = () => (this.affords(0.2) ? this.scalar([], "number") : constant(dice, "number"));
    const having = dice.chance(0.2)
      ? ` HAVING ${keys.length && dice.chance(0.4) ? simpleCondition(dice, keys) : `${aggregate(dice, scope, "number")} >= ${bound()}`}`
      : "";
    return { items, ending: (keys.length ? ` GROUP BY ${hasSets ? sets : list(keys)}` : "") + having };
  }
}
