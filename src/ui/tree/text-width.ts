/** Text is sized by arithmetic, so that layout never waits on the DOM. Widths are in ems of Inter, rounded up. */
const WIDTH_CLASSES: [characters: string, ems: number][] = [
  [" iIjl.,:;'|!·", 0.29],
  ["frt()[]/", 0.39],
  ['-*"_', 0.49],
  ["acekszvxy", 0.57],
  ["bdghnopqu", 0.62],
  ["0123456789=<>+~$#&EFJLPRSTZB", 0.65],
  ["mw", 0.88],
  ["MW%@…", 1],
];
const EMS = new Map(WIDTH_CLASSES.flatMap(([characters, ems]) => [...characters].map((one) => [one, ems] as const)));
const FIRST_WIDE_CHARACTER = "\u2100";
const BOLD_FACTOR = 1.04;

export interface Font {
  size: number;
  bold?: boolean;
}

function characterWidth(character: string, font: Font): number {
  const ems = EMS.get(character) ?? (character < FIRST_WIDE_CHARACTER ? 0.75 : 1.1);
  return ems * font.size * (font.bold ? BOLD_FACTOR : 1);
}

/** Stops counting past `limit`. */
export function textWidth(text: string, font: Font, limit = Infinity): number {
  let width = 0;
  for (const character of text) {
    width += characterWidth(character, font);
    if (width > limit) break;
  }
  return width;
}

/** The text, cut with an ellipsis where it is wider than `room`. */
export function fitText(text: string, font: Font, room: number): string {
  if (textWidth(text, font, room) <= room) return text;
  let kept = "";
  let width = characterWidth("…", font);
  for (const character of text) {
    width += characterWidth(character, font);
    if (width > room) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}
