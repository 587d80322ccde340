// Signs that another product reads a file too. We may have no model of it, so a fix must not take away a name it needs.

import { chainTo, childOf, isWithin, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** `.cursor-plugin`, `.plugin`, `gemini-extension.json`, `plugin.json`, `openclaw.plugin.json` and the like. */
const FOREIGN_MANIFEST = /^(?:\.(?!claude-)(?:[\w-]+-)?plugin|[\w-]+-extension\.json|(?:[\w-]+\.)?plugin\.json)$/;
const COPILOT_MANIFEST = ".github/plugin";

/** The manifest or the symlink by which another product finds this file. */
export function foreignReaderOf(snapshot: Snapshot, path: string): string | undefined {
  const manifest = chainTo(parentOf(path)).flatMap((home) => manifestsFor(snapshot, home, path))[0];
  // Skills follow one standard, and sharing them by a symlink is the rule.
  return manifest ?? (nameOf(path) === "SKILL.md" ? undefined : foreignLinkTo(snapshot, path));
}

/** A symlink to the file or to a folder above it, from where tools keep their files: under a name with a dot. */
export function foreignLinkTo(snapshot: Snapshot, path: string): string | undefined {
  const links = snapshot.memo(foreignLinkTo, () =>
    snapshot.matching(/(?:^|\/)\./).filter((name) => snapshot.entry(name)?.kind === "symlink"),
  );
  return links.find((link) => isWithin(path, snapshot.resolve(link).path));
}

function manifestsFor(snapshot: Snapshot, home: string, path: string): string[] {
  const names = snapshot.memo(`foreign manifests in ${home}`, () =>
    [...snapshot.namesIn(home).filter((name) => FOREIGN_MANIFEST.test(name)), COPILOT_MANIFEST]
      .map((name) => childOf(home, name))
      .filter((manifest) => snapshot.resolve(manifest).kind !== "missing"),
  );
  const folder = (home === ROOT ? path : path.slice(home.length + 1)).split("/").slice(0, 2).join("/");
  if (!folder.startsWith(".") || !folder.includes("/")) return names.filter((manifest) => manifest !== path);
  // A folder such as .claude/agents is one agent's own, unless the manifest points there.
  return names.filter((manifest) =>
    [manifest, ...snapshot.walk(manifest)].some(
      (file) => file !== path && snapshot.read(file)?.content.text.includes(folder),
    ),
  );
}
