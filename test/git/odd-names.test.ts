// Names that are not UTF-8. Only Linux lets a file have one.
import { mkdirSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
import { agent, FAULTY, RESTAGE } from "./fixtures.ts";

/** Each character of a name stands for one byte. */
function write(repo, name, text) {
  const bytesOf = (path) => Buffer.concat([Buffer.from(`${repo.directory}/`), Buffer.from(path, "latin1")]);
  mkdirSync(bytesOf(name.replace(/[^/]*$/, "")), { recursive: true });
  writeFileSync(bytesOf(name), text);
  return repo;
}

describe.runIf(process.platform === "linux")("a name in Shift_JIS", () => {
  test.each([".claude/agents/\x83\x8c\x83\x72.md", ".claude/agents/\x83\x8c/a.md"])(
    "%j is checked, but not fixed",
    (name) => {
      const reported = [{ rule: "subagent-tools-wildcard", fix: null, help: expect.stringContaining("not UTF-8") }];
      expect(write(new Repo(), name, FAULTY).json(["--fix"]).findings).toMatchObject(reported);
      const repo = write(Repo.create(), name, FAULTY);
      expect(repo.json().findings).toMatchObject(reported);
      repo.git("add", "--all");
      for (const args of [["--fix"], RESTAGE]) expect(repo.json(args).findings).toMatchObject(reported);
    },
  );

  test("two that decode alike do not pass in silence", () => {
    const repo = write(
      write(Repo.create(), ".claude/agents/\x83\x8c.md", agent()),
      ".claude/agents/\x83\x8d.md",
      FAULTY,
    );
    expect(repo.cli().stderr).toContain("not checked");
    repo.git("add", "--all");
    for (const args of [[], ["--staged"]]) expect(repo.cli(args).stderr).toContain("not checked");
  });
});
