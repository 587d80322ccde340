import type noNewPower from "../../../rules/no-new-power.ts";
import type { PowerChange, PowerRole, ShownPower } from "../../model/powers.ts";
import { type POWERS, type PowerWords, shortened, wordPower } from "../powers.ts";
import { type PhrasebookTranslation, translate } from "./translation.ts";
import { listOf, numberOf } from "./wording.ts";

const KINDS = { runs: "実行", allows: "許可", denies: "拒否", sends: "送信" };

const CAVEATS = {
  untrusted: "--print ではディレクトリを信頼する前から有効",
  "no-trust": "信頼の確認なし",
  terminal: "ターミナルでのみ",
  reviewed: "各自がレビューした後に有効",
  "over-user": "ユーザー自身の設定より優先",
  "user-hooks": "ユーザー自身のフックも無効化",
  typed: "ユーザーが呼び出したときは確認なし",
};

const PARTS = {
  command: "コマンド",
  arguments: "引数",
  matcher: "matcher ",
  env: "環境変数",
  headers: "ヘッダー",
  address: "アドレス",
  value: "値",
  options: "オプション",
};

export const powers: PhrasebookTranslation<typeof POWERS> = {
  heading: () => "できること",
  onlyPowers: () => "トークン数は変化なし",
  columns: () => ({ power: "権限", what: "内容", where: "場所", note: "備考" }),
  kind: ({ kind }) => KINDS[kind],
  label: ({ kind, role, name, isAtStart }) => {
    if (role === "prompts") return `プロンプトを ${name} へ`;
    if (role === "proxy") return `リクエストを ${name} 経由で`;
    if (role === "telemetry") return `テレメトリを ${name} へ`;
    if (kind === "sends" && role === "server") return `ツール呼び出しを ${name} へ`;
    if (kind === "sends" && (role === "hook" || role === "guard")) return `イベントを ${name} へ`;
    return isAtStart ? `起動時に ${name}` : name;
  },
  role: ({ role, source, matcher }) => {
    const event = `${matcher ? `${matcher} に対する ` : ""}${source}`;
    const roles: Record<PowerRole, string> = {
      hook: `${event} フック`,
      guard: `${event} ガード`,
      server: `サーバー ${source}`,
      helper: source,
      "status-line": "ステータスライン",
      plugin: "プラグイン",
      marketplace: "プラグインのマーケットプレイス",
      tool: "カスタムツール",
      "skill-command": "呼び出されたとき",
      variable: "コマンドが起動するプログラムを左右します",
      setting: "",
      ask: "ユーザーが承認した場合を除く",
      directory: "追加のディレクトリ",
      prompts: source,
      proxy: source,
      telemetry: source,
      "rules-file": "許可や拒否のルール (内容は未確認)",
      unread: "読み取れないため、どの権限を含むかは不明です",
    };
    return roles[role];
  },
  owner: ({ name }) => `${name} 内`,
  elsewhere: ({ elsewhere, home }) =>
    ({ start: `${home} で起動したときのみ`, plugin: "プラグインのインストール先でのみ", editor: "エディターでのみ" })[
      elsewhere
    ],
  caveat: ({ caveat }) => CAVEATS[caveat],
  ignored: ({ because }) => `無視されます (${because})`,
  nowIgnored: ({ because }) => `無視されるようになります (${because})`,
  whyIgnored: ({ cause }) =>
    ({
      "not-from-project": "このファイルでは設定できません",
      "invalid-value": "ここでは使えない値です",
      "dead-rule": "何にも一致しないルールです",
      "script-fails": "スクリプトがないか、起動できません",
      "not-in-plugin": "プラグインでは設定できません",
    })[cause],
  changed: ({ part, keys }) => `${PARTS[part]}を変更${keys.length ? ` (${listOf(keys, Infinity)})` : ""}`,
  was: ({ text }) => `変更前は ${text}`,
  script: ({ script, status }) => `${script} を${{ added: "追加", modified: "編集", deleted: "削除" }[status]}`,
  more: ({ count }) => `ほか ${numberOf(count)} 件`,
  leftOut: ({ count }) => `${numberOf(count)} 文字省略`,
};

function described(change: PowerChange<ShownPower>): string {
  const { label, notes } = wordPower(change, powers as PowerWords, {
    quote: (text) => shortened(text, 300, powers as PowerWords),
  });
  return [label, ...notes].join("、");
}

const REVIEW = "意図した変更であれば、この権限をレビューしてもらってください。";

export const POWER_RULES = {
  "no-new-power": translate<typeof noNewPower>({
    summary: "変更によってエージェントの権限が増えたり、拒否ルールやガードが失われたりしないこと。",
    messages: {
      gained: ({ agents, change }) => ({
        message: `この変更で ${listOf(agents)} に${KINDS[change.power.kind]}の権限が加わります (${described(change)})`,
        help: REVIEW,
      }),
      edited: ({ agents, change }) => ({
        message: `この変更で ${listOf(agents)} が${KINDS[change.power.kind]}する内容が変わります (${described(change)})`,
        help: REVIEW,
      }),
      lost: ({ agents, change }) => ({
        message: `この変更で ${listOf(agents)} の制限がなくなります (${described(change)})`,
        help: "元に戻すか、意図した変更であればレビューしてもらってください。",
      }),
    },
  }),
};
