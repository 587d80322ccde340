// The words for an import that just misses its file.
import type agentsMdImported from "../../../../rules/agents-md-imported.ts";
import type { Guess } from "../../../model/losses/imports.ts";
import type { Advice, DataOf } from "../translation.ts";
import { because, excerpt, nameCharacter, renamed, write } from "../wording.ts";

type HidingFile = DataOf<typeof agentsMdImported, "hidden">;

export const RENAME_TO_ASCII = "パスが空白を含まない ASCII 文字だけになるよう、ファイル名を変更してください。";

export const looksFor = (path: string): string => `${path} を探します`;

function wordCharacter(character: string): string {
  if (character.trim()) return `${character.normalize("NFKC")} が全角の ${nameCharacter(character)} になっている`;
  return `${character === "\u00A0" ? "ノーブレーク" : "全角"}スペース (${nameCharacter(character)}) が使われている`;
}

export function changedImport(from: string, to: string | undefined): string {
  return `インポート ${renamed(`"${excerpt(from, 120)}"`, `"${to}"`)}`;
}

const WHY = {
  touching: "インポートが前後の文字とつながっている",
  "first-character": "パスが ./ でも半角英字でも始まっていない",
  space: "パスが最初の空白で途切れる",
  spelling: "パスに引用符、バックスラッシュ、%20 のいずれかが含まれている",
  "letter-case": "ファイル名の表記が実際と異なり、Linux では別のファイルとみなされる",
  "no-extension": "パスに拡張子がない",
  base: "パスの起点はインポートを書いたファイルの場所になる",
  "after-bom": "インポートが BOM の直後にある",
};

export function wordImportMistake({
  mistake,
  written,
  proper,
  link,
  character = "",
}: Guess & { written: string }): { why: string } & Advice {
  const help = proper ? write(proper) : RENAME_TO_ASCII;
  const repair = changedImport(`@${written}`, proper);
  if (link) {
    const why = `インポートの起点がシンボリックリンク ${link} の場所になる`;
    return { why, help: `${link} を、このファイルをインポートする通常のファイルに置き換えてください。`, repair };
  }
  if (mistake === "wide-character") {
    const why = wordCharacter(character);
    return { why, help: character.trim() || !proper ? help : `前後を半角スペースにして ${help}`, repair };
  }
  const why = WHY[mistake];
  if (mistake === "after-bom")
    return { why, help: "インポートの上に空行を追加してください。", repair: "インポートの上に空行を追加しました" };
  if (mistake === "touching")
    return {
      why,
      help: `${proper} の前後に半角スペースを入れてください。`,
      repair: `${proper} の前後に半角スペースを入れました`,
    };
  return { why, help, repair };
}

export function onOwnLine(path: string, line: string): string {
  return `${path} に ${line} だけの行を追加してください。`;
}

function repairOf({ line, written, isCorrection }: HidingFile): string {
  if (!isCorrection) return `${line} を追加しました`;
  return written && written !== line
    ? renamed(`"${excerpt(written, 120)}"`, `"${line}"`)
    : `${line} がインポートとして働くようにしました`;
}

export function hidingAdvice(hiding: HidingFile): Advice {
  const { help, label } = explain(hiding);
  return {
    help: hiding.overlaps
      ? `${help}そのうえで、${hiding.guide} と重複する内容を ${hiding.path} から削除してください。`
      : help,
    label,
    repair: repairOf(hiding),
  };
}

function explain({ agent, path, line, leadsTo, nearMiss, looksFor: sought, character }: HidingFile): Advice {
  if (leadsTo)
    return {
      help: `${leadsTo} へのリンクになっている ${path} を、両方をインポートする通常のファイルに置き換えてください。`,
    };
  if (character)
    return { label: `${wordCharacter(character)}箇所`, help: `前後のスペースも含め、すべて半角で ${write(line)}` };
  const own = onOwnLine(path, line);
  const inside = (place: string): Advice => ({
    label: `${place}の中です`,
    help: because(`${place}の中ではインポートが働かない`, own),
  });
  const label = sought && looksFor(sought);
  switch (nearMiss) {
    case "flattened":
      return {
        label: "シンボリックリンクではなく、ただのテキストです",
        help: `シンボリックリンクがテキストとしてチェックアウトまたはコピーされたようです。どの環境でも動くよう ${write(line)}`,
      };
    case "touching":
      return { label: "前後の文字とつながっています", help: because("インポートの前後には半角スペースが必要な", own) };
    case "wrong-base":
      return { label, help: `パスは ${path} の場所を起点にして ${write(line)}` };
    case "wrong-path":
      return { label, help: `実際のパスに合わせて ${write(line)}` };
    case "syntax":
      return {
        label: "このファイルのインポートとは解釈されません",
        help: because(`${agent} は決まった書き方しか認識しない`, own),
      };
    case "frontmatter":
      return { help: `フロントマターの中ではインポートが働かないため、その下に ${line} だけの行を追加してください。` };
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
        help: because(`${agent} はインポートされたファイルしか読み込まない`, own),
      };
    case undefined:
      return { help: own };
  }
}

export function hidden(hiding: HidingFile): { message: string } & Advice {
  return {
    message: `${hiding.path} が優先されるため、${hiding.agent} は ${hiding.guide} を読み込みません`,
    ...hidingAdvice(hiding),
  };
}
