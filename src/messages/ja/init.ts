// What `init` says.
import type { INIT } from "../init.ts";
import type { PhrasebookTranslation } from "./translation.ts";
import { listOf } from "./wording.ts";

const AGAIN = "もう一度 init を実行してください。";
const UNCHANGED = "何も変更していません。";

export const init: PhrasebookTranslation<typeof INIT> = {
  notGit: () => `git リポジトリではありません。\`git init\` の後で、${AGAIN}`,
  inOwnClone: () =>
    "ここは lint-instructions 自体のクローンです。チェックしたいプロジェクトで init を実行してください。",
  badManifest: ({ path }) => `${path} の形式が正しくないため、${UNCHANGED}`,
  severalProjects: ({ directories }) =>
    `${listOf(directories)} に package.json があります。フックを置くディレクトリで init を実行してください。`,
  notAFolder: ({ path }) => `${path} がディレクトリではないため、${UNCHANGED}移動してから、${AGAIN}`,

  running: ({ line, where }) => `${where ? `${where} で ` : ""}\`${line}\` を実行しています`,
  notOnPath: ({ program }) => `${program} が PATH にありません。`,
  managerFailed: ({ manager }) =>
    `${manager} が失敗したため、package.json とロックファイルをこの手順の前の状態に戻しました。\`${manager} install\` が通るようにしてから、${AGAIN}`,
  stillNotInstalled: ({ manager }) =>
    `${manager} が lint-instructions をインストールしなかったため、フックは追加していません。開発用の依存パッケージもインストールする設定にして、${AGAIN}`,
  addedTarball: ({ name, folder }) =>
    `${name} をインストールしました。${folder} に置いたので、どのクローンにも同じものがインストールされます。`,
  addedLauncher: ({ name, folder }) =>
    `${name} を ${folder} に置きました。どのクローンでも \`node ${folder}/run.cjs\` で実行できます。`,
  removed: ({ path }) => `不要になった ${path} を削除しました。`,
  ignoredModules: ({ path }) => `${path} に node_modules/ を追加しました。`,
  upToDate: () => "このリポジトリには、同じビルドの lint-instructions がすでに入っています。",
  keptSpec: ({ path, spec }) =>
    `${path} が lint-instructions に "${spec}" を指定しているため、そのままにしました。更新にはパッケージマネージャーを使ってください。`,
  keptNewer: ({ version, folder }) =>
    `${folder} の lint-instructions ${version} のほうが新しいため、そのままにしました。`,
  dockerfile: ({ folder }) =>
    `Dockerfile で依存パッケージをインストールしている場合は、package.json と一緒に ${folder} もコピーしてください。`,

  addedTo: ({ path }) => `${path} に lint-instructions を追加しました。`,
  alreadyRuns: ({ path }) => `${path} には lint-instructions がすでに設定されています。`,
  inGitConfig: ({ key }) =>
    `git の設定の ${key} がすでに lint-instructions を実行するため、フックは追加していません。この設定はこのマシンでのみ有効です。`,
  addedScript: ({ step, name, path }) => `${path} の ${name} スクリプトに \`${step}\` を追加しました。`,
  turnedOn: ({ manager }) => `${manager} のフックを有効にしました。`,
  turnOn: ({ line }) => `このクローンではフックがまだ無効です。\`${line}\` を実行してください。`,
  eachCloneRuns: ({ line }) => `ほかのクローンでフックを有効にするには、そこで \`${line}\` を一度実行してください。`,
  skipSizeCheck: ({ hook }) =>
    `${hook} が tarball を拒否する場合は、今回のコミットだけ SKIP=${hook} を設定してください。`,
  lintStaged: () =>
    "lint-staged は失敗したタスクの修正を取り消し、ファイルの削除ではタスクを実行しません。lint-instructions はその設定に入れず、lint-staged より前に実行してください。",
  addToHook: ({ path }) =>
    `${path} を安全に編集できないため、フックは未設定です。このフックの最初で次を実行してください。`,
  addToConfig: ({ path }) => `${path} を安全に編集できないため、フックは未設定です。次の内容を追加してください。`,
  startCommandWith: ({ manager }) =>
    `このリポジトリは ${manager} を使っています。pre-commit のコマンドの先頭に次がなければ、追加してください。`,
  lefthookOutdated: ({ path }) =>
    `${path} の lint-instructions は、--all-files では何もチェックしません。コマンドを次のように変更してください。`,
  hookIsOff: ({ path }) =>
    `${path} に実行権限がなく git が実行しないため、フックは未設定です。実行権限を付けるか削除してから、${AGAIN}`,
  hookIsLink: ({ path, line }) =>
    `${path} がシンボリックリンクのため、${UNCHANGED}フックで \`${line}\` を実行してください。`,
  hookIsNoScript: ({ path, line }) =>
    `${path} がシェルスクリプトではないため、${UNCHANGED}フックで \`${line}\` を実行してください。`,
  huskyWouldTurnOff: ({ names, from, to }) =>
    `husky を有効にすると ${from} の ${listOf(names)} が動かなくなるため、${UNCHANGED}必要なものを ${to} に移してから、${AGAIN}`,
  huskyIsDisabled: () => `HUSKY が 0 のため、フックはまだ無効です。この環境変数を外して、${AGAIN}`,
  huskyStaysOff: () => `husky がフックを有効にしませんでした。インストール状況と core.hooksPath を確認して、${AGAIN}`,
  commit: ({ add }) => `${add} を実行して、変更をコミットしてください。`,
  commitIgnored: ({ add }) => `ほかのクローンに必要なファイルを git が無視しているため、${add} を実行してください。`,

  notInstalled: ({ manager, where }) =>
    `lint-instructions がインストールされていません。${where ? `${where} で ` : ""}${manager} install を実行してから、もう一度コミットしてください。`,
  needs: ({ program }) => `lint-instructions を実行するには、PATH に ${program} が必要です。`,

  addedAgentHook: ({ agent, path }) => `${path} に ${agent} 用のフックを追加しました。`,
  needsApproval: ({ agent }) =>
    `${agent} は承認されるまでこのフックを実行しません。各自 /hooks で一度承認してください。`,
  noOwnCopy: () =>
    "このフックは、lint-instructions が PATH にある環境でしか動きません。全員の環境で動かすには、init を実行してから、このコマンドをもう一度実行してください。",
  noHookableAgent: ({ ids }) =>
    `このフックは ${listOf(ids)} でしか動かないため、${UNCHANGED}--agent でいずれかを指定してください。`,
  badJson: ({ path, line }) => `${path} の ${line} 行目が正しい JSON ではないため、${UNCHANGED}修正してから、${AGAIN}`,
  wrongType: ({ path, key, type }) =>
    `${path} ${key ? `の "${key}" ` : ""}が${type === "list" ? "配列" : "オブジェクト"}ではないため、${UNCHANGED}修正してから、${AGAIN}`,
  notText: ({ path }) => `${path} を UTF-8 のテキストとして読めないため、${UNCHANGED}修正してから、${AGAIN}`,
  settingsAreLink: ({ path }) =>
    `${path} がシンボリックリンクのため、${UNCHANGED}パッケージ内の docs/agent-hook.md を見て、フックを手で追加してください。`,
};
