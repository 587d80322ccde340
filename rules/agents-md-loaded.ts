import { defineRule, type Loss, nameOf, ROOT } from "../src/kit.ts";
import { BRIDGED } from "./support/examples.ts";
import { hidingAdvice, writtenAt } from "./support/hiding.ts";

type Data = Loss<"agents-md-unread">["data"];
type Unread<Why = Data["why"]> = Extract<Data, { why: Why }> & {
  readonly agent: string;
  readonly path: string;
  readonly written?: string;
};

export default defineRule({
  name: "agents-md-loaded",
  severity: "warn",
  fixable: "safe",
  supersedes: ["import-portable"],
  docs: {
    summary: "Every other agent in use gets `AGENTS.md`.",
    bad: { ...BRIDGED, "GEMINI.md": "Be brief.\n" },
    good: { ...BRIDGED, "GEMINI.md": "@./AGENTS.md\n\nBe brief.\n" },
    evidence: ["gemini-agents-md-only", "gemini-import-agents-md", "codex-override-empty", "droid-guide-is-a-link"],
  },
  messages: {
    "not-imported": (data: Unread<"not-imported">) => ({
      message: `${neverReads(data)}: this file does not import it`,
      ...hidingAdvice(data),
    }),
    "no-bridge": (data: Unread<"no-bridge">) => ({
      message: `${neverReads(data)}: it looks only for ${nameOf(data.bridge)}`,
      help: `Create ${data.bridge} with the line ${data.line}.`,
      repair: `created ${data.bridge}`,
    }),
    "not-named": (data: Unread<"not-named">) => ({
      message: `${neverReads(data)}: ${data.key} does not name it`,
      help: `Add AGENTS.md to ${data.key} in ${data.config}.`,
      repair: data.isNew ? `created ${data.config}` : `added AGENTS.md to ${data.key}`,
    }),
    "named-from-elsewhere": (data: Unread<"named-from-elsewhere">) => ({
      message: `${neverReads(data)}: ${data.key} does not name it`,
      help: `Paths in ${data.key} start at the launch directory; list it in ${data.config}.`,
    }),
    outranked: (data: Unread<"outranked">) => ({
      message: `${neverReads(data)}: it takes only one file, and this one comes first`,
      help: data.freeName
        ? `Make ${data.freeName}, which comes earlier still, a symlink to AGENTS.md.`
        : `Move what is meant for agents into ${data.guide}, and give this file another name.`,
    }),
    "empty-override": (data: Unread<"empty-override">) => ({
      message: `${data.agent} never reads ${data.guide}: this empty file takes its place`,
      help: "Delete this file.",
    }),
    symlink: (data: Unread<"symlink">) => ({
      message: `${neverReads(data)}: it does not follow symlinks`,
      help: `Move the text of ${data.target} into ${data.guide}, and let the symlink point the other way.`,
    }),
    unexpanded: ({ agent, word, target, isTooLong }: Unread<"unexpanded">) => ({
      message: `${agent} gets only the word ${word}: it does not expand imports`,
      help: isTooLong
        ? `Replace it with a sentence that says to read ${target}, whose text is too long for ${agent} to get from this file.`
        : `Move the text of ${target} into this file, and import it from there.`,
      repair: `moved the text of ${target} into this file, and imported it from there`,
    }),
  },
  *check({ project, snapshot }) {
    for (const { agent, at, data, fix } of project.losses("agents-md-unread")) {
      const written = data.why === "not-imported" && data.isCorrection ? writtenAt(snapshot, at) : undefined;
      yield {
        ...at,
        subject: `${agent.id}:${data.guide}`,
        related: involvedIn(data).flatMap((path) => (path === at.path ? [] : { path })),
        // Each value of `why` has a message template of the same name.
        say: [data.why, { agent: agent.name, path: at.path, written, ...data } as never],
        fix,
      };
    }
  },
});

function neverReads({ agent, start, guide }: Unread): string {
  return `${agent}${start === ROOT ? "" : `, started in ${start},`} never reads ${guide}`;
}

function involvedIn(data: Data): string[] {
  if (data.why === "unexpanded") return [data.target];
  const others = [
    data.settings,
    "config" in data ? data.config : undefined,
    "bridge" in data ? data.bridge : undefined,
  ];
  return [data.guide, ...new Set(others.filter((path) => path !== undefined))];
}
