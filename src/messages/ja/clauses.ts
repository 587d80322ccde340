// The phrasebooks whose words go into the messages of several rules. A reason ends in the plain form, for ため to follow.
import type { CONFIG_MISTAKES } from "../../../rules/support/config-mistakes.ts";
import type { RULE_MISTAKES } from "../../../rules/support/permission-rules.ts";
import type { FrontmatterMistake } from "../../model/losses/frontmatter.ts";
import type { Words } from "../../model/report.ts";
import { keyOf, type Requirement, type Requirements, type ValueMistake } from "../../text/validator.ts";
import type { FRONTMATTER, FrontmatterWords } from "../frontmatter.ts";
import type { REQUIREMENTS } from "../requirements.ts";
import type { Advice, PhrasebookTranslation } from "./translation.ts";
import { because, excerpt, listOf, MADE_VALID_YAML, nameCharacter, QUOTE_VALUE, SAVE_WITHOUT_BOM } from "./wording.ts";

const FIRST_LINE = {
  help: "--- をファイルの先頭に置いてください。",
  repair: "--- がファイルの先頭になるようにしました",
};

const EARLY_END = {
  label: "ここで終わります",
  help: "ハイフンが 3 つ続くと、引用符の中でもフロントマターが終わります。数を減らすか、別の文字にしてください。",
  repair: "フロントマターが途中の --- で終わらないようにしました",
};

const INVALID = { reason: "フロントマターが正しい YAML ではない", repair: MADE_VALID_YAML };

const WIDE: Record<string, string> = {
  "：": "全角コロン (U+FF1A)",
  "\u3000": "全角スペース (U+3000)",
  "\u00A0": "ノーブレークスペース (U+00A0)",
};

export const frontmatter = {
  none: () => ({
    reason: "フロントマターがない",
    help: "ファイルの先頭に、--- の行で挟んだブロックを置いてください。",
  }),
  "bare-cr": () => ({
    reason: "改行コードが CR になっている",
    help: "改行コードを LF か CRLF にして保存してください。",
  }),
  bom: () => ({ reason: "--- の前に BOM がある", help: SAVE_WITHOUT_BOM, repair: "BOM を削除しました" }),
  blank: () => ({ ...FIRST_LINE, reason: "--- の前に空白がある" }),
  "blank-line": () => ({ ...FIRST_LINE, reason: "--- の上に空行がある" }),
  "second-fence": () => ({ ...FIRST_LINE, reason: "--- の上に余分な --- がある" }),
  comment: () => ({
    ...FIRST_LINE,
    reason: "--- の上にコメントがある",
    repair: "--- の上のコメントを本文に移動しました",
  }),
  text: () => ({
    ...FIRST_LINE,
    reason: "--- の上にテキストがある",
    repair: "--- の上のテキストを本文に移動しました",
  }),
  unclosed: () => ({
    reason: "フロントマターを閉じる --- がない",
    help: "最後のフィールドの後に、--- だけの行を追加してください。",
  }),
  "dashes-in-comment": () => ({ ...EARLY_END, reason: "コメント内の --- でフロントマターが途切れている" }),
  "dashes-in-value": () => ({ ...EARLY_END, reason: "値の中の --- でフロントマターが途切れている" }),
  "wide-character": ({ found }) => ({
    reason: `フロントマターの${WIDE[found]} が YAML の区切りとして扱われない`,
    help:
      found === "：" ? "キーの後には半角コロンと半角スペースを書いてください。" : "半角スペースに置き換えてください。",
    repair: "フロントマターのコロンとスペースを半角にしました",
  }),
  "no-space": () => ({
    ...INVALID,
    label: "キーの後には半角コロンと半角スペースが必要です",
    help: "コロンの後に半角スペースを入れてください。",
  }),
  "needs-quotes": () => ({ ...INVALID, label: "この値には引用符が必要です", help: QUOTE_VALUE }),
  lines: () => ({
    ...INVALID,
    label: "この複数行の値は YAML として読めません",
    help: "キーの後に | を書き、テキストの各行をインデントしてください。",
  }),
  "swallows-tools": () => ({
    ...INVALID,
    label: "下にあるツールの行が、この値の一部とみなされます",
    help: "その行は tools: Read, Grep のように、独立したフィールドとして書いてください。",
  }),
  "repeated-key": () => ({ ...INVALID, label: "このキーは重複しています", help: "どちらか一方だけを残してください。" }),
  // The parser's own account is English.
  syntax: () => ({
    ...INVALID,
    label: "この付近に構文エラーがある",
    help: "各フィールドを key: value の形で書いてください。",
  }),
} satisfies PhrasebookTranslation<typeof FRONTMATTER>;

export function wordFrontmatter({ detail, found = "" }: FrontmatterMistake): FrontmatterWords {
  return frontmatter[detail]({ found });
}

const TYPE_NAMES = {
  array: "リスト",
  boolean: "真偽値",
  integer: "整数",
  null: "ヌル値",
  number: "数値",
  object: "オブジェクト",
  string: "文字列",
};

const COMPARISONS = { ">": "より大きい値", ">=": "以上", "<": "未満", "<=": "以下" };

/** Each follows its key and a space. */
export const requirements = {
  type: ({ types }) => `は${types.map((type) => TYPE_NAMES[type]).join("または")}である必要があります`,
  "one-of": ({ values }) => `は ${values.join("、")} ${values.length > 1 ? "のいずれか" : ""}である必要があります`,
  key: ({ key }) => `には "${key}" が必要です`,
  bound: ({ comparison, limit }) => `は ${limit} ${COMPARISONS[comparison]}である必要があります`,
  pattern: ({ pattern }) => `は ${pattern} に一致する必要があります`,
  "under-hooks": () => 'はトップレベルの "hooks" の直下に置く必要があります',
  "under-event": () => 'はトップレベルの "hooks" にあるイベントのリスト内に置く必要があります',
  other: () => "が正しくありません",
} satisfies PhrasebookTranslation<typeof REQUIREMENTS>;

const UNMET: { [Kind in keyof Requirements]: (data: Requirements[Kind]) => string } = {
  type: ({ types }) => `が${types.map((type) => TYPE_NAMES[type]).join("でも")}で${types.length > 1 ? "も" : "は"}ない`,
  "one-of": ({ values }) => `が ${values.join("、")} ${values.length > 1 ? "のいずれでも" : "では"}ない`,
  key: ({ key }) => `に "${key}" がない`,
  bound: ({ comparison, limit }) => `が ${limit} ${COMPARISONS[comparison]}ではない`,
  pattern: ({ pattern }) => `が ${pattern} に一致しない`,
  "under-hooks": () => 'がトップレベルの "hooks" の直下にない',
  "under-event": () => 'がトップレベルの "hooks" にあるイベントのリストに入っていない',
  other: () => "が正しくない",
};

/** As a reason. English says what the value must be, but before ため it has to be what the value is not. */
export function wordValueMistake({ path, requirement }: ValueMistake): string {
  const predicate = (UNMET[requirement.kind] as (data: Requirement) => string)(requirement);
  return path.length ? `${excerpt(keyOf(path), 100)} ${predicate}` : `トップレベル${predicate}`;
}

export const configMistakes = {
  describe(mistake) {
    switch (mistake.kind) {
      case "syntax":
        return {
          why: `${mistake.format} の構文に誤りがある`,
          help: `この位置か直前で、${mistake.format === "JSON" ? "カンマ" : "値"}、引用符、括弧が抜けていないか確認してください。`,
        };
      case "wide-character":
        return {
          why: `JSON の文字列の外に ${nameCharacter(mistake.found)} がある`,
          help: "文字列の外では、コロン、カンマ、スペースを半角で書いてください。",
          repair: "コロン、カンマ、スペースを半角にしました",
        };
      case "comment":
        return { why: "JSON では使えないコメントがある", help: "コメントを削除してください。" };
      case "trailing-comma":
        return {
          why: "JSON では使えない末尾のカンマがある",
          help: "カンマを削除してください。",
          repair: "末尾のカンマを削除しました",
        };
      case "bom":
        return { why: "ファイルの先頭に BOM がある", help: SAVE_WITHOUT_BOM, repair: "BOM を削除しました" };
      case "value": {
        const { requirement } = mistake.badValue;
        return {
          why: wordValueMistake(mistake.badValue),
          help:
            requirement.kind === "key"
              ? `"${requirement.key}" を追加してください。`
              : "値を修正するか、この項目を削除してください。",
        };
      }
    }
  },
} satisfies PhrasebookTranslation<typeof CONFIG_MISTAKES>;

/** The words for a file that an agent does not accept. */
export function refused(loss: string, mistake: Parameters<typeof configMistakes.describe>[0]): Words & Advice {
  const { why, ...advice } = configMistakes.describe(mistake);
  return { message: because(why, loss), ...advice };
}

const RULE_MISTAKE_REASONS = {
  padding: "余分な空白も照合される",
  several: "1 つの文字列に複数のルールが書かれている",
  brackets: "Tool または Tool(pattern) の形になっていない",
  "letter-case": "ツール名の大文字と小文字が違う",
  "no-tool": "ルールがツール名で始まっていない",
  "write-path": "書き込み先のパスは Edit のルールとしか照合されない",
  "not-domain": "WebFetch のルールはドメインとしか照合されない",
  quotes: "引用符もパスの一部とみなされる",
  parameter: "パラメーター名もパターンの一部とみなされる",
  variable: "変数が展開されない",
  backslashes: "パスの区切りが / ではない",
  braces: "波括弧が展開されない",
  "one-slash": "/ 1 つで始まるパスはプロジェクトが起点になる",
  "prefix-on-path": "コマンド用の :* がパスに使われている",
  "prefix-not-last": "末尾以外の :* ではコロンがただの文字として扱われる",
  "prefix-with-star": ":* の前の * がただの文字として扱われる",
  "prefix-after-space": ":* の前の空白も照合される",
  "colon-for-space": "コロンがただの文字として扱われる",
  "across-commands": "* を含むパターンは行全体ではなく個々のコマンドと照合される",
  regex: "パターンが正規表現としては解釈されない",
};

export const ruleMistakes = {
  why: (mistake) => RULE_MISTAKE_REASONS[mistake],
  quoted: (rules) => listOf(rules.map((rule) => `"${excerpt(rule, 100)}"`)),
} satisfies PhrasebookTranslation<typeof RULE_MISTAKES>;
