// Packs the copy of lint-instructions that is running. `npm pack` would need npm, and would build it again.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { VERSION } from "../../version.ts";

const BLOCK = 512;

export const TARBALL_NAME = /^lint-instructions-(.+)-[0-9a-f]{8}\.tgz$/;

export interface Tarball {
  /** The name includes a hash of the files, so that no lockfile or cache confuses two builds of one version. */
  readonly name: string;
  readonly bytes: Buffer;
}

/** This code is bundled into a file in dist/. */
export function packageRoot(): string {
  return dirname(dirname(__filename));
}

export function ownManifest(): Record<string, unknown> {
  return JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8"));
}

/** The same files give the same tarball, whoever packs them and when. */
export function pack(): Tarball {
  // A package manager asks before it installs a package that has scripts.
  const { scripts, devDependencies, ...manifest } = ownManifest();
  const paths = ["LICENSE", "README.md", ...(manifest.files as string[])].flatMap(filesAt).sort();
  const archive = Buffer.concat([
    entry("package.json", Buffer.from(`${JSON.stringify(manifest, undefined, 2)}\n`)),
    ...paths.map((path) => entry(path, readFileSync(join(packageRoot(), path)))),
    Buffer.alloc(2 * BLOCK),
  ]);
  const hash = createHash("sha256").update(archive).digest("hex").slice(0, 8);
  return { name: `lint-instructions-${VERSION}-${hash}.tgz`, bytes: gzipSync(archive, { level: 9 }) };
}

function filesAt(path: string): string[] {
  const file = join(packageRoot(), path);
  const stats = statSync(file, { throwIfNoEntry: false });
  // The code cache is for this machine alone.
  if (!stats || path === "dist/compiled") return [];
  if (stats.isFile()) return [path];
  return readdirSync(file).flatMap((name) => (name.startsWith(".") ? [] : filesAt(`${path}/${name}`)));
}

/** A file in the ustar format. */
function entry(path: string, content: Buffer): Buffer {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, offset: number, digits: number): number =>
    header.write(value.toString(8).padStart(digits, "0"), offset);
  header.write(`package/${path}`, 0, 100);
  octal(content.subarray(0, 2).toString() === "#!" ? 0o755 : 0o644, 100, 7);
  octal(0, 108, 7);
  octal(0, 116, 7);
  octal(content.length, 124, 11);
  // The date that npm gives every file.
  octal(Date.UTC(1985, 9, 26, 8, 15) / 1000, 136, 11);
  header.write("0", 156);
  header.write("ustar\u000000", 257);
  // The checksum counts its own field as spaces.
  header.fill(" ", 148, 156);
  const checksum = header.reduce((sum, byte) => sum + byte);
  octal(checksum, 148, 6);
  header[154] = 0;
  return Buffer.concat([header, content, Buffer.alloc((BLOCK - (content.length % BLOCK)) % BLOCK)]);
}
