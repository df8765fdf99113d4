import { wordSet } from "../../sql/keywords.ts";
import { enclose } from "../../sql/quote.ts";
import type { Spelling, Writer } from "./types.ts";

export const POSTGRES_SPELLING: Spelling = {
  quote: '"',
  folds: "lower",
  escapes: { string: "double", name: "double" },
};

export const GOOGLE_SPELLING: Spelling = {
  quote: "`",
  folds: "nothing",
  escapes: { string: "backslash", name: "backslash" },
};

/** Reserved by at least one engine. Quoting a word that this engine does not reserve does no harm. */
const RESERVED = wordSet(`
  ALL ALTER ANALYSE ANALYZE AND ANTI ANY ARRAY AS ASC ASYMMETRIC AT AUTHORIZATION BETWEEN BINARY BOTH BY CASE CAST CHECK
  COLLATE COLLATION COLUMN CONCURRENTLY CONNECT CONSTRAINT CONTAINS CREATE CROSS CUBE CURRENT CURRENT_CATALOG
  CURRENT_DATE CURRENT_ROLE CURRENT_SCHEMA CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DEFINE DELETE
  DESC DESCRIBE DISTINCT DISTRIBUTED DO DROP ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXECUTE EXISTS EXTRACT FALSE FETCH
  FOLLOWING FOR FOREIGN FREEZE FROM FULL GRANT GROUP GROUPING GROUPS HASH HAVING IDENTITY IF IGNORE ILIKE IN INCREMENT
  INDEX INITIALLY INNER INSERT INTERSECT INTERVAL INTO IS ISNULL JOIN LANGUAGE LATERAL LEADING LEFT LIKE LIMIT LOCALTIME
  LOCALTIMESTAMP LOOKUP MERGE MINUS NATURAL NEW NO NOT NOTNULL NULL NULLS OF OFF OFFSET OLD ON ONLY OPEN OR ORDER OUTER
  OVER OVERLAPS PARTITION PERCENT PIVOT PLACING PRECEDING PRIMARY QUALIFY RANGE RAW RECURSIVE REFERENCES REGEXP RESPECT
  RETURNING REVOKE RIGHT RLIKE ROLLUP ROW ROWS SAMPLE SELECT SEMI SESSION_USER SET SIMILAR SNAPSHOT SOME START STRUCT
  SYMMETRIC SYSTEM TABLE TABLESAMPLE TAG THEN TIMESTAMP TO TOP TRAILING TRIGGER TRUE UNBOUNDED UNION UNIQUE UNNEST
  UNPIVOT UPDATE USER USING VALUES VARIADIC VERBOSE VIEW WHEN WHERE WINDOW WITH WITHIN`);

/** `sources` are the person's own texts. A name keeps its letter case only if they wrote it in quotes. */
export function writerFor({ quote, folds, escapes }: Spelling, sources: string[]): Writer {
  function name(text: string): string {
    if (!/^[A-Za-z_]\w*$/.test(text)) return enclose(text, quote, escapes.name);
    const folded = folds === "nothing" ? text : folds === "lower" ? text.toLowerCase() : text.toUpperCase();
    const keepsCase = folded !== text && sources.some((source) => source.includes(quote + text + quote));
    if (keepsCase) return quote + text + quote;
    return RESERVED.has(text.toUpperCase()) ? quote + folded + quote : text;
  }
  return {
    name,
    names: (names) => names.map(name).join(", "),
    path: (parts) => parts.map(name).join("."),
    string: (text) => enclose(text, "'", escapes.string),
  };
}
