// When a file is sent, and how much of it.

import { posix } from "node:path";
import type contextSize from "../../../../rules/context-size.ts";
import type maxLines from "../../../../rules/max-lines.ts";
import type ruleScope from "../../../../rules/rule-scope.ts";
import type sizeLimit from "../../../../rules/size-limit.ts";
import { wordFrontmatter } from "../clauses.ts";
import { type DataOf, translate } from "../translation.ts";
import { excerpt, KINDS, listOf, numberOf, renamed, write } from "../wording.ts";

const OUTCOMES = {
  always: "はこのルールを毎回のセッションで読み込みます",
  never: "はこのルールを自動では適用しません",
};

const DEAD_FORMS: Record<DataOf<typeof ruleScope, "dead-pattern">["form"], { why: string; help?: string }> = {
  "leading-dot": { why: "./ で始まるパターンは何にも一致しません" },
  "leading-slash": { why: "/ で始まるパターンは何にも一致しません" },
  folder: { why: "中のファイルではなく、ディレクトリ自体を指しています" },
  "unquoted-list": {
    why: "リスト全体が 1 つのパターンとして解釈されます",
    help: "リスト内の各パターンを引用符で囲んでください。",
  },
  spaces: { why: "全体が 1 つのパターンとして解釈されます", help: "パターンはカンマで区切ってください。" },
  backslash: { why: "このパターンは何にも一致しません", help: "ディレクトリは / で区切ってください。" },
  extglob: { why: "このパターンは何にも一致しません", help: "候補は *.{ts,tsx} のように波括弧で書いてください。" },
  brackets: {
    why: "このパターンは何にも一致しません",
    help: "角括弧は 1 文字を表します。そのディレクトリの部分は * と書いてください。",
  },
};

const WHY_UNCHECKED = {
  imports: "インポートはチェックできませんでした: Markdown が複雑すぎます",
  blocks: "ブロックはチェックできませんでした: Markdown が複雑すぎます",
  fields: "フィールドはチェックできませんでした: YAML が長すぎるか、ネストが深すぎるか、エイリアスが多すぎます",
  settings: "設定はチェックできませんでした: 長すぎるか、ネストが深すぎます",
  entries: "項目はチェックできませんでした: リストが長すぎます",
  patterns: "パターンはチェックできませんでした: 長すぎるか、波括弧の展開結果が多すぎます",
};

const ONLY_START_IS_WHOLE = "短くしてください。全文が送信されるのは、起動時に読み込まれるファイルだけです。";

const alsoCut = (agents: readonly string[]): string =>
  agents.length ? `${listOf(agents)} の上限も超えています。` : "";
const withOthers = (paths: readonly string[]): string => (paths.length ? `${listOf(paths)} も含めると ` : "");
const about = (tokens: number): string => `約 ${numberOf(Number(tokens.toPrecision(2)))} トークン`;

type Excess = DataOf<typeof contextSize, "max">;

function otherTotals({ totals: [, ...others] }: Excess): string {
  const parts = others.map(({ agents, tokens }) => `${listOf(agents, Infinity)} では${about(tokens)}`);
  return parts.length ? ` (${parts.join("、")})` : "";
}

function helpForExcess({ heaviest: { shape, kind, path, count, tokens, isImport }, twice }: Excess): string {
  const isOffer = kind !== "instructions";
  const part = {
    file: isOffer ? ` ${path} の description` : ` ${path}`,
    "with-imports": ` ${path} とそのインポート`,
    folder: ` ${path} の ${numberOf(count)} ファイル`,
    list: `${KINDS[kind]} ${numberOf(count)} 件の一覧`,
  }[shape];
  let advice = "たまにしか使わない内容は、必要なときだけ読まれるファイルに移してください。";
  if (isImport) advice = "先頭の @ を外して、必要なときだけ読まれるようにしてください。";
  if (shape === "folder") advice = "それぞれの適用範囲を、関係するファイルに絞ってください。";
  if (isOffer)
    advice = shape === "list" ? "description を短くするか、使わないものを削除してください。" : "短くしてください。";
  const note = twice.length ? `${listOf(twice, Infinity)} には二重に届いています。` : "";
  return `最も大きいのは${part} (${about(tokens)}) です。${note}${advice}`;
}

export const SCOPE_AND_SIZE_RULES = {
  "rule-scope": translate<typeof ruleScope>({
    summary: "適用範囲を指定したルールが、指定どおりのファイルに適用されること。",
    messages: {
      "unread-scope": ({ agent, mistake, outcome }) => {
        const { reason, ...advice } = wordFrontmatter(mistake);
        return { message: `${agent} ${OUTCOMES[outcome]}: ${reason}`, ...advice };
      },
      "wrong-scope-key": ({ agent, outcome, key, proper, keepsKey }) => ({
        message: `${agent} ${OUTCOMES[outcome]}: キー ${key} を認識しません`,
        help: keepsKey
          ? `ほかのツールが ${key} を使う可能性があるため、${key} は残して ${proper} を追加してください。`
          : `キーを ${proper} に変更してください。`,
        repair: keepsKey ? `${key} を残して ${proper} を追加しました` : renamed(key, proper),
      }),
      "no-patterns": ({ agent, outcome, key }) => ({
        message: `${agent} ${OUTCOMES[outcome]}: ${key} にパターンがありません`,
        help: `対象のファイルを ${key} に列挙してください。`,
      }),
      "only-exclusions": ({ agent, key }) => ({
        message: `${agent} はこのルールを読み込みません: ${key} に除外パターンしかありません`,
        help: "除外パターンの上に、対象のファイルに一致するパターンを追加してください。",
      }),
      "unreadable-patterns": ({ agent, outcome, proper }) => ({
        message: `${agent} ${OUTCOMES[outcome]}: このパターンのリストを解釈できません`,
        help: write(excerpt(proper, 110)),
        repair: "パターンを引用符付きの 1 つの文字列にしました",
      }),
      "dead-pattern": ({ agent, pattern, form, meant = "", isOfSkill }) => ({
        message: `${agent} は ${excerpt(pattern)} に対してこの${isOfSkill ? "スキル" : "ルール"}を読み込みません: ${DEAD_FORMS[form].why}`,
        help: DEAD_FORMS[form].help ?? write(excerpt(meant)),
        repair: `パターン ${excerpt(pattern)} を修正しました`,
      }),
      "emptied-pattern": ({ agent, also, pattern, lastMatch, movedTo, isOfSkill }) => ({
        message: `${excerpt(pattern)} に一致するファイルがなくなったため、このパターンでは ${listOf([agent, ...also])} にこの${isOfSkill ? "スキル" : "ルール"}が届きません`,
        help: movedTo
          ? `${lastMatch} は ${movedTo} に移動されました。パターンも合わせて変更してください。`
          : `${lastMatch} がなくなったので、このパターンを削除してください。ほかにパターンがなければ、${isOfSkill ? "フィールド" : "ルール"}ごと削除してください。`,
      }),
      "import-outside-scope": ({ agent, imported }) => ({
        message: `${agent} は開いたファイルに関係なく ${imported} を送信します: ルールの paths はインポート先には適用されません`,
        help: "その内容をこのルールに移してください。",
      }),
      "scoped-rule-imported": ({ agent, imported }) => ({
        message: `${agent} は開いたファイルに関係なく ${imported} を送信します: このインポートによって paths が効かなくなります`,
        help: "インポートを削除してください。一致するファイルを開くと、ルールは自動で読み込まれます。",
      }),
      "wrong-rule-suffix": ({ agent, suffix, to }) => ({
        message: `${agent} はこのルールを読み込みません: 名前が ${suffix} で終わっていません`,
        help: `名前を ${posix.basename(to)} に変更してください。`,
        repair: `名前を ${posix.basename(to)} に変更しました`,
      }),
      "wrong-rule-folder": ({ agent, folder, to }) => ({
        message: `${agent} はこのルールを読み込みません: ${folder} の外にあります`,
        help: `${to} に移動してください。`,
        repair: `${folder} に移動しました`,
      }),
    },
  }),

  "size-limit": translate<typeof sizeLimit>({
    summary: "サイズの上限のために、テキストが切り捨てられたり読み飛ばされたりしないこと。",
    messages: {
      "too-large": ({ agent, limit, also }) => ({
        message: `${agent} はこのファイルをスキップします: ${limit % 2 ** 20 ? `${numberOf(limit)} バイト` : `${limit / 2 ** 20} MiB `}を超えています`,
        help: `分割するか、指示以外の内容を別の場所に移してください。${alsoCut(also)}`,
      }),
      "past-budget": ({ agent, start, limit, keptBytes, line, above, also, excessBytes, setting, config }) => {
        const loss = keptBytes
          ? `を ${line ? `${line} 行目` : `${numberOf(keptBytes)} バイト`}で打ち切ります`
          : "を読み込みません";
        return {
          message: `${above.length ? `${start} で起動すると、` : ""}${agent} はこのファイル${loss}: ${withOthers(above)}${numberOf(limit)} バイトの上限を超えています`,
          help: `${numberOf(excessBytes)} バイト減らすか、${config} の ${setting} を増やしてください。${alsoCut(also)}`,
        };
      },
      "past-character-budget": ({ agent, limit, isDropped, others, also }) => ({
        message: `${withOthers(others)}${numberOf(limit)} 文字の上限を超えるため、${agent} はこのファイルを${isDropped ? "読み込みません" : "ここで打ち切ります"}`,
        help: `短くしてください。${alsoCut(also)}`,
      }),
      "middle-cut": ({ agent, limit, firstLine, lastLine, others, setting, also }) => ({
        message: `${agent} はこのファイルの${firstLine < lastLine ? ` ${firstLine}〜${lastLine} 行目` : "中間部分"}を省略${setting ? "する可能性があります" : "します"}: ${withOthers(others)}${numberOf(limit)} 文字を超えています`,
        help: `短くしてください。${setting ? `これ以上読み込むには、コンテキストの大きいモデルか ${setting} の設定が必要です。` : ""}${alsoCut(also)}`,
      }),
      "cut-when-later": ({ agent, limit, limitOnAll, also }) => ({
        message: limitOnAll
          ? `${agent} はこのファイルを ${numberOf(limitOnAll)} 文字付近で打ち切ります。コンテキストが 200K のモデルでは、この位置で打ち切ります`
          : `コンテキストが 200K のモデルでは、${agent} はこのファイルをこの付近 (${numberOf(limit)} 文字) で打ち切ります`,
        help: ONLY_START_IS_WHOLE + alsoCut(also),
      }),
      "preview-only": ({ agent, limit, also }) => ({
        message: `${agent} にはこのファイルの 2 KB のプレビューしか届きません: 起動後に読み込まれるファイルで、${numberOf(limit)} 文字を超えています`,
        help: ONLY_START_IS_WHOLE + alsoCut(also),
      }),
      "listing-full": ({ agent, names, setting }) => ({
        message: `${agent} は ${listOf(names)} の名前しかモデルに伝えません: スキルの一覧が上限を超えています`,
        help: `長い description を短く${setting ? `するか、${setting} を増やして` : "して"}ください。`,
      }),
      "held-back": ({ limit }) => ({
        message: `このファイルには、ほかにも問題がある可能性があります: 1 つのリストにつき、報告するのは最初の ${limit} 件だけです`,
        help: "それらを直してから、もう一度実行してください。",
      }),
      unchecked: ({ part }) => ({
        message: `このファイルの${WHY_UNCHECKED[part]}`,
        help: "lint-instructions で扱える上限を超えています。内容を単純にするか、設定の ignore に追加してください。",
      }),
    },
  }),

  "context-size": translate<typeof contextSize>({
    summary: "エージェントが起動時に読み込む量が、変更によって急増しないこと。",
    messages: {
      maxGrowth: (data) => ({
        message: `この変更で、${listOf(data.totals[0].agents, Infinity)} が起動時に読み込む量が${about(data.totals[0].tokens)}増え、maxGrowth の ${numberOf(data.limit)} を超えます${otherTotals(data)}`,
        help: helpForExcess(data),
      }),
      max: (data) => ({
        message: `${listOf(data.totals[0].agents, Infinity)} が起動時に読み込む量は${about(data.totals[0].tokens)}で、max の ${numberOf(data.limit)} を超えています${otherTotals(data)}`,
        help: helpForExcess(data),
      }),
    },
  }),

  "max-lines": translate<typeof maxLines>({
    summary: "指示ファイルが長すぎないこと。",
    messages: {
      long: ({ count, max }) => ({
        message: `このファイルは ${numberOf(count)} 行あり、上限の ${numberOf(max)} 行を超えています`,
        help: "一部のファイルにしか関係しない内容は、適用範囲を指定したルールか、そのパッケージの指示ファイルに移してください。",
      }),
    },
  }),
};
