// Settings, plugins, hooks and permissions.

import { posix } from "node:path";
import type claudeSettings from "../../../../rules/claude-settings.ts";
import type noIgnoredSetting from "../../../../rules/no-ignored-setting.ts";
import type permissionRule from "../../../../rules/permission-rule.ts";
import type pluginManifest from "../../../../rules/plugin-manifest.ts";
import type pluginVersion from "../../../../rules/plugin-version.ts";
import { refused, ruleMistakes } from "../clauses.ts";
import { type Advice, type DataOf, translate } from "../translation.ts";
import { because, excerpt, listOf, MERGE_BOTH, numberOf, renamed, write } from "../wording.ts";
import { HOOK_WORKS } from "./guards.ts";
import { HOOK_RUNS } from "./hooks.ts";
import { MCP_SERVER } from "./servers.ts";

const PERMISSIONS = {
  allow: "意図した操作を許可できません",
  ask: "意図した操作を確認の対象にできません",
  deny: "意図した操作を拒否できません",
  tools: "意図したツールをサブエージェントに許可できません",
  disallowedTools: "意図したツールをサブエージェントに禁止できません",
};

function noEffect({ list, written }: { list: keyof typeof PERMISSIONS; written: string }): string {
  return `"${excerpt(written)}" では${PERMISSIONS[list]}`;
}

const RULE_HELP: Record<string, string> = {
  "across-commands": "コマンドを 1 つだけ指定するか、PreToolUse フックで行全体をチェックしてください。",
  "not-domain": '"WebFetch(domain:example.com)" のように書いてください。',
};

const MANIFEST_LOSSES = {
  marketplace: "はこのマーケットプレイスを追加できません",
  entry: "はマーケットプレイスのこの項目から何も読み込めません",
  plugin: "はこのプラグインをまったく読み込みません",
  hooks: "はこれらのフックを 1 つも実行しません",
  servers: "はこれらのサーバーを 1 つも起動しません",
  path: "はこのパスから何も読み込みません",
};

function pathAdvice({ mistake, field, target, lost }: DataOf<typeof pluginManifest, "path">): {
  why: string;
  help: string;
} {
  const base = field === "source" ? "マーケットプレイスのルート" : "プラグインのディレクトリ";
  switch (mistake) {
    case "no-dot-slash":
      return {
        why: `"${field}" のパスが ./ で始まっていない`,
        help: `${base}を起点に、./ で始まるパスを書いてください。`,
      };
    case "not-a-file":
      return {
        why: `"${field}" が ${field === "agents" ? ".md" : ".json"} ファイルを指していない`,
        help: "ファイルを 1 つずつ指定してください。",
      };
    case "missing":
      return {
        why: `${target} がない`,
        help: `パスを修正するか、${lost === "entry" ? "この項目を" : ""}削除してください。`,
      };
    case "glob":
      return {
        why: "パターンは展開されない",
        help: "ファイルを 1 つずつ指定するか、それらのあるディレクトリを指定してください。",
      };
    case "outside":
      return {
        why: `パスが${base}の外を指している`,
        help: `ファイルを${base}の中に移し、そこを起点にパスを書いてください。`,
      };
    case "skill-file":
      return {
        why: '"skills" がディレクトリを指していない',
        help: "スキルのディレクトリを指定してください。",
      };
    case "entry-hooks":
      return {
        why: "マーケットプレイスの項目にはフックのファイルを指定できない",
        help: "プラグインの plugin.json で指定してください。",
      };
    case "manifest-folder":
      return {
        why: "source が .claude-plugin の親ディレクトリを指していない",
        help: ".claude-plugin の親ディレクトリを指定してください。",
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
          ? `各自の ${why.file} の pluginConfigs の下でしか効かないため、リポジトリでは、CLAUDE.md から AGENTS.md をインポートしてください。`
          : `各自の ${why.file} に移動してください。`,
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
      return { message: because("後ろにある同じキーが優先される", message), help: MERGE_BOTH };
    case "under-table":
      return {
        message: `この位置では ${excerpt(why.table)} の設定とみなされるため、${agent} は ${key} を適用しません`,
        help: why.isAtTopToo
          ? "トップレベルにも同じ設定があるので、削除してください。"
          : "最初の [table] より上に移動してください。",
        repair: `${key} を最初のテーブルより上に移動しました`,
      };
    case "old-context-key":
      return {
        message: `キー "${key}" は無視されるため、${agent} は ${excerpt(listOf(why.names))} を探しません`,
        help: write('"context": { "fileName": … }'),
        repair: `${key} を context の fileName に移動しました`,
      };
    case "folder-in-name":
      return {
        message: `名前にディレクトリは含められないため、${agent} はフォールバックの "${excerpt(why.name)}" を無視します`,
        help: "AGENTS.md をそのファイルへのシンボリックリンクにしてください。",
      };
    case "relative-exclusion":
      return {
        message: `${agent} は絶対パスと照合するため、"${excerpt(why.pattern)}" では何も除外されません`,
        help: why.pattern.startsWith("~")
          ? "絶対パスを書くか、**/ で始めてください。"
          : write(`"${excerpt(why.proper)}"`),
        repair: renamed(`"${excerpt(why.pattern)}"`, `"${excerpt(why.proper)}"`),
      };
    case "unknown-event":
      return {
        message: `"${excerpt(key)}" がこのリンターより新しいイベントでない限り、${agent} はこれらのフックを実行しません`,
        help: why.nearest
          ? write(`"${why.nearest}"`)
          : `${why.owners.length ? `これは ${listOf(why.owners)} のイベントです。` : ""}${why.examples.join("、")} など、存在するイベントに移動してください。`,
      };
    case "server-key": {
      const whose = why.owners.length ? `これは ${listOf(why.owners, 6)} のキーです。` : "";
      if (why.switchOff)
        return {
          message: `"${key}" は無視されるため、${agent} はサーバー "${excerpt(why.server)}" を起動します`,
          help: `${whose}無効にするには ${why.switchOff} を使ってください。`,
        };
      return {
        message: `${agent} はサーバー "${excerpt(why.server)}" の "${key}" を無視します`,
        help:
          whose +
          (why.proper
            ? write(`"${why.proper}"`)
            : "サーバーはエージェントを起動した場所で動くので、削除してください。"),
        repair: renamed(`"${key}"`, `"${why.proper}"`),
      };
    }
    case "text-variable": {
      const otherwise = why.isOfEnvironment
        ? "ここでは変数を使えないので、値を直接書いてください。"
        : "この変数はないので、相対パスか環境変数を使ってください。";
      return {
        message: `${agent} はサーバー "${excerpt(why.server)}" の ${excerpt(why.variable)} を展開しません`,
        help: why.proper ? write(excerpt(why.proper, 120)) : otherwise,
        repair: renamed(excerpt(why.variable), why.proper),
      };
    }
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
      refused: ({ holds, mistake }) =>
        refused(
          `Claude Code は${holds === "servers" ? "このファイルのサーバーを 1 つも読み込みません" : "このファイル全体を deny ルールも含めて無視します"}`,
          mistake,
        ),
      noServers: () => ({
        message: '"mcpServers" オブジェクトがないため、Claude Code はこのファイルのサーバーを 1 つも読み込みません',
        help: write('{ "mcpServers": { "name": { … } } }'),
      }),
    },
  }),

  "no-ignored-setting": translate<typeof noIgnoredSetting>({
    summary: "効果のない場所に設定が書かれていないこと。",
    messages: {
      ignored,
      stops: ({ agent, mistake }) => refused(`${agent} は起動しません`, mistake),
      skips: ({ agent, mistake }) => refused(`${agent} はこのファイル全体を無視します`, mistake),
    },
  }),

  "plugin-manifest": translate<typeof pluginManifest>({
    summary: "プラグインのマニフェスト、`hooks.json`、マーケットプレイスの項目が正しく、全体が読み込まれること。",
    messages: {
      refused: ({ agent, lost, mistake }) => refused(`${agent} ${MANIFEST_LOSSES[lost]}`, mistake),
      name: ({ agent, lost, name }) => ({
        message: `"${excerpt(name)}" は名前として使えないため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: "my-tools のように、英数字とハイフンだけの 1 語にしてください。",
      }),
      path: (data) => {
        const { why, help } = pathAdvice(data);
        const proper = data.proper && listOf(data.proper.map((path) => `"${path}"`));
        return {
          message: because(why, `${data.agent} ${MANIFEST_LOSSES[data.lost]}`),
          help: proper ? write(proper) : help,
          repair: renamed(`"${excerpt(data.written, 100)}"`, proper),
        };
      },
      unlisted: ({ field, paths }) => ({
        message: `${field} ディレクトリよりこのリストが優先されるため、Claude Code は ${listOf(paths.map((path) => posix.basename(path)))} を読み込みません`,
        help: `すべてのファイルを列挙するか、"${field}" を削除してディレクトリ全体が読み込まれるようにしてください。`,
      }),
      twin: ({ agent, lost, name }) => ({
        message: `同名 ("${excerpt(name)}") の項目が先にあるため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: "どちらかの名前を変更してください。",
      }),
      "other-name": ({ agent, lost, name, manifest }) => ({
        message: `${manifest} での名前 "${excerpt(name)}" と一致しないため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: "両方を同じ名前にしてください。",
      }),
      link: ({ agent, lost }) => ({
        message: `シンボリックリンクはインストール時にコピーされないため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: "実体をプラグイン内に置き、もう一方をリンクにしてください。",
      }),
      "no-wrapper": ({ agent, lost }) => ({
        message: `イベントが "hooks" の下にないため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: '全体を { "hooks": { … } } で囲んでください。',
        repair: 'イベントを "hooks" の下に移動しました',
      }),
      "extra-wrapper": ({ agent, lost }) => ({
        message: `"hooks" が二重になっているため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: '内側の "hooks" を削除してください。',
        repair: '内側の "hooks" を削除しました',
      }),
      "two-manifests": ({ agent, lost, field, manifest }) => ({
        message: `"strict": false と "${field}" の併用が ${manifest} と競合するため、${agent} ${MANIFEST_LOSSES[lost]}`,
        help: '"strict": false を削除してください。',
      }),
    },
  }),

  "hook-runs": HOOK_RUNS,
  "hook-works": HOOK_WORKS,

  "mcp-server": MCP_SERVER,
  "plugin-version": translate<typeof pluginVersion>({
    summary: "プラグインの変更がインストール済みのユーザーに届くよう、`version` も更新されていること。",
    messages: {
      unchanged({ plugin, version, next, overruled, paths, since }) {
        const changed = paths.length > 1 ? `ファイル ${numberOf(paths.length)} 件` : `${paths[0]} `;
        const when = since ? `${since.date} 以降の` : "";
        const wins =
          overruled === undefined ? "" : `マーケットプレイスの "${excerpt(overruled)}" より、こちらが優先されます。`;
        return {
          message: `${excerpt(plugin)} のバージョンが ${excerpt(version)} のままのため、${changed}の${when && " "}${when}変更は Claude Code でインストール済みのユーザーに届きません`,
          help: `${wins}このバージョンを上げるか、削除してコミットごとに更新されるようにしてください。`,
          repair: `バージョンを "${excerpt(version)}" から "${next}" に変更しました`,
        };
      },
    },
  }),

  "permission-rule": translate<typeof permissionRule>({
    summary: "`deny`、`ask`、`allow` の各ルールが、意図した対象に一致すること。",
    messages: {
      dead: ({ list, written, mistake, proper }) => ({
        message: because(ruleMistakes.why(mistake), noEffect({ list, written })),
        help: proper
          ? write(ruleMistakes.quoted(proper))
          : (RULE_HELP[mistake] ?? '"Read(secrets/**)" や "Bash(git push *)" のように書いてください。'),
        repair: proper && renamed(ruleMistakes.quoted([written]), ruleMistakes.quoted(proper)),
      }),
      needless: ({ written, mistake }) => ({
        message: `${ruleMistakes.why(mistake)}ため "${excerpt(written)}" は何にも一致せず、Claude Code は起動のたびに警告します`,
        help: "同じ働きのルールがすでにあるので、削除してください。",
        repair: `"${excerpt(written)}" を削除しました`,
      }),
      server: ({ list, written, proper, server, isRenamed }) => ({
        message: `${isRenamed ? `サーバーの名前が "${excerpt(server)}" に変わった` : `サーバー "${excerpt(server)}" のツール名と表記が違う`}ため、${noEffect({ list, written })}`,
        help: write(`"${excerpt(proper, 100)}"`),
        repair: renamed(`"${excerpt(written)}"`, `"${excerpt(proper, 100)}"`),
      }),
      unconfigured: ({ server, config }) => ({
        message: `各自の設定にサーバー "${excerpt(server)}" がないと、使えるツールがなく、このサブエージェントは起動しません`,
        help: `そのサーバーを ${config} に追加するか、ほかのツールも許可してください。`,
      }),
      moved: ({ list, written, from, to, proper }) => ({
        message: `${from} が ${to} に移動されたため、${noEffect({ list, written })}`,
        help: write(`"${excerpt(proper, 100)}"`),
        repair: renamed(`"${excerpt(written)}"`, `"${excerpt(proper, 100)}"`),
      }),
    },
  }),
};
