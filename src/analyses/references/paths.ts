// Paths as they are written in links and in code.

import { joinPath, relativePath } from "../../snapshot/paths.ts";
import type { Span } from "../../text/text.ts";
import { type Code, type Snippet, wordsOf } from "./code.ts";

export interface PathReference {
  /** A "span" is a whole code span. A "word" is one among others, as in a command. A "mention" follows "@", "mdc:" or a variable. */
  readonly kind: "link" | "span" | "word" | "mention";
  /** The span of the path alone, without `:line` or `#part`. */
  readonly span: Span;
  readonly written: string;
  /** The path as written, with a link's escapes undone. */
  readonly path: string;
  /** The variable before it, which says that it is read from the skill, the plugin or the project. */
  readonly anchor?: "SKILL_DIR" | "PLUGIN_ROOT" | "PROJECT_DIR";
  /** A command writes to it, so it need not be there. */
  readonly isOutput?: boolean;
  /** A link's text, if that is one word, without `:line` or `#part`. */
  readonly label?: Snippet;
  /** The folder to which a `cd` before it has gone. */
  readonly directory?: string;
  /** It is what `cd`, or an option such as `--prefix`, is given. */
  readonly isDirectory?: boolean;
  /** It is the first word of a command, and needs a slash to be found. */
  readonly isProgram?: boolean;
  /** It stands in a shell's comment or output, or in code that is no command. */
  readonly isInRemark?: boolean;
}

/** Such a path is surely meant from the folder of its file, or from where its command runs. */
export const DOTTED = /^\.\.?\//;

const MAX_LABEL_LENGTH = 200;
const DESTINATION = String.raw`(?:<([^<>\n]{1,500})>|((?:[^\s()<]|\([^\s()]{0,100}\)){1,500}))`;
const TITLE = String.raw`(?:[ \t]+(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'))?[ \t]*`;
const INLINE_LINK = new RegExp(String.raw`(?<!\\)(\]\([ \t]*)${DESTINATION}${TITLE}\)`, "g");
const LINK_DEFINITION = new RegExp(String.raw`^( {0,3}\[[^\]^\n]{1,200}\]:[ \t]*)${DESTINATION}${TITLE}\r?$`, "gm");

/** `#part`, `?raw`, `:12`, `:12-20`, `:main()` or `::test_one`. */
const SUFFIX = /[#?:].*/s;
const URL = /^(?:[a-z][a-z\d+-]*:(?!\d)|\/\/)/i;
/** Each stands for a folder that holds the file, so what follows is read like any other path. */
const HOME_VARIABLE = /^\$\{?CLAUDE_(SKILL_DIR|PLUGIN_ROOT|PROJECT_DIR)\}?\//;
/** A pattern, a variable, a blank to fill in, or a place outside the repository. */
const NOT_LITERAL = /[*{}<>$|`\\…\n]|\.{3}|^[~-]|^[./]*$/;

/** A shell word. Brackets that pair up, as in `app/(shop)/page.tsx`, are part of it. */
const WORD = /(?!>)(?:[^\s"'=;&,|()]|\([^\s()]*\)|\)(?=\/))+/g;
const QUOTED = /"[^"]*"|'[^']*'/g;
/** A prompt or a script's path shows a command, whatever the block's label. */
const COMMAND_LINE = /^\s*(?:\$ |\.\/)/;
/** A program's name is not capitalised, as `GET` or `Error:` is. */
const STARTS_AS_COMMAND = /^\s*(?:[^\sA-Z]|\w+=)/;
/** A tag, an object, a call, a key or an attribute. Its strings may be addresses, or paths from any folder. */
const STARTS_AS_SOURCE = /^\s*(?:[<{[]|[\w.]+\(|["']?[\w-]+["']?:\s|[a-z][\w-]*=["'])/;
const BEFORE_PROGRAM = /(?:^|[$;&|(]|\b[A-Z_]+=\S*\s)\s*["']?$/;
const BEFORE_DIRECTORY = /(?:(?:^|[\s(;&])cd|\s(?:-C|--dir|--directory|--prefix|--cwd))[ =]["']?$/;
const BEFORE_OUTPUT = /(?:>|\s(?:-o|--out[\w-]*)[ =]|\b(?:mkdir|touch|tee|rm)(?: -\w+)*\s)\s*["']?$/;
/** In `"$ROOT"/a.sh`, the quote is moved out of the word. */
const QUOTED_VARIABLE = /(\$\{?\w+\}?)( ?")(?=\/)/g;
const LOOK_BACK = 100;
/** A URL, with its query, which may hold what looks like a path. */
const ADDRESS = /(?:(?<![a-z])[a-z]{1,20}:\/\/|(?<=[\w/])\?(?=\w{1,40}=))[^\s"']*/gi;
/** In an install command, a word with no slash is a package, even `chart.js`. */
const INSTALL = /\b(?:p?npm|yarn|bun) (?:global )?(?:i|install|add) /;
/** The "@" before a Markdown file. Before anything else, it may start a package's name. */
const MENTION_SIGN = /^@(?=\S+\.md$)/;

/** `@docs/a.md` in prose. Without an extension it is as likely a package, and from "/" an alias. */
const MENTION = /(?<=(?:^|[\s(])@)(?![/$])[^\s@()]{1,500}?\.[a-z]\w*(?![\w/-]|\.\w)/gi;
const ANCHORED = /(?<!\]\(<?)\$\{CLAUDE_[A-Z_]+\}\/[\w./@+-]{0,500}[\w/](?![\w/*{<$[-]|\.[\w*{<$[])/g;
/** Cursor's editor writes this before a path from the root. */
const CURSOR_SCHEME = /^mdc:/;

/** Finds Markdown links. To skip those in code, pass a text in which the code is blanked out. */
export function linksIn(text: string): PathReference[] {
  const definitions = text.includes("]:") ? text.matchAll(LINK_DEFINITION) : [];
  return [...text.matchAll(INLINE_LINK), ...definitions].flatMap((match) => {
    const { 1: lead = "", 2: angled, 3: bare = "", index } = match;
    const destination = angled ?? bare;
    const start = index + lead.length + (angled === undefined ? 0 : 1);
    const end = start + destination.length;
    const path = destination.replace(CURSOR_SCHEME, "");
    const found = referenceAt(path === destination ? "link" : "mention", { start, end, text: path });
    if (!found) return [];
    const label = /(?<=\[)[^\s[\]]+$/.exec(text.slice(Math.max(0, index - MAX_LABEL_LENGTH), index))?.[0] ?? "";
    const at = index - label.length;
    const word = label.replace(SUFFIX, "");
    return { ...found, label: word ? { start: at, end: at + word.length, text: word } : undefined };
  });
}

/** Finds `@path` mentions, which attach a file in a command, a skill or a Cursor rule. */
export function mentionsIn(prose: string): PathReference[] {
  const words = wordsOf({ start: 0, text: prose }, MENTION);
  return words.flatMap((word) => referenceAt("mention", word) ?? []);
}

/** Finds paths that start with a CLAUDE_ variable, which the agent expands in prose and frontmatter too. */
export function anchoredPathsIn(prose: string): PathReference[] {
  if (!prose.includes("{CLAUDE_")) return [];
  return wordsOf({ start: 0, text: prose }, ANCHORED).flatMap((word) => referenceAt("mention", word) ?? []);
}

/** In a block, only a command's words with a slash count: the rest is sample code or output. */
export function pathsIn(kind: Code["kind"], line: Snippet): PathReference[] {
  const whole = kind === "span" ? referenceAt("span", line) : undefined;
  if (whole && !/[\s"'=]/.test(line.text)) return [whole];
  if (kind === "block" && !COMMAND_LINE.test(line.text)) return [];
  const looksLikePath = kind === "span" && !INSTALL.test(line.text) ? /\/|\.\w/ : /\//;
  const withoutAddresses = line.text.replace(ADDRESS, (address) => "*".repeat(address.length));
  const local = { ...line, text: withoutAddresses.replace(QUOTED_VARIABLE, "$2$1") };
  const isInRemark = kind === "span" && (!STARTS_AS_COMMAND.test(line.text) || STARTS_AS_SOURCE.test(line.text));
  const words = wordsOf(local, WORD).map((word) => {
    const offset = word.start - line.start;
    const before = line.text.slice(Math.max(0, offset - LOOK_BACK), offset);
    const isDirectory = BEFORE_DIRECTORY.test(before);
    const found = isDirectory || looksLikePath.test(word.text) ? referenceAt("word", word) : undefined;
    return (
      found && {
        ...found,
        isDirectory,
        isInRemark,
        isProgram: BEFORE_PROGRAM.test(before),
        isOutput: BEFORE_OUTPUT.test(before),
      }
    );
  });
  const quoted = wordsOf(line, QUOTED).filter(({ text }) => text.includes(" ") && text.includes("/"));
  return [
    whole,
    ...words,
    ...quoted.map(({ start, end, text }) =>
      referenceAt("span", { start: start + 1, end: end - 1, text: text.slice(1, -1) }),
    ),
  ].filter((found) => found !== undefined);
}

function referenceAt(kind: PathReference["kind"], snippet: Snippet): PathReference | undefined {
  const text = snippet.text.replace(HOME_VARIABLE, "").replace(kind === "link" ? "" : MENTION_SIGN, "");
  const start = snippet.end - text.length;
  const written = text.replace(SUFFIX, "");
  const path = kind === "link" ? unescaped(written) : written;
  if (URL.test(text) || NOT_LITERAL.test(path)) return undefined;
  return {
    kind,
    span: { start, end: start + written.length },
    written,
    path,
    anchor: HOME_VARIABLE.exec(snippet.text)?.[1] as PathReference["anchor"],
  };
}

function unescaped(destination: string): string {
  const text = destination.replace(/\\([!-/:-@[-`{-~])/g, "$1");
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The path that a reference leads to, if it is relative to `base`. */
export function targetOf({ path, directory }: Pick<PathReference, "path" | "directory">, base: string): string {
  return joinPath(directory && !path.startsWith("/") ? joinPath(base, directory) : base, path);
}

/**
 * Writes `target` relative to `base`, in the reference's style. Undefined if its characters are not allowed in that place.
 */
export function rewrite(
  reference: PathReference,
  base: string,
  target: string,
  isExecutable = false,
): string | undefined {
  const { kind, written, directory = "" } = reference;
  const relative = relativePath(written.startsWith("/") ? base : joinPath(base, directory), target);
  const isRun = reference.isProgram || (kind === "span" && isExecutable);
  const losesItsSlash = isRun && !reference.anchor && written.includes("/") && !relative.includes("/");
  const oldPrefix = /^\.?\//.exec(written)?.[0] ?? (losesItsSlash ? "./" : "");
  const prefix = relative.startsWith("../") ? "" : oldPrefix;
  const path = prefix + relative + (written.endsWith("/") ? "/" : "");
  if (NOT_LITERAL.test(path) || ((kind === "word" || kind === "mention") && /[\s"'=;&,()]/.test(path)))
    return undefined;
  if (kind !== "link") return SUFFIX.test(path) ? undefined : path;
  if (/%[89a-f]/i.test(written)) return escapeInLink(path, /[^\w./@+-]/gu);
  // Only between < and > can a link have held a space.
  return escapeInLink(path, written.includes(" ") ? /[%#?:]/g : /[%#?: ()]/g);
}

function escapeInLink(path: string, characters: RegExp): string {
  return path.replace(characters, (one) => ({ "(": "%28", ")": "%29" })[one] ?? encodeURIComponent(one));
}
