// Quick fixes, and the fix of a whole file. Each is tried first, by the loop that `--fix` runs.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type TextEdit,
  type WorkspaceEditClientCapabilities,
} from "vscode-languageserver";
import type { Finding } from "../engine/finding.ts";
import { LintInstructionsError } from "../errors.ts";
import { plain } from "../messages/display/plain-text.ts";
import type { FileChange } from "../snapshot/snapshot.ts";
import { rangeIn, SOURCE } from "./diagnostics.ts";
import { directiveFor } from "./disable.ts";
import { editOf, textEditsOf, workspaceEditOf } from "./edits.ts";
import type { EditorState, FileView } from "./state.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.${SOURCE}`;
/** VS Code refuses a command whose name another folder's server has taken. */
export const FIX_ON_DISK = `${SOURCE}.fixOnDisk.${process.pid}`;

/** Trying a fix costs several lints, and a selection may hold any number of findings. */
const MAX_FINDINGS_TRIED = 5;

interface FixRequest {
  readonly key: string;
  readonly unsafe: boolean;
}

const keyOf = ({ id, changes }: Finding): string => JSON.stringify([id, changes]);

export async function actionsAt(
  state: EditorState,
  view: FileView,
  { range, context }: CodeActionParams,
  client: WorkspaceEditClientCapabilities,
): Promise<CodeAction[]> {
  const isWanted = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const own = (await state.lint()).findings.filter(({ path }) => path === view.path);
  // Match by line, since the cursor of an editor such as Vim is seldom on the exact word.
  const here = own.filter((finding) => {
    const { start, end } = rangeIn(view, finding);
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  const distance = (finding: Finding): number =>
    Math.abs(view.offsetAt(rangeIn(view, finding).start) - view.offsetAt(range.start));
  const tried = isWanted(CodeActionKind.QuickFix) ? here.sort((a, b) => distance(a) - distance(b)) : [];

  const fixes: CodeAction[] = [];
  const directives = new Map<string, CodeAction>();
  for (const finding of tried.slice(0, MAX_FINDINGS_TRIED)) {
    const { line, character } = rangeIn(view, finding).start;
    const diagnostics = context.diagnostics.filter(
      ({ code, range: { start } }) => code === finding.rule && start.line === line && start.character === character,
    );
    const common = { kind: CodeActionKind.QuickFix, diagnostics };
    const fix = await quickFixOf(state, view, finding, client);
    if (fix) fixes.push({ ...common, ...fix });
    const directive = await directiveFor(state, view, finding);
    if (!directive) continue;
    const title = state.say[directive.reach === "line" ? "disableLine" : "disableFile"](finding);
    const edit = editOf(view, [{ range: view.rangeOf(directive.edit), newText: directive.edit.text }], client);
    if (!directives.has(title)) directives.set(title, { ...common, title, edit });
  }

  const isWorthListing = here.length > 0 && own.filter(({ fix }) => fix === "safe").length > 1;
  const offersFixAll = context.only ? isWanted(FIX_ALL) : isWorthListing;
  const edits = offersFixAll ? await safeEditsOf(state, view) : [];
  const all = edits.length ? [{ title: state.say.fixAll(), kind: FIX_ALL, edit: editOf(view, edits, client) }] : [];
  return [...fixes, ...all, ...directives.values()];
}

/** A fix that its rule calls safe is offered as unsafe if the trial says so, and not at all if it does harm. */
async function quickFixOf(
  state: EditorState,
  view: FileView,
  finding: Finding,
  client: WorkspaceEditClientCapabilities,
): Promise<CodeAction | undefined> {
  const key = keyOf(finding);
  const trials = { safe: [false, true], unsafe: [true], none: [] }[finding.fix ?? "none"];
  for (const unsafe of trials) {
    const changes = await tryFixes(state, unsafe, (other) => keyOf(other) === key);
    if (!changes.length) continue;
    const title = plain(state.say[unsafe ? "unsafeFix" : "fix"](finding));
    const edit = workspaceEditOf(state, changes, client);
    if (edit) return { title, edit, isPreferred: !unsafe };
    const request: FixRequest = { key, unsafe };
    const command = { title, command: FIX_ON_DISK, arguments: [{ uri: view.uri }, request] };
    return { title: state.say.onDisk({ title }), command, isPreferred: !unsafe };
  }
  return undefined;
}

/** The edits that `--fix` would make to this file, leaving out fixes that also change another file. */
export async function safeEditsOf(state: EditorState, view: FileView): Promise<TextEdit[]> {
  // Through a symlink, a file can be open with an older text than the one that is linted.
  if (state.viewAt(view.path).text !== view.text) return [];
  const staysInText = ({ changes = [] }: Finding): boolean =>
    changes.every(
      (change) =>
        change.kind === "edit" && change.path === view.path && change.edits.every(({ start }) => start >= view.hidden),
    );
  const { findings } = await state.lint();
  if (!findings.some((finding) => finding.fix === "safe" && staysInText(finding))) return [];
  const [change] = await tryFixes(state, false, staysInText);
  return (change?.after && textEditsOf(view, change.after.content.text)) ?? [];
}

/** Writes a fix that no editor can apply: a change to a symlink, the executable bit or a BOM. */
export async function fixOnDisk(state: EditorState, { key, unsafe }: FixRequest): Promise<void> {
  const only = (finding: Finding): boolean => keyOf(finding) === key;
  const paths = (await tryFixes(state, unsafe, only)).map(({ from }) => from).filter((path) => state.unsaved.has(path));
  if (paths.length) throw new LintInstructionsError(state.say.saveFirst({ paths }));
  await state.session.check({ unsafe, only }, true);
}

async function tryFixes(
  { session }: EditorState,
  unsafe: boolean,
  only: (finding: Finding) => boolean,
): Promise<readonly FileChange[]> {
  return (await session.check({ dryRun: true, unsafe, only }, true)).changes ?? [];
}
