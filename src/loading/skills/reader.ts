// Skills as the agents that follow the Agent Skills format read them: each is called by the `name` in its frontmatter.
import type { Descriptor } from "../../model/descriptor.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import { cached } from "../../snapshot/memo.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { misplacedSkillsIn, skillsInMisnamed } from "../definitions/misplaced-skills.ts";
import { type SkillSearch, skillFilesIn } from "../definitions/skill-files.ts";
import type { Misplaced } from "../misplaced.ts";
import type { Opened } from "../opened.ts";
import type { Header } from "./fields.ts";

export interface FoundSkill extends Opened {
  readonly kind: "skill" | "command";
  /** The folder of skills in which it was found. */
  readonly folder: string;
  /** The name of its own folder, or of a command's file. */
  readonly stem: string;
}

/** What an agent makes of one file. */
interface SkillReading {
  readonly header: Header;
  readonly name: string;
  readonly description: string;
  /** Its author has kept it from the model in a way that is this agent's own. */
  readonly isWithheld?: boolean;
  readonly flaw?: SkillFlaw;
}

/** All that sets one agent's skills apart, but for the folders, which its descriptor has. */
export interface SkillDialect {
  readonly search: SkillSearch;
  /** A folder whose Markdown files are skills too. */
  readonly commands?: string;
  readonly skipsLinkedFiles?: boolean;
  /** Of two with one name, both are listed, or the first is, or either may be. */
  readonly twins: "both" | "first" | "either";
  /** How many characters the list may have. From the skill that would pass it on, only names are sent. */
  readonly budget?: number;
  /** Too little is known of it for a finding. */
  readonly isUnjudged?: boolean;
  /** The directories in which it looks, the one that wins a name first. */
  homes(snapshot: Snapshot, start: string): string[];
  /** Undefined if it cannot decode the file. */
  read(skill: FoundSkill, snapshot: Snapshot): SkillReading | undefined;
  /** The entry in the model's list. */
  line(name: string, description: string, path: string): string;
}

const UNREAD: Header = { state: "unchecked", text: "", fields: [], values: {} };

export function isDropped({ flaw }: SkillReading): boolean {
  return flaw?.effect === "dropped";
}

/** One agent's view of the skills in one snapshot. What is both listed and linted is read once. */
export class SkillReader {
  readonly descriptor: Descriptor;
  readonly dialect: SkillDialect;
  readonly #snapshot: Snapshot;
  readonly #found = new Map<string, FoundSkill[]>();
  readonly #readings = new Map<string, SkillReading | undefined>();

  constructor(snapshot: Snapshot, descriptor: Descriptor, dialect: SkillDialect) {
    this.#snapshot = snapshot;
    this.descriptor = descriptor;
    this.dialect = dialect;
  }

  foldersIn(home: string): string[] {
    return (this.descriptor.skills?.folders ?? []).map((folder) => childOf(home, folder));
  }

  foundIn(home: string): FoundSkill[] {
    const { search, commands } = this.dialect;
    return cached(this.#found, home, () => [
      ...this.foldersIn(home).flatMap((folder) =>
        skillFilesIn(this.#snapshot, folder, search).map(
          (file): FoundSkill => ({ ...file, kind: "skill", folder, stem: nameOf(parentOf(file.seenAs)) }),
        ),
      ),
      ...(commands ? this.#commandsIn(childOf(home, commands)) : []),
    ]);
  }

  /** False for a SKILL.md that is a symlink, if the agent follows only those to folders. */
  follows({ seenAs }: FoundSkill): boolean {
    if (!this.dialect.skipsLinkedFiles) return true;
    const file = childOf(this.#snapshot.resolve(parentOf(seenAs)).path, nameOf(seenAs));
    return this.#snapshot.linkTarget(file) === undefined;
  }

  read(skill: FoundSkill): SkillReading | undefined {
    if (skill.content.isTooLarge) return { header: UNREAD, name: skill.stem, description: "" };
    return cached(this.#readings, skill.seenAs, () => this.dialect.read(skill, this.#snapshot));
  }

  /** Such a finding blocks a commit, so it needs a recording. */
  misplacedIn(home: string): Misplaced[] {
    if (this.descriptor.skills?.evidence !== "observed") return [];
    const folders = this.foldersIn(home);
    const found = new Set(this.foundIn(home).map(({ path }) => path));
    return folders
      .flatMap((folder) => [
        ...misplacedSkillsIn(this.#snapshot, folder, this.dialect.search),
        ...skillsInMisnamed(this.#snapshot, folder),
      ])
      .filter(({ path }) => !found.has(this.#snapshot.resolve(path).path));
  }

  #commandsIn(folder: string): FoundSkill[] {
    return this.#snapshot.namesIn(folder).flatMap((name) => {
      const seenAs = `${folder}/${name}`;
      const file = name.endsWith(".md") ? this.#snapshot.read(seenAs) : undefined;
      return file ? [{ ...file, kind: "command", seenAs, folder, stem: name.slice(0, -".md".length) }] : [];
    });
  }
}
