// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how agents write variables
// Variables in a server that its agent passes on as text.

import type { ServerDialect, ServerFile, ServerPart, VariableForm } from "../../model/servers.ts";
import type { Span } from "../../text/text.ts";

/** Each captures the name. `$NAME` must be in capitals and start a word, since a password may hold a dollar sign. */
const FORMS: Readonly<Record<VariableForm, RegExp>> = {
  "${NAME}": /\$\{([A-Za-z_]\w*)\}/g,
  "${NAME:-default}": /\$\{([A-Za-z_]\w*):-[^{}]*\}/g,
  $NAME: /(?<=^|[\s=:/])\$([A-Z_][A-Z0-9_]+)(?=$|[\s:/@])/g,
  "${env:NAME}": /\$\{env:(\w+)\}/g,
  "{env:NAME}": /(?<!\$)\{env:(\w+)\}/g,
};

/** Editors fill these in by themselves. They are in nobody's environment. */
const EDITOR_VARIABLE = /\$\{(input:[\w.-]+|workspaceFolder(?:Basename)?|workspaceRoot|userHome)\}/g;

export interface TextVariable extends Span {
  /** For a message. It holds neither a default value nor anything that may be a password. */
  readonly shown: string;
  /** Undefined if it is not an environment variable. */
  readonly name?: string;
  readonly form?: VariableForm;
}

export function textVariablesIn(text: string, { isPlugin }: ServerFile, dialect: ServerDialect): TextVariable[] {
  const { running } = dialect;
  if (!running || !/[${]/.test(text)) return [];
  const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });
  const ofEditors = [...text.matchAll(EDITOR_VARIABLE)].map((match) => ({ ...spanOf(match), shown: match[0] }));
  const others = (Object.keys(FORMS) as VariableForm[]).flatMap((form) =>
    [...text.matchAll(FORMS[form])].flatMap((match): TextVariable[] => {
      const [written, name = ""] = match;
      if (ofEditors.some(({ start }) => start === match.index)) return [];
      if (form === "${NAME}" && !isPlugin && running.startVariables?.includes(name))
        return [{ ...spanOf(match), shown: written }];
      const shown = form === "$NAME" ? form : form.replace("NAME", name).replace("default", "…");
      return running.expands.includes(form) ? [] : [{ ...spanOf(match), shown, name, form }];
    }),
  );
  return [...ofEditors, ...others].sort((a, b) => a.start - b.start);
}

/** What to write in this part of a server to pass it an environment variable. Undefined if the agent has no way. */
export function wayToPass({ running }: ServerDialect, part: ServerPart, name = "NAME"): string | undefined {
  return (running?.passesVariable?.[part] ?? running?.expands[0])?.replace("NAME", name);
}
