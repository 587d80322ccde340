// npm runs this after `npm ci` in a clone, before `npm pack`, and when it installs from git. It is plain
// JavaScript because nothing may be installed yet.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// What is printed goes to stderr, so that `npm pack --json` stays JSON.
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// A global install from git, as pre-commit makes, comes without the packages that the build needs.
if (!existsSync("node_modules/esbuild"))
  run("npm ci --global=false --include=dev --install-links=false --ignore-scripts");
run("npm run --silent build");

// Installed from inside a hook, as pre-commit does it, GIT_DIR names the user's repository, whose hooks must stay.
if (existsSync(".git") && !process.env.GIT_DIR) (await import("husky")).default();
