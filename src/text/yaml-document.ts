// The YAML parser, within bounds that depend on the text alone.
import type { CST, Document } from "yaml";
import { library } from "./libraries.ts";

export const MAX_YAML_LENGTH = 256 * 1024;
/** The parser recurses for each level. */
const MAX_DEPTH = 64;

/** A block is asked for its values and its fields, by several agents, and again for each repair that is tried. */
const recent = new Map<string, Document.Parsed[] | undefined>();
const MAX_RECENT_LENGTH = 4096;
let recentLength = 0;

/** The documents of a text, at least one. Undefined if it is past our limits. */
export function yamlDocuments(text: string): Document.Parsed[] | undefined {
  if (recent.has(text)) return recent.get(text);
  recentLength += text.length;
  if (recentLength > MAX_RECENT_LENGTH) {
    recent.clear();
    recentLength = text.length;
  }
  const documents = compose(text);
  recent.set(text, documents);
  return documents;
}

function compose(text: string): Document.Parsed[] | undefined {
  if (text.length > MAX_YAML_LENGTH) return undefined;
  const { Composer, Lexer, Parser } = library("yaml");
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > MAX_DEPTH) return undefined;
  }
  // The parser's own test for repeated keys is quadratic.
  const composer = new Composer({ uniqueKeys: false, keepSourceTokens: true, logLevel: "error", merge: true });
  return [...composer.compose([...tokens, ...parser.end()], true, text.length)];
}
