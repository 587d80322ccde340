// Files as editors really save them.
import { expect, test } from "vitest";
import { cached } from "../../src/collections.ts";
import { fixFiles, lintFiles } from "../support/lint.ts";
import { holds, withTexts } from "./repositories.ts";

// Gemini CLI imports nothing right after a BOM, and Claude Code's repair of YAML is narrower with CRLF.
const agentsAgree = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !/GEMINI|\.claude\/.*\//.test(path)));
const FORMS = {
  "a BOM": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no final newline": (text) => text.replace(/(?<=[^\n-])\n$/, ""),
  "trailing spaces": (text, path) => (path === ".gitignore" ? text : text.replace(/(?<=\S)\n/g, " \n")),
  "full-width spaces": (text) => text.replace(/(?<=[a-z]) (?=[@a-z])/g, "\u3000"),
};

// One seed gives each form the same clean repositories, which are linted once.
const results = new Map();
const brief = (files) =>
  cached(results, JSON.stringify(files), async () =>
    (await lintFiles(files)).map(({ rule, path, line }) => `${rule} ${path}:${line}`),
  );

test.for(Object.entries(FORMS))("files saved with %s give the same findings", ([, save]) =>
  holds(120, async (all) => {
    const files = agentsAgree(all);
    expect(await brief(withTexts(files, save))).toEqual(await brief(files));
  }),
);

test("a BOM and CRLF stay through a fix", () =>
  holds(200, async (clean) => {
    const files = withTexts(clean, (text) => (text.includes("\n") ? FORMS["a BOM"](FORMS.CRLF(text)) : text));
    for (const [path, after] of Object.entries((await fixFiles(files)).changed)) {
      if (!files[path]?.startsWith?.("\uFEFF")) continue;
      expect(after.lastIndexOf("\uFEFF"), path).toBe(0);
      expect(after, path).not.toMatch(/(?<!\r)\n/);
    }
  }));
