// Changed files, as edits that an editor makes and can undo.
import { diffLines } from "diff";
import {
  CreateFile,
  RenameFile,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
  type WorkspaceEditClientCapabilities,
} from "vscode-languageserver";
import type { Edit } from "../snapshot/change.ts";
import { type FileChange, newModeOf } from "../snapshot/snapshot.ts";
import { startOf } from "../text/text.ts";
import { TOP } from "./diagnostics.ts";
import type { Page, Scene } from "./scene.ts";

type Step = TextDocumentEdit | CreateFile | RenameFile;

/** Line by line, so that the cursor and the marks stay. Undefined if a BOM that the editor hides would have to go. */
export function textEditsOf(page: Page, after: string): TextEdit[] | undefined {
  if (startOf(after) < page.hidden) return undefined;
  const edits: Edit[] = [];
  let offset = page.hidden;
  for (const { value, added, removed } of diffLines(page.text.slice(page.hidden), after.slice(page.hidden))) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const { start, text } = (edits.at(-1)?.end === offset ? edits.pop() : undefined) ?? { start: offset, text: "" };
      edits.push({ start, end, text: added ? text + value : text });
    }
    offset = end;
  }
  return edits.map((edit) => ({ range: page.rangeOf(edit), newText: edit.text }));
}

export function editOf(page: Page, edits: TextEdit[], client: WorkspaceEditClientCapabilities): WorkspaceEdit {
  return packed([versioned(page, edits)], client);
}

/** Undefined if this editor cannot make one of the changes. */
export function workspaceEditOf(
  scene: Scene,
  changes: readonly FileChange[],
  client: WorkspaceEditClientCapabilities,
): WorkspaceEdit | undefined {
  const steps = changes.flatMap((change): (Step | undefined)[] => stepsOf(scene, change) ?? [undefined]);
  const canTake = (step: Step | undefined): step is Step =>
    step !== undefined && (!("kind" in step) || client.resourceOperations?.includes(step.kind) === true);
  return steps.every(canTake) ? packed(steps, client) : undefined;
}

function stepsOf(scene: Scene, change: FileChange): Step[] | undefined {
  const { path, from, before, after } = change;
  if (after?.kind !== "file" || before?.kind === "symlink" || newModeOf(change) !== undefined) return undefined;
  const uri = scene.realUriOf(path);
  if (!before) {
    const text = { range: TOP, newText: after.content.text };
    return [CreateFile.create(uri), TextDocumentEdit.create({ uri, version: null }, [text])];
  }
  const page = scene.pageAt(from);
  const edits = before.content.equals(after.content) ? [] : textEditsOf(page, after.content.text);
  if (!edits) return undefined;
  return [
    ...(edits.length ? [versioned(page, edits)] : []),
    ...(from === path ? [] : [RenameFile.create(scene.realUriOf(from), uri)]),
  ];
}

/** The editor refuses it if the document has changed since. */
function versioned({ uri, version }: Page, edits: TextEdit[]): TextDocumentEdit {
  return TextDocumentEdit.create({ uri, version }, edits);
}

function packed(
  steps: Step[],
  { documentChanges, resourceOperations }: WorkspaceEditClientCapabilities,
): WorkspaceEdit {
  if (documentChanges || resourceOperations?.length) return { documentChanges: steps };
  const edited = steps.filter(TextDocumentEdit.is);
  return {
    changes: Object.fromEntries(edited.map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]])),
  };
}
