import { ruleCases } from "../support/rule-cases.ts";

const MANIFEST = "kit/.claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const SKILL = "kit/skills/prune/SKILL.md";

const json = (value) => JSON.stringify(value, null, 2);
const skill = (body) => `---\nname: prune\ndescription: Prunes.\n---\n${body}\n`;
const manifest = (version, fields) => ({ [MANIFEST]: json({ version, name: "kit", ...fields }) });
const listing = (entry) => ({
  [MARKETPLACE]: json({
    plugins: [{ ...entry, name: "kit", source: entry?.source ?? "./kit" }],
    name: "shop",
    owner: { name: "Us" },
  }),
});
const KIT = { ...manifest("1.0.9"), ...listing(), [SKILL]: skill("Cut low.") };
const EDITED = { [SKILL]: skill("Cut high.") };
const change = (base, changed) => ({ base, files: { ...base, ...changed } });
const RUNS = { ...KIT, [SKILL]: skill("Run $CLAUDE_PLUGIN_ROOT/scripts/cut.py"), "kit/scripts/cut.py": "" };
const { [MARKETPLACE]: _, ...UNLISTED } = KIT;
const REMOTE = { source: "git-subdir", url: "https://example.com/us/kit.git", path: "kit" };
const AT = `${MANIFEST}:2:14`;

ruleCases("plugin-version", {
  silent: {
    "a run that is about no change": KIT,
    "a raised version": change(KIT, { ...EDITED, ...manifest("1.1.0") }),
    "a manifest that is raised while its entry is not": change(
      { ...KIT, ...listing({ version: "1.0.9" }) },
      { ...EDITED, ...manifest("1.1.0") },
    ),
    "an entry that is pinned": change({ ...KIT, ...listing({ source: { ...REMOTE, ref: "v1" } }) }, EDITED),
    "no version": change({ ...KIT, ...manifest() }, EDITED),
    "a plugin that no marketplace serves": change(UNLISTED, EDITED),
    "a plugin that is listed for the first time": change(UNLISTED, { ...EDITED, ...listing() }),
    "what only its authors need": change(RUNS, {
      "kit/README.md": "Hi.\n",
      "kit/skills/prune/README.md": "Hi.\n",
      "kit/scripts/test_cut.py": "",
      "kit/tools/release.sh": "",
      ...manifest("1.0.9", { description: "Tools." }),
    }),
    "a skill that another entry lists": change(
      { ...listing({ version: "1.0.0", source: "./", skills: ["./skills/a"] }), "skills/a/SKILL.md": skill("A.") },
      { "skills/b/SKILL.md": skill("B.") },
    ),
    "a version that a tool raises": change(
      { ...KIT, "release-please-config.json": json({ "extra-files": [MANIFEST] }) },
      EDITED,
    ),
  },
  reports: {
    "a changed skill": {
      ...change(KIT, EDITED),
      at: AT,
      says: /SKILL.md has changed, and the version is still 1\.0\.9/,
      unsafely: manifest("1.0.10"),
    },
    "a module beside a script that a skill runs": {
      ...change(RUNS, { "kit/scripts/saw.py": "" }),
      at: AT,
      says: /saw\.py/,
      unsafely: manifest("1.0.10"),
    },
    "a server in the manifest": {
      ...change(KIT, manifest("1.0.9", { mcpServers: {} })),
      at: AT,
      says: /plugin\.json has changed/,
      unsafely: manifest("1.0.10", { mcpServers: {} }),
    },
    "a script that no text names in full": {
      ...change({ ...KIT, "kit/scripts/cut.py": "" }, { "kit/scripts/cut.py": "cut()" }),
      at: AT,
      says: /cut\.py has changed/,
      unsafely: manifest("1.0.10"),
    },
    "a page that skills share": {
      ...change({ ...KIT, [SKILL]: skill("Read ../../notes/a.md."), "kit/notes/a.md": "A" }, { "kit/notes/a.md": "B" }),
      at: AT,
      says: /a\.md has changed/,
      unsafely: manifest("1.0.10"),
    },
    "a version in the entry alone": {
      ...change({ ...KIT, ...manifest(), ...listing({ version: "2.0.0" }) }, EDITED),
      at: `${MARKETPLACE}:4:18`,
      says: /still 2\.0\.0/,
      unsafely: listing({ version: "2.0.1" }),
    },
    "an entry that is raised while its manifest is not": {
      ...change({ ...KIT, ...listing({ version: "1.0.9" }) }, { ...EDITED, ...listing({ version: "1.1.0" }) }),
      at: AT,
      says: /wins over the marketplace's "1\.1\.0"/,
      unsafely: manifest("1.0.10"),
    },
    "an entry that names this repository by its address": {
      ...change({ ...KIT, ...listing({ source: REMOTE }) }, EDITED),
      at: AT,
      unsafely: manifest("1.0.10"),
    },
    "two versions that agree": {
      ...change({ ...KIT, ...listing({ version: "1.0.9" }) }, EDITED),
      at: AT,
      says: /still/,
      unsafely: { ...manifest("1.0.10"), ...listing({ version: "1.0.10" }) },
    },
    "a version of another form": { ...change({ ...KIT, ...manifest("spring") }, EDITED), at: AT, says: /still spring/ },
  },
});
