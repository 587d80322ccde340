// Keys and passwords.

import type noSecret from "../../../../rules/no-secret.ts";
import { command } from "../../command.ts";
import { type DataOf, translate } from "../translation.ts";

type Remedy = DataOf<typeof noSecret, "key">["remedy"];

function helpFor(remedy: Remedy): string {
  return `${whereInstead(remedy)}一度でもプッシュした場合は git の履歴に残るため、無効にして再発行してください。`;
}

function whereInstead(remedy: Remedy): string {
  switch (remedy.kind) {
    case "untrack":
      return `個人用のファイルなので、${command("git rm --cached", remedy.path)} を実行し、.gitignore に追加してください。`;
    case "variable":
      return `代わりに ${remedy.written} と書くと、${remedy.agent} が環境変数から読み込みます。`;
    case "shell":
      return `代わりに $${remedy.variable} と書き、値は環境変数に設定してください。`;
    case "personal-file":
      return `${remedy.path} に移し、そのファイルはコミットしないでください。`;
    case "environment":
      return `値は ${remedy.variable} などの環境変数に入れ、ここには変数名だけを書いてください。`;
  }
}

export const SECRET_RULES = {
  "no-secret": translate<typeof noSecret>({
    summary: "エージェントが読むコミット済みのファイルに、キーやパスワードが書かれていないこと。",
    messages: {
      key: ({ issuer, remedy }) => ({
        message: `${issuer === "PEM" ? "秘密鍵" : `${issuer} のキー`}が直接書かれているため、リポジトリを読める人なら誰でも入手できます`,
        help: helpFor(remedy),
      }),
      credential: ({ name, remedy }) => ({
        message: `${name ? `${name} に認証情報` : "パスワード"}が直接書かれているため、リポジトリを読める人なら誰でも入手できます`,
        help: helpFor(remedy),
      }),
    },
  }),
};
