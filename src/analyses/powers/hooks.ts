// An agent's hooks, as powers.

import { placeOf } from "../../loading/config-file.ts";
import { type Hook, hooksIn } from "../../loading/hooks/hooks.ts";
import { scriptMistake } from "../../loading/script-mistakes.ts";
import type { HookBlock } from "../../model/hooks.ts";
import type { Power, PowerTable } from "../../model/powers.ts";
import type { AgentModel, Launch, Project } from "../../model/project.ts";
import { joinPath, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { stringsOf, textOf } from "../../text/values.ts";
import { commandLineOf, fieldsBesides, hostOf } from "./names.ts";

/** Keys that describe a hook to people, and do not affect what it does. */
const LABEL_KEYS = ["description", "statusMessage", "name", "comment", "id"];

/** The keys that hold a command for some system, or a prompt. */
const TEXT_KEYS = ["command", "bash", "powershell", "prompt"];

export function hookPowers(project: Project, agent: AgentModel, launch: Launch): Power[] {
  const { hookDialect: dialect, powerTable: table } = agent.loader;
  if (!dialect) return [];
  const launched = dialect.blocksAt(project.snapshot, launch);
  const isLaunched = ({ file, at }: HookBlock): boolean =>
    launched.some((block) => block.file.path === file.path && String(block.at) === String(at));
  // A switch that turns off the hooks of the settings does the same to those in frontmatter.
  const off = launched.find(({ skipped, isPlugin }) => !isPlugin && skipped?.cause === "turned-off")?.skipped;
  const others = dialect
    .blocksIn(project)
    .filter((block) => !isLaunched(block))
    .map((block) => (block.owner && off ? { ...block, skipped: off } : block));
  return hooksIn(project, { ...agent, dialect }, [...launched, ...others]).flatMap((hook) => {
    const elsewhere = launched.includes(hook.block) ? undefined : elsewhereOf(hook.block, launch);
    return powersOfHook(hook, table).map((power) => ({ ...power, ...fateOf(project.snapshot, hook), elsewhere }));
  });
}

function elsewhereOf({ isPlugin, owner, home }: HookBlock, { start, plugins = [] }: Launch): Power["elsewhere"] {
  if (isPlugin) return plugins.includes(home) ? undefined : "plugin";
  return owner || home === start ? undefined : "start";
}

/** One hook may give several powers, since it may have a command for each operating system. */
function powersOfHook(hook: Hook, table: PowerTable | undefined): Power[] {
  const { block, handler, event, moment, dialect } = hook;
  const { fields } = handler;
  const { file, home, pluginRoot, isPlugin, owner } = block;
  const matcher = dialect.events[event]?.ignoresMatcher ? undefined : matcherOf(hook.matcher);
  const canStop = moment === "PreToolUse" || table?.guardEvents?.includes(event);
  const textKeys = [...new Set([dialect.programKey ?? [], TEXT_KEYS].flat())];
  const known = [...LABEL_KEYS, ...textKeys, "type", "hooks", "matcher", "args", "env", "headers", "url"];
  const options = { ...fieldsBesides(hook.group.fields, known), ...fieldsBesides(fields, known) };
  const parts = { matcher, env: fields.env, headers: fields.headers, options };
  const powerAt = (key: string, name: string): Power => ({
    kind: "runs",
    role: canStop && fields.async !== true ? "guard" : "hook",
    name,
    source: event,
    matcher,
    isAtStart: moment === "SessionStart" && (!matcher || matcher.includes("startup")),
    owner: owner && ownerOf(file.path),
    path: file.path,
    span: () => placeOf(file, [...handler.at, key]).span,
    home,
    caveats: isPlugin || owner || fields.type === "http" ? undefined : table?.hookCaveats,
    parts,
  });

  if (fields.type === "http")
    return [{ ...powerAt("url", hostOf(fields.url) ?? "?"), kind: "sends", parts: { ...parts, address: fields.url } }];
  if (fields.type === "mcp_tool") return [powerAt("tool", `${textOf(fields.server)}: ${textOf(fields.tool)}`)];
  const ownDirectory = stringsOf(dialect.directoryKey && fields[dialect.directoryKey]).map((cwd) =>
    joinPath(home, cwd),
  );
  const directories = [...ownDirectory, pluginRoot ?? home, isPlugin ? home : ROOT];
  return textKeys.flatMap((key) => {
    const written = fields[key];
    if (typeof written !== "string") return [];
    if (key === "prompt") return powerAt(key, `${textOf(fields.type)}: ${written}`);
    const text = Array.isArray(fields.args) ? commandLineOf([written, ...fields.args]) : written;
    return { ...powerAt(key, text), command: { text, directories } };
  });
}

/** A script that cannot start does not keep the agent from trying, nor the rest of the command from running. */
function fateOf(snapshot: Snapshot, { skipped, scripts }: Hook): Pick<Power, "ignored" | "fails"> {
  const broken = skipped?.cause === "never-runs" ? scripts.filter((script) => scriptMistake(snapshot, script)) : [];
  return broken.length ? { fails: broken.some(({ decidesStatus }) => decidesStatus) } : { ignored: skipped };
}

/** Sorts the names in a matcher, since "Edit|Write" and "Write|Edit" match the same tools. */
function matcherOf(written: string | undefined): string | undefined {
  if (!written || written === "*" || written === ".*") return undefined;
  return /^[\w|-]+$/.test(written) ? [...new Set(written.split("|"))].sort().join("|") : written;
}

function ownerOf(path: string): string {
  return nameOf(path) === "SKILL.md" ? nameOf(parentOf(path)) : nameOf(path).replace(/\.md$/, "");
}
