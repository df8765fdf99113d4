/** Turns a value's number into the value. Columns that joins make equal share one such domain. */
import { must, unique } from "../../base/collections.ts";
import { TEXT_RESULTS } from "../../bind/functions.ts";
import { commonType } from "../../bind/typing.ts";
import { sqlType } from "../../catalog/sql-type.ts";
import type { SqlType } from "../../catalog/types.ts";
import { contains } from "../../plan/expr-tools.ts";
import type { Expr } from "../../plan/expr.ts";
import { quoteString } from "../../plan/print-expr.ts";
import { ordinalOf, valueOf } from "../../planner/estimate/constants.ts";
import { duckType, scaleOf } from "../database.ts";
import type { Column, Use } from "./column-uses.ts";

export interface Domain {
  /** The one with the most values first. */
  members: Column[];
  uses: Use[];
  size: number;
  /** Whether two numbers must never give one value, as in a key. */
  isExact: boolean;
}

const EQUALITIES = new Set(["=", "<=>", "<>", "in", "like", "ilike"]);
const RANGES = new Set(["<", "<=", ">", ">=", "between"]);
const DATE_FUNCTIONS = /date|time|^(extract|year|quarter|month|week|day)/;
const LIST_FUNCTIONS = /^(unnest|explode|cardinality|array_)/;
const FIRST_DAY = must(ordinalOf("2024-01-01"));
const SECONDS_A_DAY = 86_400;

function constantsIn(uses: Use[], operators: Set<string>): Expr[] {
  return uses.flatMap(({ name, constants }) => (operators.has(name) ? constants : []));
}

/** The values that the query asks for by name. */
export function askedFor(uses: Use[]): Expr[] {
  return constantsIn(uses, EQUALITIES);
}

/** For columns that no DDL declares. */
function typeSuggestedBy({ members, uses }: Domain): string {
  const constants = [...askedFor(uses), ...constantsIn(uses, RANGES)];
  const literals = constants.flatMap((each) => (each.kind === "literal" ? each : []));
  const isDay = (text: string) => /^\d{4}-\d\d-\d\d/.test(text);
  const holdsDay = (expr: Expr) => contains(expr, (part) => part.kind === "literal" && isDay(part.value));
  if (constants.some(holdsDay) || members.some(({ stats }) => isDay(String(stats.min)))) return "date";
  if (uses.some(({ name }) => DATE_FUNCTIONS.test(name))) return "date";
  if (uses.some(({ name }) => LIST_FUNCTIONS.test(name))) return "array";
  if (uses.some(({ name }) => TEXT_RESULTS.has(name) || name === "||" || name === "length")) return "text";
  if (literals.some(({ type }) => type === "string")) return "text";
  if (literals.some(({ type }) => type === "boolean")) return "boolean";
  return literals.some(({ value }) => value.includes(".")) ? "double" : "bigint";
}

function withPlanted(position: string, planted: Map<number, string | number>, otherwise: string): string {
  const branches = [...planted].map(([at, value]) => `WHEN ${at} THEN ${value}`);
  return branches.length ? `CASE ${position} ${branches.join(" ")} ELSE ${otherwise} END` : otherwise;
}

/** Numbers, and dates in days: evenly spaced over the stated range, or else around the query's constants. */
function ordinal(domain: Domain, unit: number, origin: number, index: string): string {
  const { members, uses, size, isExact } = domain;
  const ordinals = (constants: Expr[]) => constants.map(valueOf).filter((value) => value !== undefined);
  const [asked, bounds] = [ordinals(askedFor(uses)), ordinals(constantsIn(uses, RANGES))];
  const marks = [...asked, ...bounds].sort((a, b) => a - b);
  const [low = origin, high = origin] = [marks.at(0), marks.at(-1)];
  const reach = bounds.length > 1 && high > low ? high - low : Math.max(size - 1 - (high - low), 0) / 2;
  const stated = (end: "min" | "max") => ordinalOf(members.find(({ stats }) => stats[end] !== undefined)?.stats[end]);
  const start = marks.length ? Math.max(low - reach, Math.min(low, 0)) : origin;
  const min = stated("min") ?? Math.floor(start / unit) * unit;
  const max = stated("max") ?? min + (marks.length ? high - low + 2 * reach : size - 1);
  const step = Math.max((max - min) / Math.max(size - 1, 1), isExact ? unit : 0) || unit;
  const planted = new Map(asked.map((value) => [Math.round((value - min) / step), value]));
  // Number 0 becomes a value that is asked for, as it does in text.
  const first = [...planted.keys()].find((at) => at >= 0 && at < size) ?? 0;
  const position = `((${index}) + ${first}) % ${size}`;
  return `(${withPlanted(position, planted, `${min}::DOUBLE + ${position} * ${step}::DOUBLE`)})`;
}

function text({ members, uses }: Domain, index: string): string {
  const matches = uses.flatMap(({ name, constants }) =>
    (EQUALITIES.has(name) ? constants : []).flatMap((each) => {
      if (each.kind !== "literal" || each.type === "null") return [];
      return name.endsWith("like") ? each.value.replaceAll("%", "") : each.value;
    }),
  );
  const planted = new Map(unique(matches).map((value, at) => [at, quoteString(value)]));
  return withPlanted(index, planted, `${quoteString(`${must(members[0]).name.toLowerCase()} `)} || (${index})`);
}

function valueOfType(type: SqlType, domain: Domain, index: string): string {
  switch (type.family) {
    case "integer":
      return `round(${ordinal(domain, 1, 1, index)})::BIGINT`;
    case "decimal":
    case "float": {
      const places = type.family === "decimal" && type.length ? scaleOf(type) : 2;
      return `round(${ordinal(domain, 10 ** -places, 1, index)}, ${places})`;
    }
    case "date":
      return `DATE '1970-01-01' + round(${ordinal(domain, 1, FIRST_DAY, index)})::INTEGER`;
    case "timestamp":
    case "timestamptz":
      return `epoch_ms(round(${ordinal(domain, 1 / SECONDS_A_DAY, FIRST_DAY, index)} * ${SECONDS_A_DAY})::BIGINT * 1000)`;
    case "time":
      return `TIME '00:00' + to_seconds((${index}) * ${SECONDS_A_DAY} // ${domain.size})`;
    case "interval":
      return `to_minutes(${index})`;
    case "boolean":
      return `(${index}) % 2 = 0`;
    case "uuid":
      return `md5((${index})::VARCHAR)`;
    case "nested":
      return /array|\[/.test(type.name)
        ? `list_transform(range(3), lambda place: place + ${index})`
        : text(domain, index);
    default:
      return text(domain, index);
  }
}

/** `index` is the SQL of a number below the domain's size, or of NULL. */
export function valueSql(member: Column, domain: Domain, index: string): string {
  const declared = commonType(domain.members.map(({ type }) => type));
  const type = declared.family === "unknown" ? sqlType(typeSuggestedBy(domain)) : declared;
  const value = valueOfType(type, domain, index);
  const own = duckType(member.type) ?? duckType(type);
  return `CASE WHEN ${index} IS NOT NULL THEN ${own ? `TRY_CAST(${value} AS ${own})` : value} END`;
}
