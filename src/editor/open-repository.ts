// One repository that the editor has open: its session, the order of work on it, and the diagnostics that it shows.

import {
  type Connection,
  MessageType,
  type PublishDiagnosticsParams,
  ShowMessageNotification,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { messageOf } from "../errors.ts";
import { JOINS } from "../messages/joins.ts";
import { uncheckedNotes, untrustedNotes } from "../messages/notes.ts";
import type { CommonOptions } from "../session/options.ts";
import { outdatedTest } from "../session/outdated.ts";
import { openSessionAt, type Session } from "../session/session.ts";
import { ROOT } from "../snapshot/paths.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import { EditorState } from "./state.ts";

export interface ServerSetup {
  readonly session: Omit<CommonOptions, "cwd">;
  /** The folder that has a page for each built-in rule. */
  readonly rulePages: string;
}

export class OpenRepository {
  readonly #connection: Connection;
  readonly #setup: ServerSetup;
  readonly #folder: string;
  readonly #documents: () => readonly TextDocument[];
  #opened: Promise<{ session: Session; isOutdated(): boolean }> | undefined;
  #latest: { readonly documents: readonly TextDocument[]; readonly state: EditorState } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isLintDue = false;
  #isLookDue = false;
  #isClosed = false;
  #published = new Map<string, string>();
  #told = "";

  /** `documents` returns the repository's open documents. Each version of a document must be a distinct object. */
  constructor(connection: Connection, setup: ServerSetup, folder: string, documents: () => readonly TextDocument[]) {
    this.#connection = connection;
    this.#setup = setup;
    this.#folder = folder;
    this.#documents = documents;
  }

  /**
   * Runs `question` on the documents as they are now. A failure is only logged, since the lint has already shown it. If
   * `mustBeFresh` is true for the answer and the disk has changed, the question is run again.
   */
  ask<Answer>(
    question: (state: EditorState) => Promise<Answer>,
    mustBeFresh?: (answer: Answer) => boolean,
  ): Promise<Answer | undefined> {
    const documents = this.#documents();
    return this.#inTurn(async () => {
      const answer = await question(await this.#stateOf(documents));
      if (!mustBeFresh?.(answer) || !(await this.#opened)?.isOutdated()) return answer;
      this.#forget();
      return question(await this.#stateOf(documents));
    });
  }

  /** Keystrokes that come while a lint runs share the next one. */
  lint(): void {
    if (this.#isLintDue) return;
    this.#isLintDue = true;
    this.#inTurn(async () => {
      this.#isLintDue = false;
      try {
        const state = await this.#stateOf(this.#documents());
        const { findings, unchecked = [], skippedCode } = await state.lint();
        this.#publish(diagnosticsOf(state, findings, this.#setup.rulePages));
        const { language } = state.plan;
        const notes = [...untrustedNotes({}, skippedCode, language), ...uncheckedNotes(unchecked, language)];
        this.#tellOnce(MessageType.Warning, JOINS.in(language).sentences(notes));
      } catch (thrown) {
        this.#publish([]);
        this.#tellOnce(MessageType.Error, messageOf(thrown));
      }
    });
  }

  /** Reads the repository afresh if it has changed. A burst of events causes only one check. */
  lookAtDisk(): void {
    if (this.#isLookDue) return;
    this.#isLookDue = true;
    this.#inTurn(async () => {
      this.#isLookDue = false;
      // A repository that failed to open is retried only on save, as opening may be slow.
      const opened = await this.#opened?.catch(() => undefined);
      if (opened?.isOutdated()) this.#forget();
    });
  }

  refresh(): void {
    this.#inTurn(async () => this.#forget());
  }

  close(): void {
    this.#publish([]);
    this.#isClosed = true;
  }

  /** A session has one set of unsaved texts, so only one task works on it at a time. */
  #inTurn<Answer>(task: () => Promise<Answer>): Promise<Answer | undefined> {
    const answer = this.#queue.then(task).catch((thrown) => void this.#connection.console.error(messageOf(thrown)));
    this.#queue = answer;
    return answer;
  }

  #forget(): void {
    this.#opened = this.#latest = undefined;
    this.lint();
  }

  async #stateOf(documents: readonly TextDocument[]): Promise<EditorState> {
    const known = this.#latest?.documents;
    if (this.#latest && known?.length === documents.length && known.every((each, at) => each === documents[at]))
      return this.#latest.state;
    this.#opened ??= openSessionAt({ ...this.#setup.session, cwd: this.#folder }).then(async (session) => ({
      session,
      isOutdated: await outdatedTest(session.reader, this.#setup.session),
    }));
    const { session } = await this.#opened;
    // The editor may know the folder by a symlink.
    const root = session.reader.workspace.start === ROOT ? this.#folder : session.root;
    this.#latest = { documents, state: await EditorState.of(session, root, documents) };
    return this.#latest.state;
  }

  #publish(all: readonly PublishDiagnosticsParams[]): void {
    if (this.#isClosed) return;
    const before = this.#published;
    this.#published = new Map(all.map((file) => [file.uri, JSON.stringify(file)]));
    const cleared = [...before.keys()].flatMap((uri) => (this.#published.has(uri) ? [] : { uri, diagnostics: [] }));
    const changed = all.filter(({ uri }) => before.get(uri) !== this.#published.get(uri));
    // Two spellings of one address are one file to the editor, so the old one is cleared first.
    for (const file of [...cleared, ...changed]) this.#connection.sendDiagnostics(file);
  }

  #tellOnce(type: MessageType, message: string): void {
    if (message && message !== this.#told) tell(this.#connection, type, message);
    this.#told = message;
  }
}

export function tell(connection: Connection, type: MessageType, message: string): void {
  connection.sendNotification(ShowMessageNotification.type, { type, message: `lint-instructions: ${message}` });
}
