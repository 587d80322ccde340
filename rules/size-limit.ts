import { defineRule } from "../src/engine/rule.ts";
import type { Report } from "../src/model/report.ts";
import { reportsOf } from "../src/model/views.ts";
import { cached } from "../src/snapshot/memo.ts";
import { BRIDGED } from "./support/examples.ts";

export default defineRule({
  name: "size-limit",
  severity: "warn",
  docs: {
    summary: "No agent cuts or drops text for its size.",
    why: "Codex reads 32,768 bytes in all, from the root down to the directory where it starts, and cuts at that byte. Hermes drops the middle of a long file. Claude Code skips a file over 4 MiB, and cuts files that arrive later. A file that is past our own limits, and so was not checked, is reported here too.",
    fix: "None.",
    bad: { ...BRIDGED, ".codex/config.toml": "project_doc_max_bytes = 32\n" },
    good: BRIDGED,
    evidence: [
      "codex-size-crossing-file-is-cut",
      "size-claude-md-4-mib-plus-1",
      "size-package-claude-md-41000-bytes-lazy-200k-model",
    ],
  },
  check({ project }) {
    // A file that is too long for several agents has one fault. The earliest cut speaks for it.
    const byFile = new Map<string, Report>();
    const losses = reportsOf(project, "size").toSorted((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0));
    for (const loss of losses) cached(byFile, `${loss.path}\0${loss.subject?.startsWith("unchecked")}`, () => loss);
    return byFile.values();
  },
});
