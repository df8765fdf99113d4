/** A stretch of source text as UTF-16 offsets, with `end` exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Both counted from 1. */
export interface Position {
  line: number;
  column: number;
}

export function spanOver(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
