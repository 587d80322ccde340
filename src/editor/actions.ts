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
import type { Page, Scene } from "./scene.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.${SOURCE}`;
/** VS Code refuses a command whose name another folder's server has taken. */
export const FIX_ON_DISK = `${SOURCE}.fixOnDisk.${process.pid}`;

/** Each costs several lints, and a selection may hold any number. */
const MAX_FINDINGS_TRIED = 5;

interface FixRequest {
  readonly key: string;
  readonly unsafe: boolean;
}

const keyOf = ({ id, changes }: Finding): string => JSON.stringify([id, changes]);

export async function actionsAt(
  scene: Scene,
  page: Page,
  { range, context }: CodeActionParams,
  client: WorkspaceEditClientCapabilities,
): Promise<CodeAction[]> {
  const isWanted = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const own = (await scene.lint()).findings.filter(({ path }) => path === page.path);
  // By lines, as the cursor of a modal editor is seldom on the very word.
  const here = own.filter((finding) => {
    const { start, end } = rangeIn(page, finding);
    return start.line <= range.end.line && range.start.line <= end.line;
  });
  const distance = (finding: Finding): number =>
    Math.abs(page.offsetAt(rangeIn(page, finding).start) - page.offsetAt(range.start));
  const tried = isWanted(CodeActionKind.QuickFix) ? here.sort((a, b) => distance(a) - distance(b)) : [];

  const fixes: CodeAction[] = [];
  const directives = new Map<string, CodeAction>();
  for (const finding of tried.slice(0, MAX_FINDINGS_TRIED)) {
    const { line, character } = rangeIn(page, finding).start;
    const diagnostics = context.diagnostics.filter(
      ({ code, range: { start } }) => code === finding.rule && start.line === line && start.character === character,
    );
    const common = { kind: CodeActionKind.QuickFix, diagnostics };
    const fix = await quickFixOf(scene, page, finding, client);
    if (fix) fixes.push({ ...common, ...fix });
    const directive = await directiveFor(scene, page, finding);
    if (!directive) continue;
    const title = scene.say[directive.reach === "line" ? "disableLine" : "disableFile"](finding);
    const edit = editOf(page, [{ range: page.rangeOf(directive.edit), newText: directive.edit.text }], client);
    if (!directives.has(title)) directives.set(title, { ...common, title, edit });
  }

  const isWorthListing = here.length > 0 && own.filter(({ fix }) => fix === "safe").length > 1;
  const edits = (context.only ? isWanted(FIX_ALL) : isWorthListing) ? await safeEditsOf(scene, page) : [];
  const all = edits.length ? [{ title: scene.say.fixAll(), kind: FIX_ALL, edit: editOf(page, edits, client) }] : [];
  return [...fixes, ...all, ...directives.values()];
}

/** A fix that its rule calls safe is offered as unsafe if the trial says so, and not at all if it does harm. */
async function quickFixOf(
  scene: Scene,
  page: Page,
  finding: Finding,
  client: WorkspaceEditClientCapabilities,
): Promise<CodeAction | undefined> {
  const key = keyOf(finding);
  const trials = { safe: [false, true], unsafe: [true], none: [] }[finding.fix ?? "none"];
  for (const unsafe of trials) {
    const changes = await tryFixes(scene, unsafe, (other) => keyOf(other) === key);
    if (!changes.length) continue;
    const title = plain(scene.say[unsafe ? "unsafeFix" : "fix"](finding));
    const edit = workspaceEditOf(scene, changes, client);
    if (edit) return { title, edit, isPreferred: !unsafe };
    const request: FixRequest = { key, unsafe };
    const command = { title, command: FIX_ON_DISK, arguments: [{ uri: page.uri }, request] };
    return { title: scene.say.onDisk({ title }), command, isPreferred: !unsafe };
  }
  return undefined;
}

/** What `--fix` would make of this file by the fixes that edit nothing else. */
export async function safeEditsOf(scene: Scene, page: Page): Promise<TextEdit[]> {
  // Through a symlink, a file can be open with an older text than the one that is linted.
  if (scene.pageAt(page.path).text !== page.text) return [];
  const staysInText = ({ changes = [] }: Finding): boolean =>
    changes.every(
      (change) =>
        change.kind === "edit" && change.path === page.path && change.edits.every(({ start }) => start >= page.hidden),
    );
  const { findings } = await scene.lint();
  if (!findings.some((finding) => finding.fix === "safe" && staysInText(finding))) return [];
  const [change] = await tryFixes(scene, false, staysInText);
  return (change?.after && textEditsOf(page, change.after.content.text)) ?? [];
}

/** For what no editor can do: a symlink, the executable bit, a BOM. */
export async function fixOnDisk(scene: Scene, { key, unsafe }: FixRequest): Promise<void> {
  const only = (finding: Finding): boolean => keyOf(finding) === key;
  const paths = (await tryFixes(scene, unsafe, only)).map(({ from }) => from).filter((path) => scene.unsaved.has(path));
  if (paths.length) throw new LintInstructionsError(scene.say.saveFirst({ paths }));
  await scene.session.check({ unsafe, only }, true);
}

async function tryFixes(
  { session }: Scene,
  unsafe: boolean,
  only: (finding: Finding) => boolean,
): Promise<readonly FileChange[]> {
  return (await session.check({ dryRun: true, unsafe, only }, true)).changes ?? [];
}
