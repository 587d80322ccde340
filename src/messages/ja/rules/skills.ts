// Skills and commands.

import type skillFields from "../../../../rules/skill-fields.ts";
import type skillFrontmatter from "../../../../rules/skill-frontmatter.ts";
import type skillLoads from "../../../../rules/skill-loads.ts";
import { wordFrontmatter } from "../clauses.ts";
import { type DataOf, translate } from "../translation.ts";
import { excerpt, KINDS, listOf, MADE_VALID_YAML, numberOf, QUOTE_VALUE, renamed, write } from "../wording.ts";

function outcomesOf({ item, outcomes }: Pick<DataOf<typeof skillFields, "cut">, "item" | "outcomes">): string {
  const it = `この${KINDS[item]}`;
  const effects = {
    dropped: `${it}をスキップします`,
    unlisted: `${it}の存在をモデルに伝えません`,
    "body-text": `${it}の説明として本文の 1 行目を使います`,
    "some-fields": `${it}のフィールドを一部しか読み込みません`,
    "part-of-text": `${it}の説明を一部しか送信しません`,
    unguarded: `${it}の実行をモデルに許可します`,
    "in-menu": `${it}をスラッシュメニューに表示したままにします`,
    "not-in-menu": `${it}をスラッシュメニューに表示しません`,
  };
  return outcomes.map(({ effect, agents }) => `${listOf(agents)} は${effects[effect]}`).join("。");
}

function neverLoad({ item, agents }: DataOf<typeof skillLoads, "uncallable">): string {
  return `${listOf(agents)} はこの${KINDS[item]}を読み込みません`;
}

const WANTED = {
  text: { type: "は文字列である必要がありますが、YAML では別の型になります", help: QUOTE_VALUE },
  map: { type: "はマップである必要があります", help: "インデントした key: value の行で書いてください。" },
  switch: { type: "は true か false である必要があります", help: "引用符を付けずに true か false と書いてください。" },
  names: { type: "は文字列かリストである必要があります", help: "名前を列挙するか、フィールドを削除してください。" },
};

const WHEN = "何をするものか、いつ使うかを書いてください。";

const UNDESCRIBED = {
  missing: { reason: "description がありません", help: `description を追加し、${WHEN}` },
  empty: { reason: "description が空です", help: WHEN },
  "not-text": {
    reason: "description が YAML で文字列として解釈されません",
    help: "引用符で囲んだ 1 つの値として書いてください。",
  },
  comment: { reason: "description が YAML のコメントとみなされます", help: "description を引用符で囲んでください。" },
};

export const SKILL_RULES = {
  "skill-frontmatter": translate<typeof skillFrontmatter>({
    summary: "使用中の各エージェントが、スキルとコマンドのフロントマターを読み取れること。",
    messages: {
      frontmatter: (data) => {
        const { reason, help, ...advice } = wordFrontmatter(data.fault);
        return {
          ...advice,
          message: `${outcomesOf(data)}${data.losesGuard ? "。disable-model-invocation も無視されます" : ""}: ${reason}`,
          help: data.fault.detail === "none" ? `${help}description には、いつ使うかを書いてください。` : help,
        };
      },
      "no-name": (data) => ({
        message: `${outcomesOf(data)}: name がありません`,
        help: `フロントマターに ${write(`name: ${excerpt(data.folder)}`)}`,
        repair: "name を追加しました",
      }),
      "name-form": (data) => ({
        message: `${outcomesOf(data)}: name ${data.allowed === "ascii" ? "に使えない文字が含まれています" : "が、英小文字の単語をハイフンでつないだ形になっていません"}`,
        help: "半角の英小文字、数字、連続しないハイフンだけの名前にしてください。",
      }),
      "long-name": (data) => ({
        message: `${outcomesOf(data)}: name が ${data.limit} 文字を超えています`,
        help: "名前を短くしてください。",
      }),
      "field-type": (data) => ({
        message: `${outcomesOf(data)}: ${data.key} ${WANTED[data.wanted].type}`,
        help: WANTED[data.wanted].help,
        repair: `${data.key} を${data.wanted === "text" ? "引用符で囲みました" : "真偽値にしました"}`,
      }),
    },
  }),

  "skill-fields": translate<typeof skillFields>({
    summary: "スキルのフィールドが、作者の意図どおりにエージェントに伝わること。",
    messages: {
      "no-description": (data) => ({
        message: `${outcomesOf(data)}: ${UNDESCRIBED[data.why].reason}`,
        help: UNDESCRIBED[data.why].help,
        repair: "description を引用符で囲みました",
      }),
      "long-description": (data) => ({
        message: `${outcomesOf(data)}: description ${data.withWhenToUse ? "と when_to_use の合計" : ""}が ${numberOf(data.limit)} 文字を超えています`,
        help: "いつ使うかの説明だけを残し、ほかは本文に移してください。",
      }),
      cut: (data) => ({
        message: `${outcomesOf(data)}: ${data.by === "comment" ? "途中から YAML のコメント" : "最初の語が YAML の記号"}とみなされます`,
        label: "この部分が失われます",
        help: `${data.key} の${QUOTE_VALUE}`,
        repair: `${data.key} を引用符で囲みました`,
      }),
      misspelt: (data) => ({
        message: `${outcomesOf(data)}: キー ${excerpt(data.found)} は無視されます`,
        help: `キーを ${data.key} に変更してください。`,
        repair: renamed(excerpt(data.found), data.key),
      }),
      nested: (data) => ({
        message: `${outcomesOf(data)}: ${data.parent} の下の ${data.key} は無視されます`,
        help: "フロントマターのトップレベルに移動してください。",
      }),
      switch: (data) => ({
        message: `${outcomesOf(data)}: ${data.isComment ? `別の行を自動補正する際に、コメントが ${data.key} の値の一部とみなされます` : `${data.key} が true でも false でもありません`}`,
        help: data.isComment ? `YAML として正しくない${QUOTE_VALUE}` : write("true か false"),
        repair: MADE_VALID_YAML,
      }),
    },
  }),

  "skill-loads": translate<typeof skillLoads>({
    summary: "場所も形式も正しいスキルやコマンドが、実際に呼び出せること。",
    messages: {
      reserved: (data) => ({
        message: `${neverLoad(data)}: ${data.name} という名前は予約されています`,
        help: "ディレクトリの名前を変更してください。",
      }),
      twin: (data) => ({
        message: data.isRandom
          ? `${listOf(data.agents)} は ${excerpt(data.name)} という 2 つのスキルの片方しか読み込まず、どちらになるかは不定です: もう一方は ${data.other} です`
          : `${neverLoad(data)}: 同名 (${excerpt(data.name)}) の ${data.other} が優先されます`,
        help: "どちらかの名前を変更してください。",
      }),
      "stand-in": ({ agents, name, other }) => ({
        message: `${listOf(agents)} では、モデルが ${excerpt(name)} を呼び出せてしまいます: このスキルの代わりに ${other} が提示されます`,
        help: "そのコマンドを削除するか、名前を変更してください。",
      }),
      uncallable: (data) => ({
        message: `${neverLoad(data)}: モデルからもユーザーからも呼び出せない設定です`,
        help: "ユーザーが呼び出せるようにするには、user-invocable を削除してください。",
      }),
      "example-runs": ({ agents, item, command }) => ({
        message: `この${KINDS[item]}を呼び出すと、${listOf(agents)} はコードブロック内の ${excerpt(command)} も実行します: 実行が許可されていなければ、呼び出しは失敗します`,
        help: "単なる例なら、! とバッククォートの間に半角スペースを入れてください。",
      }),
      "linked-file": (data) => ({
        message: `${neverLoad(data)}: SKILL.md がシンボリックリンクです`,
        help: "代わりに、スキルのディレクトリごとリンクにしてください。",
      }),
      "leaves-plugin": (data) => ({
        message: `${neverLoad(data)}: プラグインの外にある ${data.target} へのシンボリックリンクです`,
        help: "実体をプラグイン内に置き、もう一方をリンクにしてください。",
      }),
      "hides-others": ({ agents, folder, count }) => ({
        message: `${listOf(agents)} は ${folder} 全体を 1 つのスキルとみなします: このファイルがあるため、スキル ${numberOf(count)} 件が読み込まれません`,
        help: "このファイルを専用のディレクトリに移動してください。",
      }),
    },
  }),
};
