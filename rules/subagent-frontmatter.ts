import { proved } from "../src/edits/fixes.ts";
import {
  defineRule,
  edit,
  excerpt,
  type FrontmatterFault,
  type Hit,
  keyOf,
  nameCharacter,
  type Violation,
  wordFrontmatter,
  wordHits,
  wordRequirement,
  wordTextProblem,
} from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";
import { isAboutTools, onceEach, stricterReaders, WITH_SUBAGENTS, withHits } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-frontmatter",
  severity: "error",
  fixable: "safe",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "Each agent can read the fields of its subagents.",
    bad: { [CODER]: `\n${subagentFile("")}` },
    good: { [CODER]: subagentFile("") },
    evidence: [
      "subagent-blank-line-above",
      "subagent-description-examples-multi-line-indented",
      "subagent-three-dashes-in-comment-above-tools",
      "subagent-hooks-list",
      "plugin-agent-blank-line-above",
      "codex-subagents",
      "gemini-subagent-files",
      "copilot-subagent-files",
      "opencode-subagent-color-name",
    ],
  },
  messages: {
    block: ({ hits, fault }: { hits: readonly Hit[]; fault: FrontmatterFault }) => {
      const { reason, help, ...rest } = wordFrontmatter(fault);
      const more = " It needs a name and a description. If this is a note, name it in capitals, like README.md.";
      return { ...rest, message: `${wordHits(hits)}: ${reason}`, help: fault.detail === "none" ? help + more : help };
    },
    shape: ({ hits, violation }: { hits: readonly Hit[]; violation: Violation }) => ({
      message: `${wordHits(hits)}: its ${violation.path[0]} field is malformed`,
      help: `${keyOf(violation.path)} ${wordRequirement(violation.requirement)}.`,
      repair: `corrected the form of ${violation.path[0]}`,
    }),
    "subagent-too-large": ({ agent, limit }: Data<"subagent-too-large">) => ({
      message: `${agent} skips this subagent: it is over ${limit / 1024 / 1024} MiB`,
      help: "Move reference text into files that it can open.",
    }),
    "subagent-toml": ({ agent, isBackslash, character }: Data<"subagent-toml">) => ({
      message: `${agent} skips this subagent: it is not valid TOML`,
      help: character
        ? `Write plain spaces, quotes, = and line ends: this line has ${nameCharacter(character)}.`
        : isBackslash
          ? "Between double quotes, write each backslash twice."
          : 'Write each field as key = "value", and text of several lines between """.',
      repair: "doubled the backslashes that start no escape",
    }),
    "subagent-layer": ({ agent, name, written, proper }: Data<"subagent-layer">) => ({
      message: `${agent} skips the subagent ${excerpt(name)}: its file ${excerpt(written)} is not there`,
      help: proper
        ? `The path starts at this file's folder. Write ${proper}.`
        : "Write the path from this file's folder.",
      repair: `wrote ${proper} for ${written}`,
    }),
    "subagent-prompt": ({ agent, key, problem, misspelt }: Data<"subagent-prompt">) => ({
      message: `${agent} skips this subagent: ${wordTextProblem(key, problem)}`,
      help: misspelt ? `Rename the key ${misspelt.key} to ${key}.` : `Write what it is to do in ${key}.`,
      repair: misspelt && `renamed ${misspelt.key} to ${key}`,
    }),
  },
  *check({ project }) {
    const spokenFor = stricterReaders(project);
    const blocks = project.losses("subagent-block").filter(({ at }) => !spokenFor.has(at.path));
    for (const { at, data, hits } of withHits(blocks, (loss) => loss.data.fault.kind)) {
      const { fault } = data;
      const fix = fault.edits && proved("same-meaning", edit(at.path, ...fault.edits));
      yield { ...at, subject: fault.kind, say: ["block", { hits, fault }], fix };
    }
    const shapes = project.losses("subagent-shape").filter((loss) => !isAboutTools(loss) && !loss.data.isBorrowed);
    for (const { at, data, hits } of withHits(shapes, (loss) => String(loss.data.violation.path[0]))) {
      const { violation } = data;
      const fix = data.edit && proved("same-meaning", edit(at.path, data.edit));
      yield { ...at, subject: String(violation.path[0]), say: ["shape", { hits, violation }], fix };
    }
    for (const loss of onceEach(project.losses("subagent-too-large")))
      yield { ...loss.at, subject: "too-large", say: sayOf(loss) };
    for (const loss of project.losses("subagent-toml")) {
      const { at, data } = loss;
      yield {
        ...at,
        subject: "toml",
        say: sayOf(loss),
        fix: data.edits && proved("same-meaning", edit(at.path, ...data.edits)),
      };
    }
    for (const loss of project.losses("subagent-layer")) {
      const { at, data } = loss;
      yield {
        ...at,
        subject: `file:${data.name}`,
        say: sayOf(loss),
        fix: data.edit && proved("same-meaning", edit(at.path, data.edit)),
      };
    }
    for (const loss of project.losses("subagent-prompt")) {
      const { at, data } = loss;
      yield {
        ...at,
        subject: data.key,
        say: sayOf(loss),
        fix: data.misspelt && proved("same-meaning", edit(at.path, data.misspelt.edit)),
      };
    }
  },
});
