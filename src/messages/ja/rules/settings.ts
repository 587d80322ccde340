// Settings, plugins, hooks and permissions.

import { posix } from "node:path";
import type claudeSettings from "../../../../rules/claude-settings.ts";
import type hookRuns from "../../../../rules/hook-runs.ts";
import type noIgnoredSetting from "../../../../rules/no-ignored-setting.ts";
import type permissionRule from "../../../../rules/permission-rule.ts";
import type pluginManifest from "../../../../rules/plugin-manifest.ts";
import { command } from "../../command.ts";
import { flaws, ruleMistakes, wordViolation } from "../clauses.ts";
import { type Advice, type DataOf, translate } from "../translation.ts";
import { corrected, excerpt, listOf, MERGE_BOTH, write } from "../wording.ts";

function flawed(loss: string, flaw: Parameters<typeof flaws.describe>[0]): { message: string } & Advice {
  const { problem, ...advice } = flaws.describe(flaw);
  return { message: `${loss}: ${problem}`, ...advice };
}

const NAME_TOOLS = '"Edit|Write" のようにツール名を指定してください。';

const MATCHER_MISTAKES = {
  "letter-case": { why: "matcher では大文字と小文字が区別されます", help: "大文字と小文字を修正してください。" },
  spaces: { why: "空白は名前の区切りになりません", help: "| で区切ってください。" },
  invalid: { why: "matcher が正しい正規表現ではありません", help: NAME_TOOLS },
  rule: {
    why: "matcher はツール名としか照合されません",
    help: 'ここにはツール名だけを書き、条件はハンドラーの "if" に書いてください。',
  },
  "no-name": {
    why: "matcher は名前としか照合されず、これに一致する名前はありません",
    help: `${NAME_TOOLS}ファイルやコマンドは、ハンドラーの "if" で絞り込めます。`,
  },
  removed: { why: "このツールは廃止されました", help: "フックを削除してください。" },
  "tool-name": {
    why: "このイベントの matcher には、ツール名ではなくセッションの開始方法を指定します",
    help: '"startup" と書くか、matcher を省略してください。',
  },
};

function never(event: string, scope = ""): string {
  return `Claude Code は${scope}この ${event} フックを実行${event === "PreToolUse" ? "せず、ツールの呼び出しをそのまま通します" : "しません"}`;
}

function fails({ event, outcome }: DataOf<typeof hookRuns, "missing-script" | "script-mode" | "script-crlf">): string {
  if (outcome === "open") return never(event);
  const blocks = event === "PreToolUse" && outcome === "closed";
  return `この ${event} フックはスクリプトを起動でき${blocks ? "ず、一致する呼び出しをすべてブロックします" : "ません"}`;
}

const unfiltered = (event: string): string => `Claude Code はこの ${event} フックを意図しない場面でも実行します`;

const PERMISSIONS = { allow: "許可しません", ask: "確認の対象にしません", deny: "拒否しません" };

const MANIFEST_LOSSES = {
  marketplace: "Claude Code はこのマーケットプレイスを追加できません",
  entry: "Claude Code はマーケットプレイスのこの項目から何も読み込めません",
  plugin: "Claude Code はこのプラグインをまったく読み込みません",
  hooks: "Claude Code はこれらのフックを 1 つも実行しません",
  path: "Claude Code はこのパスから何も読み込みません",
};

function pathAdvice({ mistake, field, target, lost }: DataOf<typeof pluginManifest, "path">): {
  why: string;
  help: string;
} {
  const base = field === "source" ? ".claude-plugin のあるディレクトリ" : "プラグインのディレクトリ";
  switch (mistake) {
    case "no-dot-slash":
      return {
        why: `"${field}" のパスは ./ で始める必要があります`,
        help: `${base}を起点に、./ で始まるパスを書いてください。`,
      };
    case "not-a-file":
      return {
        why: `"${field}" には ${field === "agents" ? ".md" : ".json"} ファイルを指定する必要があります`,
        help: "ファイルを 1 つずつ指定してください。",
      };
    case "missing":
      return {
        why: `${target} がありません`,
        help: `パスを修正するか、${lost === "entry" ? "この項目を" : ""}削除してください。`,
      };
    case "glob":
      return {
        why: "パターンは展開されません",
        help: "ファイルを 1 つずつ指定するか、それらのあるディレクトリを指定してください。",
      };
    case "outside":
      return { why: `${base}の外は指定できません`, help: "ファイルをその中に移し、そこを起点にパスを書いてください。" };
    case "skill-file":
      return {
        why: '"skills" にはディレクトリを指定する必要があります',
        help: "スキルのディレクトリを指定してください。",
      };
    case "entry-hooks":
      return {
        why: "マーケットプレイスのエントリでは、フックのファイルを指定できません",
        help: "プラグインの plugin.json で指定してください。",
      };
    case "manifest-folder":
      return {
        why: "source は .claude-plugin のあるディレクトリを指す必要があります",
        help: "そのディレクトリを指定してください。",
      };
  }
}

function ignored({ agent, key, why }: DataOf<typeof noIgnoredSetting, "ignored">): { message: string } & Advice {
  const message = `${agent} はここに書かれた ${key} を無視します`;
  switch (why.kind) {
    case "personal":
      return {
        message,
        help: why.isAboutAgentsMd
          ? `各自の ${why.file} の pluginConfigs の下でのみ有効です。リポジトリでは、CLAUDE.md から AGENTS.md をインポートしてください。`
          : `各自の ${why.file} でのみ有効です。`,
      };
    case "other-file":
      return { message, help: `${why.file} に移動してください。` };
    case "other-parent":
      return { message, help: `"${why.parent}" の下に移動してください。` };
    case "in-plugin":
      return {
        message: `${agent} は、プラグインのサブエージェントでは ${key} を無視します`,
        help: key === "hooks" ? "プラグインの hooks/hooks.json に移動してください。" : "削除してください。",
      };
    case "repeated":
      return { message: `${message}: 同じキーが後ろにもあり、最後のものが使われます`, help: MERGE_BOTH };
    case "under-table":
      return {
        message: `${agent} は ${key} を適用しません: この位置では ${excerpt(why.table)} の設定になります`,
        help: why.isAtTopToo
          ? "トップレベルにも同じ設定があるので、削除してください。"
          : "最初の [table] より上に移動してください。",
        repair: `${key} を最初のテーブルより上に移動しました`,
      };
    case "old-context-key":
      return {
        message: `${agent} は ${excerpt(listOf(why.names))} を探しません: キー "${key}" を無視します`,
        help: write('"context": { "fileName": … }'),
        repair: `${key} を context の fileName に移動しました`,
      };
    case "folder-in-name":
      return {
        message: `${agent} はフォールバックの "${excerpt(why.name)}" を無視します: 名前にディレクトリは含められません`,
        help: "AGENTS.md をそのファイルへのシンボリックリンクにしてください。",
      };
    case "relative-exclusion":
      return {
        message: `"${excerpt(why.pattern)}" では何も除外されません: ${agent} は絶対パスと照合します`,
        help: why.pattern.startsWith("~")
          ? "絶対パスを書くか、**/ で始めてください。"
          : write(`"${excerpt(why.proper)}"`),
        repair: corrected(`"${excerpt(why.proper)}"`),
      };
    case "unknown-event":
      return {
        message: `"${excerpt(key)}" がこのリンターより新しいイベントでない限り、${agent} はこれらのフックを実行しません`,
        help: why.nearest
          ? write(`"${why.nearest}"`)
          : "PreToolUse、PostToolUse、Stop など、存在するイベントに移動してください。",
      };
    case "plugin-id":
      return {
        message: `"${excerpt(key)}" では、${agent} はどのプラグインも有効にしません`,
        help: why.proper
          ? write(`"${excerpt(why.proper)}"`)
          : `"${excerpt(key)}@marketplace" のように、マーケットプレイス名を付けてください。`,
      };
  }
}

export const SETTINGS_RULES = {
  "claude-settings": translate<typeof claudeSettings>({
    summary: "`.claude/settings.json` と `.mcp.json` が Claude Code に無視されないこと。",
    messages: {
      flaw: ({ holds, flaw }) =>
        flawed(
          `Claude Code は${holds === "servers" ? "このファイルのサーバーを 1 つも読み込みません" : "このファイル全体を、deny ルールも含めて無視します"}`,
          flaw,
        ),
      noServers: () => ({
        message: 'Claude Code はこのファイルのサーバーを 1 つも読み込みません: "mcpServers" オブジェクトがありません',
        help: write('{ "mcpServers": { "name": { … } } }'),
      }),
    },
  }),

  "no-ignored-setting": translate<typeof noIgnoredSetting>({
    summary: "効果のない場所に設定が書かれていないこと。",
    messages: { ignored, stops: ({ agent, flaw }) => flawed(`このファイルが原因で ${agent} は起動しません`, flaw) },
  }),

  "plugin-manifest": translate<typeof pluginManifest>({
    summary: "プラグインの `plugin.json`、`hooks.json`、マーケットプレイスの項目が正しく、全体が読み込まれること。",
    messages: {
      flaw: ({ lost, flaw }) => flawed(MANIFEST_LOSSES[lost], flaw),
      name: ({ lost, name }) => ({
        message: `${MANIFEST_LOSSES[lost]}: "${excerpt(name)}" は名前として使えません`,
        help: "my-tools のように、空白、コロン、スラッシュや @ を含まない 1 語にしてください。",
      }),
      path: (data) => {
        const { why, help } = pathAdvice(data);
        const proper = data.proper && listOf(data.proper.map((path) => `"${path}"`));
        return {
          message: `${MANIFEST_LOSSES[data.lost]}: ${why}`,
          help: proper ? write(proper) : help,
          repair: corrected(proper),
        };
      },
      unlisted: ({ field, paths }) => ({
        message: `Claude Code は ${listOf(paths.map((path) => posix.basename(path)))} を読み込みません: ${field} ディレクトリの代わりにこのリストが使われます`,
        help: `すべてのファイルを列挙するか、"${field}" を削除してディレクトリ全体が読み込まれるようにしてください。`,
      }),
      "no-wrapper": ({ lost }) => ({
        message: `${MANIFEST_LOSSES[lost]}: フックのファイルでは、イベントを "hooks" の下に置く必要があります`,
        help: '全体を { "hooks": { … } } で囲んでください。',
        repair: 'イベントを "hooks" の下に移動しました',
      }),
      "extra-wrapper": ({ lost }) => ({
        message: `${MANIFEST_LOSSES[lost]}: マニフェストでは、イベントを外側の "hooks" の直下に置く必要があります`,
        help: '内側の "hooks" を削除してください。',
        repair: '内側の "hooks" を削除しました',
      }),
      "two-manifests": ({ lost, field, manifest }) => ({
        message: `${MANIFEST_LOSSES[lost]}: "strict": false と "${field}" を併用すると、${manifest} と競合します`,
        help: '"strict": false を削除してください。',
      }),
    },
  }),

  "hook-runs": translate<typeof hookRuns>({
    summary: "設定、プラグイン、フロントマターのフックが、意図した場面でだけ確実に実行されること。",
    messages: {
      "event-spelling": ({ event, written }) => ({
        message: `${never(event)}: イベント名 "${excerpt(written)}" のつづりが違います`,
        help: `フックを "${event}" の下に置いてください。`,
        repair: corrected(`"${event}"`),
      }),
      "outside-hooks": ({ event }) => ({
        message: `${never(event)}: "hooks" の外にあります`,
        help: '"hooks" の下に移動してください。',
      }),
      "repeated-key": ({ key }) => ({
        message: `Claude Code はこれらのフックを実行しません: "${key}" が後ろにもあり、最後のものが使われます`,
        help: MERGE_BOTH,
      }),
      shape: ({ event, violation }) => ({
        message: `${never(event)}: ${wordViolation(violation)}`,
        help: ["timeout", "async", "if", "shell", "matcher"].includes(String(violation.path.at(-1)))
          ? "値を修正してください。"
          : `正しい形式は "${event}": [{ "hooks": [{ "type": "command", "command": "…" }] }] です。`,
      }),
      "dead-matcher": ({ event, mistake, written, isWhole, proper }) => ({
        message: `${never(event, isWhole ? "" : ` "${excerpt(written)}" に対して`)}: ${MATCHER_MISTAKES[mistake].why}`,
        help: proper ? write(`"${excerpt(proper, 100)}"`) : MATCHER_MISTAKES[mistake].help,
        repair: proper && corrected(`"${excerpt(proper, 100)}"`),
      }),
      "open-matcher": ({ event }) => ({
        message: `${unfiltered(event)}: matcher の正規表現に空の選択肢があり、すべてに一致します`,
        help: '"Edit|Write" のように、ツール名の間にだけ | を 1 つ置いてください。',
      }),
      "unused-matcher": ({ event }) => ({
        message: `Claude Code はこのフックを ${event} のたびに実行します: このイベントでは matcher を使えません`,
        help: "matcher を削除し、コマンド側で判定してください。",
      }),
      "misplaced-filter": ({ event, key }) => ({
        message: `${unfiltered(event)}: この位置の "${key}" は無視されます`,
        help:
          key === "if"
            ? '各ハンドラーの "type" と同じ階層に移動してください。'
            : 'グループの "hooks" と同じ階層に "matcher" を 1 つ書いてください。',
      }),
      "false-switch": ({ event, key }) => ({
        message: `この ${event} フックは無効にならず、Claude Code に実行されます: "${key}" というキーはありません`,
        help: "無効にするには、フックを削除してください。",
      }),
      "dead-condition": ({ event, mistake, proper }) => {
        const rules = proper && ruleMistakes.quoted(proper);
        const otherwise = rules
          ? `${rules} のそれぞれに、別のハンドラーを用意してください。`
          : '"Bash(git push *)" のように書いてください。';
        return {
          message: `${never(event)}: "if" が一致しません (${ruleMistakes.why(mistake)})`,
          help: proper?.length === 1 ? write(rules) : otherwise,
          repair: rules && corrected(rules),
        };
      },
      "condition-without-tool": ({ event }) => ({
        message: `${never(event)}: "if" はツールの呼び出しに対する条件ですが、このイベントには呼び出しがありません`,
        help: '"if" を削除してください。',
      }),
      "missing-script": (data) => {
        const { script, isUntracked, movedTo } = data;
        const why = movedTo
          ? `は ${movedTo} に移動されています`
          : isUntracked
            ? "がコミットに含まれていません"
            : "がありません";
        const help = isUntracked
          ? `${command("git add", script)} で追加してください。`
          : "パスを修正するか、フックを削除してください。";
        return {
          message: `${fails(data)}: ${script} ${why}`,
          help: movedTo ? "新しいパスに書き換えてください。" : help,
          repair: `${script} を移動先の ${movedTo} に変更しました`,
        };
      },
      "script-mode": (data) => ({
        message: `${fails(data)}: ${data.script} に実行権限がありません`,
        help: `${command("chmod +x", data.script)} を実行してコミットしてください。Windows では ${command("git add --chmod=+x", data.script)} を使います。`,
        repair: `${data.script} に実行権限を付けました`,
      }),
      "script-crlf": (data) => ({
        message: `${fails(data)}: ${data.script} の #! 行の改行が CRLF です`,
        help: "改行を LF にして保存してください。さらに .gitattributes に `text eol=lf` と書くと、LF のまま保てます。",
      }),
      "relative-script": ({ event, written }) => ({
        message: `この ${event} フックは、プラグインのインストール先で失敗します: ${excerpt(written)} をユーザーのプロジェクト内で探します`,
        help: `パスを \${CLAUDE_PLUGIN_ROOT} で始めてください。`,
        repair: `パスの先頭に \${CLAUDE_PLUGIN_ROOT} を付けました`,
      }),
      "empty-variable": ({ event, name, proper }) => ({
        message: `この ${event} フックが参照する $${name} は常に空です: Claude Code はここではこの変数を設定しません`,
        help: proper
          ? write(`$${proper}`)
          : "`jq -r .tool_input.file_path` のように、標準入力の JSON からイベントを読み取ってください。",
        repair: corrected(`$${proper}`),
      }),
    },
  }),

  "permission-rule": translate<typeof permissionRule>({
    summary: "`deny`、`ask`、`allow` の各ルールが、意図した対象に一致すること。",
    messages: {
      dead: ({ list, written, mistake, proper }) => ({
        message: `Claude Code は "${excerpt(written)}" が意図する操作を${PERMISSIONS[list]}: ${ruleMistakes.why(mistake)}`,
        help: proper
          ? write(ruleMistakes.quoted(proper))
          : mistake === "across-commands"
            ? "コマンドを 1 つだけ指定するか、PreToolUse フックで行全体をチェックしてください。"
            : '"Read(secrets/**)" や "Bash(git push *)" のように書いてください。',
        repair: proper && corrected(ruleMistakes.quoted(proper)),
      }),
    },
  }),
};
