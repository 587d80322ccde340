// The words around the findings.
import type { CLOSING } from "../closing.ts";
import { command } from "../command.ts";
import type { EXPLAIN } from "../explain.ts";
import type { JOINS } from "../joins.ts";
import type { BLOCKERS, NO_FIX } from "../no-fix.ts";
import type { NOTES } from "../notes.ts";
import type { REPORT } from "../report.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { listOf, numberOf } from "./wording.ts";

/** A plugin's English passes through these too. */
export const joins: PhrasebookTranslation<typeof JOINS> = {
  sentences: (parts) =>
    parts
      .map((part) => (!part || part.endsWith("。") ? part : `${part} `))
      .join("")
      .trimEnd(),
  stopped: (message) => message + (/\p{Script=Hiragana}/u.test(message) ? "。" : "."),
  notes: (parts) => parts.filter(Boolean).join("、"),
};

/** "エラー 2 件、警告 1 件", without what there is none of. */
function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count ? `${noun} ${numberOf(count)} 件` : []))
    .join("、");
}

export const report: PhrasebookTranslation<typeof REPORT> = {
  severity: ({ severity }) => (severity === "error" ? "エラー" : "警告"),
  help: () => "対処:",
  fixed: () => "修正済み",
  counts: ({ errors, warnings }) => `${tally({ エラー: errors, 警告: warnings })}。`,
  safeFixes: ({ count, of, command, isAgain }) =>
    `${count < of ? `うち ${numberOf(count)} 件を` : ""}修正するには${isAgain ? "、もう一度" : ""} ${command} を実行してください。`,
  unsafeFixes: ({ count, of, command }) =>
    `${of === 1 ? "" : `${numberOf(count)} 件は `}--unsafe を付けると修正できます (要確認)。先に ${command} で内容を確認してください。`,
  notStaged: ({ commands }) =>
    `修正はステージされていません。${listOf(commands)} を実行してから、もう一度コミットしてください。`,
  mayHaveUnstaged: () => "未ステージの変更があるファイルには `git add -p` を使ってください。",
  nothingLeft: () => "修正の結果、このコミットの変更がすべて元に戻ったため、コミットするものがありません。",

  toModel: () =>
    "lint-instructions が、エージェント用のファイルに直前のコミットにはなかった問題を見つけました。あなたの編集が原因のものを修正してください。パスはリポジトリのルートが起点です。",
  findingsLeftOut: ({ count }) => `収まらない ${numberOf(count)} 件の指摘を省略しました。`,
  annotationsLeftOut: ({ errors, warnings, max }) =>
    `GitHub に表示されるアノテーションは種類ごとに ${max} 件までです。残りの${tally({ エラー: errors, 警告: warnings })}は、このステップのログにあります。`,

  columns: () => ({ rule: "ルール", place: "場所", message: "指摘", help: "対処" }),
  noFindings: () => "指摘はありません。",
  likewise: () => "同様の箇所:",
  morePlaces: ({ count }) => `ほか ${numberOf(count)} か所`,
  linesLeftOut: ({ count }) =>
    `収まらない ${numberOf(count)} 行を省略しました。すべて見るには \`--format json\` を使ってください。`,
};

export const closing: PhrasebookTranslation<typeof CLOSING> = {
  loads: ({ start, guide, readers, others }) => {
    const where = start === "." ? "" : `${start} で起動すると、`;
    if (guide === undefined)
      return where
        ? `${where}どのエージェントも指示ファイルを読み込みません。`
        : "起動時に読み込まれる指示ファイルはありません。";
    const lead = where ? `${where}${guide} は` : `${guide} は起動時に`;
    if (!readers.length) return `${lead} ${listOf(others, 20)} に読み込まれません。`;
    if (!others.length) return `${lead} ${listOf(readers, 20)} に読み込まれます。`;
    return `${lead} ${listOf(readers, 20)} に読み込まれますが、${listOf(others, 20)} には読み込まれません。`;
  },
  cut: ({ partialReaders }) => `${listOf(partialReaders, 20)} には、その一部しか届きません。`,
  offers: ({ agents, subagents, skills }) =>
    `${listOf(agents, 20)} は${tally({ サブエージェント: subagents, スキル: skills })}を読み込みます。`,
  checked: ({ files, plugins, scope, unreadable }) => {
    if (scope === "nothing") return "チェックしたファイルはありません。";
    const what = {
      all: `${plugins ? `プラグイン ${numberOf(plugins)} 件を含む ` : ""}${numberOf(files)} ファイル`,
      paths: "指定されたパス",
      "other-paths": "そのほかのパス",
      change: "変更内容",
    }[scope];
    return `${what}をチェックし、指摘はありませんでした。${unreadable ? `ただし、${numberOf(unreadable)} ファイルはチェックできませんでした。` : ""}`;
  },
};

export const notes: PhrasebookTranslation<typeof NOTES> = {
  unchecked: ({ paths, cause }) => {
    const why = {
      denied: "アクセス権がない",
      "io-error": "入出力エラーが発生した",
      "not-fetched": "スパースチェックアウトの範囲外で、この部分クローンには取得されていない",
      filtered: "git のフィルターをこの環境では元に戻せない",
      "ambiguous-name": "UTF-8 でない複数のファイル名が同じ名前に見え、そのうち 1 つしか読めない",
      "not-loaded": "使用中のどのエージェントも読み込まない",
      "git-ignored": "git に無視されている",
      excluded: "データとして、または設定によって除外されている",
      outside: "サブモジュールの中か、リポジトリの外へのシンボリックリンクの先にある",
    }[cause];
    return `${why}ため、${listOf(paths)} はチェックしていません。`;
  },
  unrepairedCopy: ({ path }) =>
    `作業ツリーの ${path} には未ステージの変更があり、修正できませんでした。ステージする前に ${command("git diff --", path)} で確認して直してください。`,
  noRestage: () =>
    "pre-commit では --restage の後に未ステージの変更が失われるおそれがあるため、このオプションなしで実行しました。entry から削除してください。",
  repairsUncommitted: () => "作業ツリーを修正しました。ステージしてコミットしてください。",
  unfinishedFix: () => "前回の --fix が途中で止まっているため、もう一度 --fix を実行して完了させてください。",
  skippedCode: ({ names }) =>
    `ここではコードを信頼できないため、${listOf(names)} は実行していません。スクリプト形式の設定の代わりにデフォルトを使い、プラグインのルールは省いています。`,
  nothingTrusted: () =>
    "--untrusted に --since も --staged も付いていないため、リポジトリ内の設定とディレクティブは使っていません。",
  leftOutOfPatch: ({ paths }) =>
    `キーが表示されてしまうため、${listOf(paths)} に関わる修正はパッチから省いています。キーを取り除くか、--fix を使ってください。`,
  nothingToFix: () => "修正するものはありません。",
  noFixOffered: ({ count }) =>
    `パッチは空ですが、指摘が ${numberOf(count)} 件残っています。--diff を付けずに実行すると確認できます。`,
  nothingToCommit: () => "修正の結果、コミットするものがなくなりました。",
  working: ({ task }) =>
    ({
      lint: "指示ファイルをチェックしています",
      history: "指示ファイルを git の履歴と照合しています",
      loads: "指示ファイルを読み込んでいます",
    })[task],
  tooManyWarnings: ({ count, max }) => `警告が ${count} 件あり、上限 (--max-warnings ${max}) を超えています。`,
};

export const explain: PhrasebookTranslation<typeof EXPLAIN> = {
  whenOn: ({ severity, agents }) =>
    `デフォルトは \`${severity}\` です。${
      agents
        ? `${listOf(
            agents.map((id) => `\`${id}\``),
            11,
            "または",
          )} を使っている場合に実行されます。`
        : ""
    }以下の解説は英語です。`,
  forOneRule: () => "各ルールの詳細は lint-instructions explain <rule> で表示できます。",
};

/** Each ends in the plain form, for ため to follow. */
export const blockers: PhrasebookTranslation<typeof BLOCKERS> = {
  "odd-name": ({ path }) => `${path} のファイル名が UTF-8 ではない`,
  conflict: ({ path }) => `${path} でマージの競合が起きている`,
  "no-symlinks": ({ path }) => `この作業ツリーでは ${path} をシンボリックリンクにできない`,
  "read-only": ({ path }) => `${path} が読み取り専用の`,
  untracked: ({ path }) => `${path} が未追跡のファイルとしてすでに存在する`,
  "case-only": ({ path }) => `このディスクでは ${path} への名前の変更を git が検出できない`,
  "blocked-on-disk": ({ path }) => `${path} のパスの途中に、ディスク上のシンボリックリンクかファイルがある`,
  sparse: ({ path }) => `${path} がスパースチェックアウトの範囲外にある`,
  "earlier-commit": ({ path }) => `${path} は過去のコミットに含まれている`,
  "needs-restage": ({ path }) => `${path} をインデックスから外すには --staged --fix --restage が必要な`,
  "index-untouched": ({ path }) =>
    `${path} をインデックスから外す必要があるものの、今回の実行ではインデックスに書き込まない`,
  committed: ({ path }) => `${path} がコミット済みの`,
  "leaves-files": ({ path }) => `${path} には git の管理外のファイルがあり、移動すると取り残される`,
  "only-staged": ({ path }) => `${path} のステージ済みの内容がディスク上にない`,
  deleted: ({ path }) => `${path} はこのコミットで削除される`,
  "unstaged-changes": ({ path }) => `${path} に未ステージの変更がある`,
  filter: ({ path }) => `${path} には filter 属性があり、git が保存する内容が作業ツリーと異なる`,
  encoding: ({ path }) => `${path} には working-tree-encoding 属性があり、git が保存する内容が作業ツリーと異なる`,
  "not-plain": ({ path }) => `${path} はリポジトリ内のパスではない`,
  "ignored-by-config": ({ path }) => `${path} は設定の ignore に含まれている`,
  "other-repository": ({ path }) => `${path} は別のリポジトリにある`,
  "behind-symlink": ({ path }) => `${path} はシンボリックリンクの先にある`,
  "below-file": ({ path }) => `${path} のパスの途中にファイルがある`,
  symlink: ({ path }) => `${path} がシンボリックリンクの`,
  "not-a-file": ({ path }) => `${path} がファイルではない`,
  "too-large": ({ path }) => `${path} が大きすぎる`,
  "not-text": ({ path }) => `${path} は UTF-8 ではない`,
  exists: ({ path }) => `${path} がすでに存在する`,
  "ignored-by-git": ({ path }) => `${path} は git に無視されている`,
  "leads-out": ({ path }) => `${path} がリポジトリの外を指すことになる`,
  clash: ({ path, twin }) => `macOS と Windows では ${path} が ${twin} と同じファイルになる`,
};

const asSubject = (path: string | undefined): string => (path === undefined ? "このファイルは" : `${path} は`);

export const noFix: PhrasebookTranslation<typeof NO_FIX> = {
  blocker: ({ clause }) => `${clause}ため、自動では修正できません。`,
  generated: ({ path, source }) => {
    const known = source?.endsWith("/") ? `生成元 (${source} 内) ` : `生成元 (${source} で指定) `;
    return `${asSubject(path)}生成ツールの出力です。${source ? known : "先頭のコメントを手がかりに、生成元"}を変更してください。`;
  },
  maybeGenerated: ({ path }) =>
    `${asSubject(path)}先頭の注記から生成ツールの出力と思われるため、自動では修正しません。`,
  throughLink: ({ link }) => `このファイルはシンボリックリンク ${link} の先にあるため、自動では修正しません。`,
  newFileInHook: ({ command }) =>
    `警告の修正ではフックはファイルを作成しないため、作成するには ${command} を実行してください。`,
  foreignReader: ({ reader }) =>
    `ほかのツールも ${reader} を通じてこのファイルを読む可能性があるため、先に影響を確認してください。`,
  large: () => "追加される量が context-size の maxGrowth を超えるため、この修正は要確認です。",
  ineffective: () => "ここでは効果がないため、自動修正は適用しませんでした。",
  harmful: () => "別のエラーが起きるため、自動修正は適用しませんでした。",
};
