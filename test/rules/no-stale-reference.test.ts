import { expect, test, vi } from "vitest";
import { lintSnapshot } from "../../src/engine/lint.ts";
import { changeOf } from "../support/change.ts";
import { ruleCases } from "../support/rule-cases.ts";

const OLD = "notes/checks.md";
const NEW = "handbook/checks.md";
const CHECKS = "# Checks\n\nRun the tests, read the diff, and ask for a review.\n";
const SKILL = ".claude/skills/prune/SKILL.md";
const skill = (body) => `---\nname: prune\ndescription: Prunes a tree.\n---\n${body}\n`;
const guide = (text) => ({ "CLAUDE.md": `${text}\n` });
const scripts = (table, rest = {}) => JSON.stringify({ scripts: table, ...rest });

/** `standing` is there before the change and after it. */
const change = (standing, before, after) => ({
  base: { ...standing, ...before },
  files: { ...standing, ...after },
});
const move = (standing, from = OLD, to = NEW, similarity = 100) => ({
  ...change(standing, { [from]: CHECKS }, { [to]: CHECKS }),
  renames: { [from]: [to, similarity] },
});
const deletion = (standing, path = OLD) => change(standing, { [path]: CHECKS }, {});
const tasks = (text, path, before, after, others = {}) =>
  change({ ...guide(text), ...others }, { [path]: before }, { [path]: after });
const scriptRename = (text, from = "prettify", to = "format") =>
  tasks(text, "package.json", scripts({ [from]: "prettier ." }), scripts({ [to]: "prettier ." }));

/** `--fix` makes `after` of the file at `path`. */
const mends = (row, path, at, after, says = /./) => ({
  ...row,
  at: [at].flat().map((place) => `${path}:${place}`),
  says,
  fixed: { [path]: `${after}\n` },
});
const follows = (before, at, after, ...rest) => mends(move(guide(before), ...rest), "CLAUDE.md", at, after);

/** It is reported, and only `--unsafe` makes `after` of it. */
const doubts = (row, at, after, says = /was moved/) => ({
  ...row,
  at: [at].flat().map((place) => `CLAUDE.md:${place}`),
  says,
  unsafely: guide(after),
});
const ONE_LINER = 'export * from "./impl";\n';

const PLUGIN = { ".claude-plugin/plugin.json": JSON.stringify({ name: "kit" }) };
const WORKSPACE = { "package.json": JSON.stringify({ workspaces: ["apps/*"] }) };
const inWeb = (text) =>
  tasks(
    text,
    "apps/web/package.json",
    scripts({ dev: "vite" }, { name: "@orchard/web" }),
    scripts({ serve: "vite" }, { name: "@orchard/web" }),
    WORKSPACE,
  );

ruleCases("no-stale-reference", {
  silent: {
    "struck-out text": move(guide("~~`notes/checks.md`, [a](gone.md)~~ <del>`notes/checks.md`</del>")),
    "a route": move(guide("Call `GET /notes/checks.md`, `/notes/` or `curl /notes/checks.md`.")),
    "a file that the site serves": move(guide("Serve `/notes/checks.md`."), OLD, `public/${OLD}`),
    "a file at the site's root": move(guide("Serve `/robots.txt`."), "robots.txt", "www/robots.txt"),
    "a URL's query": move(guide(`\`curl "https://example.com/get?a=1&path=${OLD}"\` \`curl host/get?path=${OLD}\``)),
    "the text of a link to another site": move(guide(`[\`${OLD}\`](https://example.com/${OLD}) [\`${OLD}\`][fork]`)),
    "an imported changelog": move({ ...guide("@CHANGELOG.md"), "CHANGELOG.md": `- Added \`${OLD}\`: [see](${OLD})\n` }),
    "a line that has the new path in any form": move(
      guide([`[new](${NEW})`, `${NEW}.`, `\`./${NEW}\``, `${NEW}へ`].map((to) => `\`${OLD}\` ${to}`).join("\n")),
    ),
    "a line that has the new name": move(guide(`\`${OLD}\` became list.md`), OLD, "notes/list.md"),
    "a line that has the new folder": move(guide("`notes/` is to become handbook/")),
    "a line that has the path without its folder": move(guide(`\`${OLD}\` or \`checks.md\``), OLD, "checks.md"),
    "a line that has the script's new name": scriptRename("`npm run prettify` is to become `format`"),
    "a path that never existed": deletion(guide("Name tests like `src/checks.md`.")),
    "a path in code, with no change to judge": guide("Read `notes/checks.md`."),
    "a path in prose": move(guide("Read notes/checks.md.")),
    "sample output in a block": move(guide("```text\nnotes/checks.md\n```")),
    "a comment": move(guide("<!-- Read `notes/checks.md` and [this](notes/checks.md). -->\nBe brief.")),
    "a file that git now ignores": change(
      guide("See `notes/checks.md`."),
      { [OLD]: CHECKS },
      { ".gitignore": "notes/" },
    ),
    "a folder that is emptied": deletion(guide("Put drafts in `notes/`.")),
    "a folder whose files join another": move({ ...guide("Put drafts in `notes/`."), "handbook/a.md": "a" }),
    "a folder whose files part": change(
      guide("See `notes/`."),
      { [OLD]: CHECKS, "notes/b.md": "b" },
      { [NEW]: CHECKS, "other/b.md": "b" },
    ),
    "a mention that the change brings": change(
      {},
      { ...guide("Hi."), [OLD]: CHECKS },
      guide("`notes/checks.md` is gone."),
    ),
    "a line that is reworded to tell of the deletion": change(
      {},
      { ...guide("Read `notes/checks.md`."), [OLD]: CHECKS },
      guide("We dropped `notes/checks.md`."),
    ),
    "a line that tells of the move": change(
      {},
      { ...guide("Read `notes/checks.md`."), [OLD]: CHECKS },
      { ...guide("`notes/checks.md` is now `handbook/checks.md`."), [NEW]: CHECKS },
    ),
    "a name that many files have": move(
      { ...guide("Export from `index.ts`."), "a/index.ts": "" },
      "index.ts",
      "b/index.ts",
    ),
    "a slash command or a route that is also a folder": move(guide("Run `/notes:add`, or open `/notes`.")),
    "a plugin's text about the repositories that it is used in": change(
      { ...PLUGIN, "commands/init.md": "Write `tsconfig.json`, then run `npm run build`.\n" },
      { "tsconfig.json": "{}", "package.json": scripts({ build: "tsc" }) },
      { "package.json": scripts({}) },
    ),
    "a bare name that a folder above a moved file happened to hold": change(
      { "kit/CHANGELOG.md": CHECKS },
      { "kit/skills/prune/SKILL.md": skill("Update `CHANGELOG.md`.") },
      { [SKILL]: skill("Update `CHANGELOG.md`.") },
    ),
    "a package, an alias or an address": move({
      [SKILL]: skill("Use @notes/checks, @/notes/checks.md or me@notes/checks.md"),
    }),
    "a Cursor link that never led anywhere": { ".cursor/rules/a.mdc": "[a](mdc:notes/a.md)\n" },
    "a package with the name of a file": move(guide("Run `npm i -g chart.js`."), "chart.js", "old/chart.js"),
    "a word that is also a folder": move(guide("The `notes` table.")),
    "a path that still resolves from the root": deletion(
      { "api/CLAUDE.md": "Read `notes/checks.md`.\n", [OLD]: CHECKS },
      `api/${OLD}`,
    ),
    "links that name no file here": guide(
      "[a](https://example.com/a.md) [b](#top) [c](url) [d](/docs/page.html) [e](../other/a.md) [f](mailto:a@example.com)",
    ),
    "links with a blank": guide(
      "[a]({name}.md) [b](adr/NNNN-title.md) [c](path/to/a.md) [d](docs/<name>.md) [e]($DIR/a.md)",
    ),
    "a directive that waits for a change": guide("<!-- lint-instructions-disable no-stale-reference -->\n`old.md`"),
    "a link in code": guide("Write `[a](a.md)`.\n\n```md\n[b](b.md)\n```"),
    "a link to what is ignored": { ...guide("[api](gen/api.md)"), ".gitignore": "gen/\n" },
    "a link that is escaped": { ...guide("[a](my%20notes.md#top) [b](<my notes.md>)"), "my notes.md": CHECKS },
    "a template between tags": { [SKILL]: skill("<template>\n\nSee [the plan](plan.md).\n\n</template>") },
    "a sample whose fence closes too soon": { [SKILL]: skill("```md\n```sh\nls\n```\nSee [the plan](plan.md).\n```") },
    "the output of a command": { ".claude/commands/plan.md": "Write this:\n\n- [Design](design.md)\n" },
    "a script that a dependency's program replaces": tasks(
      "Run `pnpm vitest`.",
      "package.json",
      scripts({ vitest: "vitest" }),
      scripts({}, { devDependencies: { vitest: "4" } }),
    ),
    "a package manager's own command": scriptRename("Run `pnpm install` and `npm prettify`.", "install"),
    "a script of every package": scriptRename("Run `pnpm -r prettify`."),
    "a script of another folder": scriptRename("```sh\ncd web\nnpm run prettify\n```"),
    "a package.json that does not parse": tasks("Run `npm run a`.", "package.json", scripts({ a: "x" }), "{"),
    "make as a word": tasks("```\n# then make test data\n```", "Makefile", "test:\n\tgo test\n", ""),
    "a target that moves to an included file": tasks("`make test`", "Makefile", "test:\n\tx\n", "include a.mk\n", {
      "a.mk": "test:\n\tx\n",
    }),
    "a target that a pattern makes": tasks("`make test-api`", "Makefile", "test-api:\n\tx\n", "test-%:\n\tx\n"),
    "a recipe that keeps an alias": tasks("`just t`", "justfile", "t:\n  x\n", "alias t := test\ntest:\n  x\n"),
  },
  reports: {
    "a line that the change writes": doubts(
      change(
        {},
        { ...guide(`See \`${OLD}\`.`), [OLD]: CHECKS },
        { ...guide(`Never recreate \`${OLD}\`.`), [NEW]: CHECKS },
      ),
      "1:17",
      `Never recreate \`${NEW}\`.`,
    ),
    "a line that named something dead already": doubts(
      move(guide(`Gone: \`lib/a.ts\`, \`${OLD}\``)),
      "1:20",
      `Gone: \`lib/a.ts\`, \`${NEW}\``,
    ),
    "a line that also names a branch, or what is built": mends(
      move({ ...guide(`\`${OLD}\` \`origin/main\` \`dist/a.js\``), ".gitignore": "dist\n" }),
      "CLAUDE.md",
      "1:2",
      `\`${NEW}\` \`origin/main\` \`dist/a.js\``,
    ),
    "a line in a log": doubts(
      move(guide(`## [1.2.0] - 2026-01-05\n### Added\n\`${OLD}\`\n## Notes\n- 2026-01-05: \`${OLD}\``)),
      ["3:2", "5:16"],
      `## [1.2.0] - 2026-01-05\n### Added\n\`${NEW}\`\n## Notes\n- 2026-01-05: \`${NEW}\``,
    ),
    "a bare name": doubts(move(guide("`a.md`"), "a.md", "b.md"), "1:2", "`b.md`"),
    "a path from /, which may be an address": doubts(move(guide(`\`/${OLD}\``)), "1:2", `\`/${NEW}\``),
    "a shell's comment and output": doubts(
      move(guide(`\`\`\`sh\n$ ls # ${OLD}\n${OLD}\n\`\`\``)),
      ["2:8", "3:1"],
      `\`\`\`sh\n$ ls # ${NEW}\n${NEW}\n\`\`\``,
    ),
    ...Object.fromEntries(
      ["notes/checks.txt", "notes/checks.md.off", "notes/checks.old.md", "notes.off/checks.md", "old/2026.md"].map(
        (to) => [`a file that becomes ${to}`, doubts(move(guide(`\`${OLD}\``), OLD, to), "1:2", `\`${to}\``)],
      ),
    ),
    "a one-line file whose twin comes with another module": doubts(
      change(
        guide("`auth/index.ts`"),
        { "auth/index.ts": ONE_LINER, "auth/impl.ts": "login()" },
        { "billing/index.ts": ONE_LINER, "billing/impl.ts": "charge()" },
      ),
      "1:2",
      "`billing/index.ts`",
    ),
    "a one-line file whose folder moves whole": mends(
      change(
        guide("`auth/index.ts`"),
        { "auth/index.ts": ONE_LINER, "auth/impl.ts": "login()" },
        { "login/index.ts": ONE_LINER, "login/impl.ts": "login()" },
      ),
      "CLAUDE.md",
      "1:2",
      "`login/index.ts`",
    ),
    "a program that moves to the root": follows(
      "`bin/a.sh -v; cat bin/a.sh`",
      ["1:2", "1:19"],
      "`./a.sh -v; cat a.sh`",
      "bin/a.sh",
      "a.sh",
    ),
    "a cd into a folder that moves, and not what follows it": doubts(
      move(guide("```sh\ncd web\n./bin/dev.sh\n```"), "web/bin/dev.sh", "app/bin/dev.sh"),
      "2:4",
      "```sh\ncd app\n./bin/dev.sh\n```",
    ),
    "a cd into a package that moves, and not its script": mends(
      change(
        guide("`cd apps/web && npm run dev`"),
        { "apps/web/package.json": scripts({ dev: "vite" }) },
        { "apps/site/package.json": scripts({ dev: "vite" }) },
      ),
      "CLAUDE.md",
      "1:5",
      "`cd apps/site && npm run dev`",
    ),
    ...Object.fromEntries(
      ["./deploy $@", "./deploy $(@F)", "$(DEPLOY)"].map((recipe) => {
        const makefile = (name) => `DEPLOY = ./deploy $@\n${name}:\n\t${recipe}\n`;
        const row = tasks("`make staging`", "Makefile", makefile("staging"), makefile("live"));
        return [`a target whose recipe is ${recipe}`, doubts(row, "1:7", "`make live`", /renamed/)];
      }),
    ),
    "a script that leaves its pre-script behind": doubts(
      tasks(
        "`npm run a`",
        "package.json",
        scripts({ prea: "check", a: "ship" }),
        scripts({ prea: "check", b: "ship" }),
      ),
      "1:10",
      "`npm run b`",
      /renamed/,
    ),
    ...Object.fromEntries(
      ["build/rules.inc", "build/*.inc"].map((include) => [
        `a target behind "include ${include}"`,
        mends(
          tasks("`make t`", "build/rules.inc", "t:\n\tx\n", "test:\n\tx\n", { Makefile: `include ${include}\n` }),
          "CLAUDE.md",
          "1:7",
          "`make test`",
        ),
      ]),
    ),
    "a code span": mends(
      move(guide("Read `notes/checks.md`.")),
      "CLAUDE.md",
      "1:7",
      "Read `handbook/checks.md`.",
      /sent to notes\/checks.md, which was moved to handbook\/checks.md .* Write handbook\/checks.md/,
    ),
    "a path among a shell's operators": follows(
      "```sh\nwc notes/checks.md|sort\nx=$(wc notes/checks.md)\nls >notes/checks.md\n$(dirname x)/notes/checks.md\n```",
      ["2:4", "3:8", "4:5"],
      "```sh\nwc handbook/checks.md|sort\nx=$(wc handbook/checks.md)\nls >handbook/checks.md\n$(dirname x)/notes/checks.md\n```",
    ),
    "a command in a block with no label": follows(
      "```\n./bin/check.sh --all\n$ sh bin/check.sh\nbin/check.sh: ok\n```",
      ["2:1", "3:6"],
      "```\n./tools/check.sh --all\n$ sh tools/check.sh\nbin/check.sh: ok\n```",
      "bin/check.sh",
      "tools/check.sh",
    ),
    "a quoted path with a space": follows('`wc "a b/c.md"`', "1:6", '`wc "a b/d e.md"`', "a b/c.md", "a b/d e.md"),
    "a mention in code": follows("`@notes/checks.md`", "1:3", "`@handbook/checks.md`"),
    "a file that a command attaches": mends(
      move({ ".claude/commands/check.md": "Read @notes/checks.md. (@./notes/checks.md)\n@notes/checks.mdを読む。\n" }),
      ".claude/commands/check.md",
      ["1:7", "1:26", "2:2"],
      "Read @handbook/checks.md. (@./handbook/checks.md)\n@handbook/checks.mdを読む。",
    ),
    "a link as Cursor writes it": mends(
      move({ ".cursor/rules/a.mdc": `---\nalwaysApply: true\n---\n[${OLD}](mdc:${OLD})\n` }),
      ".cursor/rules/a.mdc",
      "4:23",
      `---\nalwaysApply: true\n---\n[${NEW}](mdc:${NEW})`,
    ),
    "a link whose text is the end of its path, or has a part": follows(
      "[b/c.md](a/b/c.md)\n[a/b/c.md#top](a/b/c.md#top)",
      ["1:10", "2:16"],
      "[d/c.md](a/d/c.md)\n[a/d/c.md#top](a/d/c.md#top)",
      "a/b/c.md",
      "a/d/c.md",
    ),
    "a line that moves to AGENTS.md in the same change": mends(
      change(
        {},
        { ...guide("Read `notes/checks.md`."), [OLD]: CHECKS },
        { ...guide("@AGENTS.md"), "AGENTS.md": "Read `notes/checks.md`.\n", [NEW]: CHECKS },
      ),
      "AGENTS.md",
      "1:7",
      "Read `handbook/checks.md`.",
    ),
    "a package's path, in a skill that leaves the package": {
      ...change(
        { [`api/${OLD}`]: CHECKS },
        { [`api/${SKILL}`]: skill(`\`${OLD}\``) },
        { [SKILL]: skill(`\`${OLD}\``) },
      ),
      at: `${SKILL}:5:2`,
      says: /the file that contains it has moved/,
      unsafely: { [SKILL]: skill(`\`api/${OLD}\``) },
    },
    "a link whose text is the file's name": follows(
      "[checks.md](notes/checks.md)",
      "1:13",
      "[tests.md](notes/tests.md)",
      OLD,
      "notes/tests.md",
    ),
    "a command with non-breaking spaces": mends(
      scriptRename("`npm\u00a0run\u00a0prettify`"),
      "CLAUDE.md",
      "1:10",
      "`npm\u00a0run\u00a0format`",
    ),
    "each way of writing it": follows(
      "`./notes/checks.md`\n[c](/notes/checks.md)\n`notes/checks.md:12`\n[a](notes/checks.md#top 'A')\n\n[b]: notes/checks.md",
      ["1:2", "2:5", "3:2", "4:5", "6:6"],
      "`./handbook/checks.md`\n[c](/handbook/checks.md)\n`handbook/checks.md:12`\n[a](handbook/checks.md#top 'A')\n\n[b]: handbook/checks.md",
    ),
    "a link whose text is its path": follows(
      `[${OLD}](${OLD}) [\`${OLD}\`](${OLD})`,
      ["1:19", "1:38", "1:56"],
      `[${NEW}](${NEW}) [\`${NEW}\`](${NEW})`,
    ),
    "a link whose text is its path from the root": mends(
      move({ "a/CLAUDE.md": `[${OLD}](../${OLD})\n` }),
      "a/CLAUDE.md",
      "1:19",
      `[${NEW}](../${NEW})`,
    ),
    "a link whose text is its name": follows("[a.md](a.md)", "1:8", "[a.md](b/a.md)", "a.md", "b/a.md"),
    "a new name that a link must escape": follows(
      `[a](${OLD})`,
      "1:5",
      "[a](notes/my%20%28new%29.md)",
      OLD,
      "notes/my (new).md",
    ),
    "a path in a command": follows(
      "`cat notes/checks.md`\n```sh\nwc ./notes/checks.md\n```",
      ["1:6", "3:4"],
      "`cat handbook/checks.md`\n```sh\nwc ./handbook/checks.md\n```",
    ),
    "a path after the variable for a skill's folder": mends(
      move(
        { [SKILL]: skill("`$CLAUDE_SKILL_DIR/a.sh`") },
        ".claude/skills/prune/a.sh",
        ".claude/skills/prune/bin/a.sh",
      ),
      SKILL,
      "5:20",
      skill("`$CLAUDE_SKILL_DIR/bin/a.sh`").trimEnd(),
    ),
    "a folder that moves whole": follows("See `notes/`.", "1:6", "See `handbook/`."),
    "a BOM, CRLF and Japanese": follows(
      "\uFEFF# 題\r\n\r\n`資料/点検.md`を読む。\r",
      "3:2",
      "\uFEFF# 題\r\n\r\n`手引/点検.md`を読む。\r",
      "資料/点検.md",
      "手引/点検.md",
    ),
    "a path from the folder that a rule governs": mends(
      move({ "api/.claude/rules/a.md": "Read `notes/checks.md`.\n" }, `api/${OLD}`, `api/${NEW}`),
      "api/.claude/rules/a.md",
      "1:7",
      "Read `handbook/checks.md`.",
    ),
    "a path from the folder of the importer": mends(
      move(
        { "api/CLAUDE.md": "@../docs/api.md\n", "docs/api.md": "Read `notes/checks.md`.\n" },
        `api/${OLD}`,
        `api/${NEW}`,
      ),
      "docs/api.md",
      "1:7",
      "Read `handbook/checks.md`.",
    ),
    "a path from the root, in a nested file": mends(
      move({ "api/CLAUDE.md": "`notes/checks.md`\n" }),
      "api/CLAUDE.md",
      "1:2",
      "`handbook/checks.md`",
    ),
    "a link in a file that moves": mends(
      change({ [OLD]: CHECKS }, { "a/CLAUDE.md": `[a](../${OLD})\n` }, { "b/c/CLAUDE.md": `[a](../${OLD})\n` }),
      "b/c/CLAUDE.md",
      "1:5",
      `[a](../../${OLD})`,
      /the file that contains it has moved/,
    ),
    "a link in a file that moves one folder down": mends(
      change({ "a/x.md": CHECKS }, { "a/CLAUDE.md": "[x](./x.md)\n" }, { "a/b/CLAUDE.md": "[x](./x.md)\n" }),
      "a/b/CLAUDE.md",
      "1:5",
      "[x](../x.md)",
    ),
    "a rename that is in doubt": {
      ...move(guide("`notes/checks.md`"), OLD, "notes/list.md", 60),
      at: "CLAUDE.md:1:2",
      says: /moved to notes\/list.md/,
      unsafely: guide("`notes/list.md`"),
    },
    "a plugin's path that may be its user's": {
      ...move({ ...PLUGIN, "commands/init.md": "Read `notes/checks.md`.\n" }),
      at: "commands/init.md:1:7",
      says: /was moved/,
      unsafely: { "commands/init.md": "Read `handbook/checks.md`.\n" },
    },
    "a file that a skill takes in, and may put back": {
      ...move({ [SKILL]: skill("Copy it to `notes/checks.md`.") }, OLD, ".claude/skills/prune/checks.md"),
      at: `${SKILL}:5:13`,
      says: /was moved/,
      unsafely: { [SKILL]: skill("Copy it to `.claude/skills/prune/checks.md`.") },
    },
    "a file that becomes a sample": {
      ...move(guide("Edit `app.json`."), "app.json", "app.json.example"),
      at: "CLAUDE.md:1:7",
      says: /was moved/,
      unsafely: guide("Edit `app.json.example`."),
    },
    "a new name that would split a command": {
      ...move(guide("`cat notes/checks.md`"), OLD, "my checks.md"),
      at: "CLAUDE.md:1:6",
      says: /moved to my checks.md/,
    },
    "a deletion": { ...deletion(guide("`notes/checks.md`")), at: "CLAUDE.md:1:2", says: /which was deleted/ },
    "a link to nothing": { files: guide(`[a](${OLD})`), at: "CLAUDE.md:1:5", says: /there is no notes\/checks.md/ },
    "a link to a file that lies elsewhere in the skill": {
      files: { [SKILL]: skill("[a](cuts.md)"), ".claude/skills/prune/more/cuts.md": CHECKS },
      at: `${SKILL}:5:5`,
      says: /Write more\/cuts.md/,
      unsafely: { [SKILL]: skill("[a](more/cuts.md)") },
    },
    "a command's link into a folder that is here": {
      files: { ".claude/commands/plan.md": "[a](notes/plan.md)\n", [OLD]: CHECKS },
      at: ".claude/commands/plan.md:1:5",
      says: /leads agents nowhere/,
    },
    "a script, by each runner": mends(
      scriptRename(
        "`npm run prettify -- -c`\n`yarn prettify`\n`bun run prettify`\n```\n$ CI=1 pnpm -s prettify # all\n```",
      ),
      "CLAUDE.md",
      ["1:10", "2:7", "3:10", "5:16"],
      "`npm run format -- -c`\n`yarn format`\n`bun run format`\n```\n$ CI=1 pnpm -s format # all\n```",
      /script "prettify", which package.json renamed to "format"/,
    ),
    "a script that now needs run": mends(
      scriptRename("`npm test`", "test", "check"),
      "CLAUDE.md",
      "1:6",
      "`npm run check`",
    ),
    "a script of one package": mends(
      inWeb(
        "`pnpm --filter web dev`\n`npm run dev -w apps/web`\n`cd apps/web && yarn dev`\n`yarn workspace @orchard/web dev`",
      ),
      "CLAUDE.md",
      ["1:20", "2:10", "3:22", "4:30"],
      "`pnpm --filter web serve`\n`npm run serve -w apps/web`\n`cd apps/web && yarn serve`\n`yarn workspace @orchard/web serve`",
    ),
    "a script whose command changes too": {
      ...tasks("`pnpm lint`", "package.json", scripts({ lint: "eslint" }), scripts({ check: "biome" })),
      at: "CLAUDE.md:1:7",
      says: /script "lint", which was removed from package.json/,
    },
    "a make target": mends(
      tasks(
        "`make V=1 build verify`",
        "Makefile",
        "build:\n\ta\nverify: build ## Vet\n\tb\n",
        "build:\n\ta\ncheck: build\n\tb\n",
      ),
      "CLAUDE.md",
      "1:17",
      "`make V=1 build check`",
      /target "verify"/,
    ),
    "a target in an included file": mends(
      tasks("`make t`", "a.mk", "t:\r\n\tx\r\n", "test:\r\n\tx\r\n", { Makefile: "include a.mk\r\n" }),
      "CLAUDE.md",
      "1:7",
      "`make test`",
      /which a.mk renamed/,
    ),
    "a just recipe": mends(
      tasks("`just t api`", "justfile", "v := '1'\nt name='a':\n  x\n", "v := '1'\ntest name='a':\n  x\n"),
      "CLAUDE.md",
      "1:7",
      "`just test api`",
      /recipe "t"/,
    ),
  },
});

const named = (name, body = "Cut low, and clean the shears after each tree.\n") =>
  `---\nname: ${name}\ndescription: Tends a tree.\n---\n${body}`;
const SETTINGS = ".claude/settings.json";
const CODER = ".claude/agents/coder.md";
const TRIM = ".claude/skills/trim/SKILL.md";
const settings = (value) => ({ [SETTINGS]: `${JSON.stringify(value)}\n` });
const hook = (command) => settings({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
const server = (command, ...args) => ({
  ".mcp.json": JSON.stringify({ mcpServers: { a: { command, args } } }, null, 2),
});
const coder = (fields) => ({ [CODER]: `---\nname: coder\ndescription: Codes.\n${fields}\n---\nGo.\n` });
const skillRename = (standing, from = SKILL, to = TRIM) => ({
  ...change(standing, { [from]: named("prune") }, { [to]: named("trim") }),
  renames: { [from]: [to, 80] },
});
const skillRemoval = (standing) => change(standing, { [SKILL]: named("prune") }, {});
const agentRename = (standing) => change(standing, { [CODER]: named("tree-coder") }, { [CODER]: named("tree-writer") });
const fixRename = (standing) =>
  change(standing, { "package.json": scripts({ fix: "biome" }) }, { "package.json": scripts({ tidy: "biome" }) });
const inPlugin = (body, others = {}) => ({ ...PLUGIN, "skills/spring/SKILL.md": named("spring", body), ...others });
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

ruleCases("no-stale-reference", {
  silent: {
    "a name that was never here": skillRemoval(guide("Run `/graft`, or `kit:prune`.")),
    "a route, a path or a word with the skill's name": skillRemoval(
      guide("`GET /prune` `a/prune` `/prune/all` `/prune.md` `/prune-all` [a](/prune) `prune`"),
    ),
    "a command that becomes a skill": change(
      guide("Run `/prune`."),
      { ".claude/commands/prune.md": CHECKS },
      { [SKILL]: named("prune") },
    ),
    "a skill that keeps its name field": change(
      guide("Run `/prune`."),
      { [SKILL]: named("prune") },
      { [TRIM]: named("prune") },
    ),
    "a subagent whose file alone is renamed": change(
      guide("Ask `tree-coder`."),
      { ".claude/agents/tree-coder.md": named("tree-coder") },
      { [CODER]: named("tree-coder") },
    ),
    "a subagent that is given a name for display": change(
      guide("Ask `@tree-coder`."),
      { ".github/agents/tree-coder.agent.md": named("tree-coder") },
      { ".github/agents/tree-coder.agent.md": named("Tree Coder") },
    ),
    "a script with a command's name": change(guide("`npm run db:seed`"), { ".claude/commands/db/seed.md": CHECKS }, {}),
    "a program whose skill is removed": change(
      guide("Run `tree-cli`."),
      { ".claude/skills/tree-cli/SKILL.md": named("tree-cli") },
      {},
    ),
    "a line that has both names": skillRename(guide("`/prune` is to become `/trim`.")),
    "a skill that git now ignores": change(
      guide("Run `/prune`."),
      { [SKILL]: named("prune") },
      { ".gitignore": "skills/" },
    ),
    "a struck-out command": skillRemoval(guide("~~/prune~~")),
    "a plugin's hook that runs its user's script": fixRename({
      ...PLUGIN,
      "hooks/hooks.json": hook("npm run fix")[SETTINGS],
    }),
    "a plugin's files that are there, made or only a pattern": inPlugin(
      `\`${ROOT}/a.py > ${ROOT}/out.json\` ${ROOT}/a.py. \`${ROOT}/dist/a.js\` ${ROOT}/refs/<name>.md ${ROOT}/a-*.md\n`,
      { "a.py": "", ".gitignore": "dist\n" },
    ),
    "a command for some other plugin": inPlugin(`\`\`\`sh\nbash ${ROOT}/lib/a.sh\n\`\`\`\n`),
    "a sample of a plugin's hook": inPlugin(`\`\`\`json\n{ "command": "${ROOT}/check.sh" }\n\`\`\`\n`),
  },
  reports: {
    "a slash command that is renamed": doubts(
      skillRename(guide("Run `/prune all`.\nThen /prune.\n次に/pruneを実行")),
      ["1:7", "2:7", "3:4"],
      "Run `/trim all`.\nThen /trim.\n次に/trimを実行",
      /calls the skill "prune", which was renamed to "trim"/,
    ),
    "a command with a Japanese name, in a file with a BOM and CRLF": doubts(
      change(
        guide("\uFEFF# 題\r\n`/点検` を使う。\r"),
        { ".claude/commands/点検.md": CHECKS },
        { ".claude/commands/確認.md": CHECKS },
      ),
      "2:3",
      "\uFEFF# 題\r\n`/確認` を使う。\r",
      /renamed to "確認"/,
    ),
    "a command that is deleted": {
      ...change(guide("Run `/db:seed`."), { ".claude/commands/db/seed.md": CHECKS }, {}),
      at: "CLAUDE.md:1:7",
      says: /command "db:seed", which was removed/,
    },
    "a preloaded skill that is renamed": {
      ...skillRename(coder("skills:\n  - prune")),
      at: `${CODER}:5:5`,
      says: /renamed to "trim"/,
      fixed: coder("skills:\n  - trim"),
    },
    "a preloaded skill that is deleted": {
      ...skillRemoval(coder("skills: [prune]")),
      at: `${CODER}:4:10`,
      says: /removed/,
    },
    "a permission rule for a skill": {
      ...skillRename(settings({ permissions: { deny: ["Skill(prune *)"] } })),
      at: `${SETTINGS}:1:32`,
      says: /renamed/,
      fixed: settings({ permissions: { deny: ["Skill(trim *)"] } }),
    },
    "a permission rule for a subagent whose name field changes": {
      ...agentRename(settings({ permissions: { deny: ["Agent(tree-coder)"] } })),
      at: `${SETTINGS}:1:32`,
      says: /subagent "tree-coder"/,
      fixed: settings({ permissions: { deny: ["Agent(tree-writer)"] } }),
    },
    "a subagent in prose": doubts(
      agentRename(guide('Ask `tree-coder`.\nUse subagent_type: "tree-coder".\n@agent-tree-coder')),
      ["1:6", "2:21", "3:8"],
      'Ask `tree-writer`.\nUse subagent_type: "tree-writer".\n@agent-tree-writer',
      /renamed/,
    ),
    "a plugin's skill, with its prefix and without": {
      ...skillRename(inPlugin("Use `kit:prune`.\nOr `/prune`.\n"), "skills/prune/SKILL.md", "skills/trim/SKILL.md"),
      at: ["skills/spring/SKILL.md:5:6", "skills/spring/SKILL.md:6:6"],
      says: /renamed/,
      unsafely: { "skills/spring/SKILL.md": named("spring", "Use `kit:trim`.\nOr `/trim`.\n") },
    },
    "a plugin that is renamed": doubts(
      {
        base: { ...inPlugin("Go.\n"), ...guide("Run /kit:spring") },
        files: {
          ...inPlugin("Go.\n"),
          ...guide("Run /kit:spring"),
          ".claude-plugin/plugin.json": '{ "name": "farm" }',
        },
      },
      "1:6",
      "Run /farm:spring",
      /renamed to "farm:spring"/,
    ),
    ...Object.fromEntries(
      ["npm run fix", 'cd "$CLAUDE_PROJECT_DIR" && pnpm -s fix || true'].map((command) => [
        `a hook that runs ${command}`,
        {
          ...fixRename(hook(command)),
          at: `${SETTINGS}:1:${hook(command)[SETTINGS].indexOf("fix") + 1}`,
          says: /renamed to "tidy"/,
          fixed: hook(command.replace("fix", "tidy")),
        },
      ]),
    ),
    "a script that starts a server": {
      ...fixRename(server("npm", "run", "-s", "fix")),
      at: ".mcp.json:8:10",
      says: /renamed to "tidy"/,
      fixed: server("npm", "run", "-s", "tidy"),
    },
    "a file that a server is given": {
      ...move(server("docs-server", `--index=${OLD}`)),
      at: ".mcp.json:6:18",
      says: /was moved/,
      fixed: server("docs-server", `--index=${NEW}`),
    },
    "a status line's script": {
      ...move(
        settings({ statusLine: { type: "command", command: 'sh "$CLAUDE_PROJECT_DIR"/bin/a.sh' } }),
        "bin/a.sh",
        "tools/a.sh",
      ),
      at: `${SETTINGS}:1:71`,
      says: /moved to tools\/a.sh/,
      fixed: settings({ statusLine: { type: "command", command: 'sh "$CLAUDE_PROJECT_DIR"/tools/a.sh' } }),
    },
    "a file that a hook hands to a program": {
      ...move(hook(`cat ${OLD}`)),
      at: `${SETTINGS}:1:62`,
      says: /was moved/,
      fixed: hook(`cat ${NEW}`),
    },
    "a plugin's file that is not there": {
      files: inPlugin(`\`python3 "${ROOT}"/bin/a.py\`\nRead ${ROOT}/refs/a.md.\n`, { "bin/b.py": "", "refs/b.md": "" }),
      at: ["skills/spring/SKILL.md:5:34", "skills/spring/SKILL.md:6:28"],
      says: /which does not exist/,
    },
    "a script that a plugin's block runs, and that was never added": {
      files: inPlugin(`\`\`\`sh\npython3 ${ROOT}/bin/a.py\n\`\`\`\n`, { "bin/b.py": "" }),
      at: "skills/spring/SKILL.md:6:31",
      says: /bin\/a.py/,
    },
    "several paths into a folder that moves": mends(
      change(
        guide("`a/x.md`\n`a/y.md`"),
        { "a/x.md": CHECKS, "a/y.md": `${CHECKS}.` },
        { "b/c/x.md": CHECKS, "b/c/y.md": `${CHECKS}.` },
      ),
      "CLAUDE.md",
      ["1:2", "2:2"],
      "`b/c/x.md`\n`b/c/y.md`",
      /sent into a\/, which was moved to b\/c\//,
    ),
    "several paths into a folder that is deleted": {
      ...change(guide("`a/x.md`\n`a/y.md`"), { "a/x.md": CHECKS, "a/y.md": CHECKS }, {}),
      at: ["CLAUDE.md:1:2", "CLAUDE.md:2:2"],
      says: /sent into a\/, which was deleted/,
    },
  },
});

test("git is not asked for renames unless something that is named has gone", async () => {
  const before = { ...guide("Read `notes/other.md` and `never/checks.md`."), "notes/other.md": "a", [OLD]: CHECKS };
  const { snapshot, plan } = await changeOf(before, { [OLD]: null, [NEW]: CHECKS });
  const renames = vi.spyOn(plan.revision, "renames");
  expect(lintSnapshot(snapshot, plan).drafts).toEqual([]);
  expect(renames).not.toHaveBeenCalled();
});
