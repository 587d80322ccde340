// Reads a package.json, and edits its scripts without reformatting it.

import { LintInstructionsError } from "../../errors.ts";
import type { Disk } from "../../git/disk.ts";
import { joinPath } from "../../snapshot/paths.ts";
import { locateJson, parseJson } from "../../text/json.ts";
import { isRecord } from "../../text/values.ts";
import { withValue } from "./json-text.ts";
import type { Phrases } from "./setup.ts";

export interface PackageJson {
  readonly directory: string;
  readonly path: string;
  readonly text: string;
  readonly fields: Readonly<Record<string, unknown>>;
}

export function readManifest(disk: Disk, directory: string, phrases: Phrases): PackageJson | undefined {
  const path = joinPath(directory, "package.json");
  const text = disk.content(path)?.text;
  if (text === undefined) return undefined;
  const { value, mistakes } = parseJson(text);
  if (mistakes.length || !isRecord(value) || !isRecord(value.scripts ?? {}))
    throw new LintInstructionsError(phrases.badManifest({ path }));
  return { directory, path, text, fields: value };
}

/** The version range, URL or path that the manifest gives for a dependency. */
export function specOf({ fields }: PackageJson, name: string): string | undefined {
  const groups = [fields.devDependencies, fields.dependencies, fields.optionalDependencies];
  const group = groups.filter(isRecord).find((each) => name in each);
  return group && String(group[name]);
}

export function dependsOn(manifest: PackageJson, name: string): boolean {
  return specOf(manifest, name) !== undefined;
}

export function scriptsOf({ fields }: PackageJson): Readonly<Record<string, unknown>> {
  return isRecord(fields.scripts) ? fields.scripts : {};
}

/** The text with `step` at the end of a script, which is made if there is none. */
export function withScriptStep(manifest: PackageJson, name: string, step: string): string {
  const { text } = manifest;
  const script = locateJson(text, ["scripts", name])?.value;
  if (!script) return withValue(text, ["scripts", name], step);
  const old = String(scriptsOf(manifest)[name] ?? "").replace(/[\s;]+$/, "");
  // A `cd` in the old script would otherwise move the step too, and the step's `||` would hide that script's failure.
  const value = old ? `${/\bcd\s/.test(old) ? `(${old})` : old} && (${step})` : step;
  return text.slice(0, script.start) + JSON.stringify(value) + text.slice(script.end);
}
