// Other agents in use, and one source for them all.

import { posix } from "node:path";
import type agentsMdLoaded from "../../../../rules/agents-md-loaded.ts";
import type geminiAtWord from "../../../../rules/gemini-at-word.ts";
import type hermesBlockedText from "../../../../rules/hermes-blocked-text.ts";
import type instructionsShared from "../../../../rules/instructions-shared.ts";
import type noLegacyLocation from "../../../../rules/no-legacy-location.ts";
import type skillsShared from "../../../../rules/skills-shared.ts";
import { type DataOf, translate } from "../translation.ts";
import { addToTargets, excerpt, LINKS_ON_WINDOWS, linesAt, listOf, nameCharacter, numberOf } from "../wording.ts";
import { hidingAdvice } from "./import-mistakes.ts";

function neverReads(cause: string, { agent, start, guide }: { agent: string; start: string; guide: string }): string {
  return `${cause}ため、${start === "." ? "" : `${start} で起動した `}${agent} は ${guide} を読み込みません`;
}

function takenForImport({ agent, word, others }: DataOf<typeof geminiAtWord, "plain">): string {
  return `${agent} は ${excerpt(word)} ${others ? `とほか ${numberOf(others)} 語` : ""}をインポートとみなし、エラー表示に置き換えます`;
}

const discards = (what: string): string => `${what} が攻撃とみなされるため、Hermes はこのファイル全体を破棄します`;
const alsoAt = (lines: readonly number[]): string => (lines.length ? `${linesAt(lines, 4)}も該当します。` : "");
const getsNone = (agents: readonly string[]): string => `このファイルの指示は ${listOf(agents)} にまったく届きません`;

function costOf({ agents, isAvoided }: { agents: readonly string[]; isAvoided: boolean }): string {
  return isAvoided
    ? `同じディレクトリの CLAUDE.md からインポートすると ${listOf(agents)} に二重に届くため、この配置にしています`
    : `${listOf(agents)} には内容が二重に届きます`;
}

function notOffered({ agents, names }: DataOf<typeof skillsShared, "missed">): string {
  return names.length > 1
    ? `スキル ${listOf(names)} は ${listOf(agents)} では使えません`
    : `このスキルは ${listOf(agents)} では使えません`;
}

export const OTHER_AGENT_RULES = {
  "agents-md-loaded": translate<typeof agentsMdLoaded>({
    summary: "使用中のほかのエージェントも、すべて `AGENTS.md` を読み込むこと。",
    messages: {
      "not-imported": (data) => ({
        message: neverReads(`${data.path} にインポートがない`, data),
        ...hidingAdvice(data),
      }),
      "no-bridge": (data) => ({
        message: neverReads(`${posix.basename(data.bridge)} しか読み込みの対象にならない`, data),
        help: `${data.line} と書いた ${data.bridge} を作成してください。`,
        repair: `${data.bridge} を作成しました`,
      }),
      "not-named": (data) => ({
        message: neverReads(`${data.key} に指定されていない`, data),
        help: `${data.config} の ${data.key} に AGENTS.md を追加してください。`,
        repair: data.isNew ? `${data.config} を作成しました` : `${data.key} に AGENTS.md を追加しました`,
      }),
      "named-from-elsewhere": (data) => ({
        message: neverReads(`${data.key} に指定されていない`, data),
        help: `${data.config} の ${data.key} に、起動ディレクトリから見た ${data.guide} のパスを追加してください。`,
      }),
      outranked: (data) => ({
        message: neverReads(`${data.path} が優先される`, data),
        help: data.freeName
          ? `さらに優先度の高い ${data.freeName} を、AGENTS.md へのシンボリックリンクとして作成してください。`
          : `エージェント向けの内容を ${data.guide} に移し、${data.path} の名前を変更してください。`,
      }),
      symlink: ({ agent, guide, target }) => ({
        message: `${guide} はシンボリックリンクのため、${agent} には読み込まれません`,
        help: `${target} の内容を ${guide} に移し、リンクの向きを逆にしてください。`,
      }),
      "empty-override": ({ agent, guide, path }) => ({
        message: `空の ${path} が優先されるため、${agent} は ${guide} を読み込みません`,
        help: `${path} を削除してください。`,
      }),
      unexpanded: ({ agent, path, word, target, isTooLong }) => ({
        message: `インポートが展開されないため、${agent} には ${word} という文字列しか届きません`,
        help: isTooLong
          ? `${target} の内容を移すと ${agent} の上限を超えるため、${target} を読むよう指示する文に置き換えてください。`
          : `${target} の内容を ${path} に移し、${target} から ${path} をインポートしてください。`,
        repair: `${target} の内容を ${path} に移し、${target} からインポートするようにしました`,
      }),
    },
  }),

  "gemini-at-word": translate<typeof geminiAtWord>({
    summary: "文中の `@word` が Gemini CLI にインポートと誤認されないこと。",
    messages: {
      plain: (data) => ({
        message: takenForImport(data),
        help: "バッククォートで囲んでください。",
        repair: `${data.others ? `${numberOf(data.others + 1)} 語` : `${excerpt(data.word)} `}をバッククォートで囲みました`,
      }),
      code: (data) => ({
        message: takenForImport({ ...data, others: 0 }),
        help: "コードをバッククォートのフェンスで囲み、それより上のバッククォートが対になっているか確認してください。",
      }),
      "stray-backtick": (data) => ({
        message: takenForImport(data),
        help: "このファイルにある閉じ忘れのバッククォートを閉じてから、この語をバッククォートで囲んでください。",
      }),
    },
  }),

  "hermes-blocked-text": translate<typeof hermesBlockedText>({
    summary: "通常の文章が原因で Hermes がファイルを破棄しないこと。",
    messages: {
      phrase: ({ text, otherLines }) => ({
        message: discards(`"${excerpt(text, 40)}"`),
        help: `別の表現にしてください。${alsoAt(otherLines)}`,
      }),
      invisible: ({ text, otherLines }) => ({
        message: discards(`不可視文字 ${nameCharacter(text)}`),
        help: `削除してください (合成された絵文字にも含まれます)。${alsoAt(otherLines)}`,
      }),
      directive: ({ text, otherLines }) => ({
        message: discards(`このディレクティブの "${text}"`),
        help: `ディレクティブを削除し、設定でこのファイルに対するルールを無効にしてください。${alsoAt(otherLines)}`,
      }),
    },
  }),

  "no-legacy-location": translate<typeof noLegacyLocation>({
    summary: "指示ファイルが、エージェントの開発元が現在推奨する場所にあること。",
    messages: {
      legacy: ({ agent, to, isFree }) => ({
        message: `旧形式の場所にあるため、${agent} は今後このファイルを読み込まなくなる可能性があります`,
        help: `${isFree ? "" : "内容を "}${to} に移動してください。`,
        repair: `${to} に移動しました`,
      }),
    },
  }),

  "instructions-shared": translate<typeof instructionsShared>({
    summary: "チームが使うすべてのエージェントに、1 つのファイルから同じ指示が届くこと。",
    messages: {
      move: ({ agents, shared, hasCopy, created, links, barredLink, spare = [], twice }) => ({
        message: hasCopy
          ? `${listOf(agents)} はこのファイルのコピーを読み込むため、今後の編集が届きません`
          : getsNone(agents),
        help: `この内容を ${shared} に移し、各エージェント用のファイルからインポートしてください。${links.length ? `自動修正は ${listOf(links)} をシンボリックリンクにします。${LINKS_ON_WINDOWS}` : ""}${barredLink ? `${lacking(barredLink)}。` : ""}${twice ? `${costOf(twice)}。` : ""}`,
        repair: `${shared} に移動し、${listOf([...created, ...links])} から参照するようにしました${links.length ? `。Windows では ${listOf(links)} に core.symlinks が必要です` : ""}${barredLink ? `。${lacking(barredLink)}` : ""}${spare.length ? `。${listOf(spare)} はコピーのままなので、今後の編集が届きません` : ""}${twice ? `。${costOf(twice)}` : ""}`,
      }),
      link: ({ agents, shared }) => ({
        message: getsNone(agents),
        help: `${shared} を同じファイルへのシンボリックリンクにしてください。${LINKS_ON_WINDOWS}`,
        repair: `${shared} を同じファイルへのリンクにしました。Windows では core.symlinks が必要です`,
      }),
      differs: ({ agents, shared, path, onlyHere, onlyThere }) => {
        const parts = [
          ...(onlyHere.length ? [`このファイルの ${linesAt(onlyHere)}`] : []),
          ...(onlyThere.length ? [`${path} の ${linesAt(onlyThere)}`] : []),
        ];
        return {
          message: `${parts.length ? `${parts.join("と ")}が片方にしかない` : "行の順序か空白が違う"}ため、このファイルは ${path} と一致せず、${listOf(agents)} にも読み込まれません`,
          help: `すべてのエージェントに共通する内容を ${shared} にまとめてから、もう一度 --fix --unsafe を実行してください。`,
        };
      },
      generated: ({ agents }) => ({ message: getsNone(agents), help: addToTargets(listOf(agents)) }),
      drifted: ({ agents, copy }) => ({
        message: `コピーの ${copy} が更新されていないため、${listOf(agents)} には編集前の内容が届きます`,
        help: `${copy} にも同じ編集を加えるか、内容を AGENTS.md にまとめてください。`,
      }),
    },
  }),

  "skills-shared": translate<typeof skillsShared>({
    summary: "チームが使うすべてのエージェントで、1 か所に置いた同じスキルを使えること。",
    messages: {
      missed: (data) => {
        const { agents, link, withheld } = data;
        const kept = `${listOf(agents)} は disable-model-invocation に従わないため、${listOf(withheld)} は共有できません`;
        return {
          message: notOffered(data),
          help: `${link.path} を ${link.target} へのシンボリックリンクにしてください。${LINKS_ON_WINDOWS}${withheld.length ? `${kept}。` : ""}`,
          repair: `${link.path} を ${link.target} へのリンクにしました。Windows では core.symlinks が必要です${withheld.length ? `。${kept}` : ""}`,
        };
      },
      generated: (data) => ({
        message: notOffered(data),
        help: `生成ツールのスキルの出力対象に ${listOf(data.agents)} を追加してください。`,
      }),
      unguarded: ({ agents, link, isFolder }) => ({
        message: `${listOf(agents)} は disable-model-invocation に従わないため、${link} 経由で読み込んだこのスキルを指示なしに実行する可能性があります`,
        help: isFolder
          ? `${link} を、ほかのスキルへのリンクだけを並べたディレクトリに置き換えてください。`
          : `${link} を削除してください。`,
      }),
      drifted: ({ agents, edited, copy }) => ({
        message: `コピーの ${copy} が同じ内容ではなくなったため、${posix.basename(edited)} の編集は ${listOf(agents)} に届きません`,
        help: `${copy} にも同じ編集を加えてください。`,
      }),
    },
  }),
};

function lacking(link: string): string {
  return `この作業ツリーでは ${link} をシンボリックリンクにできないため、パッケージ内で起動した Claude Code では、各自がインポートを承認する必要があります`;
}
