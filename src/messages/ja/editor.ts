// What the language server says, besides the findings.
import type { EDITOR } from "../editor.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { listOf, numberOf } from "./wording.ts";

/** A repair says what was done, but a menu offers what will be. */
function titleOf({ rule, repair }: { rule: string; repair?: string }): string {
  return `${rule} を修正${repair ? ` (${repair.replace(/ました(?=。|$)/, "ます")})` : ""}`;
}

export const editor: PhrasebookTranslation<typeof EDITOR> = {
  related: () => "関連する箇所",
  elsewhere: ({ path, message }) => `${path} での指摘: ${message}`,
  fix: titleOf,
  unsafeFix: (fix) => `要確認: ${titleOf(fix)}`,
  onDisk: ({ title }) => `${title} (ディスク上で実行)`,
  saveFirst: ({ paths }) =>
    `この修正はディスク上のファイルに適用されるため、先に ${listOf(paths)} を保存してください。`,
  fixAll: () => "このファイルに安全な修正をすべて適用",
  disableLine: ({ rule }) => `この行で ${rule} を無効にする`,
  disableFile: ({ rule }) => `このファイルで ${rule} を無効にする`,

  arrival: ({ status, tokens }) =>
    status === "skipped"
      ? "読み込まれません"
      : `${status === "loaded" ? "起動時" : "必要時"}に約 ${numberOf(tokens)} トークン`,
  listed: ({ tokens }) => `起動時の一覧に約 ${numberOf(tokens)} トークン`,
};
