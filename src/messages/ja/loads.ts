// The words of `loads`. They stand in a table, so most are phrases, not sentences.
import type { CHANGES, LOADS } from "../loads.ts";
import type { REASONS } from "../reasons.ts";
import { wordFrontmatter } from "./clauses.ts";
import { wordMistake } from "./definitions.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { excerpt, KINDS, listOf, numberOf } from "./wording.ts";

const EVIDENCE = {
  observed: "実測",
  source: "ソースコードで確認",
  documented: "ドキュメントで確認",
  reported: "第三者の報告",
};

function toolsOf(tools: "all" | readonly string[], showsAll = false): string {
  if (tools === "all") return "ツール: すべて";
  return `ツール: ${tools.length ? listOf(tools, showsAll ? Infinity : 6) : "なし"}`;
}

export const loads: PhrasebookTranslation<typeof LOADS> = {
  title: ({ agent, start }) => `${agent} (${start === "." ? "ルート" : `${start} `}で起動)`,
  basis: ({ level, version, date }) => `${EVIDENCE[level]} (${version ? `${version}、` : ""}${date})`,
  total: () => "起動時のトークン数 (推定)",
  noInstructions: () => "指示ファイルなし",
  loading: ({ kind, count, of }) =>
    `${KINDS[kind]} ${count === of ? "" : `${numberOf(of)} 件中 `}${numberOf(count)} 件を読み込み`,
  sameAs: ({ agent }) => `${agent} と同じ`,
  more: ({ count }) => `ほか ${numberOf(count)} 件`,
  via: ({ path }) => `${path} 経由`,
  whenStartedThere: () => "その場所で起動したときのみ",
  cutTo: ({ bytes }) => `${numberOf(bytes)} バイトで打ち切り`,
  sentTwice: () => "二重に送信",
  sentAgain: () => "後で再び送信されることがあります",
  sameText: ({ path }) => `${path} と同じ内容のため二重に送信`,
  offeredTwice: ({ paths }) => `${listOf(paths)} から二重に送信`,
  withImports: ({ own }) => `インポート込み (単体では ${numberOf(own)})`,
  patterns: ({ patterns }) => `ほかのパターンは ${listOf(patterns, Infinity)}`,
  tokensColumn: () => "トークン",
  tools: ({ tools, showsAll }) => toolsOf(tools, showsAll),
  refusesToStart: () => "一覧には載りますが、使えるツールがなく起動しません",
  mark: ({ mark }) =>
    ({ loaded: "起動時", later: "必要時", passed: "対象外", damaged: "不完全", lost: "読み込まれない" })[mark],

  noChange: () => "変化なし",
  tokensChanged: ({ before, after }) =>
    `起動時のトークン数 (推定) ${before === after ? `${numberOf(after)} のまま` : `${numberOf(before)} → ${numberOf(after)}`}`,
  several: ({ kind, count }) => `${KINDS[kind]} ${numberOf(count)} 件`,
  plugins: ({ count }) => `プラグイン ${numberOf(count)} 件`,
  whenInstalled: () => "インストール先でのみ。loads --plugin <dir> で確認できます",
  notAtStart: () => "起動時以外:",

  columns: () => ({ item: "項目", tokens: "トークン数", note: "備考" }),
};

export const changes: PhrasebookTranslation<typeof CHANGES> = {
  "new-file": () => "新規",
  "new-link": ({ link }) => `${link} を追加`,
  "imported-by": ({ importer, line }) => `${importer}:${line} でインポート`,
  was: ({ because }) => `変更前: ${because}`,
  now: ({ because }) => (because ? `変更後: ${because}` : "読み込まれるようになります"),
  "now-at-start": () => "起動時に読み込まれるようになります",
  "added-to-file": ({ name }) => `${name} を追加`,
  "removed-from-file": ({ name }) => `${name} を削除`,
  deleted: () => "削除",
  moved: ({ to }) => (to ? `${to} に移動` : "移動"),
  "link-gone": ({ link }) => `${link} を削除`,
  "no-longer-imported": ({ importer }) => `${importer} 経由では読み込まれなくなります`,
  "not-found": () => "探索の対象から外れます",
  edited: () => "編集",
  renamed: ({ name }) => `名前を ${name} に変更`,
  "description-lost": () => "モデルには名前しか伝わらなくなります",
  "sent-twice": () => "二重に送信されるようになります",
  "other-tools": ({ tools }) => `変更後の${toolsOf(tools)}`,
};

export const reasons: PhrasebookTranslation<typeof REASONS> = {
  imported: () => "インポート",
  "above-repository": () => "リポジトリの上位ディレクトリ",
  "through-link": ({ link }) => `シンボリックリンク ${link} 経由`,
  fallback: () => "CLAUDE.md がないため代わりに読み込み",
  "named-in": ({ config }) => `${config} で指定`,
  legacy: () => "旧形式 (今も読み込まれるかは報告が分かれています)",
  garbled: () => "UTF-8 でないため文字化けします",
  cut: ({ limit, unit }) => `上限の ${numberOf(limit)} ${unit ? "文字" : "バイト"}で打ち切り`,
  "middle-cut": ({ limit, isSmallest }) =>
    `${numberOf(limit)} 文字${isSmallest ? " (最も小さい上限) " : ""}を超えるため中間が省略されます`,
  "on-nearby-file": () => "その場所のファイルを開いたとき",
  "on-matching-file": ({ patterns }) => `${excerpt(listOf(patterns, 3, "または"), 120)} に一致するファイルを開いたとき`,
  "on-request": () => "エージェントが要求したとき",
  "on-mention": () => "メンションされたときのみ",
  "unknown-trigger": () => "トリガーが不明なため、いつ読み込まれるかは分かりません",

  "people-only": () => "ユーザーのみ呼び出し可能",
  "model-only": () => "モデルのみ呼び出し可能 (スラッシュコマンドなし)",
  "name-only": ({ setting }) => `名前のみ (${setting ? `${setting} で設定` : "一覧が上限を超過"})`,
  "no-description": () => "description を読み取れず、モデルに伝わりません",
  "names-only": ({ setting }) => `${setting ? `${setting} が有効なため、` : ""}名前だけが届きます`,
  "bad-field": ({ mistake }) => `${wordMistake(mistake).reason}ため`,
  "reserved-name": () => "ディレクトリ名が予約されています",
  "name-taken": ({ by }) => `${by} と名前が重複しています`,
  uncallable: () => "ユーザーもモデルも呼び出せません",
  "linked-file": () => "シンボリックリンクの SKILL.md は読み込まれません",
  "leaves-plugin": () => "シンボリックリンクがプラグインの外を指しています",
  "ignored-folder": () => "ディレクトリが git に無視されています",

  hidden: ({ by }) => `${by} が優先されます`,
  "hidden-by-unseen": () => "未確認のファイルが優先されます",
  "turned-off": ({ setting }) => `${setting} で無効化`,
  excluded: ({ setting }) => `${setting} で除外`,
  "not-named": ({ setting, config }) =>
    config ? `${config} の ${setting} で指定されていません` : `インポートされておらず、${setting} にもありません`,
  "stops-agent": ({ config }) => `${config} が正しくないため、エージェントが起動しません`,
  "link-loop": ({ at }) => `${at ? `${at} で` : ""}シンボリックリンクが循環しています`,
  "linked-guide": () => "シンボリックリンクをたどらないため、読み込まれません",
  "broken-link": () => "シンボリックリンクが切れています",
  missing: () => "ファイルがありません",
  directory: () => "ファイルではなくディレクトリです",
  outside: () => "リポジトリの外にあるため未確認",
  unknown: () => "確認できませんでした",
  empty: () => "内容が空です",
  "empty-or-garbled": () => "空か、UTF-8 ではありません",
  "too-large": ({ limit }) => `${numberOf(limit)} バイトを超えています`,
  "past-budget": ({ limit, unit, at }) =>
    `${at ? `${at} で` : ""}上限の ${numberOf(limit)} ${unit ? "文字" : "バイト"}に達しています`,
  "same-text": ({ as }) => (as ? `${as} と同じ内容` : "同じ内容を別のファイルから読み込み済み"),
  "blocked-text": () => "プロンプトインジェクションの検査でブロックされます",
  "no-patterns": () => "glob パターンがありません",
  "dead-patterns": ({ patterns }) => `${excerpt(listOf(patterns, 3), 120)} はどのファイルにも一致しません`,
  "wrong-name": ({ proper }) => `名前を ${proper} にする必要があります`,
  "wrong-place": ({ proper }) => (proper ? `${proper} に置く必要があります` : "この名前では読み込まれません"),
  "unknown-name": () => "このエージェントが探さないファイル名です",
  "wrong-suffix": ({ proper }) => `名前の末尾を ${proper} にする必要があります`,
  extension: () => "この拡張子のファイルは読み込まれません",
  "import-slip": ({ importer, proper, isTouching }) =>
    proper
      ? `${importer} のインポート${isTouching ? "の前後に半角スペースが必要です" : `は ${proper} と書く必要があります`}`
      : `このような空白を含むパスは ${importer} からインポートできません`,
  "too-deep": ({ hops }) => `インポートが ${hops} 段を超えています`,
  "needs-approval": ({ start }) =>
    `${start === undefined ? "リポジトリ" : `${start} `}の外からのインポートには各自の承認が必要です`,
  "beyond-start": () => "起動ディレクトリの外にあります",
  "other-start": ({ directory }) => `${directory} で起動したときのみ`,
  "off-the-way": ({ start }) => `${start} までの経路にも、その配下にもありません`,
  "not-from-here": () => "この起動ディレクトリからは読み込まれません",
  "not-brought": ({ read }) => `${read} を開いても読み込まれません`,
  "not-at-top": () => "開いたディレクトリの直下にありません",
  frontmatter: ({ mistake }) => `${wordFrontmatter(mistake).reason}ため`,
  "invalid-json": () => "正しい JSON ではありません",
  "invalid-setting": () => "形式の正しくない設定があります",
  "needs-plugin": ({ name }) => `プラグインの依存先 ${excerpt(name)} が指定されていません`,
  "wrong-key": ({ proper }) => `"${proper}" の下にありません`,
  "tools-denied": () => "起動しますが、deny ルールですべてのツールが除外されます",
  "wrong-form": () => "このエージェントの書き方ではありません",
  "no-command": () => "ここにはコマンドも URL もありません",
  "missing-script": ({ script }) => `${script} がありません`,
  "command-fails": () => "コマンドを起動できません",
  "one-persons-path": () => "パスが個人のホームディレクトリを指しています",
  "never-runs": () => "実行されません",
  "unknown-event": () => "イベント名が不明です",
  "broken-plugin": ({ config }) => `${config} が正しくないため、プラグインが読み込まれません`,

  "not-text": () => "UTF-8 のテキストではありません",
  "bare-star": () => "tools の * は正しい YAML ではありません",
  "unknown-tool": ({ tool }) => `不明なツール ${excerpt(tool)} が指定されています`,
  "either-name": ({ of }) => `${of} と名前が重複し、どちらが使われるかは不定です`,
};
