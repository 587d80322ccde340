import type { ItemKind } from "../../model/item.ts";
import type { COMPARISON } from "../comparison.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { KINDS, listOf, numberOf } from "./wording.ts";

const counted = (kind: ItemKind, count: number): string =>
  `${kind === "instructions" ? "指示ファイル" : KINDS[kind]} ${numberOf(count)} 件`;

const someOf = (names: readonly string[]): string =>
  `${names.slice(0, 3).join("、")}${names.length > 3 ? " など" : ""}`;

export const comparison: PhrasebookTranslation<typeof COMPARISON> = {
  title: ({ start }) => `各エージェントに届くもの (${start === "." ? "ルート" : `${start} `}で起動)`,
  heading: ({ kind, count }) => counted(kind, count),
  nothing: () => "ここでは、どのエージェントにも何も届きません。",
  access: ({ access }) =>
    ({
      loaded: "起動時",
      later: "必要時",
      cut: "一部のみ",
      twice: "二重",
      lacks: "届かない",
      elsewhere: "その場所で起動したときのみ",
      unknown: "不明",
    })[access],
  tokens: ({ tokens }) => `起動時に約 ${numberOf(tokens)} トークン`,

  lacks: ({ agents, lacks }) => {
    const parts = lacks.map(({ kind, names }) => `${counted(kind, names.length)} (${someOf(names)})`);
    return `${listOf(agents, 20)} には、${parts.join("、")} が届きません。`;
  },
  elsewhere: ({ agents, elsewhere }) =>
    `${listOf(elsewhere, 3)} は、その場所で起動したときしか ${listOf(agents, 20)} に届きません。`,
  textsTwice: ({ agents, textsTwice, tokensTwice }) =>
    `${listOf(agents, 20)} には ${listOf(textsTwice, 3)} の内容が二重に${tokensTwice ? `届くため、起動時に約 ${numberOf(tokensTwice)} トークン余分にかかります` : "届きます"}。`,
  skillsTwice: ({ agents, skillsTwice }) =>
    `${listOf(agents, 20)} には、スキル ${listOf(skillsTwice, 3)} が二重に届きます。`,
  seeAll: ({ command }) => `一覧は ${command} で確認できます。`,
};
