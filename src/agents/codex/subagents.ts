// A subagent of Codex is a layer of config, with a name and a description.

import { oncePer } from "../../collections.ts";
import { replace } from "../../edits/fixes.ts";
import { type Definition, fieldLossOf, keyAt, lossIn } from "../../loading/definitions/definition.ts";
import { definitionFile } from "../../loading/definitions/find.ts";
import { subagentLoader } from "../../loading/definitions/loader.ts";
import { NO_HEADER, readDefinition } from "../../loading/definitions/read.ts";
import { DESCRIPTION, type DefinitionFormat, REQUIRED, trimming } from "../../loading/definitions/table.ts";
import { type OpenedFile, openFile } from "../../loading/opened.ts";
import type { Content } from "../../snapshot/content.ts";
import { childOf, joinPath, parentOf, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Span } from "../../text/text.ts";
import { outlineToml } from "../../text/toml.ts";
import { isRecord } from "../../text/values.ts";
import { CONFIG_FILE, CONFIG_READER } from "./config.ts";
import { CONFIG_KEYS } from "./config-keys.ts";
import { descriptor } from "./descriptor.ts";

const PROMPT = "developer_instructions";
const trimmed = trimming("name", "description", PROMPT);

const FORMAT: DefinitionFormat = {
  syntax: "toml",
  unreadable: "skipped",
  otherKeys: "skipped",
  fields: {
    name: { ...REQUIRED, blank: "skipped" },
    description: { ...DESCRIPTION, blank: "skipped", cut: undefined },
    nickname_candidates: {},
    ...Object.fromEntries(CONFIG_KEYS.map((key) => [key, {}])),
    [PROMPT]: { ...REQUIRED, blank: "skipped", alias: /^(?:developer|system)?(?:instructions?|prompt)$/ },
    tools: { type: "map" },
    skills: { type: "map" },
    model_verbosity: { oneOf: ["low", "medium", "high"] },
    sandbox_mode: { oneOf: ["read-only", "workspace-write", "danger-full-access"] },
  },
  values: trimmed,
};

export const subagents = subagentLoader(descriptor, {
  ...FORMAT,
  from: "git-root",
  // With no name and no description, it is a config layer that no config names: one mistake, not one for each missing key.
  refine({ header: { values }, losses }) {
    const isLayer = values.name === undefined && values.description === undefined;
    return isLayer
      ? { losses: losses.filter((loss) => keyAt(loss) === "name" || fieldLossOf(loss)?.mistake.kind !== "missing") }
      : {};
  },
  declared(snapshot, home) {
    const config = openFile(snapshot, childOf(home, CONFIG_FILE));
    const roles = config && CONFIG_READER.parse(config.content).meant.agents;
    if (!config || !isRecord(roles)) return [];
    return Object.entries(roles).flatMap(([name, role]) =>
      isRecord(role) ? readRole(snapshot, home, config, name, role) : [],
    );
  },
});

/** A role is what `[agents.<name>]` in config.toml says of a subagent. The file that it names need then hold nothing. */
function readRole(
  snapshot: Snapshot,
  home: string,
  config: OpenedFile,
  name: string,
  role: Record<string, unknown>,
): Definition[] {
  const { description, config_file: written } = role;
  const folder = parentOf(config.seenAs);
  const unread = (file: OpenedFile): Definition => ({
    ...definitionFile(file, "subagent", home, folder),
    header: NO_HEADER,
    name,
    description: typeof description === "string" ? description : "",
    losses: [],
  });
  const inConfig = typeof description === "string" ? [unread(config)] : [];
  if (typeof written !== "string" || /^(?:[~/\\]|\w:)/.test(written)) return inConfig;

  const path = joinPath(folder, written);
  const layer = openFile(snapshot, path);
  if (layer) {
    return readDefinition(snapshot, definitionFile(layer, "subagent", home, folder), {
      ...FORMAT,
      fields: { ...FORMAT.fields, name: {}, [PROMPT]: {} },
      values: (header) => trimmed({ ...header, values: { name, description, ...header.values } }),
    });
  }
  if (snapshot.resolve(path).kind !== "missing" || snapshot.isIgnored(path)) return inConfig;

  const meant = openFile(snapshot, joinPath(home, written));
  const proper = meant && relativePath(folder, meant.seenAs);
  const span = pathSpansIn(config.content).get(written);
  const edits = span && proper ? [replace(span, proper)] : undefined;
  const losses = [lossIn(unread(config), "subagent-layer", { name, written, proper }, { span, edits })];
  const unreached = { cause: "not-named", setting: "config_file", config: config.seenAs } as const;
  return [
    { ...unread(config), losses, skipped: { cause: "bad-field", mistake: { kind: "missing", key: "config_file" } } },
    ...(meant ? [{ ...unread(meant), skipped: unreached }] : []),
  ];
}

/** Where each `config_file` stands, without its quotes. */
const pathSpansIn = oncePer(({ text }: Content): ReadonlyMap<string, Span> => {
  const spans = new Map<string, Span>();
  for (const { key, keySpan, end } of outlineToml(text).assignments) {
    const [, lead = "", path] = /^(["']?\s*=\s*["'])([^"']*)/.exec(text.slice(keySpan.end, end)) ?? [];
    const start = keySpan.end + lead.length;
    if (key === "config_file" && path) spans.set(path, { start, end: start + path.length });
  }
  return spans;
});
