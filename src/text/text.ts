/** A stretch of a text, from `start` up to but not including `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Line extends Span {
  /** Without its line end. */
  readonly text: string;
  /** Where the following line starts. */
  readonly next: number;
}

/** Where the text proper starts: after a BOM. */
export function startOf(text: string): number {
  return text.startsWith("\uFEFF") ? 1 : 0;
}

/** The line end that this text uses. */
export function lineEndOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** The line that holds an offset. */
export function lineAt(text: string, offset: number): Line {
  return lineFrom(text, (offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0) || startOf(text));
}

function lineFrom(text: string, start: number): Line {
  const newline = text.indexOf("\n", start);
  const stop = newline < 0 ? text.length : newline;
  const end = stop > start && text[stop - 1] === "\r" ? stop - 1 : stop;
  return { start, end, text: text.slice(start, end), next: newline < 0 ? text.length : newline + 1 };
}

/** The span of the line that holds an offset, without the other fields of a `Line`. */
export function lineSpanAt(text: string, offset: number): Span {
  const { start, end } = lineAt(text, offset);
  return { start, end };
}

/** The lines of a text, or of a span that starts at the start of a line. The last is cut where the span ends. */
export function* linesOf(text: string, span: Span = { start: startOf(text), end: text.length }): Generator<Line> {
  const within = text.slice(0, span.end);
  for (let offset = span.start; offset < span.end; ) {
    const line = offset > span.start ? lineFrom(within, offset) : lineAt(within, offset);
    yield line;
    offset = line.next;
  }
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Gives line and column, from 1, for offsets into one text. */
export function locator(text: string): (offset: number) => Position {
  const starts = [startOf(text)];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(0, offset - (starts[low] as number)) + 1 };
  };
}

/** Without the punctuation that ends a sentence or a clause. */
export function withoutPunctuation(path: string): string {
  let end = path.length;
  while (end > 0 && ".,;:!?)]}".includes(path[end - 1] as string)) end--;
  return path.slice(0, end);
}

/** Without the quotes around it, if it has a pair. */
export function withoutQuotes(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}

/** At most `length` long, with "..." for what is cut. */
export function truncated(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - "...".length)}...` : text;
}

/** `spans` are in order, and do not overlap. */
export function replaceSpans(text: string, spans: Iterable<Span>, replacer: (part: string) => string): string {
  let result = "";
  let copiedUpTo = 0;
  for (const { start, end } of spans) {
    result += text.slice(copiedUpTo, start) + replacer(text.slice(start, end));
    copiedUpTo = end;
  }
  return result + text.slice(copiedUpTo);
}

export function isWithinAny(spans: readonly Span[], offset: number): boolean {
  return spans.some(({ start, end }) => start <= offset && offset < end);
}

/** `isWithinAny` in one pass, for spans that are in order and offsets that are asked in rising order. */
export function withinTest(spans: readonly Span[]): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while ((spans[next]?.end ?? Infinity) <= offset) next++;
    return (spans[next]?.start ?? Infinity) <= offset;
  };
}

/** For a long list of names, which reads better without quotes and commas. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
