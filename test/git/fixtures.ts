// Files and helpers that the tests on real repositories share.
import { cpSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expect } from "vitest";
import { Repo } from "../support/repo.ts";

export const GUIDE = "# Orchard\n\nRun `make verify` before every commit.\n";
export const NOTES = "Prefer plan mode.\n";
export const IMPORTED = `@AGENTS.md\n\n${NOTES}`;
export const BRIDGED = { "AGENTS.md": GUIDE, "CLAUDE.md": "@AGENTS.md\n" };
/** `CLAUDE.md` hides `AGENTS.md`: an error, whose fix turns NOTES into IMPORTED. */
export const SHADOWED = { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES };
export const README = { "README.md": "Hello.\n" };

export const CODER = ".claude/agents/coder.md";
export const agent = (fields = "", name = "coder") =>
  `---\nname: ${name}\ndescription: Writes code.\n${fields}---\n\nWrite the code.\n`;
export const SOUND = agent();
/** An error, whose fix gives SOUND. */
export const FAULTY = agent("tools: *\n");
/** An error with no fix. */
export const HOPELESS = "---\nname: coder\n---\n";

export const RESTAGE = ["--staged", "--fix", "--restage"];
export const config = (value) => ({ ".lint-instructionsrc.json": JSON.stringify(value) });
export const crlf = (text) => text.replaceAll("\n", "\r\n");
export const hooked = (files) => Repo.create(files).installHook();

export function expectSuccess({ status, output }) {
  expect(status, output).toBe(0);
}

/** Exit 2 with a message that names the cause. */
export function expectRefusal({ status, stderr }, message) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s*(?:lint-instructions:)?\s+at |This is a bug/m);
  expect(status).toBe(2);
}

/** The file in HEAD, in the index and on disk. */
export function versionsOf(repo, name) {
  return [repo.inHead(name), repo.inIndex(name), repo.onDisk(name)];
}

/** Every file on disk, but for those in a `.git`. */
export function filesOf(repo, folder = "") {
  const entries = readdirSync(repo.path(folder)).flatMap((name) => {
    const [path, file] = [folder + name, repo.path(folder + name)];
    if (name === ".git") return [];
    if (lstatSync(file).isDirectory()) return Object.entries(filesOf(repo, `${path}/`));
    return [[path, lstatSync(file).isSymbolicLink() ? { symlink: readlinkSync(file) } : readFileSync(file, "utf8")]];
  });
  return Object.fromEntries(entries);
}

export function stateOf(repo) {
  return { files: filesOf(repo), index: repo.git("ls-files", "--stage", "-v") };
}

export function copyOf(repo) {
  const copy = new Repo();
  cpSync(repo.directory, copy.directory, { recursive: true, verbatimSymlinks: true });
  return copy;
}

export function cloneOf(origin, ...options) {
  const clone = new Repo();
  clone.git("clone", "-q", ...options, `file://${origin.directory}`, ".");
  return clone;
}

/** Leaves a merge that stopped at a conflict in `name`. The other branch also brings the files in `theirs`. */
export function conflict(repo, name, theirs = {}) {
  repo.git("checkout", "-qb", "other");
  repo.stage({ [name]: "Theirs.\n", ...theirs }).git("commit", "-qnm", "theirs");
  repo.git("checkout", "-q", "main");
  repo.stage({ [name]: "Ours.\n" }).git("commit", "-qnm", "ours");
  expect(repo.run("git", ["merge", "other"]).status).toBe(1);
  return repo;
}

/** The environment in which the product runs under `probe.mjs`. */
export function probed(settings) {
  return { NODE_OPTIONS: `--import=${new URL("probe.mjs", import.meta.url)}`, PROBE: JSON.stringify(settings) };
}
