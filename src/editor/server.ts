// The language server: what it offers, and which repository each message is for.
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  MessageType,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
  type TextEdit,
  type WorkspaceFolder,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { messageOf } from "../errors.ts";
import { VERSION } from "../version.ts";
import { actionsAt, FIX_ALL, FIX_ON_DISK, fixOnDisk, safeEditsOf } from "./actions.ts";
import { completionsAt } from "./completion.ts";
import { definitionAt } from "./definition.ts";
import { hoverAt } from "./hover.ts";
import { OpenRepository, type ServerSetup, tell } from "./open-repository.ts";
import { fileOf, type Root, rootOfDocument, rootOfFolder } from "./roots.ts";
import type { EditorState, FileView } from "./state.ts";

/** How often we look at the disk. An editor that watches it misses only what lies outside its folders. */
const POLL_MILLISECONDS = { watched: 10_000, unwatched: 2000 };

export function serve(connection: Connection, setup: ServerSetup): void {
  const documents = new TextDocuments<TextDocument>({
    create: TextDocument.create,
    // A request is answered for the text that it was about, however much is typed meanwhile.
    update: (old, changes, version) =>
      TextDocument.update(TextDocument.create(old.uri, old.languageId, old.version, old.getText()), changes, version),
  });
  const repositories = new Map<string, OpenRepository>();
  const roots = new Map<string, Root | undefined>();
  let folders: string[] = [];
  let client: ClientCapabilities = {};

  /** Opens the repositories of the folders and the documents, and closes those that have neither. */
  function arrange(): void {
    roots.clear();
    for (const uri of documents.keys()) roots.set(uri, rootOfDocument(uri, folders));
    const wanted = [...folders.map(rootOfFolder), ...roots.values()].filter((root) => root !== undefined);
    for (const [key, repository] of repositories) {
      if (wanted.some((root) => root.key === key)) continue;
      repository.close();
      repositories.delete(key);
    }
    for (const { key, folder, isForeign } of wanted) {
      if (repositories.has(key)) continue;
      const own = (): TextDocument[] => documents.all().filter(({ uri }) => roots.get(uri)?.key === key);
      const session = { ...setup.session, configCode: isForeign ? "none" : "any" } as const;
      const repository = new OpenRepository(connection, { ...setup, session }, folder, own);
      repositories.set(key, repository);
      repository.lint();
    }
  }

  const repositoryOf = (uri: string): OpenRepository | undefined => repositories.get(roots.get(uri)?.key ?? "");

  function lookAtDisk(): void {
    for (const repository of repositories.values()) repository.lookAtDisk();
  }

  async function ask<Answer>(
    { uri }: TextDocumentIdentifier,
    question: (state: EditorState, view: FileView) => Promise<Answer>,
    mustBeFresh?: (answer: Answer | undefined) => boolean,
  ): Promise<Answer | undefined> {
    return repositoryOf(uri)?.ask(async (state) => {
      const view = state.open.find((open) => open.uri === uri);
      return view && question(state, view);
    }, mustBeFresh);
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    client = capabilities;
    folders = filesOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return {
      capabilities: capabilitiesOf(initializationOptions?.fixOnSave === true),
      serverInfo: { name: "lint-instructions", version: VERSION },
    };
  });

  connection.onInitialized(() => {
    const isWatched = client.workspace?.didChangeWatchedFiles?.dynamicRegistration;
    if (isWatched)
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] });
    setInterval(lookAtDisk, POLL_MILLISECONDS[isWatched ? "watched" : "unwatched"]).unref();
    if (client.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        folders = [...folders.filter((folder) => !filesOf(removed).includes(folder)), ...filesOf(added)];
        arrange();
      });
    }
    arrange();
  });

  documents.onDidOpen(({ document }) => {
    arrange();
    repositoryOf(document.uri)?.lookAtDisk();
  });
  documents.onDidChangeContent(({ document }) => repositoryOf(document.uri)?.lint());
  documents.onDidSave(({ document }) => repositoryOf(document.uri)?.refresh());
  documents.onDidClose(({ document }) => {
    repositoryOf(document.uri)?.lint();
    arrange();
  });
  connection.onDidChangeWatchedFiles(lookAtDisk);

  connection.onHover(({ textDocument, position }) =>
    ask(textDocument, (state, view) => hoverAt(state, view, view.offsetAt(position))),
  );
  connection.onDefinition(({ textDocument, position }) =>
    ask(textDocument, (state, view) => definitionAt(state, view, view.offsetAt(position))),
  );
  connection.onCompletion(({ textDocument, position }) =>
    ask(textDocument, (state, view) => completionsAt(state, view, view.offsetAt(position))),
  );
  connection.onCodeAction((params) =>
    ask(
      params.textDocument,
      (state, view) => actionsAt(state, view, params, client.workspace?.workspaceEdit ?? {}),
      // A quick fix may edit a file that is not open, which has no version for the editor to check.
      (actions = []) => actions.some(({ kind }) => kind === CodeActionKind.QuickFix),
    ),
  );
  connection.onExecuteCommand(async ({ arguments: [textDocument, request] = [] }) => {
    await ask(textDocument, (state) =>
      fixOnDisk(state, request).catch((thrown) => tell(connection, MessageType.Error, messageOf(thrown))),
    );
    repositoryOf(textDocument.uri)?.refresh();
  });
  const fixAll = async (document: TextDocumentIdentifier): Promise<TextEdit[]> =>
    (await ask(document, safeEditsOf)) ?? [];
  documents.onWillSaveWaitUntil(({ document }) => fixAll(document));
  connection.onDocumentFormatting(({ textDocument }) => fixAll(textDocument));

  documents.listen(connection);
  connection.listen();
}

/** `fixesOnSave` is for editors that run no code action on save. They can fix through formatting or `willSaveWaitUntil`. */
function capabilitiesOf(fixesOnSave: boolean): ServerCapabilities {
  return {
    textDocumentSync: {
      openClose: true,
      change: TextDocumentSyncKind.Incremental,
      save: true,
      willSaveWaitUntil: fixesOnSave,
    },
    documentFormattingProvider: fixesOnSave,
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
    executeCommandProvider: { commands: [FIX_ON_DISK] },
    hoverProvider: true,
    definitionProvider: true,
    completionProvider: { triggerCharacters: ["@", "/"] },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

function filesOf(folders: readonly Pick<WorkspaceFolder, "uri">[]): string[] {
  return folders.flatMap(({ uri }) => fileOf(uri) ?? []);
}
