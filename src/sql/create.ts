/** The head of a CREATE statement, as far as both the splitter and the parser need it. */
import type { Cursor } from "./cursor.ts";
import { wordSet } from "./keywords.ts";

const MODIFIERS = wordSet(`
  OR REPLACE ALTER REFRESH GLOBAL LOCAL TEMP TEMPORARY UNLOGGED TRANSIENT VOLATILE EXTERNAL FOREIGN MATERIALIZED SECURE
  RECURSIVE DYNAMIC ICEBERG HYBRID STREAMING LIVE TRANSACTIONAL MULTISET SET READABLE WRITABLE WEB`);

/** Reads CREATE and its modifiers, and gives the word after them, such as TABLE. */
export function createdKind(cursor: Cursor): string {
  cursor.expect("CREATE");
  while (MODIFIERS.has(cursor.peek().key)) cursor.next();
  return cursor.next().key;
}

/** Moves past options to the query after AS, if there is one. */
export function skipToDefiningQuery(cursor: Cursor): boolean {
  while (!cursor.done) {
    if (cursor.at("SELECT")) return true;
    const isOption = ["STORED", "DEFINED"].includes(cursor.peek(-1).key) || cursor.at("AS", "OF");
    if (!isOption && cursor.accept("AS")) return true;
    cursor.skip();
  }
  return false;
}
