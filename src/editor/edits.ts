// Changed files, as edits that an editor makes and can undo.
import { type Change, diffLines, diffWordsWithSpace } from "diff";
import {
  CreateFile,
  RenameFile,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
  type WorkspaceEditClientCapabilities,
} from "vscode-languageserver";
import { maskOf } from "../analyses/secrets/mask.ts";
import type { Edit } from "../snapshot/change.ts";
import { Content } from "../snapshot/content.ts";
import { type FileChange, newModeOf } from "../snapshot/snapshot.ts";
import { startOf } from "../text/text.ts";
import { TOP } from "./diagnostics.ts";
import type { EditorState, FileView } from "./state.ts";

type Step = TextDocumentEdit | CreateFile | RenameFile;

/**
 * Line by line, so that the cursor and the marks stay, or word by word if such a line holds a key. Undefined if the key
 * would still be sent, or if a BOM that the editor hides would have to go.
 */
export function textEditsOf(view: FileView, after: string): TextEdit[] | undefined {
  if (startOf(after) < view.hidden) return undefined;
  const mask = maskOf([Content.of(after)]);
  const diffs: ((old: string, now: string) => Change[])[] = [diffLines, diffWordsWithSpace];
  for (const diff of diffs) {
    const edits = editsOf(diff(view.text.slice(view.hidden), after.slice(view.hidden)), view.hidden);
    if (edits.every(({ text }) => mask(text) === text))
      return edits.map((edit) => ({ range: view.rangeOf(edit), newText: edit.text }));
  }
  return undefined;
}

function editsOf(differences: readonly Change[], from: number): Edit[] {
  const edits: Edit[] = [];
  let offset = from;
  for (const { value, added, removed } of differences) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const { start, text } = (edits.at(-1)?.end === offset ? edits.pop() : undefined) ?? { start: offset, text: "" };
      edits.push({ start, end, text: added ? text + value : text });
    }
    offset = end;
  }
  return edits;
}

export function editOf(view: FileView, edits: TextEdit[], client: WorkspaceEditClientCapabilities): WorkspaceEdit {
  return packed([versioned(view, edits)], client);
}

/** Undefined if this editor cannot make one of the changes. */
export function workspaceEditOf(
  state: EditorState,
  changes: readonly FileChange[],
  client: WorkspaceEditClientCapabilities,
): WorkspaceEdit | undefined {
  const steps = changes.flatMap((change): (Step | undefined)[] => stepsOf(state, change) ?? [undefined]);
  const canTake = (step: Step | undefined): step is Step =>
    step !== undefined && (!("kind" in step) || client.resourceOperations?.includes(step.kind) === true);
  return steps.every(canTake) ? packed(steps, client) : undefined;
}

function stepsOf(state: EditorState, change: FileChange): Step[] | undefined {
  const { path, from, before, after } = change;
  if (after?.kind !== "file" || before?.kind === "symlink" || newModeOf(change) !== undefined) return undefined;
  const uri = state.realUriOf(path);
  if (!before) {
    if (maskOf([after.content])(after.content.text) !== after.content.text) return undefined;
    const text = { range: TOP, newText: after.content.text };
    return [CreateFile.create(uri), TextDocumentEdit.create({ uri, version: null }, [text])];
  }
  const view = state.viewAt(from);
  const edits = before.content.equals(after.content) ? [] : textEditsOf(view, after.content.text);
  if (!edits) return undefined;
  return [
    ...(edits.length ? [versioned(view, edits)] : []),
    ...(from === path ? [] : [RenameFile.create(state.realUriOf(from), uri)]),
  ];
}

/** Ties the edits to the document's version, so that the editor refuses them if it has changed since. */
function versioned({ uri, version }: FileView, edits: TextEdit[]): TextDocumentEdit {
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
