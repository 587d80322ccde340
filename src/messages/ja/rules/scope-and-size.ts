// When a file is sent, and how much of it.

import { posix } from "node:path";
import type contextSize from "../../../../rules/context-size.ts";
import type maxLines from "../../../../rules/max-lines.ts";
import type ruleScope from "../../../../rules/rule-scope.ts";
import type sizeLimit from "../../../../rules/size-limit.ts";
import { wordFrontmatter } from "../clauses.ts";
import { type DataOf, translate } from "../translation.ts";
import { because, excerpt, KINDS, listOf, numberOf, renamed, write } from "../wording.ts";

const OUTCOMES = {
  always: "はこのルールを毎回のセッションで読み込みます",
  never: "はこのルールを自動では適用しません",
};

const DEAD_FORMS: Record<DataOf<typeof ruleScope, "dead-pattern">["form"], { why: string; help?: string }> = {
  "leading-dot": { why: "./ で始まるパターンは何にも一致しない" },
  "leading-slash": { why: "/ で始まるパターンは何にも一致しない" },
  folder: { why: "パターンが中のファイルではなくディレクトリ自体を指している" },
  "unquoted-list": {
    why: "リスト全体が 1 つのパターンとして解釈される",
    help: "リスト内の各パターンを引用符で囲んでください。",
  },
  spaces: { why: "全体が 1 つのパターンとして解釈される", help: "パターンはカンマで区切ってください。" },
  backslash: {
    why: "バックスラッシュ区切りのパターンは何にも一致しない",
    help: "ディレクトリは / で区切ってください。",
  },
  extglob: {
    why: "拡張 glob のパターンは何にも一致しない",
    help: "候補は *.{ts,tsx} のように波括弧で書いてください。",
  },
  brackets: {
    why: "角括弧がディレクトリ名の一部として扱われない",
    help: "角括弧は 1 文字を表します。そのディレクトリの部分は * と書いてください。",
  },
};

const UNCHECKED = {
  imports: { part: "インポート", why: "Markdown が複雑すぎる" },
  blocks: { part: "ブロック", why: "Markdown が複雑すぎる" },
  fields: { part: "フィールド", why: "YAML の長さ、ネストの深さ、エイリアスの数のいずれかが上限を超えている" },
  settings: { part: "設定", why: "長さかネストの深さが上限を超えている" },
  entries: { part: "項目", why: "リストが長すぎる" },
  patterns: { part: "パターン", why: "長さか波括弧の展開数が上限を超えている" },
};

const ONLY_START_IS_WHOLE = "全文が送信されるのは起動時に読み込まれるファイルだけなので、短くしてください。";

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
        return { message: because(reason, `${agent} ${OUTCOMES[outcome]}`), ...advice };
      },
      "wrong-scope-key": ({ agent, outcome, key, proper, keepsKey }) => ({
        message: `キー ${key} が認識されないため、${agent} ${OUTCOMES[outcome]}`,
        help: keepsKey
          ? `ほかのツールが ${key} を使う可能性があるため、${key} は残して ${proper} を追加してください。`
          : `キー ${key} を ${proper} に変更してください。`,
        repair: keepsKey ? `${key} を残して ${proper} を追加しました` : `キー ${renamed(key, proper)}`,
      }),
      "no-patterns": ({ agent, outcome, key }) => ({
        message: `${key} にパターンがないため、${agent} ${OUTCOMES[outcome]}`,
        help: `対象のファイルを ${key} に列挙してください。`,
      }),
      "only-exclusions": ({ agent, key }) => ({
        message: `${key} に除外パターンしかないため、${agent} はこのルールを読み込みません`,
        help: "除外パターンの上に、対象のファイルに一致するパターンを追加してください。",
      }),
      "unreadable-patterns": ({ agent, outcome, proper }) => ({
        message: `パターンのリストを解釈できないため、${agent} ${OUTCOMES[outcome]}`,
        help: write(excerpt(proper, 110)),
        repair: "パターンを引用符付きの 1 つの文字列にしました",
      }),
      "dead-pattern": ({ agent, pattern, form, meant = "", isOfSkill }) => ({
        message: because(
          DEAD_FORMS[form].why,
          `${agent} は ${excerpt(pattern)} に対してこの${isOfSkill ? "スキル" : "ルール"}を読み込みません`,
        ),
        help: DEAD_FORMS[form].help ?? write(excerpt(meant)),
        repair: meant
          ? `パターン ${renamed(excerpt(pattern), excerpt(meant))}`
          : `${excerpt(pattern)} の各パターンを引用符で囲みました`,
      }),
      "emptied-pattern": ({ agent, also, pattern, lastMatch, movedTo, isOfSkill }) => ({
        message: `${excerpt(pattern)} に一致するファイルがなくなったため、このパターンでは ${listOf([agent, ...also])} にこの${isOfSkill ? "スキル" : "ルール"}が届きません`,
        help: movedTo
          ? `${lastMatch} は ${movedTo} に移動されました。パターンも合わせて変更してください。`
          : `${lastMatch} がなくなったので、このパターンを削除してください。ほかにパターンがなければ、${isOfSkill ? "フィールド" : "ルール"}ごと削除してください。`,
      }),
      "import-outside-scope": ({ agent, imported }) => ({
        message: `ルールの paths はインポート先には適用されないため、${agent} は開いたファイルに関係なく ${imported} を送信します`,
        help: `${imported} の内容をこのルールに移してください。`,
      }),
      "scoped-rule-imported": ({ agent, imported }) => ({
        message: `インポートされたルールでは paths が効かないため、${agent} は開いたファイルに関係なく ${imported} を送信します`,
        help: "インポートを削除してください。一致するファイルを開くと、ルールは自動で読み込まれます。",
      }),
      "wrong-rule-suffix": ({ agent, suffix, to }) => ({
        message: `名前が ${suffix} で終わっていないため、${agent} はこのルールを読み込みません`,
        help: `名前を ${posix.basename(to)} に変更してください。`,
        repair: `名前を ${posix.basename(to)} に変更しました`,
      }),
      "wrong-rule-folder": ({ agent, folder, to }) => ({
        message: `${folder} の外にあるため、${agent} はこのルールを読み込みません`,
        help: `${to} に移動してください。`,
        repair: `${folder} に移動しました`,
      }),
    },
  }),

  "size-limit": translate<typeof sizeLimit>({
    summary: "サイズの上限のために、テキストが切り捨てられたり読み飛ばされたりしないこと。",
    messages: {
      "too-large": ({ agent, limit, also }) => ({
        message: `${limit % 2 ** 20 ? `${numberOf(limit)} バイト` : `${limit / 2 ** 20} MiB `}を超えているため、${agent} はこのファイルをスキップします`,
        help: `分割するか、指示以外の内容を別の場所に移してください。${alsoCut(also)}`,
      }),
      "past-budget": ({ agent, start, limit, keptBytes, line, above, also, excessBytes, setting, config }) => {
        const loss = keptBytes
          ? `を ${line ? `${line} 行目` : `${numberOf(keptBytes)} バイト`}で打ち切ります`
          : "を読み込みません";
        return {
          message: `${withOthers(above)}${numberOf(limit)} バイトの上限を超えるため、${above.length ? `${start} で起動した ` : ""}${agent} はこのファイル${loss}`,
          help: `${numberOf(excessBytes)} バイト減らすか、${config} の ${setting} を増やしてください。${alsoCut(also)}`,
        };
      },
      "past-character-budget": ({ agent, limit, isDropped, others, also }) => ({
        message: `${withOthers(others)}${numberOf(limit)} 文字の上限を超えるため、${agent} はこのファイルを${isDropped ? "読み込みません" : "ここで打ち切ります"}`,
        help: `短くしてください。${alsoCut(also)}`,
      }),
      "middle-cut": ({ agent, limit, firstLine, lastLine, others, setting, also }) => ({
        message: `${withOthers(others)}${numberOf(limit)} 文字を超えるため、${agent} はこのファイルの${firstLine < lastLine ? ` ${firstLine}〜${lastLine} 行目` : "中間部分"}を省略${setting ? "する可能性があります" : "します"}`,
        help: `短くしてください。${setting ? `これ以上読み込むには、コンテキストの大きいモデルか ${setting} の設定が必要です。` : ""}${alsoCut(also)}`,
      }),
      "cut-when-later": ({ agent, limit, limitOnAll, also }) => ({
        message: limitOnAll
          ? `${agent} はこのファイルを ${numberOf(limitOnAll)} 文字付近で、コンテキストが 200K のモデルではこの位置で打ち切ります`
          : `コンテキストが 200K のモデルでは、${agent} はこのファイルをこの付近 (${numberOf(limit)} 文字) で打ち切ります`,
        help: ONLY_START_IS_WHOLE + alsoCut(also),
      }),
      "preview-only": ({ agent, limit, also }) => ({
        message: `起動後に読み込まれるファイルが ${numberOf(limit)} 文字を超えているため、${agent} には 2 KB のプレビューしか届きません`,
        help: ONLY_START_IS_WHOLE + alsoCut(also),
      }),
      "listing-full": ({ agent, names, setting }) => ({
        message: `スキルの一覧が上限を超えているため、${agent} は ${listOf(names)} の名前しかモデルに伝えません`,
        help: `長い description を短く${setting ? `するか、${setting} を増やして` : "して"}ください。`,
      }),
      "held-back": ({ limit }) => ({
        message: `1 つのリストにつき最初の ${limit} 件しか報告しないため、このファイルにはほかにも問題がある可能性があります`,
        help: "報告された箇所を修正してから、もう一度実行してください。",
      }),
      unchecked: ({ part }) => ({
        message: because(UNCHECKED[part].why, `このファイルの${UNCHECKED[part].part}はチェックできませんでした`),
        help: "lint-instructions で扱えるよう内容を単純にするか、設定の ignore に追加してください。",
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
