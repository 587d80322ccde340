// The limits of the Agent Skills specification (agentskills.io/specification), which no recorded agent holds in full.
import type { Project } from "../../model/project.ts";
import { namePattern } from "../../snapshot/names.ts";
import { parentOf } from "../../snapshot/paths.ts";
import { mustBe, type ValueMistake } from "../../text/validator.ts";
import { isRecord } from "../../text/values.ts";
import { type DefinitionLoss, fieldLoss, spanOf } from "./definition.ts";
import { definitionFile } from "./find.ts";
import { readDefinition } from "./read.ts";
import { SKILL_MD } from "./skill-files.ts";
import { type DefinitionFormat, REQUIRED } from "./table.ts";

const SPECIFICATION: DefinitionFormat = {
  unreadable: "skipped",
  fields: {
    name: { ...REQUIRED, max: 64, refuses: ["not-lower-case"] },
    description: { ...REQUIRED, blank: "skipped", max: 1024 },
    license: { type: "text" },
    compatibility: { type: "text", blank: "skipped", max: 500 },
    metadata: { type: "map", test: firstThatIsNotText },
    "allowed-tools": { type: "text" },
  },
  refine(skill) {
    const { header, name, stem, losses } = skill;
    // A skill at the root is installed under a name that the repository does not show.
    if (name === stem || skill.path === SKILL_MD || losses.length) return {};
    const badValue = { path: ["name"], requirement: { kind: "one-of", values: [stem] } } as const;
    const span = spanOf(header, "name");
    return { losses: [fieldLoss(skill, { kind: "value", key: "name", badValue }, "skipped", { span })] };
  },
};

function firstThatIsNotText(metadata: unknown): ValueMistake | undefined {
  const [key] = Object.entries(isRecord(metadata) ? metadata : {}).find(([, value]) => typeof value !== "string") ?? [];
  return key === undefined ? undefined : mustBe("string", "metadata", key);
}

/** Checks only published skills. Those in an agent's own folder are checked against that agent instead. */
export function specificationLosses({ snapshot, files, knownAgents }: Project): DefinitionLoss[] {
  const installed = namePattern(knownAgents.flatMap(({ skills }) => skills?.folders.map((name) => `${name}/`) ?? []));
  return files
    .filter(({ kind, path }) => kind === "skill" && !installed.test(path))
    .flatMap(({ path, content }) => {
      const file = definitionFile({ path, content, seenAs: path }, "skill", ".", parentOf(parentOf(path)));
      return readDefinition(snapshot, file, SPECIFICATION).flatMap(({ losses }) => losses);
    });
}
