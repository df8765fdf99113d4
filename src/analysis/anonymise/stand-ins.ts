/** What takes the place of each name and value. Equal ones get equal stand-ins, all through one document. */
import { getOrAdd } from "../../base/collections.ts";
import { foldName } from "../../base/names.ts";
import { isSqlWord } from "./vocabulary.ts";

/** `t` is for aliases, and `name` for whatever is not known to be one of the others. */
type Stem = "table" | "t" | "col" | "name";

const WORD_OR_ODD_CHARACTER = /([\p{L}\p{N}\p{M}_]{1,9999})|[^ -~\n]/gu;

/** Keeps ASCII punctuation, and nothing else but what `replace` gives for each word. */
export function rewriteWords(text: string, replace: (word: string) => string): string {
  return text.replace(WORD_OR_ODD_CHARACTER, (_, word?: string) => (word ? replace(word) : ""));
}

export class StandIns {
  private readonly names = new Map<string, string>();
  private readonly series = new Map<string, Map<string, number>>();

  /** 1 for the first thing seen in a series, 2 for the next, and so on. */
  rank(series: string, thing: string): number {
    const ranks = getOrAdd(this.series, series, () => new Map<string, number>());
    return getOrAdd(ranks, thing, () => ranks.size + 1);
  }

  /** A name that is also a word of SQL stays, since it could not be told from that word. */
  name(name: string, stem: Stem = "name"): string {
    const folded = foldName(name);
    const standIn = getOrAdd(this.names, folded, () => (isSqlWord(name) ? folded : stem + this.rank(stem, folded)));
    return standIn === folded && isSqlWord(name) ? name : standIn;
  }

  /** `sales.orders`. The stem is that of the last part. */
  path(path: string, stem?: Stem): string {
    return path
      .split(".")
      .map((part, index, parts) => this.name(part, index === parts.length - 1 ? stem : "name"))
      .join(".");
  }

  knows(name: string): boolean {
    return this.names.has(foldName(name));
  }

  /** 0 and 1 stay. Others become 2, 3 and so on, and keep their type. */
  number(text: string): string {
    if (/^[01](?:\.0{1,9})?$/.test(text)) return text;
    return `${this.rank("number", text) + 1}${text.includes(".") ? ".5" : ""}`;
  }

  /** For the contents of a string. A date stays a date, and a pattern keeps its wildcards at either end. */
  text(text: string): string {
    if (/^[ %,./:|_-]{0,3}$/.test(text)) return text;
    if (/^-?\d+(?:\.\d+)?$/.test(text)) return this.number(text);
    if (/^\d{4}-\d\d?-\d\d?\b/.test(text)) {
      const day = new Date(Date.UTC(2000, 0, this.rank("date", text))).toISOString().slice(0, 10);
      return text.includes(":") ? `${day} 00:00:00` : day;
    }
    return `${text.startsWith("%") ? "%" : ""}text${this.rank("text", text)}${text.endsWith("%") ? "%" : ""}`;
  }
}
