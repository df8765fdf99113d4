/** Turns an expression as a plan prints it back into SQL. */
import { InputError } from "../../base/input-error.ts";
import { foldName } from "../../base/names.ts";
import { AGGREGATES } from "../../bind/functions.ts";
import { splitOutside, unbracketed } from "../../engines/read/expressions.ts";
import { wordSet } from "../../sql/keywords.ts";
import { parseStatement } from "../../sql/parse.ts";
import { STANDARD_DIALECT, type Dialect } from "../../sql/syntax.ts";

/** A column as the plan names it. */
export interface Reference {
  qualifier?: string;
  name: string;
  /** Spark's number for it, which is unique in the plan. */
  id?: string;
}

const NAME = String.raw`(?:"(?:[^"]|"")+"|[\p{L}_][\p{L}\p{N}_$]*)`;
const REFERENCE = String.raw`(?:(${NAME})\.){0,3}(${NAME})(?:#(\d+)L?)?`;
const TYPE = String.raw`[\w"]+(?: varying| precision)?(?:\([\d, ]+\))?(?: with(?:out)? time zone)?(?:\[\])?`;
const PIECE = new RegExp(String.raw`'(?:[^']|'')*'|(?:::| as | AS )${TYPE}|\d[\w.]*|${REFERENCE}(\()?|[^]`, "gu");
const WHOLE_REFERENCE = new RegExp(`^${REFERENCE}$`, "u");
const KEYWORDS = wordSet(`
  AND OR NOT IS NULL TRUE FALSE IN LIKE ILIKE BETWEEN DISTINCT FROM CASE WHEN THEN ELSE END ANY ALL ARRAY DATE TIMESTAMP
  INTERVAL`);
const LONGEST = 2000;

/** What engines add by themselves, and filters that a join sends down as it runs. */
const IMPLIED = /^(?:isnotnull|dynamicpruning\w*|might_contain)\b|^true$/;

const unquoted = (name: string) => (name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name);

function referenceOf(qualifier: string | undefined, name: string, id: string | undefined): Reference {
  const side = qualifier === '"outer"' || qualifier === '"inner"';
  return { qualifier: qualifier && !side ? unquoted(qualifier) : undefined, name: unquoted(name), id };
}

/** PostgreSQL casts every varchar to text before it compares, which changes nothing. */
function withoutTextCasts(text: string): string {
  return text
    .replace(/::(?:text|bpchar|character varying|name)\b(?:\[\])?/g, "")
    .replace(/(?<![\w"])\(([\w."]+)\)/g, "$1");
}

/** Set if the whole expression is one column. */
export function referenceIn(text: string): Reference | undefined {
  const [, qualifier, name, id] = WHOLE_REFERENCE.exec(unbracketed(withoutTextCasts(text.slice(0, LONGEST)))) ?? [];
  return name ? referenceOf(qualifier, name, id) : undefined;
}

/** The tables that an expression names, folded. */
export function qualifiersIn(text: string): string[] {
  return [...text.slice(0, LONGEST).matchAll(PIECE)].flatMap(([, qualifier]) =>
    qualifier ? foldName(unquoted(qualifier)) : [],
  );
}

/** Puts `table` before each column that has no table. */
export function qualified(text: string, table: string): string {
  return text.replace(PIECE, (piece, qualifier?: string, name?: string, id?: string, call?: string) =>
    name && !qualifier && !id && !call && !KEYWORDS.has(name.toUpperCase())
      ? `"${table.replaceAll('"', '""')}".${piece}`
      : piece,
  );
}

export function conjunctsOf(condition: string | undefined, depth = 0): string[] {
  const text = unbracketed(condition ?? "");
  const terms = depth > 50 || splitOutside(text, " OR ").length > 1 ? [text] : splitOutside(text, " AND ");
  if (terms.length > 1) return terms.flatMap((term) => conjunctsOf(term, depth + 1));
  return terms.filter((term) => !IMPLIED.test(term));
}

const literal = (text: string) => (/^(?:-?[\d.E]+|true|false|null)$/.test(text) ? text : `'${text}'`);

/** Spark prints strings and dates without quotes. */
function quoteSparkValues(text: string): string {
  return text
    .replace(
      / (=|[<>]=?|<=>|LIKE) ([^#()']+)(?=\)|$)/g,
      (_, sign: string, value: string) => ` ${sign} ${literal(value)}`,
    )
    .replace(/ IN \(([^#()']+)\)| INSET ([^#()']+)/g, (_, list?: string, set?: string) => {
      return ` IN (${(list ?? set ?? "").split(/, ?/).map(literal).join(", ")})`;
    })
    .replace(
      /\b(StartsWith|EndsWith|Contains)\((\w+#\d+), ([^#()']+)\)/g,
      (_, test: string, column: string, value: string) => {
        return `${column} LIKE '${test === "StartsWith" ? "" : "%"}${value}${test === "EndsWith" ? "" : "%"}'`;
      },
    )
    .replace(
      /\bis(not)?null\((\w+#\d+L?)\)/g,
      (_, not: string, column: string) => `${column} IS ${not ? "NOT " : ""}NULL`,
    )
    .replace(/\)#\d+L?/g, ")");
}

function inPlainSql(printed: string): string {
  const text = withoutUpperHalves(withoutTextCasts(printed))
    .replace(/ (!?)~~(\*?) /g, (_, not: string, anyCase: string) => ` ${not && "NOT "}${anyCase && "I"}LIKE `)
    .replace(/ (= ANY|<> ALL) \('\{([^{}']*)\}'(?:::[\w ]+\[\])?\)/g, (_, test: string, list: string) => {
      const values = splitOutside(list).map((value) => literal(unquoted(value)));
      return ` ${test === "= ANY" ? "" : "NOT "}IN (${values.join(", ")})`;
    });
  return unbracketed(/\w#\d/.test(text.replace(/'[^']*'/g, "")) ? quoteSparkValues(text) : text);
}

const isAggregate = (name = "") => AGGREGATES.has(name.toLowerCase());

/** The upper half of an aggregate prints the lower one inside it, as in `count((count(*)))`. Only its brackets stay. */
function withoutUpperHalves(printed: string): string {
  return printed
    .replace(/\bPARTIAL (?=\w+\()|_INTERNAL(?=\()/g, "")
    .replace(/\b(\w+)(?=\({1,2}(\w+)\()/g, (outer, _, inner: string) =>
      isAggregate(outer) && isAggregate(inner) ? "" : outer,
    );
}

export function callsAggregate(text: string): boolean {
  return [...text.matchAll(/\b(\w+)\(/g)].some(([, name]) => isAggregate(name));
}

function parses(sql: string, dialect: Dialect): boolean {
  const query = `SELECT (${sql})`;
  try {
    parseStatement(query, { start: 0, end: query.length }, dialect);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Undefined unless all of it is understood. `columnFor` is asked only once the rest is known to be SQL. */
export function toSql(printed: string, columnFor: (reference: Reference) => string | undefined): string | undefined {
  if (printed.length > LONGEST) return undefined;
  const pieces = [...inPlainSql(printed).matchAll(PIECE)].map(([piece, qualifier, name, id, call]) => {
    const isKeyword = !qualifier && !id && KEYWORDS.has(name?.toUpperCase() ?? "");
    return name && !call && !isKeyword ? referenceOf(qualifier, name, id) : piece;
  });
  const shape = pieces.map((piece) => (typeof piece === "string" ? piece : "x")).join("");
  // Engines differ on backslashes and double quotes, and $1 is a subquery's result.
  if (/[\\"]|[$#@;`]|--|\/\*/.test(shape.replace(/'[^'\\]*'/g, "")) || !parses(shape, STANDARD_DIALECT))
    return undefined;
  const written = pieces.map((piece) => (typeof piece === "string" ? piece : columnFor(piece)));
  return written.includes(undefined) ? undefined : written.join("");
}
