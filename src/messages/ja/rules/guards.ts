import type hookWorks from "../../../../rules/hook-works.ts";
import { translate } from "../translation.ts";
import { excerpt } from "../wording.ts";

const WHY_IGNORED = {
  form: "判定の JSON の形式が違う",
  stderr: "判定が標準エラー出力に書かれている",
  "after-text": "判定の前に別のテキストが出力される",
};

function letsThrough(why: string, agent: string): string {
  return `${why}ため、このガードが拒否しても ${agent} は呼び出しを通します`;
}

function orRespell(event: string | undefined): string {
  return event ? `イベント名を "${event}" にすれば、スクリプトはそのまま動きます。` : "";
}

export const HOOK_WORKS = translate<typeof hookWorks>({
  summary: "フックが検査する入力を実際に受け取り、ガードが呼び出しをブロックできること。",
  messages: {
    "exit-code": ({ agent, code }) => ({
      message: letsThrough(`終了コード ${code} ではブロックできない`, agent),
      help: "理由を標準エラー出力に書き、終了コード 2 で終了してください。警告だけが目的なら、その旨をこの行のコメントに書いてください。",
      repair: `終了コード ${code} を 2 に修正しました`,
    }),
    "no-message": ({ agent }) => ({
      message: letsThrough("終了時のメッセージがない", agent),
      help: "終了する前に、理由を標準エラー出力に書いてください。",
    }),
    "lost-status": ({ agent, code }) => ({
      message: letsThrough(`終了コード ${code} が途中で捨てられる`, agent),
      help: '終了コードをそのまま返してください。"|| true" は終了コードを捨て、サブシェルやパイプライン内の exit はその部分しか終了しません。',
      repair: "終了コードを捨てていた部分を削除しました",
    }),
    "ignored-decision": ({ agent, why, form, worksUnder }) => ({
      message: letsThrough(WHY_IGNORED[why], agent),
      help:
        why === "form"
          ? `${form} を出力してください。${orRespell(worksUnder)}`
          : "標準出力には判定だけを書き、ほかは標準エラー出力に書いてください。",
      repair: `判定を ${form} の形式に変更しました`,
    }),
    async: ({ agent }) => ({
      message: letsThrough('"async" のフックの完了は待たない', agent),
      help: '"async" を削除してください。',
      repair: '"async" を削除しました',
    }),
    "unsent-field": ({ agent, event, written, proper, worksUnder }) => ({
      message: `${agent} は "${written}" を送らないため、この ${event} フックは入力を検査できません`,
      help: `代わりに "${proper}" を参照してください。${orRespell(worksUnder)}`,
      repair: `フィールド "${written}" を "${proper}" に修正しました`,
    }),
    "unset-input": ({ agent, event, written, proper }) => ({
      message: `${agent} は ${written} を設定しないため、この ${event} フックは入力を検査できません`,
      help: `呼び出しの引数は、標準入力の JSON の "${proper}" から読み取ってください。`,
    }),
    "parsed-object": ({ agent, event, written }) => ({
      message: `${agent} は "${written}" を文字列ではなくオブジェクトで送るため、この ${event} フックは解析に失敗します`,
      help: "そのまま使うか、文字列の場合だけ解析してください。",
    }),
    "relative-path": ({ agent, written, proper, blocksAll }) => ({
      message: `${excerpt(written, 100)} が相対パスのため、cd の後は ${agent} が${blocksAll ? "このガードに一致する呼び出しをすべてブロックします" : "このガードを起動できません"}`,
      help: `${excerpt(proper, 150)} と書いてください。`,
      repair: `${excerpt(written, 100)} を ${excerpt(proper, 150)} に修正しました`,
    }),
    "past-limit": ({ event }) => ({
      message: `長さが上限を超えているため、この ${event} フックのスクリプトはチェックできませんでした`,
      help: "ビルドで生成されるファイルであれば、設定の ignore に追加してください。",
    }),
    "timeout-unit": ({ agent, event, written }) => ({
      message: `timeout の単位はミリ秒のため、${agent} はこの ${event} フックを ${written} ミリ秒で打ち切ります`,
      help: `${written} 秒にするには ${written * 1000} と書いてください。`,
      repair: `timeout を ${written} から ${written * 1000} に修正しました`,
    }),
  },
});
