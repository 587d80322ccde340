import type { HELP } from "../help.ts";
import type { PhrasebookTranslation } from "./translation.ts";

const TEXT = `コーディングエージェントが黙って無視している指示ファイルを見つけて修正します。

使い方:
  lint-instructions [options] [paths...]   リポジトリをチェックする
  lint-instructions loads [dir]            読み込まれるものとその理由を表示する
  lint-instructions explain [rule]         ルールの解説か一覧を表示する
  lint-instructions init                   pre-commit フックを設定する
  lint-instructions init --agent-hook      エージェントのフックだけを設定する
  lint-instructions --agent-hook           編集で壊れた点をエージェントに伝える
  lint-instructions --lsp                  エディターの言語サーバーとして動く
                                           (--stdio、--clientProcessId も可)

チェックの対象:
  --staged                  インデックス (コミットされる内容)
  --since <ref>             <ref> とのマージベース以降の変更
  --untrusted               他人の変更として扱い、スクリプトを実行せず、
                            変更前の設定とディレクティブだけを使う
  --history                 過去のコミットで古くなった参照も調べる

修正:
  --fix                     安全な修正を作業ツリーに適用する
  --unsafe                  --fix や --diff に、要確認の修正も含める
  --diff                    修正をパッチとして表示する (書き込みはしない)
  --restage                 --staged --fix で、インデックスも修正する

出力:
  -f, --format <name>       pretty (デフォルト)、json、github、sarif、markdown
  -o, --output-file <path>  レポートをファイルに書き出す
  --summary-file <path>     このファイルにも Markdown で書き出す
  -q, --quiet               エラーだけを報告、修正する
  --max-warnings <count>    警告がこの件数を超えたら終了コード 1 で終わる
  --lang <en|ja>            メッセージの言語
  --color, --no-color       常に色を付ける、または付けない

設定:
  -c, --config <path>       この設定ファイルを使う
  --rule <name>=<severity>  ルールを error、warn、off にする (複数指定可)
  --agent <id>              codex など、対象のエージェント (複数指定可)

loads のオプション:
  --agent <id>              このエージェントだけを表示する (複数指定可)
  --compare                 各エージェントに何が届くかを 1 つの表で比べる
  --all                     一覧を省略せずに表示する
  --read <file>             このファイルを開いたときに届くものを表示する
  --plugin <dir>            claude --plugin-dir と同様にプラグインを加える
                            (複数指定可)
  --staged, --since <ref>   変更によって増えるものと失われるものを表示する
  --untrusted               上と同じ (--config、--lang、--output-file も同様)
  -f, --format <name>       pretty (デフォルト)、json、markdown

  -h, --help                このヘルプを表示する
  -v, --version             バージョンを表示する

終了コード:
  0  エラーなし
  1  エラーが残っている、警告が多すぎる、コミットするものがなくなった
  2  使い方、設定、プラグインの誤り、または git や書き込みの失敗
`;

export const help: PhrasebookTranslation<typeof HELP> = { text: () => TEXT };
