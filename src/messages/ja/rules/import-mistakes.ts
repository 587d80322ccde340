// The words for an import that just misses its file.
import type agentsMdImported from "../../../../rules/agents-md-imported.ts";
import type { Guess } from "../../../model/losses/imports.ts";
import type { Advice, DataOf } from "../translation.ts";
import { corrected, nameCharacter, write } from "../wording.ts";

type HidingFile = DataOf<typeof agentsMdImported, "hidden">;

export const RENAME_TO_ASCII = "パスが空白を含まない ASCII 文字だけになるよう、ファイル名を変更してください。";

export const looksFor = (path: string): string => `${path} を探します`;

function wordCharacter(character: string): string {
  if (character.trim())
    return `全角の ${nameCharacter(character)} は半角の ${character.normalize("NFKC")} とは別の文字です`;
  return `${character === "\u00A0" ? "ノーブレーク" : "全角"}スペース (${nameCharacter(character)}) があるとインポートになりません`;
}

const WHY = {
  touching: "インポートが前後の文字とつながっています",
  "first-character": "パスは ./ か半角英字で始める必要があります",
  space: "パスは最初の空白で途切れます",
  spelling: "パスに引用符、バックスラッシュ、%20 は使えません",
  "letter-case": "ファイル名の表記が実際と異なり、Linux では別のファイルになります",
  "no-extension": "拡張子がありません",
  base: "インポートのパスは、それを書いたファイルが起点です",
  "after-bom": "インポートが BOM の直後にあります",
};

export function wordImportMistake({ mistake, proper, link, character = "" }: Guess): { why: string } & Advice {
  const help = proper ? write(proper) : RENAME_TO_ASCII;
  const repair = `インポートを ${corrected(proper)}`;
  if (link) {
    const why = `このファイルはシンボリックリンク ${link} 経由で読まれるため、インポートもそこが起点になります`;
    return { why, help: `${link} を、このファイルをインポートする通常のファイルに置き換えてください。`, repair };
  }
  if (mistake === "wide-character") {
    const why = wordCharacter(character);
    return { why, help: character.trim() || !proper ? help : `前後を半角スペースにして ${help}`, repair };
  }
  const why = WHY[mistake];
  if (mistake === "after-bom")
    return { why, help: "上に 1 行追加してください。", repair: "インポートの上に空行を追加しました" };
  if (mistake === "touching")
    return {
      why,
      help: `${proper} の前後に半角スペースを入れてください。`,
      repair: `${proper} の前後に半角スペースを入れました`,
    };
  return { why, help, repair };
}

export function onOwnLine(line: string): string {
  return `独立した行に ${write(line)}`;
}

export function hidingAdvice(hiding: HidingFile): Advice {
  const { line, nearMiss, isCorrection } = hiding;
  const correction = nearMiss === "flattened" ? `${line} に書き換えました` : `インポートを ${corrected(line)}`;
  const { help, label } = explain(hiding);
  return {
    help: hiding.overlaps
      ? `${help}そのうえで、${hiding.guide} と重複する内容をこのファイルから削除してください。`
      : help,
    label,
    repair: isCorrection ? correction : `${line} を追加しました`,
  };
}

function explain({ agent, line, leadsTo, nearMiss, looksFor: sought, character }: HidingFile): Advice {
  if (leadsTo)
    return { help: `このリンクは ${leadsTo} を指しています。両方をインポートする通常のファイルに置き換えてください。` };
  if (character) return { label: wordCharacter(character), help: `前後のスペースも含め、すべて半角で ${write(line)}` };
  const own = onOwnLine(line);
  const inside = (place: string): Advice => ({
    label: `${place}の中です`,
    help: `この位置からはインポートされません。${own}`,
  });
  const label = sought && looksFor(sought);
  switch (nearMiss) {
    case "flattened":
      return {
        label: "シンボリックリンクではなく、ただのテキストです",
        help: `シンボリックリンクがテキストとしてチェックアウトまたはコピーされたようです。どの環境でも動くよう ${write(line)}`,
      };
    case "touching":
      return { label: "前後の文字とつながっています", help: `インポートの前後には半角スペースが必要です。${own}` };
    case "wrong-base":
      return { label, help: `${WHY.base}。正しくは ${line} です。` };
    case "wrong-path":
      return { label, help: `パスは正確に書く必要があります。正しくは ${line} です。` };
    case "syntax":
      return { label: "このファイルのインポートとは解釈されません", help: `${agent} の構文は厳密です。${own}` };
    case "frontmatter":
      return { help: `フロントマターからはインポートされません。その下の${own}` };
    case "code-block":
      return inside("コードブロック");
    case "code-span":
      return inside("インラインコード");
    case "comment":
      return inside("コメント");
    case "html-block":
      return inside("HTML ブロック");
    case "link":
    case "mention":
      return {
        label: `${nearMiss === "link" ? "リンク" : "言及"}であって、インポートではありません`,
        help: `${agent} はインポートされたファイルしか読み込みません。${own}`,
      };
    case undefined:
      return { help: own };
  }
}

export function hidden(hiding: HidingFile): { message: string } & Advice {
  return {
    message: `${hiding.agent} は ${hiding.guide} を読み込みません: このファイルが優先されます`,
    ...hidingAdvice(hiding),
  };
}
