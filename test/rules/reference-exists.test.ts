import { ruleCases } from "../support/rule-cases.ts";

const config = { rules: { "reference-exists": "warn" } };
const SOURCE = { "src/main.ts": "", "package.json": JSON.stringify({ scripts: { test: "vitest" } }) };
const guide = (text, others = {}) => ({ files: { "CLAUDE.md": `${text}\n`, ...SOURCE, ...others }, config });

ruleCases("reference-exists", {
  silent: {
    "what is there": guide("See `src/main.ts`, and run `npm run test`."),
    "a path whose first folder is not here": guide("`lib/main.ts` `origin/main`"),
    "a placeholder or a pattern": guide("`src/<name>.ts` `src/*.ts` `src/path/to/a.ts` `src/NNN.ts`"),
    "what git ignores": guide("`src/gen/api.ts`", { ".gitignore": "gen\n" }),
    "what a command writes": guide("`ls > src/list.txt`"),
    "struck-out text, and a log": guide("~~`src/a.ts`~~\n\n## 2026-01-05\n\n`src/b.ts`"),
    "what is no file's name, or is a command": guide("`src/v1.2.X` `src/Main` `src/main.ts --watch` `bun run main.ts`"),
    "a stand-in name": guide("`src/my-feature.ts` `src/foo.ts`"),
    "a path from another folder": guide("In the web app, see `src/app.ts` and `src/ui/`.", {
      "web/src/app.ts": "",
      "web/src/ui/a.ts": "",
    }),
    "a path into an agent's own folder": guide("`.claude/plans/today.md`", { ".claude/settings.json": "{}" }),
    "a command that may be about any repository": guide("Hi.", { ".claude/commands/a.md": "Read `src/index.ts`.\n" }),
    "a line that names the real place too": guide("Not `src/db.ts` but `src/store/db.ts`.", { "src/store/db.ts": "" }),
    "a command in a sample page": guide("````md\n```sh\nnpm run lint\n```\n````"),
    "what a block's command is given": guide("```sh\npytest src/test_one.py\n```"),
    "what a tool will write in its dot folder": guide("`.kit/out/plan.md`", { ".kit/out/a.md": "" }),
    "a task with no manifest": guide("`make test`"),
  },
  reports: {
    "a folder": {
      ...guide("Handlers are in `src/handlers/`."),
      at: "CLAUDE.md:1:18",
      says: /src\/handlers, which does not/,
    },
    "a file that lies elsewhere": {
      ...guide("See `src/db.ts`.", { "src/store/db.ts": "" }),
      at: "CLAUDE.md:1:6",
      says: /Write src\/store\/db.ts/,
      unsafely: { "CLAUDE.md": "See `src/store/db.ts`.\n" },
    },
    "a command whose other paths are here": {
      ...guide("Hi.", { ".claude/commands/a.md": "`src/index.ts` `src/main.ts` `npm test`\n" }),
      at: ".claude/commands/a.md:1:2",
      says: /src\/index.ts/,
    },
    "a task in a block": { ...guide("```sh\nnpm run lint\n```"), at: "CLAUDE.md:2:9", says: /"lint"/ },
    "a path in a block": { ...guide("```sh\nnode src/seed.js\n```"), at: "CLAUDE.md:2:6", says: /src\/seed.js/ },
    "a file that a skill should bring": {
      ...guide("Hi.", {
        ".claude/skills/a/SKILL.md": "---\ndescription: Counts.\n---\nRun `scripts/count.py`.\n",
        ".claude/skills/a/scripts/b.py": "",
      }),
      at: ".claude/skills/a/SKILL.md:4:6",
      says: /a\/scripts\/count.py/,
    },
    "a script": {
      ...guide("Run `npm run lint`."),
      at: "CLAUDE.md:1:14",
      says: /"lint", which package.json does not have/,
    },
  },
});
