import type hookRuns from "../../../../rules/hook-runs.ts";
import { command } from "../../command.ts";
import { refused, ruleMistakes, wordValueMistake } from "../clauses.ts";
import { type DataOf, translate } from "../translation.ts";
import { excerpt, listOf, MERGE_BOTH, renamed, write } from "../wording.ts";

type HookWords = Pick<DataOf<typeof hookRuns, "outside-hooks">, "agent" | "event" | "isGuard">;

const WHY_DEAD = {
  "letter-case": "matcher の大文字と小文字が違う",
  spaces: "matcher の空白は名前の一部とみなされる",
  commas: "matcher の名前がカンマで区切られている",
  several: "このイベントの matcher には名前を 1 つしか書けない",
  invalid: "matcher が正しい正規表現ではない",
  rule: "matcher はツール名としか照合されない",
  "no-name": "matcher に一致する名前がない",
  removed: "このツールは廃止された",
  "other-name": "matcher ではこのツールは別の名前で照合される",
  "server-only": "matcher にサーバー名しか書かれていない",
  "tool-name": "このイベントの matcher はツール名ではなくセッションの開始方法と照合される",
};

function matcherHelp({ why, example, takesIf }: DataOf<typeof hookRuns, "dead-matcher">): string {
  if (why === "removed") return "フックを削除してください。";
  if (why === "tool-name") return '"startup" と書くか、matcher を省略してください。';
  if (why === "several") return "名前ごとにグループを分けるか、matcher を省略してください。";
  const filter = takesIf ? 'ハンドラーの "if" ' : "フックのコマンド側";
  return `"${example}" のようにツール名だけを書き、ファイルやコマンドは${filter}で絞り込んでください。`;
}

function never({ agent, event, isGuard }: HookWords, scope = ""): string {
  return `${agent} は${scope}この ${event} フックを実行${isGuard ? "せず、ツールの呼び出しをそのまま通します" : "しません"}`;
}

function fails(data: DataOf<typeof hookRuns, "missing-script" | "script-mode" | "script-crlf">): string {
  const { agent, event, isGuard, outcome } = data;
  if (outcome === "open") return never(data);
  const blocks = isGuard && outcome === "closed";
  return `この ${event} フックはスクリプトを起動でき${blocks ? `ず、${agent} は一致する呼び出しをすべてブロックします` : "ません"}`;
}

function unfiltered({ agent, event }: HookWords): string {
  return `${agent} はこの ${event} フックを意図しない場面でも実行します`;
}

function shapeRepair({ badValue }: Pick<DataOf<typeof hookRuns, "shape">, "badValue">): string {
  const { path, requirement } = badValue;
  return requirement.kind === "key" ? `"${requirement.key}" を追加しました` : `"${path.at(-1)}" の引用符を外しました`;
}

function whose(what: string, owners: readonly string[] = []): string {
  return owners.length ? `これは ${listOf(owners)} の${what}です。` : "";
}

export const HOOK_RUNS = translate<typeof hookRuns>({
  summary: "設定、プラグイン、フロントマターのフックが、意図した場面でだけ確実に実行されること。",
  messages: {
    "dropped-file": ({ agent, mistake }) => {
      const words = refused(`${agent} はこのファイルのフックを 1 つも実行しません`, mistake);
      return { repair: mistake.kind === "value" ? shapeRepair(mistake) : undefined, ...words };
    },
    "unknown-key": ({ agent, key, allowed, owners }) => ({
      message: `不明なキー "${excerpt(key)}" があるため、${agent} はこのファイルのフックを 1 つも実行しません`,
      help: `${whose("キー", owners)}ここに書けるのは ${listOf(allowed.map((name) => `"${name}"`))} だけなので、削除してください。`,
      repair: `"${excerpt(key)}" を削除しました`,
    }),
    "event-spelling": (data) => ({
      message: `イベント名が "${excerpt(data.written)}" になっているため、${never(data)}`,
      help: `${whose("イベント名", data.owners)}フックを "${data.event}" の下に置いてください。`,
      repair: `イベント名 ${renamed(`"${excerpt(data.written)}"`, `"${data.event}"`)}`,
    }),
    "outside-hooks": (data) => ({
      message: `"hooks" の外にあるため、${never(data)}`,
      help: '"hooks" の下に移動してください。',
      repair: 'イベントを "hooks" の下に移動しました',
    }),
    "repeated-key": ({ agent, key }) => ({
      message: `後ろにある "${key}" が優先されるため、${agent} はこれらのフックを実行しません`,
      help: MERGE_BOTH,
    }),
    shape: (data) => {
      const { path } = data.badValue;
      const isValue = typeof path.at(-1) === "string" && !["hooks", "type", data.event].includes(String(path.at(-1)));
      return {
        message: `${wordValueMistake(data.badValue)}ため、${never(data)}`,
        help: isValue
          ? "値を修正してください。"
          : `${whose("形式", data.owners)}${write(`"${data.event}": ${data.form}`)}`,
        repair: shapeRepair(data),
      };
    },
    "skipped-type": (data) => ({
      message: `このイベントでは "${data.type}" 型のハンドラーを使えないため、${never(data)}`,
      help: '"type": "command" を使ってください。',
    }),
    "dead-matcher": (data) => {
      const { why, written, isWhole, proper, owners } = data;
      return {
        message: `${WHY_DEAD[why]}ため、${never(data, isWhole ? "" : ` "${excerpt(written)}" に対して`)}`,
        help:
          whose("ツール名", owners) + (proper ? `matcher は ${write(`"${excerpt(proper, 100)}"`)}` : matcherHelp(data)),
        repair: proper && `matcher の ${renamed(`"${excerpt(data.matcher, 100)}"`, `"${excerpt(proper, 100)}"`)}`,
      };
    },
    "open-matcher": (data) => ({
      message: `matcher の正規表現にある空の選択肢がすべてに一致するため、${unfiltered(data)}`,
      help: `"${data.example}" のように、ツール名の間にだけ | を 1 つ置いてください。`,
    }),
    "unused-matcher": ({ agent, event }) => ({
      message: `このイベントでは matcher を使えないため、${agent} はこのフックを ${event} のたびに実行します`,
      help: "matcher を削除し、コマンド側で判定してください。",
    }),
    "misplaced-filter": (data) => ({
      message: `この位置の "${data.key}" は無視されるため、${unfiltered(data)}`,
      help:
        data.key === "if"
          ? '各ハンドラーの "type" と同じ階層に移動してください。'
          : 'グループの "hooks" と同じ階層に "matcher" を 1 つ書いてください。',
    }),
    "false-switch": ({ agent, event, key }) => ({
      message: `"${key}" というキーはないため、この ${event} フックは無効にならず、${agent} に実行されます`,
      help: "無効にするには、フックを削除してください。",
    }),
    "dead-condition": (data) => {
      const rules = data.proper && ruleMistakes.quoted(data.proper);
      const otherwise = rules
        ? `${rules} のそれぞれに、別のハンドラーを用意してください。`
        : '"Bash(git push *)" のように書いてください。';
      return {
        message: `${ruleMistakes.why(data.mistake)}ため "if" が一致せず、${never(data)}`,
        help: data.proper?.length === 1 ? write(rules) : otherwise,
        repair: rules && renamed('"if"', rules),
      };
    },
    "condition-without-tool": (data) => ({
      message: `このイベントには "if" と照合するツールの呼び出しがないため、${never(data)}`,
      help: '"if" を削除してください。',
    }),
    "words-in-program": (data) => ({
      message: `"args" があると "${excerpt(data.written)}" 全体がプログラム名とみなされるため、${never(data)}`,
      help: `ここには "${excerpt(data.program)}" だけを書き、残りは "args" に移してください。`,
    }),
    "missing-script": (data) => {
      const { script, isUntracked, movedTo } = data;
      const why = isUntracked ? "がコミットに含まれていない" : "がない";
      const help = isUntracked
        ? `${command("git add", script)} で追加してください。`
        : "パスを修正するか、フックを削除してください。";
      return {
        message: `${script} ${movedTo ? `が ${movedTo} に移動された` : why}ため、${fails(data)}`,
        help: movedTo ? "新しいパスに書き換えてください。" : help,
        repair: `${script} を移動先の ${movedTo} に変更しました`,
      };
    },
    "script-mode": (data) => ({
      message: `${data.script} に実行権限がないため、${fails(data)}`,
      help: `${command("chmod +x", data.script)} を実行してコミットしてください。Windows では ${command("git add --chmod=+x", data.script)} を使います。`,
      repair: `${data.script} に実行権限を付けました`,
    }),
    "script-crlf": (data) => ({
      message: `${data.script} の #! 行の改行が CRLF のため、${fails(data)}`,
      help: "改行を LF にして保存してください。さらに .gitattributes に `text eol=lf` と書くと、LF のまま保てます。",
    }),
    "relative-script": ({ event, written, variable }) => ({
      message: `${excerpt(written)} はユーザーのプロジェクト内で探されるため、この ${event} フックはプラグインのインストール先で失敗します`,
      help: `パスを \${${variable}} で始めてください。`,
      repair: `${excerpt(written)} の先頭に \${${variable}} を付けました`,
    }),
    "empty-variable": ({ agent, event, name, proper }) => ({
      message: `${agent} はここでは $${name} を設定しないため、この ${event} フックが読む値は常に空です`,
      help: proper
        ? write(proper)
        : "`jq -r .tool_input.file_path` のように、標準入力の JSON からイベントを読み取ってください。",
      repair: renamed(`$${name}`, proper),
    }),
  },
});
