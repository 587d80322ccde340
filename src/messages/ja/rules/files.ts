// A file's name, its encoding, and the text in it.

import { posix } from "node:path";
import type fileEncoding from "../../../../rules/file-encoding.ts";
import type fileName from "../../../../rules/file-name.ts";
import type noConflictMarkers from "../../../../rules/no-conflict-markers.ts";
import type noInvisibleText from "../../../../rules/no-invisible-text.ts";
import type noSwallowedText from "../../../../rules/no-swallowed-text.ts";
import type noUnusedDirective from "../../../../rules/no-unused-directive.ts";
import { command } from "../../command.ts";
import { type DataOf, translate } from "../translation.ts";
import { excerpt, listOf, numberOf, write } from "../wording.ts";

type Misplaced = DataOf<typeof fileName, "misplaced">;

function whyUnread(mistake: Misplaced["mistake"]): string {
  switch (mistake.kind) {
    case "letter-case":
      return `名前は大文字と小文字も含めて ${mistake.name} にする必要があります`;
    case "name":
      return `名前を ${mistake.name} にする必要があります`;
    case "extension":
      return `${mistake.folder} で読み込まれるのは ${mistake.extension} ファイルだけです`;
    case "link-extension":
      return `シンボリックリンクの先にある ${mistake.target} の拡張子で判断されます`;
    case "beside":
      return `${mistake.name} は ${mistake.folder} の中ではなく、同じ階層に置く必要があります`;
    case "folder-name":
      return `ディレクトリ名は ${mistake.found} ではなく ${mistake.name} にする必要があります`;
    case "other-file":
      return `この内容は ${mistake.file} からしか読み込まれません`;
    case "subfolder":
      return `サブエージェントは ${mistake.folder} の直下に置く必要があります`;
    case "link":
      return "シンボリックリンクのサブエージェントは対象外です";
    case "link-out-of-plugin":
      return "シンボリックリンクがプラグインの外を指しています";
    case "flat-skill":
      return "スキルは SKILL.md を含むディレクトリにする必要があります";
    case "skill-depth":
      return `スキルのディレクトリは ${mistake.folder} の直下に置く必要があります`;
  }
}

function helpFor({ mistake, proper, real, move, isTracked }: Misplaced): string {
  if (mistake.kind === "link-extension")
    return "実体を .md ファイルにして、ほかのツール用のファイルをリンクにしてください。";
  if (mistake.kind === "link" || mistake.kind === "link-out-of-plugin")
    return `実体をここに置き、${real} をリンクにしてください。`;
  if (mistake.kind === "other-file" && !move) return `内容を ${mistake.file} に移してください。`;
  if (mistake.kind === "extension" && !proper) return `${mistake.extension} ファイルとして書き直してください。`;
  if (!move) return proper ? `内容を ${proper} に移してください。` : "読み込まれる場所に移動してください。";
  if (real) return `実体はシンボリックリンクの先の ${real} です。読み込まれる名前 ${move.to} でリンクしてください。`;
  return posix.dirname(move.from) === posix.dirname(move.to)
    ? `${command(isTracked ? "git mv" : "mv -n", move.from, move.to)} で名前を変更してください。`
    : `${move.from} を ${move.to} に移動してください。`;
}

const GARBLED = "このファイルは文字化けした状態でエージェントに届きます";
const SAVE =
  "UTF-8 で保存してください。VS Code では「エンコード付きで再度開く」の後に「エンコード付きで保存」を選びます。";
const CLOSE_COMMENT = "--> で閉じてください。";

export const FILE_RULES = {
  "file-name": translate<typeof fileName>({
    summary: "指示ファイル、スキル、サブエージェントが、エージェントの探す名前と場所にあること。",
    messages: {
      misplaced: (data) => {
        const { agents, mistake, move } = data;
        const where = mistake.kind === "letter-case" && mistake.isLookedUp ? "Linux では、" : "";
        const what = mistake.kind === "flat-skill" || mistake.kind === "skill-depth" ? "スキル" : "ファイル";
        return {
          message: `${where}${listOf(agents)} はこの${what}を読み込みません: ${whyUnread(mistake)}`,
          help: helpFor(data),
          repair:
            move &&
            (posix.dirname(move.from) === posix.dirname(move.to)
              ? `名前を ${move.to} に変更しました`
              : `${move.to} に移動しました`),
        };
      },
    },
  }),

  "file-encoding": translate<typeof fileEncoding>({
    summary: "指示ファイルの文字コードが UTF-8 であること。",
    messages: {
      "utf-16": () => ({
        message: `${GARBLED}: 文字コードが UTF-16 です`,
        help: `${SAVE}PowerShell では -Encoding utf8 を付けて書き出します。`,
      }),
      nul: () => ({ message: `${GARBLED}: バイナリや UTF-16 のように NUL バイトを含んでいます`, help: SAVE }),
      other: () => ({ message: `${GARBLED}: 文字コードが UTF-8 ではありません`, help: SAVE }),
    },
  }),

  "no-swallowed-text": translate<typeof noSwallowedText>({
    summary: "閉じ忘れのせいで、後に続く文章が失われていないこと。",
    messages: {
      dashes: ({ agent, lastLine }) => ({
        message: `${agent} は ${lastLine} 行目の --- までをすべて読み飛ばします: フロントマターとみなされます`,
        help: "1 行目の --- を削除してください。",
      }),
      comment: ({ agent, lastLine }) => ({
        message: `${agent} は ${lastLine} 行目までをすべて読み飛ばします: このコメントは、後ろにある別のコメントの終わりまで続いています`,
        help: CLOSE_COMMENT,
      }),
      "open-comment": ({ agent }) => ({
        message: `${agent} はこれより下のインポートを読み込みません: このコメントが閉じられていません`,
        help: CLOSE_COMMENT,
      }),
      fence: ({ agent }) => ({
        message: `これ以降はコードとして ${agent} に届き、その中のインポートも読み込まれません: このコードフェンスが閉じられていません`,
        help: "同じ長さ以上のフェンスで閉じてください。",
      }),
    },
  }),

  "no-conflict-markers": translate<typeof noConflictMarkers>({
    summary: "エージェントが読むファイルに、マージの競合マーカーが残っていないこと。",
    messages: {
      markers: () => ({
        message: "エージェントは、マージの競合マーカーが残ったままこのファイルを読み込みます",
        help: "競合を解消し、マーカーを削除してください。",
      }),
    },
  }),

  "no-invisible-text": translate<typeof noInvisibleText>({
    summary: "指示ファイルに、レビューで見えない文字が含まれていないこと。",
    messages: {
      invisible: ({ count, spelt }) => ({
        message: `レビューでは見えない ${numberOf(count)} 文字がエージェントに届きます: ${spelt ? `"${excerpt(spelt)}" と書かれています` : "テキストの表示順を入れ替えられる文字です"}`,
        help: "削除したうえで、どこから混入したのか確認してください。",
        repair: "不可視文字を削除しました",
      }),
    },
  }),

  "no-unused-directive": translate<typeof noUnusedDirective>({
    summary: "`lint-instructions-disable` コメントが実在するルールを指定し、実際に指摘を抑制していること。",
    messages: {
      unused: ({ rule }) => ({
        message: `このディレクティブは何も抑制していません${rule ? `: ここに ${rule} の指摘はありません` : ""}`,
        help: "削除してください。",
      }),
      "unknown-rule": ({ rule, nearest }) => ({
        message: `このディレクティブは効果がありません: ${excerpt(rule)} というルールはありません`,
        help: `最も近い名前は ${nearest} です。`,
      }),
      "unknown-verb": ({ verb }) => ({
        message: `このコメントは効果がありません: lint-instructions-${excerpt(verb)} というディレクティブはありません`,
        help: write("lint-instructions-disable または lint-instructions-disable-next-line"),
      }),
      "past-limit": () => ({
        message: "これ以降のディレクティブは効果がありません: ファイル内のディレクティブが多すぎます",
        help: "lint-instructions-disable を 1 つ書いて、ファイル全体でルールを無効にしてください。",
      }),
    },
  }),
};
