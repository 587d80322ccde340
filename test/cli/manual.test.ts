// What the manual says of names and output is held to the product. `npm run docs -- --check` holds the rest.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { OPTIONS } from "../../src/cli/arguments.ts";
import { HELP } from "../../src/messages/help.ts";
import { JAPANESE } from "../../src/messages/ja/index.ts";
import { VERSION } from "../../src/version.ts";
import { Repo } from "../support/repo.ts";

const read = (path) => readFileSync(path, "utf8");
const PAGES = [".", "docs", "docs/contributing", "docs/rules"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, "");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

test("every link leads to a file, and to a heading there", () => {
  const isDead = (page, link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return true;
    const headings = anchor && found(proseOf(target), /^#+ (.*)/gm);
    return headings && !headings.map(anchorOf).includes(anchor);
  };
  const dead = PAGES.flatMap((page) =>
    found(proseOf(page).replace(/`[^`\n]*`/g, ""), /\]\((?!https?:)(.+?)\)/g).flatMap((link) =>
      isDead(page, link) ? `${page}: ${link}` : [],
    ),
  );
  expect(dead).toEqual([]);
});

test("every path of this project that a page names exists", () => {
  const named = PAGES.filter((page) => dirname(page) !== join("docs", "rules")).flatMap((page) =>
    found(proseOf(page), /`((?:src|rules|test|scripts|bench|conformance|editors)\/[\w./-]*)`/g),
  );
  expect(named).toContain("src/kit.ts");
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
});

test.each([
  ["--help", HELP.english.text()],
  ["--help in Japanese", HELP.in(JAPANESE).text()],
  ["docs/cli.md", read("docs/cli.md")],
])("%s has every option", (_, text) => {
  expect(found(text, /--([A-Za-z-]+)/g)).toEqual(expect.arrayContaining(Object.keys(OPTIONS)));
});

test("the tarball and the extension have the package's version", () => {
  const tarballs = PAGES.flatMap((page) => found(read(page), /lint-instructions-([\d.]+)\.tgz/g));
  expect(new Set([...tarballs, JSON.parse(read("editors/vscode/package.json")).version])).toEqual(new Set([VERSION]));
});

test.each([
  ["README.md", "en"],
  ["README.ja.md", "ja"],
])("the commit that %s opens with goes as it is shown", (page, lang) => {
  const repo = Repo.create({ committed: { "AGENTS.md": "Use tabs.\n" } });
  repo.installHook(`--staged --fix --restage --lang ${lang}`);
  const [shown] = found(read(page), /```text\n([^`]*)/g);
  const steps = found(shown, /^\$ (.*)/gm).map((line) => `$ ${line}\n${repo.run("sh", ["-c", line]).output}`);
  expect(steps.join("")).toBe(shown);
});

test("the JSON is shown as it is printed", () => {
  const repo = Repo.create({
    committed: { "AGENTS.md": "Use tabs.\n", ".claude/CLAUDE.md": "# Orchard\n\n@AGENTS.md\n" },
  });
  const [shown] = found(read("docs/cli.md"), /```json\n([^`]*)/g);
  expect(JSON.parse(shown)).toEqual(JSON.parse(repo.cli(["--format", "json"]).stdout));
});
