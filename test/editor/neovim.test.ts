// A real Neovim, set up with the lines from the docs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, Repo } from "../support/repo.ts";
import { BRIDGED, CODER, subagent } from "./files.ts";

/** CI names one, so there the test cannot be skipped. */
const { NEOVIM } = process.env;
const isRecent = () => spawnSync("nvim", ["--clean", "-es", "+if !has('nvim-0.11') | cquit | endif"]).status === 0;
const neovim = NEOVIM ?? (isRecent() ? "nvim" : undefined);
if (!neovim) console.warn("The test with a real Neovim is skipped: it needs nvim 0.11 or later, on PATH or in NEOVIM.");

test.skipIf(!neovim)("Neovim marks unsaved text, fixes it, and follows an import", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const repo = Repo.create({
    committed: { ...BRIDGED, ".gitignore": "node_modules/\n", [CODER]: crlf(subagent("# 道具\ntools: Read\n")) },
    unstaged: { "node_modules/.bin/lint-instructions": { symlink: CLI } },
  });
  const home = new Repo().write({ "init.lua": /```lua\n([^`]*)```/.exec(readFileSync("docs/editors.md", "utf8"))[1] });
  const env = { HOME: home.directory, XDG_STATE_HOME: home.directory, XDG_DATA_HOME: home.directory };
  const args = ["-n", "-i", "NONE", "-u", home.path("init.lua"), "-l", resolve("test/editor/neovim.lua"), CODER];
  const { status, stdout, stderr } = repo.run(neovim, args, { env });

  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    marked: "read",
    fixed: "tools: Read",
    hover: expect.stringMatching(/Claude Code.*tokens/),
    definition: "AGENTS.md",
  });
  expect(repo.onDisk(CODER)).toBe(crlf(subagent("# 道具\ntools: Read, Grep\n")));
});
