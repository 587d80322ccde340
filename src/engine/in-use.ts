// Which agents a repository uses. In doubt it does not: a warning about someone else's tool is only noise.

import { filesIn, pathsNamed } from "../loading/walk.ts";
import type { Descriptor } from "../model/descriptor.ts";
import { namePattern } from "../snapshot/names.ts";
import { parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** Those of `agents` whose own files are present. */
export function agentsWithSigns<Agent extends Descriptor>(
  snapshot: Snapshot,
  agents: readonly Agent[],
  isPayload: (path: string) => boolean,
): Agent[] {
  const guides = agents.flatMap((agent) => (agent.isDefault ? agent.guides : []));
  return agents.filter(({ signs, nestedSigns = [], falseSigns = [] }) => {
    // Further down, most names mean something else: `docs/GEMINI.md` is a page, and `examples/x/.zed` is a sample.
    const countsBelowRoot = (path: string, name: string): boolean =>
      nestedSigns.some((sign) =>
        sign.endsWith("/")
          ? name.startsWith(sign)
          : name === sign && filesIn(snapshot, parentOf(path), guides).length > 0,
      );
    const paths = pathsNamed(snapshot, signs);
    if (!paths.length) return false;
    const own = namePattern(signs);
    return paths.some((path) => {
      const at = path.search(own);
      if (at < 0 || isPayload(path)) return false;
      return at === 0 ? !namePattern(falseSigns).test(path) : countsBelowRoot(path, path.slice(at + 1));
    });
  });
}
