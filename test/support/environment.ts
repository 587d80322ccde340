import { join } from "node:path";
import { afterAll, inject } from "vitest";
import { removeRepos } from "./repo.ts";

// Run from a hook, a fixture's `git init` would otherwise work on the repository that is being committed to.
for (const key of Object.keys(process.env)) {
  if (/^(?:GIT_|GITHUB_|XDG_|HUSKY|PRE_COMMIT|FORCE_COLOR$|CI$)/.test(key)) delete process.env[key];
}
// No test uses the network, and reading the certificates can triple the time that Node takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.GIT_CONFIG_NOSYSTEM = "1";
process.env.GIT_CONFIG_GLOBAL = join(inject("scratch"), "home/.gitconfig");
process.env.XDG_CONFIG_HOME = join(inject("scratch"), "home/.config");
process.env.NO_COLOR = "1";

// Left to the end of the run, this blocks vitest for so long that it takes a worker for hung.
afterAll(removeRepos);
