// Names that all agents share. The hook needs them before it loads any model, so nothing is imported here.

export const AGENTS_MD = "AGENTS.md";

/** Most agents read it, so one link there serves them all. */
export const COMMON_SKILLS = ".agents/skills";

/** Tools that write the agents' root files from sources of their own. */
export const GENERATORS: readonly string[] = [".ruler/", ".rulesync/", "rulesync.jsonc"];

/** Whether a file is text for an agent, rather than code or data that happens to be imported. No fix touches those. */
export function isProse({ path }: { readonly path: string }): boolean {
  return /\.(?:md|mdc|markdown|txt)$|(?:^|\/)\.\w*rules$/i.test(path);
}
