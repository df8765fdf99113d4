/** Finds the tables and views that a query names, and learns the columns of those that have no DDL. */
import { getOrAdd, groupBy } from "../base/collections.ts";
import { foldName, sameName } from "../base/names.ts";
import type { Span } from "../base/source.ts";
import { UNKNOWN_TYPE } from "../catalog/sql-type.ts";
import type { Schema, TableSchema, ViewSchema } from "../catalog/types.ts";
import type { BindInput, SchemaSource } from "./context.ts";
import type { BoundTable } from "./relation.ts";

export interface Declaration {
  declared: TableSchema | ViewSchema;
  source: SchemaSource;
}

const indexes = new WeakMap<Schema, Map<string, (TableSchema | ViewSchema)[]>>();

function declaredAs(schema: Schema, name: string): (TableSchema | ViewSchema)[] {
  const index = getOrAdd(indexes, schema, () =>
    groupBy([...schema.tables, ...schema.views], (each) => foldName(each.name)),
  );
  return index.get(foldName(name)) ?? [];
}

/** Whether two qualifiers agree as far as both go, read from the right. */
function qualifiersAgree(a: string[], b: string[]): boolean {
  return a.toReversed().every((part, i) => sameName(part, b.at(-1 - i) ?? part));
}

export class TableRegistry {
  /** Set when a column is learnt. The statement is then bound again, so that `*` and earlier clauses see it. */
  learnt = false;
  /** Columns given to a subquery's table although the enclosing query could own them. */
  readonly guesses = new Map<string, { table: string; span: Span }>();
  private readonly byName = new Map<string, BoundTable[]>();
  private readonly input: BindInput;

  constructor(input: BindInput) {
    this.input = input;
  }

  get all(): BoundTable[] {
    return [...this.byName.values()].flat();
  }

  /** More than one means that the name is ambiguous. */
  declarations(qualifier: string[], name: string): Declaration[] {
    for (const source of this.input.schemas.toReversed()) {
      const matches = declaredAs(source.schema, name).filter((each) => qualifiersAgree(qualifier, each.qualifier));
      const exact = matches.filter((each) => sameName(each.qualifier.at(-1) ?? "public", qualifier.at(-1) ?? "public"));
      if (matches.length) return (exact.length ? exact : matches).map((declared) => ({ declared, source }));
    }
    return [];
  }

  table(qualifier: string[], name: string, schema?: TableSchema): BoundTable {
    const namesakes = getOrAdd(this.byName, foldName(name), () => []);
    const known = namesakes.find(
      (each) => each.schema === schema && qualifiersAgree(qualifier, each.path.slice(0, -1)),
    );
    if (known) return known;
    const path = schema ? [...schema.qualifier, schema.name] : [...qualifier, name];
    const open = !schema?.columns.length;
    const table: BoundTable = { name: schema?.name ?? name, path, schema, open, columns: [...(schema?.columns ?? [])] };
    if (namesakes.push(table) > 1) for (const each of namesakes) each.name = each.path.join(".");
    if (open) {
      const shardKey = schema?.placement?.kind === "hash" ? schema.placement.columns : [];
      for (const column of [...shardKey, ...this.input.columnsNamedFor(table.name)]) this.learn(table, column);
    }
    return table;
  }

  learn(table: BoundTable, name: string): void {
    if (!table.open || table.columns.some((column) => sameName(column.name, name))) return;
    table.columns.push({ name, type: UNKNOWN_TYPE, nullable: true });
    this.learnt = true;
  }
}
