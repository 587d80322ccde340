import { fieldLossOf } from "../../loading/definitions/definition.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, SCALAR, trimming } from "../../loading/definitions/table.ts";
import { frontmatterReader, indentQuotedLines, topBlock } from "../../loading/frontmatter.ts";
import { parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { lineAt } from "../../text/text.ts";
import { isRecord, valueAt } from "../../text/values.ts";
import { mapOf, parseYaml, quoteScalar, type YamlResult } from "../../text/yaml.ts";
import { CONFIG_READER, configAt } from "./config.ts";
import { descriptor } from "./descriptor.ts";

const MAX_DESCRIPTION_LENGTH = 1024;
const OMIT_KEY = ["features", "omit_skill_descriptions"];

const CODEX_YAML = frontmatterReader({
  findBlock: (text) => (text.startsWith("---") ? topBlock(text) : undefined),
  parse,
  repair,
});

export const skills = skillLoader(descriptor, {
  from: "git-root",
  search: { maxDepth: 6, takesTop: true, entersSkills: true },
  skipsLinkedFiles: true,
  twins: "both",
  syntax: CODEX_YAML,
  unreadable: "skipped",
  fields: {
    name: { type: [...SCALAR, "null"], max: 64 },
    description: { ...DESCRIPTION, type: SCALAR, blank: "skipped" },
    metadata: { type: ["map", "null"] },
  },
  values: trimming("name", "description"),
  refine({ name, description, content, seenAs, home, losses }, snapshot) {
    if (!content.isText) return { skipped: { cause: "garbled" } };
    return {
      name: name.replace(/\s+/g, " "),
      description: description.replace(/\s+/g, " ").slice(0, MAX_DESCRIPTION_LENGTH),
      isForPeopleOnly: isWithheld(snapshot, parentOf(seenAs)),
      // A description that is not sent loses nothing by being cut.
      losses: losses.filter((loss) => fieldLossOf(loss)?.mistake.kind !== "cut" || !omitsDescriptions(snapshot, home)),
    };
  },
  omitsDescriptions: (snapshot, start) => omitsDescriptions(snapshot, start) && OMIT_KEY.join("."),
  entry: (name, description, path) => `- ${name}: ${description} (file: ${path})\n`,
});

/** The feature is on unless a config turns it off. */
function omitsDescriptions(snapshot: Snapshot, start: string): boolean {
  const { paths } = configAt(snapshot, start);
  const settings = paths.map((path) => valueAt(CONFIG_READER.read(snapshot, path)?.meant, OMIT_KEY));
  return settings.findLast((setting) => setting !== undefined) !== false;
}

function isWithheld(snapshot: Snapshot, folder: string): boolean {
  const text = snapshot.read(`${folder}/agents/openai.yaml`)?.content.text;
  const parsed = text?.includes("allow_implicit_invocation") ? parseYaml(text) : undefined;
  const policy = mapOf(parsed)?.policy;
  return isRecord(policy) && policy.allow_implicit_invocation === false;
}

/** Only a key that Codex reads may not stand twice. */
function parse(yaml: string): YamlResult {
  const result = parseYaml(yaml, { uniqueKeys: true });
  const isHarmless =
    result.kind === "invalid" && !/^(?:name|description|metadata):/.test(lineAt(yaml, result.mistake.offset).text);
  return isHarmless ? parseYaml(yaml) : result;
}

/** Quotes a value that holds a colon, or that starts like a list or with a reserved character and does not parse. */
function repair(yaml: string): string {
  return indentQuotedLines(yaml).replace(/^( *[\w-]+: +)([^"'|>\s].*)$/gm, (line, key: string, value: string) => {
    const needsQuotes = /^[[{@`]/.test(value) ? parseYaml(value).kind === "invalid" : value.includes(": ");
    return needsQuotes ? key + quoteScalar(value) : line;
  });
}
