// Imports, symlinks and references.

import type importPortable from "../../../../rules/import-portable.ts";
import type importResolves from "../../../../rules/import-resolves.ts";
import type noCredentialImport from "../../../../rules/no-credential-import.ts";
import type symlinkResolves from "../../../../rules/symlink-resolves.ts";
import { command } from "../../command.ts";
import { type Advice, translate } from "../translation.ts";
import { because, excerpt, listOf, renamed, write } from "../wording.ts";
import { changedImport, looksFor, RENAME_TO_ASCII, wordImportMistake } from "./import-mistakes.ts";

type Link = { target: string; proper?: string };
type Agents = { agents: readonly string[] };

const AS_MENTION = "単なる言及なら、バッククォートで囲んでください。";
const REMOVE_CREDENTIAL =
  "インポートを削除してください。ファイルに言及するだけなら、先頭の @ を外してバッククォートで囲んでください。";

const short = (text = ""): string => excerpt(text, 120);
const add = (path: string): string => `${command("git add", path)} を実行してください。`;

const loadsNothing = ({ agents, written }: Agents & { written: string }): string =>
  `${listOf(agents)} は @${excerpt(written)} を読み込めません`;
const doesNotLoad = ({ agents, meant }: Agents & { meant: string }): string =>
  `${listOf(agents)} は ${meant} を読み込みません`;
const sends = ({ agents, name }: Agents & { name: string }): string =>
  `${listOf(agents)} は ${excerpt(name)} をモデルに送信します`;

function retargeted({ target, proper }: Link): string {
  return `リンク先 ${renamed(`"${short(target)}"`, `"${proper}"`)}`;
}

function brokenLink(cause: string, link: Link): { message: string } & Advice {
  const { proper } = link;
  return {
    message: because(cause, "このシンボリックリンクからは何も読み込まれません"),
    help: proper
      ? `リンク先を ${proper} にしてください。リンク先のパスは、リンクのあるディレクトリが起点です。`
      : "存在するファイルをリンク先にするか、リンクを削除してください。",
    repair: retargeted(link),
  };
}

export const IMPORT_RULES = {
  "import-resolves": translate<typeof importResolves>({
    summary: "すべての `@path` インポートがファイルを読み込めること。",
    messages: {
      miswritten(data) {
        const { why, ...advice } = wordImportMistake(data);
        const isPathWrong = data.target && data.mistake !== "touching" && data.mistake !== "wide-character";
        return {
          message: because(why, doesNotLoad(data)),
          label: isPathWrong ? looksFor(data.target) : undefined,
          ...advice,
        };
      },
      "in-html": (data) => ({
        message: because("インポートが HTML ブロックの中にある", doesNotLoad(data)),
        help: "インポートの上に空行を入れてください。",
      }),
      bold: (data) => ({
        message: because("パスの __ が Markdown の太字とみなされる", doesNotLoad(data)),
        help: "インポートを箇条書きの項目にしてください。",
      }),
      moved: (data) => ({
        message: because(`この変更でパスが ${data.proper?.slice(1) ?? data.meant} に変わった`, loadsNothing(data)),
        help: data.proper ? write(data.proper) : RENAME_TO_ASCII,
        repair: changedImport(`@${data.written}`, data.proper),
      }),
      missing: (data) => ({
        message: because(`${short(data.target)} がない`, loadsNothing(data)),
        help: data.proper
          ? `${data.meant} のことなら ${write(data.proper)}`
          : `パスを修正するか、インポートを削除してください。${AS_MENTION}`,
        repair: changedImport(`@${data.written}`, data.proper),
      }),
      untracked: ({ target }) => ({
        message: `${target} がコミットに含まれていないため、ほかのクローンではこのインポートを読み込めません`,
        help: add(target),
      }),
      wildcard: (data) => ({
        message: because("インポートにワイルドカードは使えない", loadsNothing(data)),
        help: `ファイルを 1 つずつインポートしてください。${AS_MENTION}`,
      }),
      directory: (data) => ({
        message: because("ディレクトリはインポートできない", loadsNothing(data)),
        help: `中のファイルを 1 つずつインポートしてください。${AS_MENTION}`,
      }),
      extension: (data) => ({
        message: because(
          `${data.target.slice(data.target.lastIndexOf("."))} ファイルはインポートできない`,
          loadsNothing(data),
        ),
        help: `名前が .md か .txt で終わるシンボリックリンクを作り、それをインポートしてください。${AS_MENTION}`,
      }),
      "too-deep": (data) => ({
        message: because(`インポートの深さが上限の ${data.maxHops} 段を超える`, loadsNothing(data)),
        help: "もっと浅い段のファイルからインポートしてください。",
      }),
    },
  }),

  "import-portable": translate<typeof importPortable>({
    summary: "手元で読み込めるインポートが、誰の環境でも読み込めること。",
    messages: {
      absolute: ({ proper }) => ({
        message: "絶対パスのため、リポジトリが同じ場所にある環境でしかこのインポートを読み込めません",
        help: write(proper),
      }),
      outside: ({ written }) => ({
        message: `@${excerpt(written)} はリポジトリの外にあるため、そのファイルがある環境で各自が承認しない限り読み込まれません`,
        help: "ファイルをリポジトリ内に移すか、インポートを CLAUDE.local.md に移してください。",
      }),
      punctuation: ({ agent, fixedIn, path, mark }) => ({
        message: `"${mark}" がパスの一部とみなされるため、${fixedIn} より前の ${agent} はこのインポートを読み込めません`,
        help: `"${mark}" の前に半角スペースを入れてください。`,
        repair: `@${excerpt(path)} の後に半角スペースを入れました`,
      }),
      start: ({ agent, starts }) => ({
        message: `${listOf(starts, 3, "や")} で起動すると、${agent} は各自が承認するまでこのインポートを無視します`,
        help: "内容をこのファイルか、どのディレクトリからでも読み込まれる .claude/rules に移してください。",
      }),
      unexpanded: ({ agents, target, isTooLong }) => ({
        message: `${listOf(agents)} はインポートを展開しないため、${target} の内容を読み込みません`,
        help: isTooLong
          ? "内容を移すとサイズの上限を超えるため、先頭の @ を外して、いつ読むファイルかを書いてください。"
          : `${target} の内容をこのファイルに移してください。`,
      }),
    },
  }),

  "no-credential-import": translate<typeof noCredentialImport>({
    summary: "指示ファイルが `.env` や秘密鍵などをインポートしていないこと。",
    messages: {
      import: (data) => ({ message: `.gitignore の対象であっても、${sends(data)}`, help: REMOVE_CREDENTIAL }),
      outside: (data) => ({ message: `インポートが承認されると、${sends(data)}`, help: REMOVE_CREDENTIAL }),
      "skipped-type": ({ agents, name }) => ({
        message: `拡張子が対象外のため ${listOf(agents)} は今のところ送信しませんが、認証情報のファイル ${excerpt(name)} がインポートされています`,
        help: REMOVE_CREDENTIAL,
      }),
      named: (data) => ({ message: sends(data), help: "別のファイルを指定してください。" }),
    },
  }),

  "symlink-resolves": translate<typeof symlinkResolves>({
    summary: "指示ファイルのシンボリックリンクが切れていないこと。",
    messages: {
      missing: (link) => brokenLink(`リンク先の ${short(link.end)} がない`, link),
      loop: (link) => brokenLink("リンクが循環している", link),
      newline: (link) => brokenLink("リンク先のパスに改行が含まれている", link),
      outside: ({ target, proper }) => ({
        message: `このシンボリックリンクはリポジトリの外の ${short(target)} を指しているため、それがない環境ではリンク切れになります`,
        help: `このリポジトリの AGENTS.md のことなら、リンク先を ${proper} にしてください。`,
        repair: retargeted({ target, proper }),
      }),
      flattened: ({ path, target }) => ({
        message: `シンボリックリンクが通常のファイルとしてチェックアウトされたため、この作業ツリーではエージェントに "${short(target)}" という文字列しか届きません`,
        help: `\`git config core.symlinks true\` を実行し (Windows では開発者モードが必要です)、続けて ${command("git checkout --", path)} を実行してください。`,
      }),
      text: ({ target }) => ({
        message: `シンボリックリンクではなく ${short(target)} と書かれただけのテキストのため、このファイルからは何も読み込まれません`,
        help: `${short(target)} へのシンボリックリンクに置き換えてください。`,
      }),
    },
  }),
};
