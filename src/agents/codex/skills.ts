import { frontmatterReader, indentQuotedLines, parses, topBlock } from "../../loading/frontmatter.ts";
import {
  type Header,
  headerBy,
  lostDescription,
  refusedField,
  unreadHeader,
  wrongType,
} from "../../loading/skills/fields.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import { startChain } from "../../loading/walk.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import { parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { lineAt } from "../../text/text.ts";
import { isRecord, textOf } from "../../text/values.ts";
import { mapOf, parseYaml, quoteScalar, type YamlResult } from "../../text/yaml.ts";
import { descriptor } from "./descriptor.ts";

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;

const CODEX_YAML = frontmatterReader({
  findBlock: (text) => (text.startsWith("---") ? topBlock(text) : undefined),
  parse,
  repair,
});

export const skills = skillLoader(descriptor, {
  search: { maxDepth: 6, takesTop: true, entersSkills: true },
  skipsLinkedFiles: true,
  twins: "both",
  homes: startChain,
  read({ content, seenAs, stem }, snapshot) {
    if (!content.isText) return undefined;
    const header = headerBy(CODEX_YAML, content);
    const [name, description] = [header.values.name, header.values.description].map(oneLine);
    return {
      header,
      name: name || stem,
      description: description?.slice(0, MAX_DESCRIPTION_LENGTH) ?? "",
      isWithheld: isWithheld(snapshot, parentOf(seenAs)),
      flaw:
        parses(header) && description
          ? refusal(header)
          : (unreadHeader(content, CODEX_YAML, "dropped") ?? refusal(header)),
    };
  },
  line: (name, description, path) => `- ${name}: ${description} (file: ${path})\n`,
});

function oneLine(value: unknown): string | undefined {
  return textOf(value)?.trim().replace(/\s+/g, " ");
}

function refusal(header: Header): SkillFlaw | undefined {
  const { name = null, description, metadata = null } = header.values;
  if (!parses(header)) return undefined;
  if (!oneLine(description)) return lostDescription(header, "dropped");
  if (name !== null && textOf(name) === undefined) return wrongType(header, "name", "text");
  if ([...(oneLine(name) ?? "")].length > MAX_NAME_LENGTH)
    return refusedField(header, "name", { kind: "long-name", limit: MAX_NAME_LENGTH });
  return metadata === null || isRecord(metadata) ? undefined : wrongType(header, "metadata", "map");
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
    result.kind === "invalid" && !/^(?:name|description|metadata):/.test(lineAt(yaml, result.fault.offset).text);
  return isHarmless ? parseYaml(yaml) : result;
}

/** Quotes a value that holds a colon, or that starts like a list or with a reserved character and does not parse. */
function repair(yaml: string): string {
  return indentQuotedLines(yaml).replace(/^( *[\w-]+: +)([^"'|>\s].*)$/gm, (line, key: string, value: string) => {
    const needsQuotes = /^[[{@`]/.test(value) ? parseYaml(value).kind === "invalid" : value.includes(": ");
    return needsQuotes ? key + quoteScalar(value) : line;
  });
}
