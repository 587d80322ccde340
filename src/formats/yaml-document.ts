// The YAML parser, within bounds that depend on the text alone.
import type { CST, Document } from "yaml";
import { library } from "./libraries.ts";

export const MAX_YAML_LENGTH = 256 * 1024;
/** The parser recurses for each level. */
const MAX_DEPTH = 64;

let last: { readonly text: string; readonly documents: Document.Parsed[] | undefined } | undefined;

/** The documents of a text, at least one. Undefined if it is past our limits. */
export function yamlDocuments(text: string): Document.Parsed[] | undefined {
  // A block is asked for its values, and then for its fields.
  if (last?.text !== text) last = { text, documents: compose(text) };
  return last.documents;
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
