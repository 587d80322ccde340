// The repositories that are measured. They are generated, and the same on every run.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Files = Record<string, string>;

export interface Shape {
  readonly sourceFiles: number;
  /** Each has an AGENTS.md and a CLAUDE.md. */
  readonly packages: number;
  readonly subagents: number;
  /** Gives every subagent two faults and every package one, all with safe fixes. */
  readonly isFaulty?: boolean;
}

export const LARGE: Shape = { sourceFiles: 19_600, packages: 100, subagents: 200 };

const TOPICS = 8;

/** About 3 kB of what instruction files usually hold, the `@` of package names included. */
function guide(title: string): string {
  const section = (index: number): string =>
    [
      `## Topic ${index} of ${title}`,
      `Keep **changes** to \`${title}/src\` small, and read [the notes](docs/notes-${index}.md) before you move a module.`,
      `- Import helpers from \`@orchard/${title}\`, never by a relative path.\n- Name each test after what it proves.\n- Ask before you add a dependency.`,
      `\`\`\`sh\npnpm --filter @orchard/${title} test -- --topic ${index}\n\`\`\``,
    ].join("\n\n");
  return `# ${title}\n\n${Array.from({ length: TOPICS }, (_, index) => section(index)).join("\n\n")}\n`;
}

function subagent(index: number, isFaulty: boolean): string {
  const description = `Reviews part ${index} of the code. Use it after each change there, and before a release.`;
  const fields = `name: agent-${index}\ndescription: ${description}\ntools: ${isFaulty ? "*" : "Read, Grep, Glob"}\nmodel: sonnet\n`;
  return `${isFaulty ? "\n" : ""}---\n${fields}---\n\n${`Look at part ${index}, and say what is wrong with it.\n`.repeat(20)}`;
}

export function filesOf({ sourceFiles, packages, subagents, isFaulty = false }: Shape): Files {
  const files: Files = {
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": '{ "name": "orchard", "private": true }\n',
  };
  for (let index = 0; index < TOPICS; index++) files[`docs/notes-${index}.md`] = `# Notes on topic ${index}\n`;
  const homeOf = (index: number): string => (index % packages === 0 ? "" : `packages/part-${index % packages}/`);
  for (let index = 0; index < packages; index++) {
    files[`${homeOf(index)}AGENTS.md`] = guide(`part-${index}`);
    files[`${homeOf(index)}CLAUDE.md`] =
      `# Claude in part ${index}\n\n${isFaulty ? "" : "@AGENTS.md\n\n"}Plan before you edit.\n`;
  }
  for (let index = 0; index < subagents; index++) files[`.claude/agents/agent-${index}.md`] = subagent(index, isFaulty);
  for (let index = 0; index < sourceFiles; index++) {
    files[`${homeOf(index)}src/area-${Math.floor(index / packages) % 10}/module-${index}.ts`] = "export {};\n";
  }
  return files;
}

export function write(directory: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

export function git(directory: string, env: NodeJS.ProcessEnv, ...args: string[]): void {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  execFileSync("git", [...identity, ...args], { cwd: directory, env, stdio: "ignore" });
}

export function createRepository(directory: string, env: NodeJS.ProcessEnv, shape: Shape): string {
  write(directory, filesOf(shape));
  git(directory, env, "init", "-q");
  git(directory, env, "add", "-A");
  git(directory, env, "commit", "-qm", "Generate");
  return directory;
}
