const KEYWORDS =
  "SELECT DISTINCT FROM WHERE GROUP ORDER HAVING LIMIT UNION JOIN INNER OUTER LEFT RIGHT BETWEEN WHEN THEN ELSE";

/** The keyword that a word in upper case misses by one wrong, missing, extra or swapped letter. */
export function mistypedKeyword(word: string): string | undefined {
  const keywords = KEYWORDS.split(" ");
  // A plural such as ORDERS is a name.
  if (keywords.includes(word.replace(/S$/, ""))) return undefined;
  return keywords.find((keyword) => isOneSlipApart(word, keyword));
}

function isOneSlipApart(word: string, keyword: string): boolean {
  let at = 0;
  while (at < word.length && word[at] === keyword[at]) at++;
  const [typed, meant] = [word.slice(at), keyword.slice(at)];
  const swapped = typed.charAt(1) + typed.charAt(0) + typed.slice(2);
  return typed.slice(1) === meant.slice(1) || typed.slice(1) === meant || typed === meant.slice(1) || swapped === meant;
}
