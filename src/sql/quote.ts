/** How a quote is written inside quotes. With `either`, a backslash escapes too, and the quote is doubled. */
export type Escape = "double" | "backslash" | "either";

export function enclose(text: string, quote: string, escape: Escape): string {
  if (escape === "double") return quote + text.replaceAll(quote, quote + quote) + quote;
  const escaped = text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return quote + escaped.replaceAll(quote, (escape === "either" ? quote : "\\") + quote) + quote;
}
