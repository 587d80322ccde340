// Completes the keys of a subagent or a skill, their values such as tool names, and the paths of imports.

import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { codeBlocksOf } from "../loading/code-blocks.ts";
import { isCredential } from "../loading/credentials.ts";
import type { AgentFile, FieldTable, Project } from "../model/project.ts";
import { childOf, joinPath, parentOf } from "../snapshot/paths.ts";
import { fieldsByLine } from "../text/fields.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { isWithinAny, lineAt, type Span } from "../text/text.ts";
import { importAt } from "./definition.ts";
import type { EditorState, FileView } from "./state.ts";

interface Completion {
  readonly label: string;
  readonly kind: CompletionItemKind;
  /** How much of what stands before the cursor it replaces. */
  readonly typed: string;
  readonly text: string;
}

export async function completionsAt(state: EditorState, view: FileView, offset: number): Promise<CompletionItem[]> {
  const offers = await state.session.inspect((project) => {
    const file = project.files.find(({ path }) => path === view.path);
    if (file?.content.text !== view.text) return [];
    if (file.kind === "instructions") return importPaths(project, file, offset);
    return (file.path.endsWith(".toml") ? tomlKeys : frontmatterWords)(view.text, fieldTableOf(file), offset);
  });
  return offers.map(({ label, kind, typed, text }) => ({
    label,
    kind,
    textEdit: { range: view.rangeOf({ start: offset - typed.length, end: offset }), newText: text },
  }));
}

function lineUpTo(text: string, offset: number): string {
  return text.slice(lineAt(text, offset).start, offset);
}

function importPaths(project: Project, { path, content, agents }: AgentFile, offset: number): Completion[] {
  const [, folder = "", typed] = /(?:^|\s)@((?:\S*\/)?)([^\s/]*)$/.exec(lineUpTo(content.text, offset)) ?? [];
  const canImport = agents.some(({ loader }) => loader.imports) && !isWithinAny(codeBlocksOf(content), offset);
  if (typed === undefined || !canImport || /^[/~]/.test(folder)) return [];
  const { snapshot } = project;
  const directory = joinPath(importAt(project, path, offset)?.file.base ?? parentOf(path), folder);
  return snapshot.namesIn(directory).flatMap((name): Completion[] => {
    const target = snapshot.resolve(childOf(directory, name));
    const text = name.replaceAll(" ", "\\ ");
    if (target.kind === "directory")
      return [{ label: `${name}/`, kind: CompletionItemKind.Folder, typed, text: `${text}/` }];
    const isImportable = target.kind === "file" && target.path !== path && !isCredential(target.path);
    return isImportable ? [{ label: name, kind: CompletionItemKind.File, typed, text }] : [];
  });
}

/** A subagent is written for one agent, though another may borrow it. A skill is for all that look at it. */
function fieldTableOf({ kind, agents }: AgentFile): FieldTable {
  if (kind === "subagent") return agents.find(({ loader }) => loader.subagentFields)?.loader.subagentFields ?? {};
  const table: Record<string, readonly string[]> = {};
  for (const [key, values] of agents.flatMap(({ loader }) => Object.entries(loader.skillFields ?? {}))) {
    // A command is called by the name of its file.
    if (kind === "skill" || key !== "name") table[key] = [...new Set([...(table[key] ?? []), ...values])];
  }
  return table;
}

function frontmatterWords(text: string, table: FieldTable, offset: number): Completion[] {
  const yaml = yamlOf(text);
  if (!yaml || offset < yaml.start || offset > yaml.end) return [];
  const fields = fieldsByLine(text, yaml);
  const line = lineAt(text, offset);
  const before = lineUpTo(text, offset);
  if (line.text.trim() === "---") return [];
  if (/^[\w-]*$/.test(before)) {
    const present = fields.filter(({ start }) => start !== line.start).map(({ key }) => key);
    return keyOffers(table, present, before, line.text.includes(":") ? "" : ": ");
  }
  const field = fields.findLast(({ start }) => start <= line.start);
  const typed = /(?<=[\s,["'])[\w-]*$/.exec(before)?.[0];
  if (!field || typed === undefined || !Object.hasOwn(table, field.key)) return [];
  const written = new Set(text.slice(field.valueSpan.start, field.valueSpan.end).split(/[^\w-]+/));
  return (table[field.key] ?? [])
    .filter((value) => value === typed || !written.has(value))
    .map((value) => ({ label: value, kind: CompletionItemKind.Value, typed, text: value }));
}

/** A block that is still being typed may have no end yet. */
function yamlOf(text: string): Span | undefined {
  const top = lineAt(text, 0);
  return fencedBlock(text)?.yaml ?? (top.text.trim() === "---" ? { start: top.next, end: text.length } : undefined);
}

/** Completes keys only above the first table, and outside a multi-line string. */
function tomlKeys(text: string, table: FieldTable, offset: number): Completion[] {
  const strings = /("""|''')[\s\S]*?\1/g;
  const above = text.slice(0, offset).replace(strings, "");
  const before = lineUpTo(text, offset);
  if (/"""|'''|^\[/m.test(above) || !/^\w*$/.test(before)) return [];
  const present = text.replace(strings, "").match(/^\w+(?=\s*=)/gm) ?? [];
  return keyOffers(table, present, before, " = ");
}

function keyOffers(table: FieldTable, present: readonly string[], typed: string, separator: string): Completion[] {
  return Object.keys(table)
    .filter((key) => !present.includes(key))
    .map((key) => ({ label: key, kind: CompletionItemKind.Property, typed, text: key + separator }));
}
