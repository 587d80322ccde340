// An agent that may edit files must not thereby get to run code. So in its hook, Node loads each module of the
// repository from `HEAD`, whatever is on disk, and a module that is not committed fails to load.
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { createRequire, register } from "node:module";
import { dirname, relative, sep } from "node:path";

interface Setup {
  readonly git: string;
  readonly root: string;
  /** The folder of this program, which may lie in the repository. */
  readonly ownFolder: string;
}

/** The hook that loads ES modules from `HEAD`. Node runs it in a thread of its own, so it has to be given as text. */
const IMPORT_HOOKS = `
import { execFileSync } from "node:child_process";
import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
let git, root, ownFolder;
export function initialize(setup) { ({ git, root, ownFolder } = setup); }
export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  const file = url.startsWith("file:") && loaded.format !== "commonjs" ? fileURLToPath(url) : "";
  const names = relative(root, file).split(sep);
  if (!file.startsWith(root + sep) || file.startsWith(ownFolder + sep) || names.includes("node_modules")) return loaded;
  const source = execFileSync(git, ["cat-file", "blob", "HEAD:" + names.join("/")], { cwd: root, stdio: "pipe" });
  return { ...loaded, source };
}`;

/** This holds for the rest of the process. Installed packages are loaded as they are, like this program itself. */
export function loadModulesFromHead(git: string, root: string): void {
  const setup: Setup = { git, root, ownFolder: dirname(realpathSync(process.argv[1] as string)) };
  register(`data:text/javascript,${encodeURIComponent(IMPORT_HOOKS)}`, { data: setup });

  // Node's hooks do not reach require().
  const { extensions } = createRequire(root + sep);
  for (const extension of [".js", ".json"]) {
    const loadFromDisk = extensions[extension] as (module: NodeJS.Module, file: string) => void;
    extensions[extension] = (module, file) => {
      const text = committedText(setup, file);
      if (text === undefined) loadFromDisk(module, file);
      else if (extension === ".json") module.exports = JSON.parse(text.trim());
      // Always compile as CommonJS: the imports of a required ES module would bypass both hooks.
      else (module as Compilable)._compile(text, file, "commonjs");
    };
  }
}

type Compilable = NodeJS.Module & { _compile(text: string, file: string, format: string): void };

/** Undefined for a file that is not the repository's own. */
function committedText({ git, root, ownFolder }: Setup, file: string): string | undefined {
  const names = relative(root, file).split(sep);
  if (!file.startsWith(root + sep) || file.startsWith(ownFolder + sep) || names.includes("node_modules"))
    return undefined;
  return execFileSync(git, ["cat-file", "blob", `HEAD:${names.join("/")}`], { cwd: root, stdio: "pipe" }).toString();
}
