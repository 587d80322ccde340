// A user's repository with packages installed, made without the network: they are linked from ours.
import { realpathSync } from "node:fs";
import { posix } from "node:path";
import { PACKAGE, Repo } from "../support/repo.ts";

const BINARIES = { "lint-instructions": "dist/cli.js", husky: "bin.js", "lint-staged": "bin/lint-staged.js" };

export function link(repo, names, directory = ".") {
  for (const name of names) {
    const modules = posix.join(directory, "node_modules");
    repo.write({
      [`${modules}/${name}`]: {
        symlink: name === "lint-instructions" ? PACKAGE : realpathSync(`node_modules/${name}`),
      },
      [`${modules}/.bin/${name}`]: { symlink: `../${name}/${BINARIES[name]}` },
    });
  }
  return repo;
}

export function consumer({ files = {}, packages = ["lint-instructions", "husky"], directory = "." } = {}) {
  const devDependencies = Object.fromEntries(packages.map((name) => [name, "*"]));
  const committed = {
    ".gitignore": "node_modules\n",
    "AGENTS.md": "Use tabs.\n",
    "notes.txt": "Notes.\n",
    [posix.join(directory, "package.json")]: `${JSON.stringify({ devDependencies }, undefined, 2)}\n`,
    ...files,
  };
  return link(Repo.create({ committed }), packages, directory);
}

/** It hides AGENTS.md, which a safe fix repairs by adding a line at the top. */
export const FAULTY = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n";
export const REPAIRED = `@AGENTS.md\n\n${FAULTY}`;

export function stageFaultInPart(repo) {
  return repo.stage({ "CLAUDE.md": FAULTY }).write({ "CLAUDE.md": `${FAULTY}Unstaged.\n`, "notes.txt": "Unstaged.\n" });
}

/** What must hold once the commit of `stageFaultInPart` is through. */
export const OUTCOME = { committed: REPAIRED, onDisk: `${REPAIRED}Unstaged.\n`, other: "Unstaged.\n", stash: "" };

export function outcomeIn(repo) {
  return {
    committed: repo.inHead("CLAUDE.md"),
    onDisk: repo.onDisk("CLAUDE.md"),
    other: repo.onDisk("notes.txt"),
    stash: repo.git("stash", "list"),
  };
}
