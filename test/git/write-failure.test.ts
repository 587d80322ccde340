// Files that change under us, and files that cannot be written or read.
import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, lstatSync, readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, Repo } from "../support/repo.ts";
import {
  CODER,
  expectRefusal,
  expectSuccess,
  FAULTY,
  filesOf,
  GUIDE,
  IMPORTED,
  NOTES,
  probed,
  RESTAGE,
  SHADOWED,
  SOUND,
  stateOf,
} from "./fixtures.ts";

const TWO_FAULTS = { ...SHADOWED, [CODER]: FAULTY };

describe("while we run", () => {
  const meanwhile = (call, command) => ({ env: probed({ before: { call, command } }) });

  test.each([
    [["--fix"], "mkdtemp"],
    [["--fix"], "writeFile"],
    [RESTAGE, "hash-object"],
  ])("%j: a file that is saved before %s is not overwritten", (args, call) => {
    const repo = Repo.create({ staged: SHADOWED });
    expectRefusal(repo.cli(args, meanwhile(call, "echo Saved. >> CLAUDE.md")), /CLAUDE\.md changed while/);
    expect([repo.inIndex("CLAUDE.md"), repo.onDisk("CLAUDE.md")]).toEqual([NOTES, `${NOTES}Saved.\n`]);
    expectSuccess(repo.cli(args));
    expect(repo.onDisk("CLAUDE.md")).toBe(`${IMPORTED}Saved.\n`);
  });

  test("a file that appears is not overwritten", () => {
    const repo = Repo.create({ staged: { "AGENTS.md": GUIDE } });
    expectRefusal(repo.cli(["--fix"], meanwhile("writeFile", "echo Saved. > CLAUDE.md")), /changed while/);
    expect(repo.onDisk("CLAUDE.md")).toBe("Saved.\n");
  });

  test("a folder that becomes a symlink is not written through", () => {
    const [repo, outside] = [Repo.create({ staged: { [CODER]: FAULTY } }), new Repo()];
    const command = `mv .claude "${outside.directory}" && ln -s "${outside.path(".claude")}" .claude`;
    expectRefusal(repo.cli(["--fix"], meanwhile("writeFile", command)), /changed while/);
    expect(filesOf(outside)).toEqual({ [CODER]: FAULTY });
  });

  test("what is staged is not overwritten", () => {
    const repo = Repo.create({ staged: SHADOWED, unstaged: { "CLAUDE.md": `${NOTES}More.\n` } });
    expectRefusal(repo.cli(RESTAGE, meanwhile("mkdtemp", "git add CLAUDE.md")), /CLAUDE\.md was staged/);
    expect([repo.inIndex("CLAUDE.md"), repo.onDisk("CLAUDE.md")]).toEqual([`${NOTES}More.\n`, `${NOTES}More.\n`]);
  });

  test("a lock that is taken at the last moment loses nothing, and a rerun finishes", () => {
    const repo = Repo.create({ staged: SHADOWED });
    expectRefusal(
      repo.cli(RESTAGE, meanwhile("update-index", "touch .git/index.lock")),
      /index\.lock[\s\S]*again to finish/,
    );
    expectSuccess(repo.write({ ".git/index.lock": null }).cli(RESTAGE));
    expect([repo.inIndex("CLAUDE.md"), repo.onDisk("CLAUDE.md")]).toEqual([IMPORTED, IMPORTED]);
  });
});

describe("with no room", () => {
  const limited = (repo, args) =>
    repo.run("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, CLI, ...args]);

  test.each([[["--fix"]], [RESTAGE]])("%j changes nothing, not even the file that would fit", (args) => {
    const repo = Repo.create({ staged: { ...TWO_FAULTS, "CLAUDE.md": NOTES.repeat(1000) } });
    const before = stateOf(repo);
    expectRefusal(limited(repo, args), /limit on file size.*Nothing was changed/);
    expect(stateOf(repo)).toEqual(before);
  });

  test("git dying as it writes the index is not taken for success", () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`file-${n}`, ""]));
    const repo = Repo.create({ staged: { ...SHADOWED, ...many } });
    expectRefusal(limited(repo, RESTAGE), /update-index[\s\S]*No text was lost/);
    expect([repo.inIndex("CLAUDE.md"), repo.onDisk("CLAUDE.md")]).toEqual([NOTES, IMPORTED]);
  });
});

test.each([[["--fix"]], [RESTAGE]])("%j reports a read-only file, and fixes the others", (args) => {
  const repo = Repo.create({ staged: TWO_FAULTS });
  chmodSync(repo.path("CLAUDE.md"), 0o444);
  expect(repo.json(args).findings).toMatchObject([{ help: expect.stringContaining("CLAUDE.md is read-only") }]);
  expect([repo.inIndex("CLAUDE.md"), repo.onDisk("CLAUDE.md"), repo.onDisk(CODER)]).toEqual([NOTES, NOTES, SOUND]);
});

const isRoot = process.getuid?.() === 0;

test.runIf(isRoot)("root leaves a file with its owner", () => {
  const repo = Repo.create({ staged: SHADOWED });
  chownSync(repo.path("CLAUDE.md"), 12345, 54321);
  expectSuccess(repo.cli(["--fix"]));
  expect(lstatSync(repo.path("CLAUDE.md"))).toMatchObject({ uid: 12345, gid: 54321, size: IMPORTED.length });
});

// Permissions bind root only once it has given up its capabilities.
const AS_USER = isRoot ? ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] : ["env"];

describe.runIf(spawnSync(AS_USER[0], [...AS_USER.slice(1), "true"]).status === 0)("without permission", () => {
  const asUser = (repo, args) => repo.run(AS_USER[0], [...AS_USER.slice(1), process.execPath, CLI, ...args]);
  const restrict = (repo, name, mode) => {
    chmodSync(repo.path(name), mode);
    onTestFinished(() => chmodSync(repo.path(name), 0o755));
  };

  test.each([
    [["--fix"], ".claude/agents"],
    [RESTAGE, ".claude/agents"],
    [RESTAGE, ".git/objects"],
    [RESTAGE, ".git"],
  ])("%j with a read-only %s changes nothing", (args, folder) => {
    const repo = Repo.create({ staged: TWO_FAULTS });
    const before = stateOf(repo);
    restrict(repo, folder, 0o555);
    expectRefusal(asUser(repo, args), /permission[\s\S]*Nothing was changed/);
    expect(stateOf(repo)).toEqual(before);
  });

  test("--fix needs no write to .git, which agents' sandboxes forbid", () => {
    const repo = Repo.create({ committed: SHADOWED });
    restrict(repo, ".git", 0o555);
    expectSuccess(asUser(repo, ["--fix"]));
    expect(repo.status()).toBe(" M CLAUDE.md\n");
  });

  test.runIf(isRoot)("a file is fixed even where its owner cannot be kept", () => {
    const repo = Repo.create({ staged: SHADOWED });
    chownSync(repo.path("CLAUDE.md"), 12345, 54321);
    chmodSync(repo.path("CLAUDE.md"), 0o666);
    expectSuccess(asUser(repo, ["--fix"]));
  });

  test.each([
    [[], "CLAUDE.md"],
    [[], "pkg"],
    [["--since", "HEAD"], "CLAUDE.md"],
  ])("%j names an unreadable %s, and reports the rest", (args, name) => {
    const committed = { "CLAUDE.md": NOTES, "pkg/CLAUDE.md": NOTES };
    const repo = Repo.create({ committed, unstaged: { [CODER]: FAULTY } });
    restrict(repo, name, 0);
    const { status, stdout, stderr } = asUser(repo, args);
    expect(stderr).toContain(`lint-instructions: ${name} was not checked: permission denied`);
    expect([status, stdout]).toEqual([1, expect.stringContaining("subagent-tools-wildcard")]);
  });
});

test.skipIf(process.platform === "win32").each([
  ["SIGINT", RESTAGE, "hash-object"],
  ["SIGTERM", ["--fix"], "rename"],
])("%s stops %j, and leaves no scratch folder", (signal, args, call) => {
  const repo = Repo.create({ staged: SHADOWED });
  const env = probed({ before: { call, command: `kill -${signal.slice(3)} $PPID` } });
  expect(repo.cli(args, { env }).signal).toBe(signal);
  expect(readdirSync(repo.path(".git")).filter((name) => name.startsWith(".lint-"))).toEqual([]);
});

describe.runIf(spawnSync("unshare", ["--mount", "true"]).status === 0)("across mounts", () => {
  const withMount = (repo, name) =>
    repo.run("unshare", [
      "--mount",
      "sh",
      "-c",
      `mount --bind ${name} ${name} && exec "$@"`,
      "sh",
      process.execPath,
      CLI,
      "--fix",
    ]);

  test("a file in a mounted folder is fixed", () => {
    const repo = Repo.create({ committed: { [CODER]: FAULTY } });
    expectSuccess(withMount(repo, ".claude"));
    expect([repo.onDisk(CODER), readdirSync(repo.path(".claude/agents"))]).toEqual([SOUND, ["coder.md"]]);
  });

  test("a file that is a mount itself is left, with the reason", () => {
    const repo = Repo.create({ committed: SHADOWED });
    expectRefusal(withMount(repo, "CLAUDE.md"), /CLAUDE\.md: it is a mount point.*by hand/);
    expect(repo.status()).toBe("");
  });
});
