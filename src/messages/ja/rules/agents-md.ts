// AGENTS.md and Claude Code.

import type agentsMdFallback from "../../../../rules/agents-md-fallback.ts";
import type agentsMdImported from "../../../../rules/agents-md-imported.ts";
import type nestedAgentsMdImported from "../../../../rules/nested-agents-md-imported.ts";
import type noAgentsMdCopy from "../../../../rules/no-agents-md-copy.ts";
import type noShadowingClaudeMd from "../../../../rules/no-shadowing-claude-md.ts";
import type noShadowingLocalMd from "../../../../rules/no-shadowing-local-md.ts";
import type overrideFilesGitignored from "../../../../rules/override-files-gitignored.ts";
import { command } from "../../command.ts";
import { translate } from "../translation.ts";
import { addToTargets, LINKS_ON_WINDOWS, linesAt, listOf } from "../wording.ts";
import { hidden, onOwnLine } from "./import-mistakes.ts";

const ONLY_A_FALLBACK =
  "CLAUDE.md がないため、CLAUDE.local.md を置いた人の Claude Code は AGENTS.md を読み込まず、2.1.281 より前のバージョンも読み込まないことがよくあります";

export const AGENTS_MD_RULES = {
  "agents-md-imported": translate<typeof agentsMdImported>({
    summary: "`CLAUDE.md` が `AGENTS.md` を隠さず、インポートしていること。",
    messages: {
      hidden,
      lostAtStart: ({ guide, starts, isImportDropped, link, path }) => ({
        message: `${isImportDropped ? "上位ディレクトリからのインポートには各自の承認が必要な" : `${path} が優先される`}ため、${listOf(starts, 3, "や")} で起動した Claude Code は ${guide} を読み込みません`,
        help: `どのディレクトリで起動しても読み込まれるよう、${link ? `${link.path} を ${link.target} への` : `${guide} と同じ場所にある CLAUDE ファイルのどれかを ${guide} への`}シンボリックリンクにしてください。`,
        repair: link && `${link.path} を ${link.target} へのリンクにしました`,
      }),
    },
  }),

  "no-shadowing-claude-md": translate<typeof noShadowingClaudeMd>({
    summary: "`.claude/CLAUDE.md` が `AGENTS.md` を隠していないこと。",
    messages: { hidden },
  }),

  "no-shadowing-local-md": translate<typeof noShadowingLocalMd>({
    summary: "このマシンにしかないファイルが `AGENTS.md` を隠していないこと。",
    messages: {
      hidden: ({ guides, above, line, path }) => ({
        message: `${above ? `リポジトリの上位にある ${above}` : path} が優先されるため、このマシンの Claude Code は ${listOf(guides, 3)} を読み込みません`,
        help: line
          ? onOwnLine(path, line)
          : `全員の環境で読み込まれるよう、${guides.length > 1 ? "各 " : ""}AGENTS.md と同じ場所に @AGENTS.md と書いた CLAUDE.md を置いてください。`,
        repair: `${line} を追加しました`,
      }),
    },
  }),

  "nested-agents-md-imported": translate<typeof nestedAgentsMdImported>({
    summary: "ルートに CLAUDE ファイルがある場合、各パッケージの `AGENTS.md` と同じ場所に `CLAUDE.md` があること。",
    messages: {
      nested: ({ by, line, bridge, isAmongPages }) => ({
        message: `ルートに ${by} があるため、Claude Code はこの AGENTS.md を読み込みません`,
        help: `同じ場所に ${line} と書いた CLAUDE.md を追加してください。${isAmongPages ? "このディレクトリからサイトを生成している場合は、追加したファイルを生成対象から外してください。" : ""}`,
        repair: `${bridge} に ${line} を追加しました`,
      }),
    },
  }),

  "agents-md-fallback": translate<typeof agentsMdFallback>({
    summary: "ルートの `AGENTS.md` が Claude Code のフォールバックに頼っていないこと。",
    messages: {
      fallback: ({ guide, created, costsPackages }) => ({
        message: ONLY_A_FALLBACK,
        help: [
          costsPackages
            ? `このワークスペースのパッケージを startDirs に列挙してから @${guide} と書いた CLAUDE.md を追加してください。パッケージ内でヘッドレス起動するとこのインポートは無視されるため、シンボリックリンクも必要になります。`
            : `@${guide} と書いた CLAUDE.md を追加してください。サブディレクトリでヘッドレス起動すると、このインポートは無視されます (startDirs を参照)。`,
          'CLAUDE.md を置かない方針なら、agents-md-fallback を "off" にしてください。',
        ].join(""),
        repair: `${listOf(created)} からインポートしました`,
      }),
      link: ({ guide, created, spared }) => ({
        message: ONLY_A_FALLBACK,
        help: `インポートでは ${listOf(spared)} に内容が二重に届くため、CLAUDE.md を ${guide} へのシンボリックリンクにしてください。${LINKS_ON_WINDOWS}`,
        repair: `${listOf(created)} をシンボリックリンクにしました。Windows では core.symlinks が必要です`,
      }),
      generated: () => ({ message: ONLY_A_FALLBACK, help: addToTargets("Claude Code") }),
    },
  }),

  "no-agents-md-copy": translate<typeof noAgentsMdCopy>({
    summary: "各エージェントが、コピーではなく `AGENTS.md` そのものを読み込むこと。",
    messages: {
      copy: ({ agents, guide, line, missed }) => ({
        message: `このファイルは ${guide} のコピーのため、${guide} の${missed.length ? ` ${linesAt(missed)}` : "今後の編集"}は ${listOf(agents)} に届きません`,
        help: `重複している部分を ${line} に置き換えてください。`,
        repair: `重複している部分を ${line} に置き換えました`,
      }),
    },
  }),

  "override-files-gitignored": translate<typeof overrideFilesGitignored>({
    summary: "個人用の指示ファイルが git の管理対象に入らないこと。",
    messages: {
      unlisted: ({ patterns }) => ({
        message: `.gitignore に ${listOf(patterns)} がないため、個人用ファイルが誤ってコミットされるおそれがあります`,
        help: `.gitignore に ${listOf(patterns)} を追加してください。`,
        repair: `${listOf(patterns)} を追加しました`,
      }),
      unignored: ({ pattern }) => ({
        message: "この個人用ファイルは git に無視されていないため、git add すると全員に共有されます",
        help: `.gitignore に ${pattern} を追加してください。`,
        repair: `.gitignore に ${pattern} を追加しました`,
      }),
      tracked: ({ path, pattern, isUnlisted, unstages, ignores }) => ({
        message: "この個人用ファイルは git で管理されているため、全員に共有されます",
        help: `${isUnlisted ? `.gitignore に ${pattern} を追加し、` : ""}${command("git rm --cached", path)} を実行してください。コミット済みの場合は、次の pull で各自のファイルが削除されるため、先にチームに知らせてください。`,
        repair: `${[...(unstages ? ["ステージを解除し"] : []), ...(ignores ? [`.gitignore に ${pattern} を追加し`] : [])].join("、")}ました`,
      }),
      inPackage: ({ path, pattern }) => ({
        message:
          "AGENTS.override.md が優先されるため、全員の Codex が同じディレクトリの AGENTS.md を読み込まなくなります",
        help: `チーム共通のファイルなら、設定の overrides でこのルールを無効にしてください。個人用なら、.gitignore に ${pattern} を追加し、${command("git rm --cached --ignore-unmatch", path)} を実行してください。`,
        repair: `git の管理から外し、.gitignore に ${pattern} を追加しました`,
      }),
      guide: ({ path, to }) => ({
        message: "チーム共通の指示が個人用ファイルの名前になっているため、ほとんどのエージェントは読み込みません",
        help: `${command("git mv", path, to)} で名前を変更してください。`,
        repair: `名前を ${to} に変更しました`,
      }),
    },
  }),
};
