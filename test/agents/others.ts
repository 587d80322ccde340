// Shorthand for testing one model on a small repository.

import { expect } from "vitest";
import { RULES } from "../../rules/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { lintProject } from "../../src/engine/lint.ts";
import { pathsOf } from "../../src/snapshot/change.ts";
import { snapshotOf } from "../support/memory.ts";
import { PLAN, planned, projectOver } from "../support/project.ts";

export const GUIDE = "# Orchard\n\nRun the checks first.\nMeasure in litres.\n";

export function modelOf(id) {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  const reportsIn = (snapshot, name, { startDirs = ["."] } = {}) => {
    const project = projectOver(snapshot, { agents: [id], startDirs });
    const rule = RULES.find((candidate) => candidate.name === name);
    return lintProject(project, { ...PLAN, rules: [planned(rule)] }).drafts;
  };
  const load = (files, { start = ".", read, ...place } = {}) => agent.load(snapshotOf(files, place), { start, read });
  const withStatus = (status) => (files, launch) => load(files, launch).filter((file) => file.status === status);
  return {
    load,
    loaded: (files, launch) => withStatus("loaded")(files, launch).map(({ path }) => path),
    later: (files, launch) => withStatus("later")(files, launch).map(({ path }) => path),
    /** Path to reason. */
    skipped: (files, launch) =>
      Object.fromEntries(withStatus("skipped")(files, launch).map(({ path, reason }) => [path, reason])),

    /** Each report also gets `text`: what its span points at. */
    reports(cause, files, options) {
      const snapshot = snapshotOf(files, options);
      return reportsIn(snapshot, cause, options).map((report) => ({
        ...report,
        text: report.span && snapshot.read(report.path).content.text.slice(report.span.start, report.span.end),
      }));
    },

    /** The files that the fixes change, with null for one that is gone. The fixes must leave nothing to report. */
    fixed(cause, files, { safety = "safe", ...options } = {}) {
      const before = snapshotOf(files, options);
      const fixes = reportsIn(before, cause, options).map(({ fix }) => fix);
      expect(new Set(fixes.map((fix) => fix?.safety))).toEqual(new Set([safety]));
      const changes = fixes.flatMap((fix) => fix.changes);
      const after = before.with(changes);
      expect(reportsIn(after, cause, options)).toEqual([]);
      return Object.fromEntries(changes.flatMap(pathsOf).map((path) => [path, after.read(path)?.content.text ?? null]));
    },
  };
}

export const rule = (header) => `---\n${header}\n---\nName every constraint.\n`;
