import { spawn } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { createMessageConnection, Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI } from "../support/repo.ts";

export const ABLE = {
  workspace: {
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] },
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
};

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** An editor, as far as the built server can tell. Names are relative to `repo`. */
export class Editor {
  messages = [];
  #shown = new Map();
  #documents = new Map();

  static async start(repo, { folders = [repo.directory], capabilities = ABLE, options, args = [] } = {}) {
    const editor = new Editor(repo, args);
    const workspaceFolders = folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: folder }));
    const params = { processId: null, rootUri: null, workspaceFolders, capabilities, initializationOptions: options };
    editor.offers = (await editor.connection.sendRequest("initialize", params)).capabilities;
    editor.notify("initialized", {});
    return editor;
  }

  constructor(repo, args) {
    this.repo = repo;
    this.server = spawn(process.execPath, [CLI, "--lsp", ...args], { cwd: repo.directory });
    this.server.stderr.resume();
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onRequest(() => null);
    this.connection.onNotification("window/showMessage", ({ message }) => void this.messages.push(message));
    this.connection.onNotification("textDocument/publishDiagnostics", (file) => void this.#shown.set(file.uri, file));
    this.connection.listen();
    onTestFinished(() => void this.server.kill());
  }

  uri = (name) => pathToFileURL(this.repo.path(name)).href;
  notify = (method, params) => this.connection.sendNotification(method, params);
  text = (name) => this.#documents.get(this.uri(name)).getText();

  /** Opens it, or replaces its text. */
  type(name, text = this.repo.onDisk(name)) {
    const uri = this.uri(name);
    const version = (this.#documents.get(uri)?.version ?? 0) + 1;
    this.#documents.set(uri, TextDocument.create(uri, "markdown", version, text));
    if (version > 1)
      this.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
    else this.notify("textDocument/didOpen", { textDocument: { uri, languageId: "markdown", version, text } });
  }

  close(name) {
    this.#documents.delete(this.uri(name));
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  /** Waits until just these rules mark the file's latest text. */
  shows(name, ...rules) {
    return until(() => {
      const { diagnostics, version } = this.#shown.get(this.uri(name)) ?? {};
      expect(diagnostics?.map(({ code }) => code)).toEqual(rules);
      expect(version).toBe(this.#documents.get(this.uri(name))?.version);
      return diagnostics;
    });
  }

  everything() {
    return [...this.#shown.values()].flatMap(({ uri, diagnostics }) =>
      diagnostics.map((diagnostic) => ({ file: fileURLToPath(uri), ...diagnostic })),
    );
  }

  /** Asks with the cursor where "‸" stands in `marked`, which becomes the text. */
  at(method, name, marked) {
    this.type(name, marked.replace("‸", ""));
    const position = this.#documents.get(this.uri(name)).positionAt(marked.indexOf("‸"));
    return this.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: this.uri(name) },
      position,
      range: Range.create(position, position),
      context: { diagnostics: [] },
    });
  }

  /** The document's text once these edits, or those of a code action, are made. */
  after(name, action) {
    const edits = Array.isArray(action) ? action : action.edit.documentChanges[0].edits;
    return TextDocument.applyEdits(this.#documents.get(this.uri(name)), edits);
  }
}
