import { expect, test } from "vitest";
import { BRIDGED, expectRefusal, expectSuccess, filesOf } from "../git/fixtures.ts";
import { Repo } from "../support/repo.ts";

test.each([
  ["the file", "report.json", "precious.txt", "report.json"],
  ["a link to nothing yet", "report.json", "new.txt", "report.json"],
  ["a folder on the way", "out", ".", "out/precious.txt"],
  ["a folder further up", "out", ".", "out/new/report.json"],
])("--output-file follows no symlink of the repository's: %s", (_, link, target, given) => {
  const outside = new Repo().write({ "precious.txt": "Precious.\n" });
  const files = { ...BRIDGED, [link]: { symlink: outside.path(target) }, "web/a.txt": "" };
  const repo = Repo.create({ committed: files });
  expectRefusal(repo.cli(["-o", given]), /is a symlink/);
  expectRefusal(repo.cli(["-o", repo.path(given)]), /is a symlink/);
  expectRefusal(repo.cli(["loads", "-o", `../${given}`], { cwd: "web" }), /is a symlink/);
  expectRefusal(new Repo().write(files).cli(["-o", given]), /is a symlink/);
  expect(filesOf(outside)).toEqual({ "precious.txt": "Precious.\n" });
});

test("--output-file follows a symlink that lies outside, as macOS's /tmp does", () => {
  const outside = new Repo().write({ "real/a.txt": "", tmp: { symlink: "real" } });
  expectSuccess(Repo.create({ committed: BRIDGED }).cli(["-f", "json", "-o", outside.path("tmp/report.json")]));
  expect(JSON.parse(outside.onDisk("real/report.json")).findings).toEqual([]);
});
