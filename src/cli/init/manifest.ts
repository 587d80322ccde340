// Reads a package.json, and edits its scripts without reformatting it.
import { LintInstructionsError } from "../../errors.ts";
import { locateJson, parseJson } from "../../formats/json.ts";
import { lineAt, lineEndOf, type Span } from "../../formats/text.ts";
import { isRecord } from "../../formats/yaml.ts";
import type { Disk } from "../../git/disk.ts";
import { joinPath } from "../../snapshot/paths.ts";

export interface Manifest {
  readonly directory: string;
  readonly path: string;
  readonly text: string;
  readonly fields: Readonly<Record<string, unknown>>;
}

export function readManifest(disk: Disk, directory: string): Manifest | undefined {
  const path = joinPath(directory, "package.json");
  const text = disk.content(path)?.text;
  if (text === undefined) return undefined;
  const { value, faults } = parseJson(text);
  if (faults.length || !isRecord(value) || !isRecord(value.scripts ?? {}))
    throw new LintInstructionsError(`${path} is not a valid package.json. Nothing was changed.`);
  return { directory, path, text, fields: value };
}

export function dependsOn({ fields }: Manifest, name: string): boolean {
  const groups = [fields.devDependencies, fields.dependencies, fields.optionalDependencies];
  return groups.some((group) => isRecord(group) && name in group);
}

export function scriptsOf({ fields }: Manifest): Readonly<Record<string, unknown>> {
  return isRecord(fields.scripts) ? fields.scripts : {};
}

/** The text with `step` at the end of a script, which is made if there is none. */
export function withScriptStep(manifest: Manifest, name: string, step: string): string {
  const { text } = manifest;
  const script = locateJson(text, ["scripts", name])?.value;
  if (!script) {
    const scripts = locateJson(text, ["scripts"])?.value;
    const holder = scripts ?? locateJson(text, [])?.value;
    const [key, value] = scripts ? [name, step] : ["scripts", { [name]: step }];
    return withMember(text, holder as Span, key, value);
  }
  const old = String(scriptsOf(manifest)[name] ?? "").replace(/[\s;]+$/, "");
  // A `cd` in the old script would otherwise move the step too.
  const value = old ? `${/\bcd\s/.test(old) ? `(${old})` : old} && ${step}` : step;
  return text.slice(0, script.start) + JSON.stringify(value) + text.slice(script.end);
}

function withMember(text: string, object: Span, key: string, value: unknown): string {
  const head = text.slice(0, object.end - 1).trimEnd();
  const isEmpty = head.length === object.start + 1;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0];
  if (unit === undefined || (!isEmpty && !text.slice(object.start, object.end).includes("\n")))
    return `${head}${isEmpty ? "" : ","}"${key}":${JSON.stringify(value)}${text.slice(head.length)}`;
  const lineStart = lineEndOf(text) + (/^[ \t]*/.exec(lineAt(text, object.start).text)?.[0] ?? "");
  const member = `\n"${key}": ${JSON.stringify(value, undefined, unit)}`.replaceAll("\n", lineStart + unit);
  return isEmpty
    ? head + member + lineStart + text.slice(object.end - 1)
    : `${head},${member}${text.slice(head.length)}`;
}
