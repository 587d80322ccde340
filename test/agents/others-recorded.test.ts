import { describe, expect, test } from "vitest";
import { bytesOf, readPlainCases } from "../../conformance/case.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { arrivesTwice } from "../../src/model/tokens.ts";
import { snapshotOf } from "../support/memory.ts";

const cases = readPlainCases();

/** The models assume a trusted project and a user without settings. */
const isModelled = ({ trust = "trusted", userConfig }) => trust === "trusted" && !userConfig;

describe.each(AGENTS.filter(({ id, evidence }) => evidence.level === "observed" && id !== "claude-code"))(
  "$name",
  (agent) => {
    const own = cases.filter((recorded) => recorded.agent === agent.id);

    test("names the version that was recorded", () => {
      expect([...new Set(own.map(({ version }) => version))]).toEqual([agent.evidence.version]);
    });

    test.each(own.filter(isModelled).map((recorded) => [recorded.id, recorded]))("%s", (_, recorded) => {
      const { files, cwd, read, git = true, orderDependent, observed } = recorded;
      const loads = agent.load(snapshotOf(files, { isGit: git }), { start: cwd, read });
      // A recording shows only the files whose marker arrived, and a model only those in the repository.
      const hasMarker = (path) => bytesOf(files[path]).includes("MARK_");
      const pathsWith = (status) => loads.filter((file) => file.status === status).map(({ path }) => path);
      const inOrder = (paths) => (orderDependent ? paths.toSorted() : paths).filter((path) => !path.startsWith("../"));

      expect(inOrder(pathsWith("loaded").filter(hasMarker))).toEqual(inOrder(observed.loaded));
      expect(pathsWith("loaded")).toEqual(expect.arrayContaining(observed.garbled ?? []));
      if (read) expect(pathsWith("later").filter(hasMarker).sort()).toEqual(observed.afterRead.toSorted());
      const items = agent.loader.instructions(snapshotOf(files, { isGit: git }), { start: cwd });
      const repeated = items.filter((item) => arrivesTwice(item) && item.status === "loaded" && hasMarker(item.path));
      expect(repeated.map(({ path }) => path).sort()).toEqual((observed.repeated ?? []).toSorted());
      const cut = loads.filter(({ keptBytes }) => keptBytes !== undefined);
      expect(Object.fromEntries(cut.map(({ path, keptBytes }) => [path, keptBytes]))).toEqual(observed.keptBytes ?? {});
      expect(new Set(loads.map(({ path }) => path)).size).toBe(loads.length);
      expect(loads.filter(({ status, reason }) => status !== "loaded" && !reason)).toEqual([]);
    });
  },
);
