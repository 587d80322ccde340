// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables
// Hook scripts and plugin paths follow what a commit moves.
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";

const SETTINGS = ".claude/settings.json";
const script = (word) => ({
  executable: `#!/bin/sh\n# Long enough to be told from another script with the same few words.\necho ${word}\n`,
});
const hooks = (...commands) =>
  JSON.stringify({ hooks: { Stop: [{ hooks: commands.map((command) => ({ type: "command", command })) }] } });

test("a hook follows its script, in the way it was written", () => {
  const written = (folder, top) =>
    hooks(`"$CLAUDE_PROJECT_DIR"/${folder}/a.sh --fast`, `bash "\${CLAUDE_PROJECT_DIR}/${folder}/b.sh"`, top);
  const repo = Repo.create({
    committed: {
      [SETTINGS]: written("old", "old/c.sh"),
      "old/a.sh": script("a"),
      "old/b.sh": script("b"),
      "old/c.sh": script("c"),
    },
    staged: {
      "old/a.sh": null,
      "old/b.sh": null,
      "old/c.sh": null,
      "new/a.sh": script("a"),
      "new/b.sh": script("b"),
      "c.sh": script("c"),
    },
  }).installHook();
  expect(repo.commit().status).toBe(0);
  expect(repo.inHead(SETTINGS)).toBe(written("new", "./c.sh"));
});

test("a guard that loses its executable bit gets it back in the commit", () => {
  const repo = Repo.create({
    committed: { [SETTINGS]: hooks("./a.sh"), "a.sh": script("a") },
    staged: { "a.sh": "#!/bin/sh\nexit 2\n" },
  });
  expect(repo.installHook().commit().status).toBe(0);
  expect(repo.git("ls-tree", "HEAD", "a.sh")).toMatch(/^100755/);
});

test("a manifest follows its agent, and a marketplace its plugin", () => {
  const helper = "---\nname: helper\ndescription: Helps.\n---\nHelp.\n";
  const marketplace = (source) =>
    JSON.stringify({ name: "shop", owner: { name: "Us" }, plugins: [{ name: "kit", source }] });
  const manifest = (path) => JSON.stringify({ name: "own", agents: [path] });
  const repo = Repo.create({
    committed: {
      ".claude-plugin/marketplace.json": marketplace("./kit/"),
      "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
      "own/.claude-plugin/plugin.json": manifest("./agents/helper.md"),
      "own/agents/helper.md": helper,
    },
    staged: {
      "kit/.claude-plugin/plugin.json": null,
      "plugins/kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
      "own/agents/helper.md": null,
      "own/agents/aide.md": helper,
    },
  }).installHook();
  expect(repo.commit().status).toBe(0);
  expect(repo.inHead(".claude-plugin/marketplace.json")).toBe(marketplace("./plugins/kit/"));
  expect(repo.inHead("own/.claude-plugin/plugin.json")).toBe(manifest("./agents/aide.md"));
});
