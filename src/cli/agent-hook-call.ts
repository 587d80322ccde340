// Reads the tool call that made an agent run our hook, and finds what it changed. This file is part of the small entry
// bundle.
import { existsSync, fstatSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { EDIT_EVENTS } from "../agents/names.built.ts";
import { findGitRoot, isSameRepository } from "../git/git-directory.ts";
import { uncommittedAt } from "../git/run-git-now.ts";
import type { EditEvent } from "../model/descriptor.ts";
import { foldName } from "../snapshot/paths.ts";
import type { Edits } from "../watch/watch.ts";

/** How long before its hook a command may have changed a file, where the agent does not say how long it ran. */
const MAX_AGE_MS = 5000;

export interface ToolCall extends Edits {
  readonly event: EditEvent;
  readonly root: string;
}

type Fields = Readonly<Record<string, unknown>>;

/** From the event on stdin. Undefined if it changed nothing in a repository, or if we cannot tell. */
export function readToolCall(): ToolCall | undefined {
  try {
    // At a terminal, nobody is going to type an event.
    const fields: Fields = Object(JSON.parse(fstatSync(0).isCharacterDevice() ? "" : readFileSync(0, "utf8").trim()));
    const event = EDIT_EVENTS.find(({ name, input }) => input in fields && (fields.hook_event_name ?? name) === name);
    if (!event) throw new Error("it is not an event that follows a tool call");
    const cwd = typeof fields.cwd === "string" ? resolve(fields.cwd) : process.cwd();
    const root = rootFor(cwd);
    if (root === undefined) return undefined;
    const uncommitted = uncommittedAt(root);
    const isOwn = authorshipTest(event, fields, cwd, root);
    const own = new Map([...uncommitted.changes].filter(([path]) => isOwn(path)));
    return own.size ? { ...uncommitted, own, event, root } : undefined;
  } catch (thrown) {
    const cause = thrown instanceof SyntaxError ? "it is not JSON" : (thrown as Error).message;
    process.stderr.write(`lint-instructions: --agent-hook could not use the agent's event on stdin: ${cause}.\n`);
    return undefined;
  }
}

/** We follow an agent into a worktree of the project, but not into another repository, whose config could be a script. */
function rootFor(cwd: string): string | undefined {
  const project = findGitRoot(process.cwd());
  const visited = findGitRoot(cwd);
  const root = visited && (!project || isSameRepository(visited, project)) ? visited : project;
  return root && realpathSync.native(root);
}

/**
 * Whether this call may have changed a path. Without this test, every call would be told again about earlier calls' changes.
 */
function authorshipTest(event: EditEvent, fields: Fields, cwd: string, root: string): (path: string) => boolean {
  const input = fields[event.input];
  const file: unknown = event.path && Object(input)[event.path];
  if (typeof file === "string" && existsSync(resolve(cwd, file))) {
    const edited = foldName(relative(root, realpathSync.native(resolve(cwd, file))).replaceAll(sep, "/"));
    return (path) => foldName(path) === edited;
  }
  // A command or a patch can change any file. Most name the file or its folder; the others are recognised by its ctime.
  const text = typeof input === "string" ? input : Object.values(Object(input)).join("\n");
  const words = new Set(text.split(/[\s/\\"'`;&|<>()=]/));
  const since = Date.now() - MAX_AGE_MS - (Number(fields.duration_ms) || 0);
  return (path) => path.split(/[/ ]/).some((name) => words.has(name)) || changedAt(join(root, path)) >= since;
}

/** A deletion shows in the time of the nearest folder that is left. */
function changedAt(file: string): number {
  try {
    return lstatSync(file).ctimeMs;
  } catch {
    return changedAt(dirname(file));
  }
}
