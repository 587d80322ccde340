// Globs become regular expressions, and on a few wildcards the built-in engine can backtrack for hours. Here each part
// of an expression meets each position of a text at most once, so no pattern has to be turned away for its wildcards.

/** The built-in engine is much quicker, so it is used whenever it cannot backtrack through more ways than this. */
const MAX_WAYS = 4_000_000;

type Part =
  | { readonly kind: "character" | "assertion"; readonly source: string }
  | { readonly kind: "sequence" | "choice"; readonly parts: readonly Part[] }
  | { readonly kind: "lookahead"; readonly part: Part; readonly isNegative: boolean }
  | { readonly kind: "repeat"; readonly part: Part; readonly min: number; readonly max: number };

/** Like `regex.test`, for an expression that starts with `^`, as those of globs do. */
export function linearTest(regex: RegExp): (text: string) => boolean {
  const tree = parse(regex.source);
  let quickUpTo = 4096;
  while (quickUpTo > 0 && waysOf(tree, quickUpTo) > MAX_WAYS) quickUpTo >>= 1;
  return (text) => (quickUpTo && text.length <= quickUpTo ? regex.test(text) : sweep(tree, regex.flags, text));
}

/** The slow path of `linearTest`, for texts on which the built-in engine could backtrack too long. */
export function sweepTest({ source, flags }: RegExp, text: string): boolean {
  return sweep(parse(source), flags, text);
}

const TOKEN =
  /(\((?:\?[:=!])?|[|)])|(\^|\$|\\[bB])|(?:[*+?]|\{(\d),(\d)\})\??|\[(?:\\.|[^\\\]])*\]|\\(?:x[\da-f]{2}|u[\da-f]{4})|\\?./gs;

/** Knows the syntax that globs are translated into: no lookbehind, and no backreferences. */
function parse(source: string): Part {
  const tokens = source.matchAll(TOKEN);
  const group = (): Part => {
    let parts: Part[] = [];
    const choices: Part[] = [{ kind: "sequence", parts }];
    for (const [token, bracket, assertion, low, high] of tokens) {
      if (token === ")") break;
      if (token === "|") {
        parts = [];
        choices.push({ kind: "sequence", parts });
      } else if (token === "(?=" || token === "(?!") {
        parts.push({ kind: "lookahead", part: group(), isNegative: token === "(?!" });
      } else if (bracket) parts.push(group());
      else if (low || /^[*+?]/.test(token)) {
        const [min, max] = low
          ? [Number(low), Number(high)]
          : [token[0] === "+" ? 1 : 0, token[0] === "?" ? 1 : Infinity];
        const part = parts.pop();
        if (part) parts.push({ kind: "repeat", part, min, max });
      } else parts.push({ kind: assertion ? "assertion" : "character", source: token });
    }
    return { kind: "choice", parts: choices };
  };
  return group();
}

/** How many ways a backtracking engine may try to match a part, at most, on a text of this length. */
function waysOf(part: Part, length: number): number {
  switch (part.kind) {
    case "sequence":
      return part.parts.reduce((product, next) => product * waysOf(next, length), 1);
    case "choice":
      return part.parts.reduce((sum, next) => sum + waysOf(next, length), 0);
    case "lookahead": {
      // The engine never backtracks into a lookahead, so a cheap one does not multiply the count.
      const ways = waysOf(part.part, length);
      return ways <= 16 ? 1 : ways;
    }
    case "repeat": {
      const ways = waysOf(part.part, length);
      const times = Math.min(part.max, length + 1);
      return times === 1 ? ways + 1 : (times + 1) * ways ** times;
    }
    default:
      return 1;
  }
}

/** A set of positions in the text, one bit for each. */
type Positions = bigint;
/** From the positions where a part may end to those where it may then start. */
type Step = (ends: Positions) => Positions;

const ONE = "1".charCodeAt(0);

function sweep(tree: Part, flags: string, text: string): boolean {
  const everywhere = (1n << BigInt(text.length + 1)) - 1n;
  const found = new Map<string, Positions>();
  const positionsOf = (source: string): Positions => {
    let positions = found.get(source);
    if (positions === undefined) {
      const bits = Buffer.alloc(text.length + 1, "0");
      for (const { index } of text.matchAll(new RegExp(source, `${flags}g`))) bits[text.length - index] = ONE;
      positions = BigInt(`0b${bits}`);
      found.set(source, positions);
    }
    return positions;
  };

  const stepOf = (part: Part): Step => {
    switch (part.kind) {
      case "character":
        return (ends) => ends && (ends >> 1n) & positionsOf(part.source);
      case "assertion":
        return (ends) => ends && ends & positionsOf(part.source);
      case "lookahead": {
        const starts = stepOf(part.part)(everywhere);
        return (ends) => ends & (part.isNegative ? ~starts : starts);
      }
      case "sequence": {
        // Made when first reached: most texts are ruled out by the last few parts.
        const steps: Step[] = [];
        return (ends) => {
          let positions = ends;
          for (let index = part.parts.length - 1; index >= 0 && positions; index--) {
            steps[index] ??= stepOf(part.parts[index] as Part);
            positions = (steps[index] as Step)(positions);
          }
          return positions;
        };
      }
      case "choice": {
        const steps = part.parts.map(stepOf);
        return (ends) => steps.reduce((starts, step) => starts | step(ends), 0n);
      }
      case "repeat":
        return repeated(() => stepOf(part.part), part.min, part.max);
    }
  };
  return (stepOf(tree)(everywhere) & 1n) === 1n;
}

function repeated(newStep: () => Step, min: number, max: number): Step {
  const steps = Array.from({ length: max === Infinity ? 1 : max }, newStep);
  // What follows a part is always the same, so a position that has been through it once has nothing to add.
  let seen = 0n;
  return (ends) => {
    let starts = min ? 0n : ends;
    let fresh = ends;
    for (let times = 1; fresh && times <= max; times++) {
      if (max === Infinity) {
        fresh &= ~seen;
        seen |= fresh;
      }
      fresh = (steps[max === Infinity ? 0 : times - 1] as Step)(fresh);
      if (times >= min) starts |= fresh;
    }
    return starts;
  };
}
