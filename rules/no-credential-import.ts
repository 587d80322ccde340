import { importsOf } from "../src/agents/claude-code/instructions/imports.ts";
import { hasTextExtension } from "../src/agents/claude-code/instructions/session.ts";
import { defineRule } from "../src/engine/rule.ts";
import { isCredential, isSurelyCredential } from "../src/loading/credentials.ts";
import { excerpt } from "../src/messages/wording.ts";
import type { Project } from "../src/model/project.ts";
import { inspectedStarts, instructionFiles, usesClaudeCode } from "../src/model/views.ts";
import { joinPath, leavesRepository, nameOf, parentOf } from "../src/snapshot/paths.ts";

const HELP = "Remove the import. To mention the file, name it in backticks and without the @.";

export default defineRule({
  name: "no-credential-import",
  severity: "error",
  vetoesFixes: true,
  docs: {
    summary: "No instruction file imports `.env`, a key or the like.",
    why: "An imported file is sent to the model in every session, even if it is gitignored. The rule goes by the name, and reports `.env` whether or not this clone has one. Samples such as `.env.example` are fine.",
    fix: "None. No other rule's fix may make such an import load, either.",
    bad: { "CLAUDE.md": "The settings are in @.env\n" },
    good: { "CLAUDE.md": "The settings are in `.env`.\n" },
    evidence: ["import-dotfiles"],
  },
  *check({ project, snapshot }) {
    const reported = new Set<string>();
    for (const { file, span, written, target } of usesClaudeCode(project) ? importsOf(project) : []) {
      const { kind, path: real } = snapshot.resolve(target);
      const mayExist = (): boolean =>
        kind === "file" || (kind === "missing" && target.includes(".") && snapshot.isIgnored(target));
      if (
        kind === "directory" ||
        !(isSurelyCredential(target) || ((isCredential(target) || isCredential(real)) && mayExist()))
      )
        continue;
      reported.add(file.path);
      const name = excerpt(leavesRepository(target) ? written : target);
      const message = !hasTextExtension(target)
        ? `This imports ${name}, and only its extension keeps Claude Code from sending it to the model`
        : `Claude Code sends ${name} to the model, ${leavesRepository(target) ? "once the import is approved" : "even if it is gitignored"}`;
      yield { path: file.path, span, subject: target, message, help: HELP };
    }
    const others = project.agents.filter(({ id }) => id !== "claude-code");
    const furnished = others.length ? withMentionedCredentials(project) : project;
    for (const agent of others) {
      for (const { path, via } of inspectedStarts(project).flatMap((start) =>
        furnished.inventory(agent.id, start).arrivals("instructions"),
      )) {
        if (via === undefined || reported.has(via) || !isCredential(path)) continue;
        reported.add(via);
        const start = snapshot.read(via)?.content.text.indexOf(nameOf(path)) ?? -1;
        const span = start < 0 ? undefined : { start, end: start + nameOf(path).length };
        yield {
          path: via,
          span,
          subject: path,
          related: [{ path }],
          message: `${agent.name} sends ${path} to the model`,
          help: HELP,
        };
      }
    }
  },
});

/** The project as on a machine that has each `.env` which is named after an "@". The models then say who imports it. */
function withMentionedCredentials(project: Project): Project {
  const { snapshot } = project;
  const mentioned = instructionFiles(project).flatMap(({ path, content }) =>
    [...content.text.matchAll(/@([\w./-]{0,200}\w)/g)]
      .filter(([, word = ""]) => isSurelyCredential(word))
      .map(([, word = ""]) => joinPath(parentOf(path), word)),
  );
  const absent = [...new Set(mentioned)].filter((path) => snapshot.resolve(path).kind === "missing");
  return absent.length ? project.with(absent.map((path) => ({ kind: "create", path, text: "KEY=1\n" }))) : project;
}
