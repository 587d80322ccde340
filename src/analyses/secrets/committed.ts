// The keys in the files that agents read, and that go into a commit.

import { oncePer } from "../../collections.ts";
import { agentPathsOf } from "../../loading/agent-paths.ts";
import { firstReported } from "../../loading/config-file.ts";
import { hooksOf } from "../../loading/hooks/hooks.ts";
import { shellScripts } from "../../loading/scripts.ts";
import { serversOf } from "../../loading/servers/servers.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { isAnyNamed } from "../../snapshot/names.ts";
import { nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { leadingBlock } from "../../text/frontmatter.ts";
import { jsonLocator } from "../../text/json.ts";
import { type Span, withinTest, withoutPunctuation } from "../../text/text.ts";
import type { Secret } from "./formats.ts";
import { secretsIn } from "./secrets.ts";

/** The types of file that an agent reads from its own folders. */
const READ_TYPES = /\.(?:mdc?|jsonc?|toml|ya?ml)$/;

/** The parts of a settings file, a manifest or a header that go to a program or a host. The rest may be prose. */
const SETTING_KEYS = [
  ...["env", "hooks", "mcpServers", "mcp-servers", "mcp", "servers", "lspServers"],
  ...["permissions", "provider", "statusLine", "apiKeyHelper"],
];

export function committedSecretsOf(project: Project): { file: TextFile; secret: Secret }[] {
  const serverPaths = new Set(serversOf(project, project.knownAgents).map(({ file }) => file.path));
  return filesOf(project, serverPaths).flatMap((file) => {
    const secrets = secretsIn(file.content).filter(({ isCertain }) => isCertain);
    if (!secrets.length || staysOnThisMachine(project, file.path)) return [];
    const isSetting = withinTest(settingsIn(file, serverPaths));
    const reported = secrets.filter(({ issuer, start }) => issuer !== undefined || isSetting(start));
    return firstReported(reported).map((secret) => ({ file, secret }));
  });
}

function filesOf(project: Project, serverPaths: ReadonlySet<string>): TextFile[] {
  const manifests = project.knownAgents.flatMap(({ loader }) => loader.serverDialect?.plugin?.manifests ?? []);
  const paths = [
    ...project.files.map(({ path }) => path),
    ...[...agentPathsOf(project)].filter((path) => READ_TYPES.test(path)),
    ...serverPaths,
    ...hooksOf(project).flatMap(({ block, scripts }) => [block.file, ...scripts].map(({ path }) => path)),
    ...serversOf(project).flatMap(({ scripts }) => scripts.map(({ path }) => path)),
    ...project.agents.flatMap((agent) => helperScriptsOf(project, agent)),
    ...project.files.flatMap((file) => supportingFilesOf(project, file)),
    ...project.snapshot.matchingNames(manifests).filter((path) => !project.isPayload(path)),
  ];
  const files = [...new Set(paths)].flatMap((path) => project.snapshot.read(path) ?? []);
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** What a setting runs, such as a status line or the helper that prints a key. */
function helperScriptsOf(project: Project, { loader }: AgentModel): string[] {
  const names = loader.hookDialect?.running?.projectVariables ?? [];
  return (loader.commands?.(project) ?? []).flatMap(({ file, parts: [at], directory }) => {
    const variables = new Map(names.map((name) => [name, directory]));
    return at ? shellScripts(file, at, { directory, variables }).map(({ path }) => path) : [];
  });
}

/** The files of a skill that its text names. The agent opens no others unasked, and they may be thousands. */
function supportingFilesOf({ snapshot }: Project, { path, content }: TextFile): string[] {
  const folder = parentOf(path);
  if (nameOf(path) !== "SKILL.md" || folder === ROOT) return [];
  const others = snapshot.walk(folder).filter((other) => other !== path);
  return others.filter((other) => wordsIn(content).has(nameOf(other)));
}

const wordsIn = oncePer(({ text }: Content) => new Set([...new Set(text.match(/[\w.-]+/g))].map(withoutPunctuation)));

export function isPersonal({ knownAgents }: Project, path: string): boolean {
  return knownAgents.some(({ personal }) => personal && isAnyNamed([path], personal));
}

/** Whether a file is untracked, and also ignored or personal. Any other untracked file is likely to be added soon. */
function staysOnThisMachine(project: Project, path: string): boolean {
  const { snapshot } = project;
  return !snapshot.entry(path)?.tracked && (snapshot.isIgnored(path) || isPersonal(project, path));
}

/** The spans that hold settings, where a name such as API_KEY is enough to mark a credential. The file need not parse. */
function settingsIn({ path, content: { text } }: TextFile, serverPaths: ReadonlySet<string>): Span[] {
  if (path.endsWith(".toml")) return outsideLongStrings(text);
  if (!/\.jsonc?$/.test(path)) return settingsInHeader(text);
  const locate = jsonLocator(text);
  const spans = SETTING_KEYS.flatMap((key) => locate([key])?.value ?? []);
  // A file of servers may have them at its top.
  if (!spans.length && serverPaths.has(path)) return [{ start: 0, end: text.length }];
  return spans.sort((a, b) => a.start - b.start);
}

function outsideLongStrings(text: string): Span[] {
  let start = 0;
  return text.split(/"""|'''/).flatMap((part, index) => {
    const span = { start, end: start + part.length };
    start = span.end + '"""'.length;
    return index % 2 ? [] : span;
  });
}

function settingsInHeader(text: string): Span[] {
  const { start, end } = leadingBlock(text)?.yaml ?? { start: 0, end: 0 };
  const keys = [...text.slice(start, end).matchAll(/^([\w-]+):/gm)];
  return keys.flatMap(({ 1: key = "", index }, at) =>
    SETTING_KEYS.includes(key) ? { start: start + index, end: start + (keys[at + 1]?.index ?? end - start) } : [],
  );
}
