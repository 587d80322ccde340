// The files of the repository that a power may run: those that its command names, and those that they bring in.
// Findings need the scripts that a command is sure to start. A reviewer needs all that it may, so this looks wider.

import type { Power } from "../../model/powers.ts";
import { childOf, joinPath, leavesRepository, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { parseJson } from "../../text/json.ts";
import { valueAt } from "../../text/values.ts";

/** Once a power has this many scripts, their imports are no longer followed. */
const MAX_SCRIPTS = 300;

const SHELL_SCRIPT = /\.(?:sh|bash|zsh|ps1|cmd|bat)$/;
const JAVASCRIPT = /\.[cm]?[jt]sx?$/;
const OTHER_SCRIPT = /\.(?:py|rb|pl|php|go|lua|jar|exs|swift|kts)$/;
/** With one of these in a command, a source file that it names is taken to be run, and not only read. */
const RUNNER =
  /(?<![\w.-])(?:(?:ba|z)?sh|node|bunx?|deno|tsx|ts-node|python[\d.]*|py|uvx?|ruby|perl|php|go|lua|java|pwsh|source)(?![\w-])|(?:^|[;&|(]\s*)"?\$\{?\w+\}?"? /im;
const QUOTED = /"[^"]*"|'[^']*'/g;
const TASK = /\b(?:npm|pnpm|yarn|bun)(?: +(?:-s|--silent|run|run-script))* +([\w:.-]+)/g;

export interface Scripts {
  /** For a symlink, both the link and its target are listed. */
  readonly files: ReadonlySet<string>;
  /** By the path of a package.json, the text of the tasks in it that are run. */
  readonly tasks: ReadonlyMap<string, string>;
}

export function scriptsBehind(snapshot: Snapshot, { command, file }: Power): Scripts {
  const files = new Set<string>();
  const tasks = new Map<string, string>();
  const seenTasks = new Set<string>();
  const directories = command?.directories ?? [];

  const addFile = (path: string): void => {
    const found = files.has(path) ? undefined : snapshot.read(path);
    if (!found) return;
    files.add(path).add(found.path);
    if (files.size > MAX_SCRIPTS || !found.content.isText) return;
    const { text } = found.content;
    const own = parentOf(found.path);
    if (JAVASCRIPT.test(found.path)) for (const each of modulesOfJavaScript(snapshot, text, own)) addFile(each);
    else if (found.path.endsWith(".py")) for (const each of modulesOfPython(text, own)) addFile(each);
    else if (SHELL_SCRIPT.test(found.path) || /^#!.*sh\b/.test(text))
      for (const line of linesThatRun(text)) addNamed(line, [own, ...directories]);
  };
  const addNamed = (text: string, from: readonly string[]): void => {
    for (const path of scriptsNamed(snapshot, text, from)) addFile(path);
  };
  const addCommand = (text: string): void => {
    addNamed(text, directories);
    for (const [, name = ""] of text.matchAll(TASK)) {
      const manifest = snapshot.read(childOf(directories.at(-1) ?? ".", "package.json"));
      const task = manifest && valueAt(parseJson(manifest.content.text).value, ["scripts", name]);
      if (!manifest || typeof task !== "string" || seenTasks.has(name)) continue;
      seenTasks.add(name);
      tasks.set(manifest.path, `${tasks.get(manifest.path) ?? ""}${task}\n`);
      addCommand(task);
    }
  };
  if (file !== undefined) addFile(file);
  if (command) addCommand(command.text);
  return { files, tasks };
}

function scriptsNamed(snapshot: Snapshot, text: string, directories: readonly string[]): string[] {
  const hasRunner = RUNNER.test(text);
  const quoted = (text.match(QUOTED) ?? []).map((each) => each.slice(1, -1));
  const plain = text
    .replace(/["']/g, "")
    .replaceAll("\\", "/")
    .split(/[\s;|&()<>=,`]+/);
  const modules = [...text.matchAll(/\bpython[\d.]* +-m +([\w.]+)/g)].flatMap(([, name = ""]) =>
    [".py", "/__main__.py"].map((end) => name.replaceAll(".", "/") + end),
  );
  // Drop a leading variable, as in `$ROOT/check.sh`, and try the rest from each directory.
  const names = [...plain, ...quoted, ...modules].map((word) => word.replace(/^(?:\$\w+|[^}]*\}+)?\//, ""));
  return [...new Set(names)].flatMap((name) => {
    if (!/[./]/.test(name) || name.length > 500) return [];
    const paths = directories.map((directory) => joinPath(directory, `./${name}`));
    const path = paths.find((each) => !leavesRepository(each) && snapshot.resolve(each).kind === "file");
    if (path === undefined) return [];
    const isSource = JAVASCRIPT.test(path) || OTHER_SCRIPT.test(path);
    const startsCommand = text.replace(/["']/g, "").trimStart().split(/\s/, 1)[0]?.endsWith(name);
    const mayBeProgram = startsCommand || !/\.\w+$/.test(name);
    const isProgram =
      mayBeProgram && (snapshot.entry(path)?.executable || snapshot.read(path)?.content.text.startsWith("#!"));
    return SHELL_SCRIPT.test(path) || (isSource && hasRunner) || isProgram ? [path] : [];
  });
}

/** The parts of a shell script that name a file without running it, as is common in a hook that protects files. */
const ONLY_NAMING = [
  /\bcat\b.{0,80}?<<-? *['"]?(\w+)['"]?[\s\S]{0,20000}?\n\s*\1\b/g,
  // Comments, and messages that go nowhere else.
  /^[ \t]*(?:#|(?:echo|printf)\b(?!.*(?:\||\$\())).*/gm,
  // Tests, and the patterns of a `case`.
  /\[\[? [^\n\]`(]{0,500} \]\]?/g,
  /^[ \t]*(?:[^\s()|]+ *\| *(?:\\\r?\n\s*)?){0,200}[^\s()|]+\)/gm,
  // An entry of a list.
  /^[ \t]*(["'])[\w*.-][\w*./-]*\1[ \t\r\\]*$/gm,
];

function linesThatRun(text: string): string[] {
  const rest = ONLY_NAMING.reduce((left, pattern) => left.replace(pattern, ""), text);
  const isSentence = (quoted: string): boolean => quoted.includes(" ") && !/\$\(|`|^.\$/.test(quoted);
  return rest
    .split("\n")
    .map((line) =>
      / -l?c |\beval\b/.test(line) ? line : line.replace(QUOTED, (each) => (isSentence(each) ? "" : each)),
    )
    .filter((line) => /[./]/.test(line));
}

function modulesOfJavaScript(snapshot: Snapshot, text: string, directory: string): string[] {
  return [...text.matchAll(/\b(?:from|import|require)\s{0,9}\(?\s{0,9}["'](\.\.?\/[^"'\n]+)["']/g)].flatMap(
    ([, name = ""]) => {
      const path = joinPath(directory, name);
      const ends = ["", ".js", ".ts", ".cjs", ".mjs", "/index.js", "/index.ts"];
      const candidates = leavesRepository(path) ? [] : [...ends.map((end) => path + end), path.replace(/js$/, "ts")];
      return candidates.find((each) => snapshot.resolve(each).kind === "file") ?? [];
    },
  );
}

/** Python looks beside the script first, even for a module of its own library. */
function modulesOfPython(text: string, directory: string): string[] {
  const imports = text.matchAll(/^[ \t]*(?:from +(\.*)([\w.]*) +)?import +\(?([\w., ]*)/gm);
  return [...imports].flatMap(([, dots = "", from, list = ""]) => {
    const base = joinPath(directory, `./${"../".repeat(Math.max(dots.length - 1, 0))}`);
    const listed = list.split(",").map((entry) => entry.trim().replace(/ .*/, ""));
    const modules = from ? [from, ...listed.map((name) => `${from}.${name}`)] : listed;
    return modules
      .filter((name) => name && !leavesRepository(base))
      .flatMap((name) => [".py", "/__init__.py"].map((end) => joinPath(base, name.replaceAll(".", "/") + end)));
  });
}
