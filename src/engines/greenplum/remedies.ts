import type { Placement } from "../../scenario/types.ts";
import { addShardedUnique, alterType, distributedClause, isShardedOn } from "../remedies/statements.ts";
import type { Remedies, TableRef, Writer } from "../remedies/types.ts";
import { POSTGRES_SPELLING } from "../remedies/writer.ts";

function alter(sql: Writer, table: TableRef, placement: Placement): string {
  return `ALTER TABLE ${sql.path(table.path)} SET ${distributedClause(sql, placement)};`;
}

export const greenplumRemedies: Remedies = {
  spelling: POSTGRES_SPELLING,
  integerType: "bigint",
  floatType: "double precision",
  placing: {
    kinds: ["hash", "replicated", "random"],
    widestKey: Infinity,
    keysHoldShardKey: true,
    alter,
    createAs: (sql, path, query, placement) =>
      `CREATE TABLE ${sql.path(path)} AS\n${query}\n${distributedClause(sql, placement)};`,
  },
  declareKey: addShardedUnique,
  retype(sql, table, column, type) {
    const change = alterType(sql, table, column, type);
    if (!isShardedOn(table, column)) return change;
    // A column of the distribution key cannot change its type.
    return [alter(sql, table, { kind: "random" }), change, alter(sql, table, table.placement)].join("\n");
  },
};
