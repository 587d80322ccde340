// What this checkout's disk can hold. Git finds that out when it clones, and notes it in its config.
import type { Repository } from "./repository.ts";

export type Capability = "core.fileMode" | "core.symlinks";

export async function canHold(repository: Repository, capability: Capability): Promise<boolean> {
  // Windows has no executable bit, and lets only a privileged user make a symlink.
  const byDefault = process.platform !== "win32";
  if (!repository.isGit || (capability === "core.fileMode" && !byDefault)) return byDefault;
  return (await repository.ask(["config", "--type=bool", `--default=${byDefault}`, capability])) === "true";
}
