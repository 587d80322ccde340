// One case on disk: a repository, a throwaway home, and an environment that points at nothing else.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { bytesOf, type FileSpec, isExecutable, isSymlink } from "../case.ts";
import type { Draft } from "./plan.ts";

export type Sandbox = {
  root: string;
  home: string;
  repo: string;
  cwd: string;
  env: { PATH: string; HOME: string; TMPDIR: string };
  /** The case's regular files. */
  files: WrittenFile[];
  /** What a case calls an absolute path: `pkg/a.md`, `../a.md` or `~/a.md`. */
  nameOf(path: string): string;
};

export type WrittenFile = { name: string; spec: FileSpec; bytes: Buffer; markers: string[] };

const INHERITED = [".git", ".claude", ".mcp.json", "AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "CONTEXT.md"];

/** Some agents walk up to the root of the disk, so what is above a sandbox would leak into every case. */
export function assertNothingInherited(dir: string): void {
  const found = INHERITED.map((name) => join(dir, name)).find(existsSync);
  if (found) throw new Error(`${found} would leak into the cases; set TMPDIR to a folder that is not below it`);
  if (dirname(dir) !== dir) assertNothingInherited(dirname(dir));
}

export function createSandbox(root: string, draft: Draft): Sandbox {
  const home = join(root, "home");
  const temp = join(root, "tmp");
  const bin = join(root, "bin");
  const outer = join(root, "outer");
  const repo = join(outer, "repo");
  for (const dir of [home, temp, bin, repo]) mkdirSync(dir, { recursive: true });
  // Node's own folder stays off the PATH, as globally installed agents live there.
  symlinkSync(process.execPath, join(bin, "node"));
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: home, TMPDIR: temp };
  const nameOf = (path: string) => (path.startsWith(`${home}/`) ? `~/${relative(home, path)}` : relative(repo, path));

  const specs = [...locate(repo, draft.files), ...locate(home, draft.home), ...locate(outer, draft.outside)];
  const cwd = join(repo, draft.cwd);
  for (const path of [cwd, join(repo, draft.write?.path ?? "."), ...specs.map((file) => file.path)]) {
    if (!path.startsWith(`${root}/`)) throw new Error(`${nameOf(path)} is outside the sandbox`);
  }

  const files: WrittenFile[] = [];
  for (const { path, spec } of specs) {
    if (isSymlink(spec)) continue;
    const bytes = bytesOf(spec, repo);
    writeFile(path, bytes);
    if (isExecutable(spec)) chmodSync(path, 0o755);
    // Without NULs, the markers of a UTF-16 file are found too.
    files.push({ name: nameOf(path), spec, bytes, markers: markersIn(bytes.toString("latin1").replaceAll("\0", "")) });
  }
  for (const dir of [cwd, ...specs.map((file) => dirname(file.path))]) mkdirSync(dir, { recursive: true });
  // Copilot CLI's tool makes no folders.
  if (draft.write) mkdirSync(dirname(join(repo, draft.write.path)), { recursive: true });
  // Links come last, so that nothing is written through one.
  for (const { path, spec } of specs) {
    if (isSymlink(spec)) symlinkSync(bytesOf(spec, repo), path);
  }
  const git = (...args: string[]): Buffer => execFileSync("git", args, { cwd: repo, env });
  if (draft.git !== false) git("init", "--quiet", "--initial-branch=main");
  if (draft.committed) {
    git("add", "--all");
    const author = ["-c", "user.name=recorder", "-c", "user.email=recorder@example.invalid"];
    git(...author, "commit", "--quiet", "--allow-empty", "--message=Start");
  }
  return { root, home, repo, cwd, env, files, nameOf };
}

function locate(base: string, files: Record<string, FileSpec> = {}) {
  return Object.entries(files).map(([name, spec]) => ({ path: join(base, name), spec }));
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The words by which a file's text is recognised in a request. */
export function markersIn(text: string): string[] {
  return text.match(/MARK_\w+/g) ?? [];
}

export function distinctMarkersIn(text: string): string[] {
  return [...new Set(markersIn(text))].sort();
}
