// Skills and commands.

import type skillFields from "../../../../rules/skill-fields.ts";
import type skillFrontmatter from "../../../../rules/skill-frontmatter.ts";
import type skillLoads from "../../../../rules/skill-loads.ts";
import { sayMistake, wordMistake } from "../definitions.ts";
import { type DataOf, translate } from "../translation.ts";
import { because, excerpt, KINDS, listOf, numberOf } from "../wording.ts";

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
        return { message: because(reason, "このスキルは Agent Skills の仕様を満たしていません"), help };
      },
    },
  }),

  "skill-loads": translate<typeof skillLoads>({
    summary: "場所も形式も正しいスキルやコマンドが、実際に呼び出せること。",
    messages: {
      reserved: (data) => ({
        message: because(`${data.name} という名前は予約されている`, neverLoad(data)),
        help: "ディレクトリの名前を変更してください。",
      }),
      twin: (data) => ({
        message: data.isRandom
          ? `${data.other} と名前 (${excerpt(data.name)}) が重複しているため、${listOf(data.agents)} は片方しか読み込まず、どちらになるかも一定しません`
          : because(`同名 (${excerpt(data.name)}) の ${data.other} が優先される`, neverLoad(data)),
        help: "どちらかの名前を変更してください。",
      }),
      "stand-in": ({ agents, name, other }) => ({
        message: `このスキルの代わりに ${other} が提示されるため、${listOf(agents)} ではモデルが ${excerpt(name)} を呼び出せてしまいます`,
        help: `${other} を削除するか、名前を変更してください。`,
      }),
      uncallable: (data) => ({
        message: because("モデルからもユーザーからも呼び出せない設定になっている", neverLoad(data)),
        help: "ユーザーが呼び出せるようにするには、user-invocable を削除してください。",
      }),
      "no-agent": ({ agents, name, nearest }) => ({
        message: `エージェント "${excerpt(name)}" がリポジトリ内に定義されていないため、${listOf(agents)} はこのコマンドを実行できません`,
        help: nearest
          ? `"${nearest}" と書いてください。`
          : "このままでは、個人の設定で定義している人しか使えません。そのエージェントを追加するか、別のものを指定してください。",
      }),
      "example-runs": ({ agents, item, command }) => ({
        message: `${listOf(agents)} はコードブロック内の ${excerpt(command)} も実行するため、実行の許可がないとこの${KINDS[item]}の呼び出しは失敗します`,
        help: "単なる例なら、! とバッククォートの間に半角スペースを入れてください。",
      }),
      "linked-file": (data) => ({
        message: because("SKILL.md がシンボリックリンクになっている", neverLoad(data)),
        help: "代わりに、スキルのディレクトリごとリンクにしてください。",
      }),
      "leaves-plugin": (data) => ({
        message: because(`シンボリックリンクがプラグインの外の ${data.target} を指している`, neverLoad(data)),
        help: "実体をプラグイン内に置き、もう一方をリンクにしてください。",
      }),
      "hides-others": ({ agents, folder, count }) => ({
        message: `${folder} の直下に SKILL.md があるため、${listOf(agents)} は全体を 1 つのスキルとみなし、中のスキル ${numberOf(count)} 件を読み込みません`,
        help: "このファイルを専用のディレクトリに移動してください。",
      }),
    },
  }),
};
