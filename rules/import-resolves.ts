import { defineRule } from "../src/engine/rule.ts";
import { command } from "../src/messages/command.ts";
import type { Report } from "../src/model/report.ts";
import { reportsOf } from "../src/model/views.ts";
import { cached } from "../src/snapshot/memo.ts";
import { foldName } from "../src/snapshot/paths.ts";
import type { Snapshot } from "../src/snapshot/snapshot.ts";

const HANDBOOK = { "handbook/pruning.md": "Prune in winter.\n" };

export default defineRule({
  name: "import-resolves",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Each `@path` import loads its file.",
    why: "An import loads nothing, and nothing is logged, if its file is missing, if it is written from the root rather than from its own file, has the wrong letter case or a bare space, touches Japanese text, has an extension that is skipped, or is one hop too many. Only what is surely meant as an import is reported: it starts with `./` or `../`, ends in `.md`, or nearly names a file. `@scope/pkg`, `@handle`, `@/alias`, addresses, `~/` and gitignored targets never are.",
    fix: "Safe where exactly one file is meant. Unsafe where a missing file seems to have moved.",
    bad: { ...HANDBOOK, ".claude/CLAUDE.md": "@handbook/pruning.md\n" },
    good: { ...HANDBOOK, ".claude/CLAUDE.md": "@../handbook/pruning.md\n" },
    evidence: [
      "import-missing",
      "import-relative-to-importing-file",
      "import-then-japanese-text",
      "import-extensions",
      "import-depth",
    ],
  },
  check({ project, snapshot }) {
    // An import that fails for several agents is one fault.
    const byPlace = new Map<string, Report>();
    for (const loss of reportsOf(project, "import"))
      cached(byPlace, `${loss.path}\0${loss.span?.start ?? loss.subject}`, () => loss);
    return [...byPlace.values()].map((loss) => inLightOfCommit(snapshot, loss));
  },
});

/** If the file that an import names is only not staged, or goes with this commit, a namesake is not what is meant. */
function inLightOfCommit(snapshot: Snapshot, loss: Report): Report {
  const [target = "", meant = ""] = loss.related?.map(({ path }) => path) ?? [];
  const absence = target ? snapshot.absence(target) : undefined;
  if (absence === "untracked") {
    const message = `This import loads nothing in other clones: ${target} is not in the commit`;
    return { ...loss, message, label: undefined, help: `Run ${command("git add", target)}.`, fix: undefined };
  }
  const isInDoubt = absence === "deleted" && foldName(target) !== foldName(meant);
  return isInDoubt && loss.fix ? { ...loss, fix: { ...loss.fix, safety: "unsafe" } } : loss;
}
