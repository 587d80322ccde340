// The repositories that are measured. They are generated, and the same on every run.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Files = Record<string, string>;

export interface Shape {
  readonly sourceFiles: number;
  /** Each has an AGENTS.md and a CLAUDE.md. */
  readonly packages: number;
  readonly subagents: number;
  readonly skills?: number;
  /** The subagents and skills are shared out among so many plugins of one marketplace. */
  readonly plugins?: number;
  /** Gives every subagent two faults and every package one, all with safe fixes. */
  readonly isFaulty?: boolean;
}

export const SHAPES = {
  small: { sourceFiles: 200, packages: 1, subagents: 5 },
  medium: { sourceFiles: 2000, packages: 10, subagents: 5 },
  large: { sourceFiles: 19_600, packages: 100, subagents: 200 },
  faulty: { sourceFiles: 19_600, packages: 100, subagents: 200, isFaulty: true },
  huge: { sourceFiles: 196_000, packages: 1000, subagents: 2000 },
  starts: { sourceFiles: 240, packages: 240, subagents: 5 },
  manyStarts: { sourceFiles: 2400, packages: 2400, subagents: 5 },
  skills: { sourceFiles: 200, packages: 1, subagents: 200, skills: 180 },
  plugins: { sourceFiles: 200, packages: 1, subagents: 200, skills: 180, plugins: 20 },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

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

function skill(index: number): string {
  return `---\nname: skill-${index}\ndescription: Ships part ${index}.\n---\n\n${`Check part ${index}, then tag it.\n`.repeat(40)}`;
}

function marketplace(count: number): Files {
  const names = Array.from({ length: count }, (_, index) => `plugin-${index}`);
  const plugins = names.map((name) => ({ name, source: `./plugins/${name}` }));
  return Object.fromEntries([
    [".claude-plugin/marketplace.json", JSON.stringify({ name: "orchard", owner: { name: "Orchard" }, plugins })],
    ...names.map((name) => [`plugins/${name}/.claude-plugin/plugin.json`, JSON.stringify({ name })]),
  ]);
}

export function filesOf({ sourceFiles, packages, subagents, skills = 0, plugins, isFaulty = false }: Shape): Files {
  const files: Files = {
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": '{ "name": "orchard", "private": true }\n',
    ...(plugins ? marketplace(plugins) : {}),
  };
  for (let index = 0; index < TOPICS; index++) files[`docs/notes-${index}.md`] = `# Notes on topic ${index}\n`;
  const homeOf = (index: number): string => (index % packages === 0 ? "" : `packages/part-${index % packages}/`);
  for (let index = 0; index < packages; index++) {
    files[`${homeOf(index)}AGENTS.md`] = guide(`part-${index}`);
    files[`${homeOf(index)}CLAUDE.md`] =
      `# Claude in part ${index}\n\n${isFaulty ? "" : "@AGENTS.md\n\n"}Plan before you edit.\n`;
  }
  const ownerOf = (index: number): string => (plugins ? `plugins/plugin-${index % plugins}` : ".claude");
  for (let index = 0; index < subagents; index++)
    files[`${ownerOf(index)}/agents/agent-${index}.md`] = subagent(index, isFaulty);
  for (let index = 0; index < skills; index++) files[`${ownerOf(index)}/skills/skill-${index}/SKILL.md`] = skill(index);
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

/** A variable such as NODE_EXTRA_CA_CERTS slows every start of Node, which would flatter each ratio. */
export function bareEnvironment(home: string): NodeJS.ProcessEnv {
  write(home, { ".gitconfig": "[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n" });
  return { PATH: process.env.PATH, HOME: home };
}

export function git(directory: string, env: NodeJS.ProcessEnv, ...args: string[]): void {
  execFileSync("git", args, { cwd: directory, env, stdio: "ignore" });
}

export function createRepository(directory: string, env: NodeJS.ProcessEnv, shape: Shape): string {
  write(directory, filesOf(shape));
  git(directory, env, "init", "-q");
  git(directory, env, "add", "-A");
  git(directory, env, "commit", "-qm", "Generate");
  return directory;
}

/** Agents start in every package. From there Claude Code follows no import of the root's, so that becomes a link. */
export function addStartDirs(directory: string, env: NodeJS.ProcessEnv): void {
  write(directory, { ".lint-instructionsrc.json": '{ "startDirs": [".", "packages/*"] }\n' });
  rmSync(join(directory, "CLAUDE.md"));
  symlinkSync("AGENTS.md", join(directory, "CLAUDE.md"));
  git(directory, env, "add", "-A");
  git(directory, env, "commit", "-qm", "Start in each package");
}

/** Each commit edits one file, and every hundredth renames another, which AGENTS.md knows by its first name. */
export function addHistory(directory: string, env: NodeJS.ProcessEnv, commits: number): void {
  write(directory, {
    "AGENTS.md": `${guide("part-0")}\nRelease with \`tools/step-0.sh\`.\n`,
    "tools/step-0.sh": "make\n",
  });
  git(directory, env, "add", "-A");
  git(directory, env, "commit", "-qm", "Add a tool");
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const stream = Array.from({ length: commits }, (_, index) => [
    `commit refs/heads/long\ncommitter Bench <bench@example.com> ${1_700_000_000 + index} +0000\n${data("Edit")}`,
    index === 0 ? "from HEAD^0\n" : "",
    `M 100644 inline src/area-${index % 10}/edited-${index % 500}.ts\n${data(`export const step = ${index};\n`)}`,
    index % 100 === 0 ? `R tools/step-${index}.sh tools/step-${index + 100}.sh\n` : "",
  ]);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: directory, env, input: stream.flat().join("") });
  git(directory, env, "checkout", "-q", "long");
}
