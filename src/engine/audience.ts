// Signs that a file is for others than this repository's agents. They are too weak for silence, but make a fix unsafe.
import { AGENTS } from "../agents/index.ts";
import { holdsMostOf, repeatsMuchOf } from "../loading/guides/copy.ts";
import type { Change } from "../snapshot/change.ts";
import { chainTo, homeOfFile, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** A front page, or the settings of VitePress, VuePress or Jekyll. */
const SITE_SIGN = /^(?:_?index\.mdx?|\.v(?:ite|ue)press|_config\.yml)$/;
/** `assets`, `embed_templates`, `project-template`. */
const SHIPPED_FOLDER = /(?:^|\/)(?:assets|(?:[^/]*[-_])?templates?)(?:\/|$)/;
/** `docs/ja`, `i18n/zh-CN`. */
const LANGUAGE_FOLDER = /(?:^|\/)(?:docs|i18n|locales|translations)\/[a-z]{2}(?:[-_][A-Z][A-Za-z]{1,3})?$/;

/** A site's generator makes a page of each Markdown file among its own, unless it is told not to. */
export function mayBePublished({ kind, path }: Change, snapshot: Snapshot): boolean {
  const isSite = (folder: string): boolean => snapshot.namesIn(folder).some((name) => SITE_SIGN.test(name));
  return kind === "create" && path.endsWith(".md") && chainTo(parentOf(path)).slice(1).some(isSite);
}

/** A guide that the project installs for its users, or a translation of its own. */
export function mayBeShipped({ path }: Change, snapshot: Snapshot): boolean {
  const [home, name] = [homeOfFile(path), nameOf(path)];
  if (home === ROOT || !AGENTS.some(({ bridge }) => bridge?.name === name)) return false;
  if (SHIPPED_FOLDER.test(home) || LANGUAGE_FOLDER.test(home)) return true;
  const [own, root] = [path, name].map((each) => snapshot.read(each));
  if (!own || !root || own.path === root.path) return false;
  // Bridges are alike too, but short.
  return holdsMostOf(root.content, own.content) && repeatsMuchOf(own.content, root.content);
}
