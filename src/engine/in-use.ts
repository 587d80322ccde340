// Which agents a repository uses. In doubt it does not: a warning about someone else's tool is only noise.

import { AGENT_IDS, type AgentId, DEFAULT_AGENTS, namePattern, OWN_FILES } from "../agents/names.ts";
import { AGENTS_MD, filesIn, pathsNamed } from "../loading/walk.ts";
import { parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** These belong to Gemini's review bot on GitHub, not to its CLI. */
const OTHER_PRODUCT = /^\.gemini\/(?:config\.ya?ml|styleguide\.md)$/;

/** Folders that can only be meant for the agent, and that it finds from the root. */
const RULE_FOLDERS = /^\.(?:cursor|windsurf|devin)\/rules\//;

export function idsInUse(snapshot: Snapshot, isPayload: (path: string) => boolean): AgentId[] {
  const found = pathsNamed(snapshot, Object.values(OWN_FILES).flat());
  return AGENT_IDS.filter((id) => {
    if (DEFAULT_AGENTS.includes(id)) return true;
    if (found.length === 0) return false;
    const own = namePattern(OWN_FILES[id] ?? []);
    return found.some((path) => {
      const at = path.search(own);
      if (at < 0 || isPayload(path)) return false;
      return at === 0 ? !OTHER_PRODUCT.test(path) : countsBelowRoot(snapshot, path, path.slice(at + 1));
    });
  });
}

/** Further down, most names mean something else: `docs/GEMINI.md` is a page, and `examples/x/.zed` is a sample. */
function countsBelowRoot(snapshot: Snapshot, path: string, name: string): boolean {
  if (name !== "GEMINI.md") return RULE_FOLDERS.test(name);
  return filesIn(snapshot, parentOf(path), [AGENTS_MD, "CLAUDE.md"]).length > 0;
}
