import { withinLimits } from "./deadline.ts";
import { library } from "./libraries.ts";

const MAX_YAML_LENGTH = 256 * 1024;
const MAX_ALIASES = 100;

export interface SyntaxFault {
  readonly message: string;
  readonly offset: number;
}

export type YamlResult =
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "invalid"; readonly fault: SyntaxFault }
  /** Past our limits on length, nesting or aliases. */
  | { readonly kind: "unchecked" };

export interface YamlOptions {
  readonly uniqueKeys?: boolean;
  /** Passes over errors, by their message, that some other parser does not raise. */
  readonly tolerate?: RegExp;
}

const UNCHECKED = { kind: "unchecked" } as const;

/** Parses YAML 1.2. Never throws. Unless told otherwise, a repeated key keeps its last value. */
export function parseYaml(text: string, options: YamlOptions = {}): YamlResult {
  if (text.length > MAX_YAML_LENGTH) return UNCHECKED;
  const plain = plainPairs(text);
  if (plain) return { kind: "value", value: plain };
  // Loaded first, so that the time limit can never stop it halfway.
  library("yaml");
  return withinLimits(text.length, () => parse(text, options)) ?? UNCHECKED;
}

const PLAIN_PAIR = /^([A-Za-z][\w-]{0,80}): ([A-Za-z\u3041-\u9FFF][^\p{Cc}:#]*)$/u;
const NOT_A_STRING = /^(?:true|false|null)$/i;

/** Most frontmatter is lines of `key: some words`, which mean what they say. It is spared loading the parser. */
function plainPairs(text: string): Record<string, string> | undefined {
  const pairs = new Map<string, string>();
  for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const [, key = "", value = ""] = PLAIN_PAIR.exec(line) ?? [];
    if (!key || pairs.has(key) || value.endsWith(" ") || NOT_A_STRING.test(key) || NOT_A_STRING.test(value))
      return undefined;
    pairs.set(key, value);
  }
  return Object.fromEntries(pairs);
}

function parse(text: string, { uniqueKeys = false, tolerate }: YamlOptions): YamlResult {
  const document = library("yaml").parseDocument(text, {
    uniqueKeys,
    prettyErrors: false,
    logLevel: "error",
    merge: true,
  });
  if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) return UNCHECKED;
  const error = document.errors.find(({ message }) => !tolerate?.test(message));
  if (error) return { kind: "invalid", fault: { message: error.message, offset: error.pos[0] } };
  try {
    return { kind: "value", value: document.toJS({ maxAliasCount: MAX_ALIASES }) };
  } catch (thrown) {
    const { message } = thrown as Error;
    if (thrown instanceof RangeError || message.includes("Excessive alias")) return UNCHECKED;
    const alias = /^Unresolved alias.*?: (.*)/.exec(message)?.[1];
    return { kind: "invalid", fault: { message, offset: Math.max(0, alias ? text.indexOf(`*${alias}`) : 0) } };
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** One line of text as a quoted scalar, in the style that needs the fewest escapes. */
export function quoteScalar(text: string): string {
  return /["\\]/.test(text) && !/[\n\r]/.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** One line of text as a scalar that reads back as that string, quoted only if need be. */
export function writeScalar(text: string): string {
  const plain = parseYaml(`key: ${text}`);
  return plain.kind === "value" && isRecord(plain.value) && plain.value.key === text ? text : quoteScalar(text);
}
