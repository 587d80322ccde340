// What passes between an agent and a hook's script, as a table. src/analyses/guards/ judges scripts by it.

/** The values that printed JSON must hold, by their dotted keys. Of several values, the first is the one to write. */
export type DecisionForm = Readonly<Record<string, readonly (string | boolean)[]>>;

export interface HookProtocol {
  /** The keys of the event that hold the tool's name, its arguments and, after the call, its result, where we know that. */
  readonly fields: { readonly name: string; readonly arguments: string; readonly result?: string };
  /** Arguments that none of its own tools has, each with the one to read instead. */
  readonly absentArguments?: Readonly<Record<string, string>>;
  /** The JSON outputs that block a call, or may, unless other text is printed first. Messages suggest the first. */
  readonly decisions: readonly DecisionForm[];
  /** Output in this form is refused as a whole, whatever else it holds. */
  readonly refuses?: DecisionForm;
  /** It also looks for a decision on stderr. */
  readonly readsStderr?: boolean;
  /** An exit code stops the call only with a message on one of these. */
  readonly needsMessageOn?: readonly ("stdout" | "stderr")[];
  /** The call does not wait for a handler that is `async`. */
  readonly hasAsync?: boolean;
  /** A hook starts wherever the model's last `cd` went, unless the settings set this variable. */
  readonly followsCdUnless?: string;
}

export const SNAKE_CASE_FIELDS = { name: "tool_name", arguments: "tool_input", result: "tool_response" } as const;

export const HOOK_SPECIFIC_DECISION: DecisionForm = {
  "hookSpecificOutput.hookEventName": ["PreToolUse"],
  "hookSpecificOutput.permissionDecision": ["deny", "ask", "defer"],
};
