import type { LostServer, default as mcpServer } from "../../../../rules/mcp-server.ts";
import { command } from "../../command.ts";
import { refused, wordValueMistake } from "../clauses.ts";
import { translate } from "../translation.ts";
import { excerpt, listOf, renamed, write } from "../wording.ts";

function lossOf({ readers, server, stops, keptBy }: LostServer): string {
  const who = listOf(readers);
  const but = keptBy.length ? `${listOf(keptBy)} とは異なり ` : "";
  if (server === undefined) return `${but}${who} はこれらのサーバーを起動しません`;
  if (stops) return `サーバー "${excerpt(server)}" を読み込めず、${who} 自体が起動しません`;
  return `${but}${who} はサーバー "${excerpt(server)}" を起動しません`;
}

function whoseForm(owners: readonly string[]): string {
  return owners.length ? `これは ${listOf(owners, 6)} の書き方です。` : "";
}

function rewrote({ server = "", readers }: LostServer): string {
  return `サーバー "${excerpt(server)}" を ${readers[0]} の書き方に修正しました`;
}

export const MCP_SERVER = translate<typeof mcpServer>({
  summary: "各 MCP サーバーが起動できること。",
  messages: {
    "dropped-file": (data) => refused(lossOf(data), data.mistake),
    "stray-file": (data) => ({
      message: `このファイルは読み込まれないため、${lossOf(data)}`,
      help: `サーバーの定義を ${data.proper} に移動してください。`,
    }),
    "hidden-file": (data) => ({
      message: `${data.by} が優先されるため、${lossOf(data)}`,
      help: `サーバーの定義を ${data.by} に移動してください。`,
    }),
    "other-key": (data) => ({
      message: `"${data.proper}" ${data.written ? `ではなく "${data.written}" の下にある` : "の下にない"}ため、${lossOf(data)}`,
      help: `${whoseForm(data.owners)}"${data.proper}" の下に置いてください。`,
      repair: data.written
        ? `キー ${renamed(`"${data.written}"`, `"${data.proper}"`)}`
        : `サーバーを "${data.proper}" の下に移動しました`,
    }),
    type: (data) => ({
      message: `"type" ${data.written === undefined ? "がない" : `に "${excerpt(data.written)}" は使えない`}ため、${lossOf(data)}`,
      help: whoseForm(data.owners) + write(`"type": "${data.proper}"`),
      repair: `サーバー "${excerpt(data.server ?? "")}" の type を ${data.written === undefined ? "" : `"${excerpt(data.written)}" から `}"${data.proper}" にしました`,
    }),
    "url-key": (data) => ({
      message: `URL のキーが "${data.proper}" ではなく "${data.written}" のため、${lossOf(data)}`,
      help: `${whoseForm(data.owners)}キー "${data.written}" を "${data.proper}" に変更してください。`,
      repair: `キー "${data.written}" を "${data.proper}" に変え、${rewrote(data)}`,
    }),
    value: (data) => ({
      message: `${wordValueMistake(data.badValue)}ため、${lossOf(data)}`,
      help: `${whoseForm(data.owners)}値を修正してください。`,
      repair: rewrote(data),
    }),
    "no-command": (data) => ({
      message: `コマンドも URL もないため、${lossOf(data)}`,
      help: '"command" か "url" を追加するか、サーバーを削除してください。',
    }),
    "words-in-command": (data) => ({
      message: `この行全体がプログラム名として扱われるため、${lossOf(data)}`,
      help: data.isList ? "1 語ずつリストの要素に分けてください。" : '引数は "args" のリストに移してください。',
      repair: `サーバー "${excerpt(data.server ?? "")}" のコマンドを 1 語ずつに分けました`,
    }),
    name: (data) => ({ message: `名前に空白があるため、${lossOf(data)}`, help: "空白をハイフンに変更してください。" }),
    "unexpanded-path": (data) => ({
      message: `パスの ${excerpt(data.lead)} が展開されないため、${lossOf(data)}`,
      help: "エージェントを起動するディレクトリからのパスか、PATH にあるプログラムを指定してください。",
    }),
    "home-folder": (data) => ({
      message: `パスが個人のホームディレクトリを指しているため、サーバー "${excerpt(data.server ?? "")}" はその人の環境でしか起動しません`,
      help: "リポジトリ内のファイルか PATH にあるプログラムを指定するか、サーバーを個人の設定に移してください。",
    }),
    "missing-script": (data) => {
      const { script, isUntracked, movedTo } = data;
      const why = isUntracked ? "がコミットに含まれていない" : "がない";
      const help = isUntracked
        ? `${command("git add", script)} で追加してください。`
        : "パスを修正するか、サーバーを削除してください。";
      return {
        message: `${script} ${movedTo ? `が ${movedTo} に移動された` : why}ため、${lossOf(data)}`,
        help: movedTo ? "新しいパスに書き換えてください。" : help,
        repair: `${script} を移動先の ${movedTo} に書き換えました`,
      };
    },
    "script-mode": (data) => ({
      message: `${data.script} に実行権限がないため、${lossOf(data)}`,
      help: `${command("chmod +x", data.script)} を実行してコミットしてください。Windows では ${command("git add --chmod=+x", data.script)} を使ってください。`,
      repair: `${data.script} に実行権限を付けました`,
    }),
    "script-crlf": (data) => ({
      message: `${data.script} の #! 行が CRLF で終わっているため、${lossOf(data)}`,
      help: "改行を LF にして保存し、.gitattributes に `text eol=lf` を指定してください。",
    }),
    "relative-script": (data) => ({
      message: `インストール先では ${excerpt(data.written)} が利用者のプロジェクトから探されるため、${lossOf(data)}`,
      help: `パスを \${${data.variable}} で始めてください。`,
      repair: `${excerpt(data.written)} の先頭に \${${data.variable}} を付けました`,
    }),
  },
});
