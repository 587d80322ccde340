// Python and JavaScript, reduced to what bears on a guard. A statement is an expression here.

import type { Span } from "../../text/text.ts";

export interface Parameter {
  readonly target: Code;
  readonly fallback?: Code;
}

export type Code =
  | { readonly kind: "literal"; readonly text: string; readonly isBare?: boolean; readonly span?: Span }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "import"; readonly module: string }
  | { readonly kind: "member"; readonly object: Code; readonly key: Code; readonly span: Span }
  | {
      readonly kind: "call";
      readonly callee: Code;
      readonly args: readonly Code[];
      readonly named?: readonly (readonly [string, Code])[];
      readonly span: Span;
    }
  | { readonly kind: "object"; readonly entries: readonly (readonly [Code, Code])[]; readonly span: Span }
  /** "either" is one of its parts, "test" depends on their truth, and "other" is computed from them in some way. */
  | {
      readonly kind: "block" | "list" | "join" | "either" | "equal" | "in" | "test" | "other";
      readonly parts: readonly Code[];
    }
  | { readonly kind: "function"; readonly parameters: readonly Parameter[]; readonly body: Code }
  | { readonly kind: "assign"; readonly target: Code; readonly value: Code; readonly declares?: boolean }
  | { readonly kind: "if"; readonly test: Code; readonly arms: readonly Code[] }
  | { readonly kind: "loop"; readonly target?: Code; readonly over: Code; readonly body: Code }
  | { readonly kind: "try"; readonly body: Code; readonly handlers: readonly Code[]; readonly last: Code }
  | { readonly kind: "return" | "throw"; readonly value: Code; readonly span: Span }
  | { readonly kind: "break" | "unreadable" };

export const OTHER: Code = { kind: "other", parts: [] };
export const EMPTY: Code = { kind: "block", parts: [] };
export const UNREADABLE: Code = { kind: "unreadable" };

/** What a counter holds once it has changed. The number lets it stand for the branch that changed it. */
export const COUNT: Code = { kind: "either", parts: [{ kind: "literal", text: "1", isBare: true }, OTHER] };

export function literal(text: string, span?: Span): Code {
  return { kind: "literal", text, span };
}

export function declaration(name: string, value: Code): Code {
  return { kind: "assign", target: { kind: "name", name }, value, declares: true };
}
