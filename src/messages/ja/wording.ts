// Lists and advice that many templates share. docs/contributing/translating.md has the glossary and the style.

export { excerpt, nameCharacter, numberOf } from "../wording.ts";

/** "a", "a と b", "a、b、c", "a、b、c (ほか 4 件)". It never ends in Japanese, so a space can always follow it. */
export function listOf(items: readonly string[], most = 4, pair: "と" | "や" | "または" = "と"): string {
  if (items.length > most) return `${items.slice(0, most - 1).join("、")} (ほか ${items.length - most + 1} 件)`;
  return items.join(items.length === 2 ? ` ${pair} ` : "、");
}

/** "3、8 行目" */
export function linesAt(lines: readonly number[], most = 6): string {
  return `${lines.slice(0, most).join("、")} 行目${lines.length > most ? "など" : ""}`;
}

export function write(text: string | undefined): string {
  return `${text} と書いてください。`;
}

/** Joins a cause, which ends in the plain form, to what comes of it. */
export function because(cause: string, effect: string): string {
  return `${cause}ため、${effect}`;
}

export function renamed(from: string | undefined, to: string | undefined): string {
  return `${from} を ${to} に変更しました`;
}

export function addToTargets(agents: string): string {
  return `生成ツールの出力対象に ${agents} を追加してください。`;
}

export const KINDS = {
  instructions: "ファイル",
  skill: "スキル",
  command: "コマンド",
  subagent: "サブエージェント",
  hook: "フック",
  server: "サーバー",
};

export const QUOTE_VALUE = "値を引用符で囲んでください。";
export const MERGE_BOTH = "2 つを 1 つにまとめてください。";
export const SAVE_WITHOUT_BOM = "BOM なしの UTF-8 で保存してください。";
export const MADE_VALID_YAML = "フロントマターを正しい YAML に修正しました";
export const LINKS_ON_WINDOWS =
  "Git for Windows では、core.symlinks が無効だとシンボリックリンクがただのテキストとしてチェックアウトされます。";
