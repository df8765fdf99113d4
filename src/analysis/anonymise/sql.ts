/** Writes SQL or DDL again from its tokens, which leaves comments behind. */
import { InputError, type InputName } from "../../base/input-error.ts";
import { wordSet } from "../../sql/keywords.ts";
import { STANDARD_DIALECT, type Dialect } from "../../sql/syntax.ts";
import { tokenize, type Token } from "../../sql/tokens.ts";
import { rewriteWords, type StandIns } from "./stand-ins.ts";
import { isSqlWord, isTimeUnit, isType } from "./vocabulary.ts";

const BEFORE_COUNT = wordSet("LIMIT OFFSET TOP FIRST NEXT BUCKETS");
const AFTER_COUNT = wordSet("PRECEDING FOLLOWING BUCKETS");
const COUNT_OPTIONS = wordSet("BUCKET_COUNT SHARD_COUNT BUCKETS");
const ENDS_BY_LIST = wordSet("SELECT FROM WHERE HAVING QUALIFY WINDOW");
const OPTION_VALUES = wordSet("none append");
const TEMPLATE_WORDS = wordSet("ref source var this if else endif is_incremental");

/** What is open at one depth of brackets. */
interface Level {
  /** The length or precision of a type. */
  isTypeSize: boolean;
  /** GROUP BY or ORDER BY, where a number is a column's position. */
  inByList: boolean;
}

/** The numbers that shape a plan and say nothing of the data. */
function isCount(tokens: Token[], index: number, level: Level | undefined): boolean {
  const [earlier = "", before = "", , after = ""] = [-2, -1, 0, 1].map((offset) => tokens[index + offset]?.key);
  const isPosition = level?.inByList && (before === "BY" || before === ",") && !/^[-+*/%<>=!|]/.test(after);
  const isOption = COUNT_OPTIONS.has(earlier) || COUNT_OPTIONS.has(tokens[index - 2]?.text.toUpperCase() ?? "");
  return BEFORE_COUNT.has(before) || AFTER_COUNT.has(after) || isOption || isPosition || level?.isTypeSize === true;
}

/** DDL names tables, columns and options in strings too: `bucketed_by = ARRAY['id']`. */
function stringIn(text: string, isDefinition: boolean, standIns: StandIns): string {
  const words = /^[\w .,()"]+$/.test(text) ? (text.match(/\w+/g) ?? []) : [];
  const isFigure = (word: string) => /^\d+$/.test(word);
  const isKnown = (word: string) => standIns.knows(word) || isSqlWord(word) || OPTION_VALUES.has(word);
  const isPeriod = words.some(isTimeUnit) && words.every((word) => isTimeUnit(word) || isFigure(word));
  if (!isPeriod && !(isDefinition && words.length > 0 && words.every(isKnown))) return standIns.text(text);
  return rewriteWords(text, (word) =>
    isPeriod && isFigure(word) ? standIns.number(word) : OPTION_VALUES.has(word) ? word : standIns.name(word),
  );
}

/** A number counts partitions, unless it is in a list of its own like the values of a skew hint. */
function hintIn(hint: string, standIns: StandIns): string {
  let depth = 0;
  const rewrite = ({ kind, text }: Token) => {
    depth += Number(text === "(") - Number(text === ")");
    if (kind === "symbol") return rewriteWords(text, () => "");
    if (kind === "number") return depth <= 1 && /^\d{1,6}$/.test(text) ? text : standIns.number(text);
    return standIns.name(text);
  };
  try {
    return layOut(hint, tokenize(hint, STANDARD_DIALECT, "sql"), rewrite);
  } catch (error) {
    if (error instanceof InputError) return "";
    throw error;
  }
}

/** Keeps the line breaks and indentation between tokens. */
function layOut(source: string, tokens: Token[], rewrite: (token: Token, index: number) => string): string {
  const pieces = tokens.map((token, index) => {
    const gap = source.slice(tokens[index - 1]?.end ?? token.start, token.start);
    const lastBreak = gap.lastIndexOf("\n");
    const indent = /^[ \t]*/.exec(gap.slice(lastBreak + 1))?.[0];
    return (lastBreak < 0 ? gap && " " : `${gap.includes("\n\n") ? "\n" : ""}\n${indent}`) + rewrite(token, index);
  });
  return pieces.join("");
}

/** For each token, whether its statement reads nothing, as a view or a query would. */
function definitionsAmong(tokens: Token[]): boolean[] {
  const marks = tokens.map(() => true);
  let [start, reads] = [0, false];
  for (const [index, { key }] of tokens.entries()) {
    reads ||= key === "FROM" || key === "INSERT" || (key === "UPDATE" && index === start);
    if (key !== ";" && index < tokens.length - 1) continue;
    marks.fill(!reads, start, index + 1);
    [start, reads] = [index + 1, false];
  }
  return marks;
}

export function anonymiseSql(source: string, dialect: Dialect, input: InputName, standIns: StandIns): string {
  const tokens = tokenize(source, dialect, input);
  const definitions = definitionsAmong(tokens);
  const levels: Level[] = [{ isTypeSize: false, inByList: false }];

  function follow({ key }: Token, index: number): void {
    const level = levels.at(-1);
    if (key === "(") {
      const [earlier, word] = [tokens[index - 2]?.key ?? "", tokens[index - 1]?.key ?? ""];
      const declares = definitions[index] ? earlier !== "DEFAULT" : /^(?:::|AS|CHARACTER)$/.test(earlier);
      const isSized = word === "VARYING" || (isType(word) && !/^(?:ARRAY|MAP|STRUCT|ROW|DATE)$/.test(word));
      levels.push({ isTypeSize: declares && isSized, inByList: false });
    } else if (key === ")" && levels.length > 1) levels.pop();
    else if (level && (key === "BY" || key === ";" || ENDS_BY_LIST.has(key))) level.inByList = key === "BY";
  }

  return layOut(source, tokens, (token, index) => {
    follow(token, index);
    const { kind, text, start } = token;
    const mark = source.charAt(start);
    switch (kind) {
      case "word":
        return standIns.name(text);
      case "quoted":
        if (isSqlWord(text)) return mark + standIns.name(text) + mark;
        return mark === "`" ? standIns.path(text) : standIns.name(text);
      case "string":
        return `'${stringIn(text, definitions[index] === true, standIns)}'`;
      case "number":
        return /^\d+$/.test(text) && isCount(tokens, index, levels.at(-1)) ? text : standIns.number(text);
      case "parameter":
        return text.startsWith("${") ? `\${${standIns.name(text)}}` : `:${standIns.name(text)}`;
      case "template":
        return rewriteWords(text, (word) => (TEMPLATE_WORDS.has(word) ? word : standIns.name(word)));
      case "hint":
        return mark === "@" ? `@{${hintIn(text, standIns)}}` : `/*+ ${hintIn(text, standIns)} */`;
      default:
        return rewriteWords(text, () => "");
    }
  });
}
