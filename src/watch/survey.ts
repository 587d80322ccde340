// Works out a watch, from the names in the descriptors. An imported file can have any name, so this follows
// everything that could be an import or a link.
import { AGENT_FILES, BUNDLES, IMPORT_FREE, POINTERS, SCOPE_KEYS, SHIPPING_MANIFESTS } from "../agents/names.built.ts";
import { GENERATORS, isProse } from "../loading/names.ts";
import { isAnyNamed, namePattern } from "../snapshot/names.ts";
import { chainTo, childOf, foldName, joinPath, leavesRepository, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { mentionedAs, type Watch } from "./watch.ts";

/** No agent looks for the others by name, but they decide what is ignored, generated or payload. */
export const WATCHED_NAMES: readonly string[] = [
  ...AGENT_FILES,
  ".gitignore",
  ".gitattributes",
  "SKILL.md",
  ...GENERATORS,
  ...SHIPPING_MANIFESTS,
];

const IMPORT_FREE_PATH = namePattern(IMPORT_FREE);
const POINTER_KEYS = POINTERS.map(({ files, keys }) => ({ pattern: namePattern(files), keys }));
/** Scripts and images. Nothing is imported from one, unless it is imported itself. */
const NOT_PROSE = /\.(?:png|jpe?g|gif|svg|[cm]?[jt]s|py|sh)$/;
const MAX_MENTION_LENGTH = 300;
const MAX_MENTIONS_LENGTH = 2 * 1024 * 1024;

export function watchOf(snapshot: Snapshot): Watch {
  const paths = new Set<string>();
  const mentions = new Set<string>();
  const named = snapshot.matchingNames(AGENT_FILES, "i");
  /** Each path, and whether it is known to be imported. */
  const pending = new Map(named.map((path) => [path, false]));
  const include = (path: string): void => {
    paths.add(path);
    for (const inside of snapshot.entry(path) ? [path] : snapshot.walk(path)) {
      // Its skills and subagents import nothing, but its hooks name scripts, and a link leads elsewhere.
      const isSettings = inside.endsWith(".json") && (inside === path || parentOf(inside) === path);
      if (!pending.has(inside) && (isSettings || snapshot.entry(inside)?.kind === "symlink"))
        pending.set(inside, false);
    }
  };
  for (const path of named.flatMap((file) => bundledPaths(snapshot, file))) include(path);

  let [isTotal, length] = [false, 0];
  for (const [path, isImported] of pending) {
    if (snapshot.entry(path)?.kind === "symlink") {
      for (const step of linkSteps(snapshot, path)) paths.add(step);
      for (const inside of snapshot.walk(path)) if (!pending.has(inside)) pending.set(inside, false);
    }
    if (!isImported && (NOT_PROSE.test(path) || IMPORT_FREE_PATH.test(path))) continue;
    const file = snapshot.read(path);
    isTotal ||= file ? namesFurtherFiles(path, file.content.text) : snapshot.resolve(path).kind === "file";
    if (!file) continue;
    if (isImported) paths.add(file.path);
    const { text } = file.content;
    // Settings name scripts and folders in ways of their own, so all of their text counts.
    const isSettings = !isImported && /\.(?:jsonc?|toml|ya?ml)$/.test(path);
    for (const mention of isSettings ? [text] : mentionsIn(text)) {
      length += mention.length;
      // Amp expands a glob, and an escape can spell any name.
      isTotal ||= length > MAX_MENTIONS_LENGTH || (isSettings ? /\\u[\dA-Fa-f]{4}/ : /^[^\s`]*\*\S*\.\w/).test(mention);
      if (isTotal) break;
      mentions.add(foldName(mention));
      for (const target of isSettings ? [] : targetsOf(snapshot, mention, [parentOf(path), parentOf(file.path)])) {
        // One that was passed over for its name must be read after all.
        if (pending.get(target) === false) pending.delete(target);
        pending.set(target, true);
      }
    }
  }
  return { names: WATCHED_NAMES, paths: [...paths], mentions: [...mentions].join("\n"), isTotal };
}

/** Whether the text of some agent's file names one of these files, or a folder that is gone with it. */
export function isAnyMentioned(snapshot: Snapshot, { paths }: Watch, withdrawn: readonly string[]): boolean {
  const gone = withdrawn.flatMap((path) =>
    chainTo(parentOf(path)).filter((up) => snapshot.resolve(up).kind === "missing"),
  );
  const names = [...new Set([...withdrawn, ...gone].map(mentionedAs))];
  // A pattern names files without their names.
  const scoped = new RegExp(`^[^]{0,64}?---(?:(?!\\n---)[^])*?\\n["']?(?:${SCOPE_KEYS.join("|")})\\b`);
  const files = [
    ...snapshot.matchingNames(WATCHED_NAMES, "i"),
    ...paths.flatMap((path) => [path, ...snapshot.walk(path)]),
  ];
  const texts = files.flatMap((path) => (givesDirections(path) && snapshot.read(path)?.content.text) || []);
  return texts.some((text) => {
    // Markdown may escape any punctuation in a link.
    const folded = foldName(text.includes("\\") ? `${text}\n${text.replaceAll("\\", "")}` : text);
    const escaped = text.includes("%") ? names.map((name) => foldName(encodeURI(name))) : [];
    return [...names, ...escaped].some((name) => folded.includes(name)) || scoped.test(text.slice(0, 65_536));
  });
}

/** For a manifest: what an agent reads in the package that it marks, and whatever its strings name there. */
function bundledPaths(snapshot: Snapshot, manifest: string): string[] {
  const bundle = BUNDLES.find(({ marker }) => `/${parentOf(manifest)}`.endsWith(`/${marker}`));
  if (!bundle || !manifest.endsWith(".json")) return [];
  const home = parentOf(parentOf(manifest));
  const strings = snapshot.read(manifest)?.content.text.match(/"(?:\\.|[^"\\\n])*"/g) ?? [];
  // A path that lacks its "./" is checked all the same.
  const named = strings
    .map((quoted) => joinPath(home, quoted.slice(1, -1)))
    .filter((path) => path !== ROOT && !leavesRepository(path));
  return [...bundle.holds.map((name) => childOf(home, name)), ...named.filter((path) => path !== home)];
}

/** Where a symlink leads. Any link on the way is a special path, whose change wakes the hook anyway. */
function linkSteps(snapshot: Snapshot, path: string): string[] {
  const { kind, path: end } = snapshot.resolve(path);
  return kind === "outside" || kind === "loop" ? [] : [end];
}

/** Whether a setting points at files other than those which agents read by name. */
function namesFurtherFiles(path: string, text: string): boolean {
  const keys = POINTER_KEYS.flatMap(({ pattern, keys }) => (pattern.test(path) ? keys : []));
  const values = keys.length
    ? text.matchAll(new RegExp(`(?:${keys.join("|")})["']?\\s*[:=]\\s*(\\[[^\\]]*|\\S*)`, "g"))
    : [];
  return [...values].some(([, value = ""]) =>
    value.split(/[\s"',[\]{}]+/).some((word) => word && (word.includes("*") || !isAnyNamed([word], AGENT_FILES))),
  );
}

/** The rest of the line after each "@". */
function* mentionsIn(text: string): Generator<string> {
  for (const { index } of text.matchAll(/[@＠]/g)) {
    yield text.slice(index + 1, index + MAX_MENTION_LENGTH).split("\n", 1)[0] as string;
  }
}

/** Agents disagree on where a path ends, so every place where it might is tried. */
function* targetsOf(snapshot: Snapshot, mention: string, directories: readonly string[]): Generator<string> {
  const word = /^(?:\\ |\S)*/.exec(mention)?.[0].replaceAll("\\ ", " ") ?? "";
  const ends = [...word.matchAll(/(?<=[^./])(?:[^\w/\u0080-\uFFFF-]|_|\/?$)/g)].map(({ index }) => index);
  for (const directory of new Set(directories)) {
    for (const written of ends.map((end) => word.slice(0, end))) {
      const { root } = snapshot.place;
      const path = written.startsWith(`${root}/`) ? written.slice(root.length + 1) : joinPath(directory, written);
      if (snapshot.entry(path) || snapshot.resolve(path).kind === "file") yield path;
    }
  }
}

/** Some agents keep commands and subagents in TOML. */
function givesDirections(path: string): boolean {
  return isProse({ path }) || path.endsWith(".toml");
}
