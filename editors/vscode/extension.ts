// Starts `lint-instructions --lsp` from each folder's own installation. The manifest keeps this from running in a
// workspace that is not trusted.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commands, type ExtensionContext, type WorkspaceFolder, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const NAME = "lint-instructions";
/** By name, as VS Code gives some instruction files a language of their own. Fixes edit the last two as well. */
const FILES = "**/{*.md,*.mdc,*.json,*.jsonc,*.toml,*.yaml,*.yml,.*rules,*.txt,.gitignore}";

const log = window.createOutputChannel(NAME, { log: true });
let clients: LanguageClient[] = [];

export function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    log,
    commands.registerCommand(`${NAME}.restart`, restart),
    workspace.onDidChangeWorkspaceFolders(restart),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  await replaceClients([]);
}

function restart(): Promise<void> {
  return replaceClients((workspace.workspaceFolders ?? []).flatMap((folder) => clientFor(folder) ?? []));
}

async function replaceClients(next: LanguageClient[]): Promise<void> {
  const old = clients;
  clients = next;
  await Promise.allSettled(old.map((client) => client.dispose()));
  // A client that cannot start says so itself.
  if (clients === next) await Promise.allSettled(next.map((client) => client.start()));
}

function clientFor(folder: WorkspaceFolder): LanguageClient | undefined {
  const cwd = folder.uri.fsPath;
  const program = programFor(cwd);
  log.info(program ? `Starting ${program.join(" ")}` : `${NAME} is not installed in ${cwd}.`);
  if (!program) return undefined;
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
  const [command, ...args] = program;
  // On Windows, Yarn is a .cmd file, which only a shell can start.
  const shell = command === "yarn" && process.platform === "win32";
  return new LanguageClient(
    NAME,
    { command, args: [...args, "--lsp"], options: { cwd, env, shell } },
    {
      workspaceFolder: folder,
      documentSelector: [{ scheme: "file", pattern: { baseUri: folder.uri.toString(), pattern: FILES } }],
      outputChannel: log,
      middleware: {
        // Two folders may lie in one repository, and each server reports on all of it.
        handleDiagnostics: (uri, diagnostics, next) =>
          next(uri, (workspace.getWorkspaceFolder(uri) ?? folder).index === folder.index ? diagnostics : []),
      },
    },
  );
}

/** As Node would find it, but afresh each time, and never a global copy. */
function programFor(directory: string): [string, ...string[]] | undefined {
  const scripts = [`node_modules/${NAME}/dist/cli.js`, `.${NAME}/run.cjs`].map((path) => join(directory, path));
  const script = scripts.find((file) => existsSync(file));
  if (script) return [process.execPath, script];
  const plugAndPlay = join(directory, ".pnp.cjs");
  if (existsSync(plugAndPlay) && readFileSync(plugAndPlay, "utf8").includes(`"${NAME}"`))
    return ["yarn", "run", "-T", NAME];
  return dirname(directory) === directory ? undefined : programFor(dirname(directory));
}
