// A repository as the editor shows it at one moment: the files on disk, under the text of the open documents.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Position, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { once } from "../collections.ts";
import type { Plan } from "../engine/plan.ts";
import type { LintResult } from "../engine/result.ts";
import { EDITOR } from "../messages/editor.ts";
import type { Session } from "../session/session.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { type Span, startOf } from "../text/text.ts";

const BOM = "\uFEFF";

/** The versions of documents that have been seen on disk. No editor tells us whether one has unsaved text. */
const ONCE_SAVED = new WeakSet<TextDocument>();

/** A file's text as the rules see it, and the editor's positions in it. */
export class FileView {
  /** The real path: a symlink is credited to its target. */
  readonly path: string;
  readonly uri: string;
  /** Null for a file that is not open. */
  readonly version: number | null;
  readonly text: string;
  /** 1 if the text starts with a BOM that the editor keeps to itself, as most do. */
  readonly hidden: number;
  readonly document: TextDocument | undefined;
  readonly #shown: TextDocument;
  #lineStarts: number[] | undefined;

  constructor(path: string, uri: string, saved: string, open?: TextDocument) {
    const shown = open?.getText() ?? saved.slice(startOf(saved));
    this.path = path;
    this.uri = uri;
    this.document = open;
    this.version = open?.version ?? null;
    this.hidden = startOf(shown) ? 0 : startOf(saved);
    this.text = BOM.repeat(this.hidden) + shown;
    this.#shown = TextDocument.create(uri, "", 0, shown);
  }

  offsetAt(position: Position): number {
    return this.#shown.offsetAt(position) + this.hidden;
  }

  /** The offset of a finding's line and column. A finding's lines end only at LF; an editor's also end at a lone CR. */
  offsetOfColumn(line: number, column: number): number {
    this.#lineStarts ??= [startOf(this.text), ...[...this.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
    return (this.#lineStarts[line - 1] ?? this.text.length) + column - 1;
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.#shown.positionAt(start - this.hidden), end: this.#shown.positionAt(end - this.hidden) };
  }
}

export class EditorState {
  readonly session: Session;
  readonly plan: Plan;
  readonly open: readonly FileView[];
  /** The paths whose text differs from what is on disk. */
  readonly unsaved: ReadonlySet<string>;
  readonly lint: () => Promise<LintResult> = once(() => this.session.check({}, false));
  readonly #root: string;
  readonly #saved: Snapshot;

  private constructor(session: Session, plan: Plan, root: string, saved: Snapshot, documents: readonly TextDocument[]) {
    this.session = session;
    this.plan = plan;
    this.#root = root;
    this.#saved = saved;
    this.open = documents.flatMap((document) => this.#viewOf(document) ?? []);
    const edited = this.open.filter((view) => this.#isEdited(view));
    this.unsaved = new Set(edited.map(({ path }) => path));
    session.overlayOnly(new Map(edited.map(({ path, text }) => [path, text])));
  }

  /** Valid until the next call with the same session. `root` is the session's, as the editor spells it. */
  static async of(session: Session, root: string, documents: readonly TextDocument[]): Promise<EditorState> {
    const [source, plan] = await Promise.all([session.reader.workingTree(), session.reader.plan({})]);
    return new EditorState(session, plan, root, new Snapshot(source), documents);
  }

  get say(): typeof EDITOR.english {
    return EDITOR.in(this.plan.language);
  }

  hasFile(path: string): boolean {
    return this.unsaved.has(path) || this.#saved.resolve(path).kind === "file";
  }

  /** A file can be open twice, once through a symlink. */
  openAt(path: string): FileView[] {
    return this.open.filter((view) => view.path === path);
  }

  uriOf(path: string): string {
    return this.openAt(path)[0]?.uri ?? this.realUriOf(path);
  }

  /** The URI of the file itself, even if it is open through a symlink. */
  realUriOf(path: string): string {
    return pathToFileURL(join(this.#root, path)).href;
  }

  viewAt(path: string): FileView {
    const views = this.openAt(path);
    const open = views.findLast((view) => this.#isEdited(view)) ?? views[0];
    return open ?? new FileView(path, this.uriOf(path), this.#saved.read(path)?.content.text ?? "");
  }

  #viewOf(document: TextDocument): FileView | undefined {
    let given: string;
    try {
      given = this.session.reader.workspace.pathOf(fileURLToPath(document.uri));
    } catch {
      // A symlinked folder on the way leads out of the repository.
      return undefined;
    }
    const { kind, path } = this.#saved.resolve(given);
    const saved = this.#saved.read(given)?.content.text ?? "";
    const view = new FileView(kind === "file" ? path : given, document.uri, saved, document);
    if (view.text === saved) ONCE_SAVED.add(document);
    return view;
  }

  #isEdited({ path, text, document }: FileView): boolean {
    const saved = this.#saved.read(path)?.content;
    // A tab outlives a file that is moved or deleted, and a broken link opens empty. Neither is a file until typed in.
    if (!saved) return !(document && ONCE_SAVED.has(document));
    // An editor decodes a file that is not UTF-8, and will save it as it was. The agents get those bytes.
    return saved.isText && saved.text !== text;
  }
}
