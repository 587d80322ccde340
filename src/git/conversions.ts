// Where git checks out other bytes than it stores. Agents read what is checked out.
import { Content, MAX_FILE_BYTES } from "../snapshot/content.ts";
import { readBlobs } from "./blobs.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

export interface Conversion {
  /** The name of its filter. */
  readonly filter?: string;
  readonly hasEncoding?: boolean;
  /** Every checkout gives it CRLF, on any system. */
  readonly isCrlf?: boolean;
}

/** A blob under a filter or an encoding. */
export interface Converted {
  readonly path: string;
  readonly id: string;
  readonly filter?: string;
  /** Whether this is the blob in the index. If so, an unmodified working copy already holds its converted content. */
  readonly isInIndex: boolean;
}

export async function readConversions(repository: Repository, paths: string[]): Promise<Map<string, Conversion>> {
  const attributes = ["filter", "working-tree-encoding", "eol", "text"];
  const output = await repository.git(["check-attr", "-z", "--stdin", ...attributes], {
    input: `${paths.join("\0")}\0`,
  });
  // Three records an attribute: the path, its name and its value.
  const values = recordsOf(output).filter((_, at) => at % 3 === 2);
  const isGiven = (value = "unset"): boolean => !["unspecified", "unset", "set"].includes(value);
  return new Map(
    paths.map((path, at) => {
      const [filter, encoding, eol, text] = values.slice(at * attributes.length, (at + 1) * attributes.length);
      const conversion = {
        filter: isGiven(filter) ? filter : undefined,
        hasEncoding: isGiven(encoding) && !/^utf-?8$/i.test(encoding as string),
        isCrlf: eol === "crlf" && text !== "unset",
      };
      return [path, conversion];
    }),
  );
}

/**
 * The checked-out content of each blob, keyed by the JSON of its `Converted`. A blob whose filter cannot run here is left
 * out.
 */
export async function readCheckouts(
  repository: Repository,
  keys: string[],
): Promise<Map<string, Content | "working-copy">> {
  const [settings, modified] = await Promise.all([
    repository.git(["config", "--list", "--name-only", "-z"]).then(recordsOf),
    // A filter that fails makes this fail.
    repository.git(["ls-files", "-z", "--modified"]).then(recordsOf, () => undefined),
  ]);
  const checkouts = new Map<string, Content | "working-copy">();
  for (const key of keys) {
    const { path, id, filter, isInIndex }: Converted = JSON.parse(key);
    const isSetUpTo = (step: string): boolean =>
      filter === undefined || [step, "process"].some((name) => settings.includes(`filter.${filter}.${name}`));
    if (isInIndex && isSetUpTo("clean") && modified?.includes(path) === false) checkouts.set(key, "working-copy");
    // Git LFS would go to the network.
    else if (isSetUpTo("smudge") && filter !== "lfs") {
      const content = await checkOut(repository, path, id);
      // Git gives the blob as it is when a filter that is not required fails.
      if (content && !(filter && (await isBlob(repository, content, id)))) checkouts.set(key, content);
    }
  }
  return checkouts;
}

async function checkOut(repository: Repository, path: string, id: string): Promise<Content | undefined> {
  try {
    const bytes = await repository.git(["cat-file", "--filters", `--path=${path}`, id], { maxBytes: MAX_FILE_BYTES });
    return bytes.length > MAX_FILE_BYTES ? Content.oversized(bytes.length) : new Content(bytes);
  } catch {
    return undefined;
  }
}

async function isBlob(repository: Repository, content: Content, id: string): Promise<boolean> {
  return (await readBlobs(repository, [id])).get(id)?.equals(content) ?? true;
}

export function withCrlf({ text }: Content): Content {
  return Content.of(text.replace(/\r?\n/g, "\r\n"));
}

export function withLf({ text }: Content): Content {
  return Content.of(text.replaceAll("\r\n", "\n"));
}
