// Bad usage, and a bad config.
import type { ERRORS } from "../errors.ts";
import type { PhrasebookTranslation } from "./translation.ts";

export const errors: PhrasebookTranslation<typeof ERRORS> = {
  bug: () => "lint-instructions の不具合です。LINT_INSTRUCTIONS_DEBUG=1 を付けて実行すると、発生箇所を確認できます。",
  didYouMean: ({ meant }) => `"${meant}" の誤りではありませんか。`,
  more: ({ count }) => `ほか ${count} 件`,

  seeHelp: () => "使い方は lint-instructions --help で確認できます。",
  unknownOption: ({ option, meant }) =>
    `${option} というオプションはありません。${meant ? `--${meant} の誤りではありませんか。` : ""}`,
  needsValue: ({ option }) => `${option} には値を指定してください。`,
  takesNoValue: ({ option }) => `${option} に値は指定できません。`,
  notOfCommand: ({ command, option }) => `${command} では ${option} を使えません。`,
  ofOtherCommand: ({ command, option }) => `${option} は "lint-instructions ${command}" のオプションです。`,
  extraOperand: ({ command, value }) => `${command} に余分な引数 "${value}" が指定されています。`,
  notOneOf: ({ option, choices, value }) =>
    `${option} には "${value}" ではなく、${choices.join("、")} のいずれかを指定してください。`,
  notWholeNumber: ({ option, value }) => `${option} には "${value}" ではなく、0 以上の整数を指定してください。`,
  notRuleSetting: ({ value }) => `--rule は "${value}" ではなく、name=severity の形で指定してください。`,
  cannotCombine: ({ option, other }) => `${option} と ${other} は同時に指定できません。`,
  unsafeAlone: () => "--unsafe は --fix か --diff と一緒に指定してください。",
  restageAlone: () => "--restage は --staged --fix と一緒に指定してください。",
  agentAlone: () => "init の --agent は --agent-hook と一緒に指定してください。",
  needsGit: ({ option, path }) => `${path} は git リポジトリの中にないため、${option} は使えません。`,
  noDirectory: ({ path }) => `${path} というディレクトリはありません。`,
  noPath: ({ path }) => `${path} というファイルやディレクトリはありません。`,
  outsideRepository: ({ path, root }) => `${path} は ${root} の外にあります。リポジトリごとに分けて実行してください。`,
  unknownRule: ({ name, meant }) => `"${name}" というルールはありません。"${meant}" の誤りではありませんか。`,
  unknownAgent: ({ name, meant, choices }) =>
    `"${name}" というエージェントはありません。"${meant}" の誤りではありませんか。指定できるのは ${choices.join("、")} です。`,

  noCommit: ({ name }) => `--since に指定された ${name} というコミットは、このクローンにありません。`,
  noMergeBase: ({ name }) => `--since に指定された ${name} と HEAD に共通するコミットは、このクローンにありません。`,
  checkName: () => "名前を確認してください。",
  checkNameAndFetch: ({ isShallow }) =>
    `名前を確認し、${isShallow ? "--unshallow を付けて" : ""}フェッチしてください。`,
  checkNameOrRun: ({ command }) => `名前を確認するか、\`${command}\` で取得してください。`,
  fetchBase: ({ command }) => `シャロークローンのため、\`${command}\` で履歴を取得してください。`,
  useRemoteBranch: ({ name }) => `リモートのブランチのことなら、--since ${name} と指定してください。`,
  thenUseRemoteBranch: ({ name }) => `ブランチの場合は、その後で --since ${name} と指定してください。`,
  fetchDepth: () => 'GitHub Actions では、actions/checkout に "fetch-depth: 0" を指定してください。',
  historyIsShallow: () =>
    "シャロークローンでは --history を使えないため、`git fetch --unshallow` ですべてのコミットを取得してください。",
  historyIsPartial: () =>
    "この部分クローンには --history に必要な過去のファイルがないため、`git fetch --refetch --no-filter` で取得してください。",

  noConfig: ({ name, commit }) => `${commit ? `${commit} に` : ""}設定ファイル ${name} がありません。`,
  configLeavesRepository: ({ name }) =>
    `${name} はリポジトリの外へのシンボリックリンクのため、使うには --config で指定してください。`,
  configTooLarge: ({ name }) => `${name} は設定ファイルの上限の 1 MiB を超えています。`,
  committedConfigTooLarge: ({ name }) => `${name} は大きすぎるため、設定ファイルとして読み込めません。`,
  configNotInCommit: ({ name, commit }) =>
    `${commit} の ${name} を読み込めません。シンボリックリンクの場合は、--config で指定してください。`,
  noDefaultExport: () => "デフォルトエクスポートがありません。",
  notJson: ({ line }) => `${line} 行目が正しい JSON ではありません。`,
  notYaml: ({ line, detail }) => `${line} 行目が正しい YAML ではありません (${detail})。`,
  yamlTooComplex: () => "長さ、ネストの深さ、エイリアスの数のいずれかが上限を超えています。",
  notUtf8: () => "文字コードが UTF-8 ではありません。UTF-8 で保存してください。",
  unknownKey: ({ key }) => `${key} というキーはありません。`,
  notInside: ({ key }) => `${key} にはリポジトリ内のパスを指定してください。`,
  badValue: ({ key, requirement, detail, value }) =>
    `${key ? `${key} ` : "設定"}${requirement}${detail ? ` (${detail})` : ""}。${value === undefined ? "" : `現在の値は ${value} です。`}`,
  noSuchRule: ({ name }) => `"${name}" というルールはありません。`,

  extendsItself: ({ name, chain }) => `${name} の extends が循環しています (${chain.join(" -> ")})。`,
  extendsTooMany: ({ name, max }) => `${name} が extends で読み込む設定が、上限の ${max} 件を超えています。`,
  cannotExtend: ({ name, other, why }) => `${name} の extends にある ${other} を読み込めません。${why}`,
  noFile: ({ path }) => `ファイル ${path} がありません。`,
  notInPackage: ({ name }) => `パッケージ ${name} にそのファイルはありません。`,
  notInstalled: ({ name }) =>
    `パッケージ ${name} がインストールされていません。パスを指定する場合は ./ で始めてください。`,
  packageTouched: ({ name, path }) =>
    `${path} でパッケージ ${name} が変更されているため、その内容をレビューしてから --untrusted を外して実行してください。`,
  pluginFailed: ({ name, plugin, why }) => `${name} のプラグイン ${plugin} を読み込めません。${why}`,
};
