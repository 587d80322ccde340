// The phrasebooks whose words go into the messages of several rules.
import type { CONFIG_MISTAKES } from "../../../rules/support/config-mistakes.ts";
import type { RULE_MISTAKES } from "../../../rules/support/permission-rules.ts";
import type { FrontmatterMistake } from "../../model/losses/frontmatter.ts";
import { keyOf, type Requirement, type ValueMistake } from "../../text/validator.ts";
import type { FRONTMATTER, FrontmatterWords } from "../frontmatter.ts";
import type { REQUIREMENTS } from "../requirements.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { excerpt, listOf, MADE_VALID_YAML, nameCharacter, QUOTE_VALUE, SAVE_WITHOUT_BOM } from "./wording.ts";

const FIRST_LINE = { help: "--- をファイルの先頭に置いてください。", repair: "--- をファイルの先頭にしました" };

const EARLY_END = {
  label: "ここで終わります",
  help: "ハイフンが 3 つ続くと、引用符の中でもフロントマターが終わります。数を減らすか、別の文字にしてください。",
  repair: "フロントマターが途中の --- で終わらないようにしました",
};

const INVALID = { reason: "フロントマターが正しい YAML ではありません", repair: MADE_VALID_YAML };

const WIDE: Record<string, string> = {
  "：": "全角コロン (U+FF1A)",
  "\u3000": "全角スペース (U+3000)",
  "\u00A0": "ノーブレークスペース (U+00A0)",
};

export const frontmatter = {
  none: () => ({
    reason: "フロントマターがありません",
    help: "ファイルの先頭に、--- の行で挟んだブロックを置いてください。",
  }),
  "bare-cr": () => ({ reason: "改行コードが CR です", help: "改行コードを LF か CRLF にして保存してください。" }),
  bom: () => ({ reason: "--- の前に BOM があります", help: SAVE_WITHOUT_BOM, repair: "BOM を削除しました" }),
  blank: () => ({ ...FIRST_LINE, reason: "--- の前に空白があります" }),
  "blank-line": () => ({ ...FIRST_LINE, reason: "--- の上に空行があります" }),
  "second-fence": () => ({ ...FIRST_LINE, reason: "--- の上に余分な --- があります" }),
  comment: () => ({
    ...FIRST_LINE,
    reason: "--- の上にコメントがあります",
    repair: "--- の上のコメントを本文に移動しました",
  }),
  text: () => ({
    ...FIRST_LINE,
    reason: "--- の上にテキストがあります",
    repair: "--- の上のテキストを本文に移動しました",
  }),
  unclosed: () => ({
    reason: "フロントマターを閉じる --- がありません",
    help: "最後のフィールドの後に、--- だけの行を追加してください。",
  }),
  "dashes-in-comment": () => ({ ...EARLY_END, reason: "コメント内の --- でフロントマターが途切れています" }),
  "dashes-in-value": () => ({ ...EARLY_END, reason: "値の中の --- でフロントマターが途切れています" }),
  "wide-character": ({ found }) => ({
    reason: `フロントマターの${WIDE[found]} は、YAML では区切りになりません`,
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
    label: "この付近に構文エラーがあります",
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

export function wordValueMistake({ path, requirement }: ValueMistake): string {
  const predicate = (requirements[requirement.kind] as (data: Requirement) => string)(requirement);
  return path.length ? `${excerpt(keyOf(path), 100)} ${predicate}` : `トップレベル${predicate}`;
}

export const configMistakes = {
  describe(mistake) {
    switch (mistake.kind) {
      case "syntax":
        return {
          why: `正しい ${mistake.format} ではありません`,
          help: `この位置か直前で、${mistake.format === "JSON" ? "カンマ" : "値"}、引用符、括弧が抜けていないか確認してください。`,
        };
      case "wide-character":
        return {
          why: `JSON では ${nameCharacter(mistake.found)} は文字列の中でしか使えません`,
          help: "文字列の外では、コロン、カンマ、スペースを半角で書いてください。",
          repair: "コロン、カンマ、スペースを半角にしました",
        };
      case "comment":
        return { why: "JSON にコメントは書けません", help: "コメントを削除してください。" };
      case "trailing-comma":
        return {
          why: "JSON ではこの位置にカンマを置けません",
          help: "カンマを削除してください。",
          repair: "末尾のカンマを削除しました",
        };
      case "bom":
        return { why: "ファイルの先頭に BOM があります", help: SAVE_WITHOUT_BOM, repair: "BOM を削除しました" };
      case "value": {
        const { requirement } = mistake.badValue;
        return {
          why: wordValueMistake(mistake.badValue),
          help:
            requirement.kind === "key" ? `"${requirement.key}" を追加してください。` : "修正するか、削除してください。",
        };
      }
    }
  },
} satisfies PhrasebookTranslation<typeof CONFIG_MISTAKES>;

const RULE_MISTAKE_REASONS = {
  padding: "空白も照合の対象になります",
  several: "1 つの文字列に書けるルールは 1 つだけです",
  brackets: "Tool または Tool(pattern) の形になっていません",
  "letter-case": "ツール名の大文字と小文字は区別されます",
  "no-tool": "ツール名で始まっていません",
  "write-path": "書き込み先のパスと照合されるのは Edit のルールだけです",
  "not-domain": "WebFetch のルールはドメインとしか照合されません",
  quotes: "引用符もパスの一部とみなされます",
  parameter: "パラメーター名もパターンの一部とみなされます",
  variable: "変数は展開されません",
  backslashes: "パスの区切りは / で照合されます",
  braces: "波括弧は展開されません",
  "one-slash": "/ 1 つで始まるパスは、プロジェクトが起点になります",
  "prefix-on-path": ":* はコマンド用で、パスには使えません",
  "prefix-not-last": "末尾以外では、:* のコロンはただの文字として扱われます",
  "prefix-with-star": ":* の前の * はただの文字として扱われます",
  "prefix-after-space": ":* の前の空白も照合の対象になります",
  "colon-for-space": "コロンはただの文字として扱われます",
  "across-commands": "* を含むパターンは行全体ではなく、個々のコマンドと照合されます",
  regex: "正規表現としては解釈されません",
};

export const ruleMistakes = {
  why: (mistake) => RULE_MISTAKE_REASONS[mistake],
  quoted: (rules) => listOf(rules.map((rule) => `"${excerpt(rule, 100)}"`)),
} satisfies PhrasebookTranslation<typeof RULE_MISTAKES>;
