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
      return `名前の大文字と小文字が ${mistake.name} と違う`;
    case "name":
      return `名前が ${mistake.name} ではない`;
    case "extension":
      return `${mistake.folder} では ${mistake.extension} ファイルだけが対象になる`;
    case "link-extension":
      return `リンク先の ${mistake.target} の拡張子が対象外の`;
    case "beside":
      return `${mistake.name} が ${mistake.folder} と同じ階層ではなく、その中にある`;
    case "folder-name":
      return `ディレクトリ名が ${mistake.name} ではなく ${mistake.found} になっている`;
    case "other-file":
      return `この内容は ${mistake.file} に書く必要がある`;
    case "subfolder":
      return `サブエージェントが ${mistake.folder} の直下にない`;
    case "link":
      return "サブエージェントがシンボリックリンクになっている";
    case "link-out-of-plugin":
      return "シンボリックリンクがプラグインの外を指している";
    case "flat-skill":
      return "SKILL.md を含むディレクトリになっていない";
    case "skill-depth":
      return `スキルのディレクトリが ${mistake.folder} の直下にない`;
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
  if (real) return `実体の ${real} へのシンボリックリンクを、${move.to} という名前で作成してください。`;
  return posix.dirname(move.from) === posix.dirname(move.to)
    ? `${command(isTracked ? "git mv" : "mv -n", move.from, move.to)} で名前を変更してください。`
    : `${move.from} を ${move.to} に移動してください。`;
}

const GARBLED = "エージェントには文字化けした内容が届きます";
const SAVE =
  "UTF-8 で保存してください。VS Code では「エンコード付きで再度開く」の後に「エンコード付きで保存」を選びます。";
const CLOSE_COMMENT = "コメントを --> で閉じてください。";

export const FILE_RULES = {
  "file-name": translate<typeof fileName>({
    summary: "指示ファイル、スキル、サブエージェントが、エージェントの探す名前と場所にあること。",
    messages: {
      misplaced: (data) => {
        const { agents, mistake, move } = data;
        const where = mistake.kind === "letter-case" && mistake.isLookedUp ? "Linux 上の " : "";
        const what = mistake.kind === "flat-skill" || mistake.kind === "skill-depth" ? "スキル" : "ファイル";
        return {
          message: `${whyUnread(mistake)}ため、${where}${listOf(agents)} はこの${what}を読み込みません`,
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
        message: `文字コードが UTF-16 のため、${GARBLED}`,
        help: `${SAVE}PowerShell では -Encoding utf8 を付けて書き出します。`,
      }),
      nul: () => ({ message: `バイナリや UTF-16 のように NUL バイトを含むため、${GARBLED}`, help: SAVE }),
      other: () => ({ message: `文字コードが UTF-8 ではないため、${GARBLED}`, help: SAVE }),
    },
  }),

  "no-swallowed-text": translate<typeof noSwallowedText>({
    summary: "閉じ忘れのせいで、後に続く文章が失われていないこと。",
    messages: {
      dashes: ({ agent, lastLine }) => ({
        message: `フロントマターとみなされるため、${agent} は先頭から ${lastLine} 行目の --- までを読み飛ばします`,
        help: "1 行目の --- を削除してください。",
      }),
      comment: ({ agent, lastLine }) => ({
        message: `このコメントは後ろにある別のコメントの終わりまで続くため、${agent} は ${lastLine} 行目までを読み飛ばします`,
        help: CLOSE_COMMENT,
      }),
      "open-comment": ({ agent }) => ({
        message: `このコメントが閉じられていないため、${agent} はこれより下のインポートを読み込みません`,
        help: CLOSE_COMMENT,
      }),
      fence: ({ agent }) => ({
        message: `このコードフェンスが閉じられていないため、${agent} はこれ以降をコードとして扱い、その中のインポートも読み込みません`,
        help: "同じ長さ以上のフェンスで閉じてください。",
      }),
    },
  }),

  "no-conflict-markers": translate<typeof noConflictMarkers>({
    summary: "エージェントが読むファイルに、マージの競合マーカーが残っていないこと。",
    messages: {
      markers: () => ({
        message: "マージの競合マーカーが残っているため、エージェントにもそのまま届きます",
        help: "競合を解消し、マーカーを削除してください。",
      }),
    },
  }),

  "no-invisible-text": translate<typeof noInvisibleText>({
    summary: "指示ファイルに、レビューで見えない文字が含まれていないこと。",
    messages: {
      invisible: ({ count, spelt }) => ({
        message: `${spelt ? `"${excerpt(spelt)}" と読める` : "表示順を入れ替えられる"}不可視文字が ${numberOf(count)} 文字あり、レビューでは見えないままエージェントに届きます`,
        help: "不可視文字を削除し、どこから混入したのか確認してください。",
        repair: "不可視文字を削除しました",
      }),
    },
  }),

  "no-unused-directive": translate<typeof noUnusedDirective>({
    summary: "`lint-instructions-disable` コメントが実在するルールを指定し、実際に指摘を抑制していること。",
    messages: {
      unused: ({ rule }) => ({
        message: `${rule ? `ここに ${rule} の指摘はないため、` : ""}このディレクティブは何も抑制していません`,
        help: "ディレクティブを削除してください。",
      }),
      "unknown-rule": ({ rule, nearest }) => ({
        message: `${excerpt(rule)} というルールはないため、このディレクティブは効果がありません`,
        help: `ルール名を修正してください。最も近い名前は ${nearest} です。`,
      }),
      "unknown-verb": ({ verb }) => ({
        message: `lint-instructions-${excerpt(verb)} というディレクティブはないため、このコメントは効果がありません`,
        help: write("lint-instructions-disable または lint-instructions-disable-next-line"),
      }),
      "past-limit": () => ({
        message: "ファイル内のディレクティブが多すぎるため、これ以降のものは効果がありません",
        help: "lint-instructions-disable を 1 つ書いて、ファイル全体でルールを無効にしてください。",
      }),
    },
  }),
};
