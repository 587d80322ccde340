// A mistake in the fields of a skill, a command or a subagent, and what comes of it.
import type { Consequence, FieldMistake, FieldMistakes } from "../../model/losses/definitions.ts";
import type { Words } from "../../model/report.ts";
import type { DEFINITIONS, Hit, MistakeData } from "../definitions.ts";
import type { FrontmatterWords } from "../frontmatter.ts";
import { wordFrontmatter, wordValueMistake } from "./clauses.ts";
import type { Advice, PhrasebookTranslation } from "./translation.ts";
import {
  because,
  excerpt,
  KINDS,
  listOf,
  MADE_VALID_YAML,
  nameCharacter,
  numberOf,
  QUOTE_VALUE,
  renamed,
  SAVE_WITHOUT_BOM,
  write,
} from "./wording.ts";

const TYPE_NAMES = { list: "リスト", map: "マップ", number: "数値", boolean: "真偽値" };

/** The ending of a clause that goes on to another, and of one that ends the sentence. */
type Clause = readonly [goingOn: string, last: string];

function does(stem: string): Clause {
  return [stem, `${stem}ます`];
}

function clauseOf({ agents, consequence, item = "subagent" }: Hit, isLast: boolean): string {
  const it = `この${KINDS[item]}`;
  const clauses: Record<Consequence, Clause> = {
    skipped: does(`${it}をスキップし`),
    "stops-agent": does("起動時に終了し"),
    "editor-only": does(`${it}を VS Code では読み込みますが、コマンドラインではスキップし`),
    partial: [`${it}のフィールドを一部しか読み込まず`, `${it}のフィールドを一部しか読み込みません`],
    unread: does(`${it}のフィールドをすべて無視し`),
    "every-tool": does(`${it}を説明なしで読み込み、すべてのツールを許可し`),
    ignored: does("このフィールドを無視し"),
    undescribed: [`${it}の用途をモデルに伝えられず`, `${it}の用途をモデルに伝えられません`],
    unlisted: [`${it}の存在をモデルに伝えず`, `${it}の存在をモデルに伝えません`],
    "body-text": does(`本文の 1 行目を${it}の説明として使い`),
    "part-of-text": [`${it}の説明を一部しか送信せず`, `${it}の説明を一部しか送信しません`],
    unguarded: does(`${it}の実行をモデルに許可し`),
    "in-menu": does(`${it}をスラッシュメニューに表示し`),
    "not-in-menu": [`${it}をスラッシュメニューに表示せず`, `${it}をスラッシュメニューに表示しません`],
  };
  const [goingOn, last] = clauses[consequence];
  return `${listOf(agents)} は${isLast ? last : goingOn}`;
}

type AtKey = FieldMistakes["missing"];

function withoutText(reason: string, { key, suggestion }: AtKey): FrontmatterWords {
  if (suggestion) {
    const line = `\`${suggestion.line}\``;
    const help = suggestion.needsDescription ? `${line} と description を書いてください。` : write(line);
    return { reason, help, repair: `name "${suggestion.name}" を追加しました` };
  }
  if (key === "name") return { reason, help: "ほかと重複しない名前を付けてください。" };
  if (key === "description") return { reason, help: "何をするものか、いつ使うかを description に書いてください。" };
  return { reason, help: `内容を ${key} に書いてください。` };
}

function refusedName(reason: string, { suggestion }: AtKey): FrontmatterWords {
  if (!suggestion) return { reason, help: "半角の英小文字、数字、連続しないハイフンだけの短い名前にしてください。" };
  const help = `\`${suggestion.line}\` と書き、呼び出している箇所も更新してください。`;
  return {
    reason,
    help,
    repair: `name を ${suggestion.written ? `"${excerpt(suggestion.written)}" から ` : ""}"${suggestion.name}" に変更しました`,
  };
}

function helpForToml({ character, isBackslash }: FieldMistakes["toml"]): string {
  if (character)
    return `この行に ${nameCharacter(character)} があります。スペース、引用符、= は半角で、改行は LF か CRLF で書いてください。`;
  if (isBackslash) return "二重引用符の中では、バックスラッシュを 2 つ重ねて書いてください。";
  return '各フィールドを key = "value" の形で書き、複数行のテキストは """ で囲んでください。';
}

const quoted = (key: string): string => `${key} の値を引用符で囲みました`;

export const definitions = {
  hits: ({ hits }) => hits.map((hit, index) => clauseOf(hit, index === hits.length - 1)).join("、"),
  frontmatter({ syntax, mayBeReadme }) {
    const words = wordFrontmatter(syntax);
    if (syntax.detail !== "none") return words;
    const otherwise = mayBeReadme ? "メモ用のファイルなら、README.md のように大文字の名前にしてください。" : "";
    return { ...words, help: `${words.help}そこに name と description を書いてください。${otherwise}` };
  },
  toml: (data) => ({
    reason: "TOML の構文に誤りがある",
    help: data.isBom ? SAVE_WITHOUT_BOM : helpForToml(data),
    repair: data.isBom ? "BOM を削除しました" : "エスケープではないバックスラッシュを 2 つ重ねました",
  }),
  "too-large": ({ limit }) => ({
    reason: `ファイルが ${limit / 2 ** 20} MiB を超えている`,
    help: "参考資料は、必要なときに開ける別のファイルに移してください。",
  }),
  missing: (data) => withoutText(`${data.key} がない`, data),
  empty: (data) => withoutText(`${data.key} が空になっている`, data),
  comment: ({ key }) => ({ reason: `${key} が YAML のコメントとみなされる`, help: QUOTE_VALUE, repair: quoted(key) }),
  "not-text"(data) {
    const reason = `${data.key} が文字列ではなく${TYPE_NAMES[data.type]}として解釈される`;
    if (data.suggestion) return refusedName(reason, data);
    return { reason, help: "引用符で囲んだ 1 つの値として書いてください。", repair: quoted(data.key) };
  },
  dash: (data) => refusedName(`${data.key} がハイフンで始まっている`, data),
  colon: (data) => refusedName(`${data.key} にコロンが含まれている`, data),
  "not-slug": (data) => refusedName(`${data.key} に英小文字、数字、-、_ 以外の文字が含まれている`, data),
  "not-plain": (data) => refusedName(`${data.key} に英小文字、数字、- 以外の文字が含まれている`, data),
  "not-word": (data) => refusedName(`${data.key} に空白か使えない記号が含まれている`, data),
  "not-ascii": (data) => refusedName(`${data.key} に使えない文字が含まれている`, data),
  "not-lower-case": (data) => refusedName(`${data.key} が英小文字の単語をハイフンでつないだ形になっていない`, data),
  "too-long"(data) {
    const { key, limit, withWhenToUse } = data;
    const reason = `${key} ${withWhenToUse ? "と when_to_use の合計" : ""}が ${numberOf(limit)} 文字を超えている`;
    if (key === "name") return refusedName(reason, data);
    return { reason, help: "いつ使うかの説明だけを残し、ほかは本文に移してください。" };
  },
  value({ key, badValue }) {
    const reason = wordValueMistake(badValue);
    const [type] = badValue.requirement.kind === "type" ? badValue.requirement.types : [];
    if (type === "boolean")
      return { reason, help: "引用符を付けずに true か false と書いてください。", repair: `${key} を真偽値にしました` };
    const help =
      type === "array"
        ? "項目をカンマで区切り、角括弧で囲んでください。"
        : "値を修正するか、フィールドを削除してください。";
    return { reason, help, repair: `${key} をリストにしました` };
  },
  cut: ({ key, by, read }) => ({
    reason: `${key} のうち "${excerpt(read)}" 以外が YAML の${by === "comment" ? "コメント" : "記号"}とみなされる`,
    label: "この部分が失われます",
    help: `${key} の${QUOTE_VALUE}`,
    repair: quoted(key),
  }),
  "comment-in-value": ({ key }) => ({
    reason: `別の行を自動補正する際に、コメントが ${key} の値の一部とみなされる`,
    help: `YAML として正しくない${QUOTE_VALUE}`,
    repair: MADE_VALID_YAML,
  }),
  misspelt: ({ key, found, isTaken }) => ({
    reason: `キー ${key} の${isTaken ? "ほか" : "代わり"}に ${excerpt(found)} がある`,
    help: isTaken
      ? `${excerpt(found)} を削除し、${key} に書いてください。`
      : `キー ${excerpt(found)} を ${key} に変更してください。`,
    repair: `キー ${renamed(excerpt(found), key)}`,
  }),
  "unknown-keys": ({ keys }) => ({
    reason: `不明なキー ${listOf(keys.map((key) => excerpt(key)))} がある`,
    help: `${keys.length > 1 ? "これら" : "こ"}のキーを削除してください。`,
  }),
  nested: ({ keys, parent }) => ({
    reason: `${listOf(keys)} が ${excerpt(parent)} の下にある`,
    help: `${excerpt(parent)} の外のトップレベルに移動してください。`,
  }),
} satisfies PhrasebookTranslation<typeof DEFINITIONS>;

export function wordMistake(mistake: FieldMistake): FrontmatterWords {
  return (definitions[mistake.kind] as (data: FieldMistake) => FrontmatterWords)(mistake);
}

export function sayMistake({ hits, mistake }: MistakeData): Words & Advice {
  const { reason, ...advice } = wordMistake(mistake);
  const losesGuard = mistake.kind === "frontmatter" && mistake.losesGuard;
  const guard = losesGuard ? "disable-model-invocation が効かず、" : "";
  return { ...advice, message: because(reason, guard + definitions.hits({ hits })) };
}
