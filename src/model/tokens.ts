// What text costs a model. No tokenizer is shipped: docs/accuracy.md gives the error of this estimate.
import type { Item } from "./item.ts";

/** The pieces into which a tokenizer first splits a text, and the tokens that one of each costs on average. */
const PIECES: readonly (readonly [piece: RegExp, tokens: number])[] = [
  [/[A-Z]?[a-z]{1,10}|[A-Z]{1,4}/g, 0.97],
  [/\d{1,3}/g, 1.38],
  [/[!-/:-@[-`{-~]{1,16}/g, 0.96],
  [/\n[ \t\r\n]*| {2,}/g, 0.84],
  // Kana; Chinese characters and Hangul; other alphabets; symbols and emoji.
  [/[\u3040-\u30FF]/g, 0.71],
  [/[\u3400-\uD7A3]/g, 0.99],
  [/[\u00C0-\u1FFF]/g, 0.35],
  [/[\u2000-\u303F\uD800-\uDBFF\uFF00-\uFFEF]/g, 0.54],
];

/** For text that is too large for us to read. */
const BYTES_PER_TOKEN = 4;

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, cost] of PIECES) while (piece.test(text)) tokens += cost;
  return Math.round(tokens);
}

export function arrivesTwice({ isRepeated = false, isRepeatedLater }: Item): boolean {
  return isRepeated && !isRepeatedLater;
}

/** What an item costs when it arrives. */
export function tokensOf(item: Item): number {
  const { kind, status, bytes, keptBytes } = item;
  if (status === "skipped" || kind === "hook" || kind === "server") return 0;
  const whole =
    item.text || kind !== "instructions" || keptBytes === undefined
      ? estimateTokens(item.text)
      : (bytes ?? 0) / BYTES_PER_TOKEN;
  const keptShare = keptBytes !== undefined && bytes ? keptBytes / bytes : 1;
  return Math.round(whole * keptShare) * (arrivesTwice(item) ? 2 : 1);
}

export function startupTokensOf(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + (item.status === "loaded" ? tokensOf(item) : 0), 0);
}
