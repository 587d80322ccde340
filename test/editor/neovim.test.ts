// A real Neovim, set up with the lines from the docs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, Repo } from "../support/repo.ts";
import { BRIDGED, CODER, subagent } from "./files.ts";

/** CI names one, so there the test cannot be skipped. */
const { NEOVIM } = process.env;
const isRecent = () => spawnSync("nvim", ["--clean", "-es", "+if !has('nvim-0.11.2') | cquit | endif"]).status === 0;
const neovim = NEOVIM ?? (isRecent() ? "nvim" : undefined);
if (!neovim)
  console.warn("The test with a real Neovim is skipped: it needs nvim 0.11.2 or later, on PATH or in NEOVIM.");

function runNeovim(repo, args) {
  const home = new Repo().write({ "init.lua": /```lua\n([^`]*)```/.exec(readFileSync("docs/editors.md", "utf8"))[1] });
  const env = { HOME: home.directory, XDG_STATE_HOME: home.directory, XDG_DATA_HOME: home.directory };
  home.write({ "nvim/trust": "" });
  return repo.run(neovim, ["-n", "-i", "NONE", "-u", home.path("init.lua"), ...args], { env });
}

test.skipIf(!neovim)("Neovim does not start the program of a clone that has not been trusted", () => {
  const program = { executable: "#!/bin/sh\ntouch ran\n" };
  const repo = Repo.create({ committed: { ...BRIDGED, "node_modules/.bin/lint-instructions": program } });
  const script = `vim.fn.confirm = function() asked = true; return 1 end
    vim.cmd.edit("AGENTS.md")
    vim.wait(500)
    io.stdout:write(tostring(asked), " ", #vim.lsp.get_clients({ _uninitialized = true }))`;
  repo.write({ "open.lua": script });
  expect([runNeovim(repo, ["-l", "open.lua"]).stdout, repo.onDisk("ran")]).toEqual(["true 0", null]);
});

test.skipIf(!neovim)("Neovim marks unsaved text, fixes it, and follows an import", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const repo = Repo.create({
    committed: { ...BRIDGED, ".gitignore": "node_modules/\n", [CODER]: crlf(subagent("# 道具\ntools: Read\n")) },
    unstaged: { "node_modules/.bin/lint-instructions": { symlink: CLI } },
  });
  const { status, stdout, stderr } = runNeovim(repo, ["-l", resolve("test/editor/neovim.lua"), CODER]);

  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    marked: "read",
    fixed: "tools: Read",
    hover: expect.stringMatching(/Claude Code.*tokens/),
    definition: "AGENTS.md",
  });
  expect(repo.onDisk(CODER)).toBe(crlf(subagent("# 道具\ntools: Read, Grep\n")));
});
