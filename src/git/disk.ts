// Reads the working tree without ever following a symlink, so that nothing outside the repository is read.
import { Buffer } from "node:buffer";
import { constants, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { cached } from "../collections.ts";
import { Content, MAX_FILE_BYTES } from "../snapshot/content.ts";
import { nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Node } from "../snapshot/snapshot.ts";
import type { Unreadable, UnreadableFile } from "../snapshot/source.ts";
import type { Repository } from "./repository.ts";

/** Differs once a file has been written, replaced or given another mode, or a folder has gained or lost a name. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

/** Each path is looked at once, so a run sees one state of each file. */
export class Disk {
  /** The files that are there but could not be read, and why. */
  readonly unreadable = new Map<string, Unreadable>();
  readonly #repository: Repository;
  readonly #stats = new Map<string, Stats | undefined>();
  readonly #contents = new Map<string, Content | undefined>();
  readonly #names = new Map<string, Set<string>>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  get unreadableFiles(): UnreadableFile[] {
    return [...this.unreadable].map(([path, cause]) => ({ path, cause }));
  }

  /** Undefined if nothing is there, or if the way there leads through a symlink. */
  stat(path: string): Stats | undefined {
    return cached(this.#stats, path, () => {
      // On Windows a backslash in a name would be one more separator.
      if (sep !== "/" && path.includes(sep)) return undefined;
      if (path !== ROOT && !this.stat(parentOf(path))?.isDirectory()) return undefined;
      // If this fails, we do not know that the file is there: it is the folder that cannot be read.
      return this.#attempt(path, (file) => lstatSync(file, { throwIfNoEntry: false }), parentOf(path));
    });
  }

  /** Whether anything that it has looked at is different now. */
  isOutdated(): boolean {
    const now = new Disk(this.#repository);
    return [...this.#stats].some(([path, stats]) => stampOf(stats) !== stampOf(now.stat(path)));
  }

  /** Like `stat`, but the letter case must match even where the disk does not care. */
  statExactly(path: string): Stats | undefined {
    const stats = this.stat(path);
    return stats && this.#namesIn(parentOf(path)).has(nameOf(path).normalize()) ? stats : undefined;
  }

  /** A file's bytes, or a symlink's target. */
  content(path: string): Content | undefined {
    return cached(this.#contents, path, () => {
      const stats = this.stat(path);
      if (stats?.isSymbolicLink())
        return this.#attempt(path, (file) => new Content(Buffer.from(readlinkSync(file).replaceAll(sep, "/"))));
      if (!stats?.isFile()) return undefined;
      return stats.size > MAX_FILE_BYTES
        ? Content.oversized(stats.size)
        : this.#attempt(path, (file) => new Content(readFileSync(file)));
    });
  }

  node(path: string): Node | undefined {
    const content = this.content(path);
    const kind = this.stat(path)?.isSymbolicLink() ? "symlink" : "file";
    return content && { kind, tracked: true, executable: this.isExecutable(path), content };
  }

  /** As git judges it, by the owner's bit. Undefined on Windows, which has none. */
  isExecutable(path: string): boolean | undefined {
    const stats = this.stat(path);
    return process.platform === "win32" || !stats?.isFile() ? undefined : (stats.mode & constants.S_IXUSR) !== 0;
  }

  /** The names are normalised to NFC, since macOS finds a file under either Unicode form. */
  #namesIn(directory: string): Set<string> {
    return cached(
      this.#names,
      directory,
      () => new Set(this.#attempt(directory, (folder) => readdirSync(folder).map((name) => name.normalize()))),
    );
  }

  #attempt<Result>(path: string, read: (file: string | Buffer) => Result, blamed: string = path): Result | undefined {
    try {
      return read(locateExactly(this.#repository, path));
    } catch (thrown) {
      const { code = "" } = thrown as NodeJS.ErrnoException;
      if (code === "EACCES" || code === "EPERM" || code === "EIO")
        this.unreadable.set(blamed, code === "EIO" ? "io-error" : "denied");
      return undefined;
    }
  }
}

/** A name that is not UTF-8, as from a Shift_JIS archive, holds U+FFFD where decoding lost its bytes. */
export function hasLostBytes(path: string): boolean {
  return path.includes("\uFFFD");
}

/** Where a path is on disk. Lost bytes are found again in the folder's listing. */
export function locateExactly(repository: Repository, path: string): string | Buffer {
  if (!hasLostBytes(path)) return repository.directory + sep + path;
  let place = Buffer.from(repository.directory);
  for (const name of path.split("/")) {
    const listed = hasLostBytes(name) ? readdirSync(place, "buffer").find((own) => own.toString() === name) : undefined;
    place = Buffer.concat([place, Buffer.from(sep), listed ?? Buffer.from(name)]);
  }
  return place;
}
