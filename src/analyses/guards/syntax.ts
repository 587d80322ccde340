// Python and JavaScript, reduced to what bears on a guard. A statement is an expression here.

import type { Span } from "../../text/text.ts";

export interface Parameter {
  readonly target: Expression;
  readonly fallback?: Expression;
}

export type Expression =
  | { readonly kind: "literal"; readonly text: string; readonly isBare?: boolean; readonly span?: Span }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "import"; readonly module: string }
  | { readonly kind: "member"; readonly object: Expression; readonly key: Expression; readonly span: Span }
  | {
      readonly kind: "call";
      readonly callee: Expression;
      readonly args: readonly Expression[];
      readonly named?: readonly (readonly [string, Expression])[];
      readonly span: Span;
    }
  | { readonly kind: "object"; readonly entries: readonly (readonly [Expression, Expression])[]; readonly span: Span }
  /** "either" is one of its parts, "test" depends on their truth, and "other" is computed from them in some way. */
  | {
      readonly kind: "block" | "list" | "join" | "either" | "equal" | "in" | "test" | "other";
      readonly parts: readonly Expression[];
    }
  | { readonly kind: "function"; readonly parameters: readonly Parameter[]; readonly body: Expression }
  | { readonly kind: "assign"; readonly target: Expression; readonly value: Expression; readonly declares?: boolean }
  | { readonly kind: "if"; readonly test: Expression; readonly arms: readonly Expression[] }
  | { readonly kind: "loop"; readonly target?: Expression; readonly over: Expression; readonly body: Expression }
  | {
      readonly kind: "try";
      readonly body: Expression;
      readonly handlers: readonly Expression[];
      readonly last: Expression;
    }
  | { readonly kind: "return" | "throw"; readonly value: Expression; readonly span: Span }
  | { readonly kind: "break" | "unreadable" };

export const OTHER: Expression = { kind: "other", parts: [] };
export const EMPTY: Expression = { kind: "block", parts: [] };
export const UNREADABLE: Expression = { kind: "unreadable" };

/** The value of a counter after it has changed. The literal 1 is there to record which branch changed it. */
export const COUNT: Expression = { kind: "either", parts: [{ kind: "literal", text: "1", isBare: true }, OTHER] };

export function literal(text: string, span?: Span): Expression {
  return { kind: "literal", text, span };
}

export function declaration(name: string, value: Expression): Expression {
  return { kind: "assign", target: { kind: "name", name }, value, declares: true };
}
