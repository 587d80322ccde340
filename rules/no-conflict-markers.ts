import { agentPathsOf, codeBlocksOf, defineRule, isProse, type Span, type TextFile } from "../src/kit.ts";
import { withinTest } from "../src/text/text.ts";

/** A line of "=" alone may be the underline of a heading. The `conflict-marker-size` attribute makes markers longer. */
const MARKER = /(?<=^\uFEFF?)(?:<{7,}(?: .*)?|>{7,} \S.*)$/gm;
const SETTINGS = /\.(?:jsonc?|toml|ya?ml)$/;

export default defineRule({
  name: "no-conflict-markers",
  severity: "error",
  speaksForFile: true,
  docs: {
    summary: "No file that an agent reads holds the markers of a merge.",
    bad: { "CLAUDE.md": "<<<<<<< HEAD\nUse litres.\n=======\nUse pints.\n>>>>>>> topic\n" },
    good: { "CLAUDE.md": "Use litres.\n" },
    evidence: ["https://git-scm.com/docs/git-merge#_how_conflicts_are_presented"],
  },
  messages: {
    markers: () => ({
      message: "Agents read this file with the markers of a merge conflict in it",
      help: "Resolve the conflict, and remove its markers.",
    }),
  },
  *check({ project, snapshot }) {
    const settings = [...agentPathsOf(project)].flatMap((path) => (SETTINGS.test(path) && snapshot.read(path)) || []);
    for (const file of [...project.files, ...settings]) {
      const span = firstMarkerIn(file);
      if (span) yield { path: file.path, span, say: ["markers"] };
    }
  },
});

function firstMarkerIn(file: TextFile): Span | undefined {
  const { text } = file.content;
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return undefined;
  const isInCode = withinTest(isProse(file) ? codeBlocksOf(file.content) : []);
  for (const { 0: marker, index } of text.matchAll(MARKER)) {
    if (!isInCode(index)) return { start: index, end: index + marker.length };
  }
  return undefined;
}
