// What we take from the environment, and what we leave in git's state.
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { CODER, expectRefusal, expectSuccess, FAULTY, hooked, SOUND } from "./fixtures.ts";

test.each([
  [
    "GIT_CONFIG_COUNT",
    [],
    {
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: "safe.directory",
      GIT_CONFIG_VALUE_0: "*",
      GIT_CONFIG_KEY_1: "core.pager",
      GIT_CONFIG_VALUE_1: "cat",
    },
  ],
  ["git -c", ["-c", "safe.directory=*"], {}],
])("config from %s reaches git, for the locked index too", (_, options, variables) => {
  const repo = hooked({ committed: { [CODER]: SOUND }, unstaged: { [CODER]: `${FAULTY}More.\n` } });
  const env = { ...variables, GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", EDITOR: "vi", PAGER: "less" };
  const args = [...options, "commit", "-qm", "change", CODER];
  expectSuccess(repo.run("git", args, { env }));
  expect([repo.inHead(CODER), repo.status()]).toEqual([`${SOUND}More.\n`, ""]);
});

test.each([[[]], [["-a"]], [[CODER]]])("after git commit %j with a repair, the index is fresh", (args) => {
  const repo = hooked({ staged: { [CODER]: FAULTY } });
  expectSuccess(repo.commit(args));
  expect(repo.git("diff-index", "HEAD")).toBe("");
});

test.skipIf(process.platform === "win32")("a git in the repository is never run", () => {
  const planted = { executable: "#!/bin/sh\ntouch ran\n" };
  const repo = Repo.create({ committed: { git: planted, "node_modules/.bin/git": planted, [CODER]: FAULTY } });
  const folders = [".", "", "node_modules/.bin", repo.path("node_modules/.bin")];
  const env = { PATH: [...folders, process.env.PATH].join(delimiter) };
  for (const cwd of [".", ".claude"]) expect(repo.cli([], { cwd, env }).status).toBe(1);
  expectRefusal(repo.cli([], { env: { PATH: "." } }), /git is not on the PATH/);
  expect(repo.onDisk("ran")).toBeNull();
});
