// Skills and commands.

import type skillFields from "../../../../rules/skill-fields.ts";
import type skillFrontmatter from "../../../../rules/skill-frontmatter.ts";
import type skillLoads from "../../../../rules/skill-loads.ts";
import { sayMistake, wordMistake } from "../definitions.ts";
import { type DataOf, translate } from "../translation.ts";
import { excerpt, KINDS, listOf, numberOf } from "../wording.ts";

function neverLoad({ item, agents }: DataOf<typeof skillLoads, "uncallable">): string {
  return `${listOf(agents)} はこの${KINDS[item]}を読み込みません`;
}

export const SKILL_RULES = {
  "skill-frontmatter": translate<typeof skillFrontmatter>({
    summary: "使用中の各エージェントが、スキルとコマンドのフロントマターを読み取れること。",
    messages: { mistake: sayMistake },
  }),

  "skill-fields": translate<typeof skillFields>({
    summary: "スキルのフィールドが、作者の意図どおりにエージェントに伝わること。",
    messages: {
      mistake: sayMistake,
      specification({ mistake }) {
        const { reason, help } = wordMistake(mistake);
        return { message: `このスキルは Agent Skills の仕様に従っていません: ${reason}`, help };
      },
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
      "no-agent": ({ agents, name, nearest }) => ({
        message: `エージェント "${excerpt(name)}" がリポジトリ内に定義されていないため、${listOf(agents)} はこのコマンドを実行できません`,
        help: nearest
          ? `"${nearest}" と書いてください。`
          : "このままでは、個人の設定で定義している人しか使えません。そのエージェントを追加するか、別のものを指定してください。",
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
