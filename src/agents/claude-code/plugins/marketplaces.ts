import { entriesIn, foldersHolding } from "../../../loading/plugins/marketplaces.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import { childOf, joinPath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { type Declaration, MARKETPLACE, MARKETPLACE_READER } from "./files.ts";

interface Marketplace {
  readonly root: string;
  readonly file: ConfigFile;
  readonly entries: readonly MarketplaceEntry[];
}

export interface MarketplaceEntry extends Declaration {
  readonly marketplaceRoot: string;
  /** The folder that its `source` means. Undefined for a plugin from elsewhere. */
  readonly folder?: string;
  /** Where a source that is a bare name is looked for, if the marketplace has a `pluginRoot`. */
  readonly pluginRoot?: string;
}

export function marketplacesIn(snapshot: Snapshot): Marketplace[] {
  return snapshot.memo(marketplacesIn, () =>
    foldersHolding(snapshot, MARKETPLACE).flatMap((root) => {
      const file = MARKETPLACE_READER.read(snapshot, childOf(root, MARKETPLACE));
      return file ? [{ root, file, entries: entriesOf(root, file) }] : [];
    }),
  );
}

function entriesOf(marketplaceRoot: string, file: ConfigFile): MarketplaceEntry[] {
  const { metadata } = file.meant;
  const written = isRecord(metadata) ? metadata.pluginRoot : undefined;
  const pluginRoot = typeof written === "string" ? joinPath(marketplaceRoot, written) : undefined;
  return entriesIn(file).map(({ at, fields }) => {
    const { source } = fields;
    const base = pluginRoot !== undefined && isBareName(source) ? pluginRoot : marketplaceRoot;
    const folder = typeof source === "string" ? joinPath(base, source) : undefined;
    return { file, at, fields, marketplaceRoot, folder, pluginRoot };
  });
}

export function isBareName(source: unknown): boolean {
  return typeof source === "string" && /^[^./][^/]*$/.test(source);
}
