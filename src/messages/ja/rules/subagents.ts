// Subagents.

import type subagentDescription from "../../../../rules/subagent-description.ts";
import type subagentFields from "../../../../rules/subagent-fields.ts";
import type subagentFrontmatter from "../../../../rules/subagent-frontmatter.ts";
import type subagentName from "../../../../rules/subagent-name.ts";
import type subagentStrictYaml from "../../../../rules/subagent-strict-yaml.ts";
import type subagentTools from "../../../../rules/subagent-tools.ts";
import type subagentToolsWildcard from "../../../../rules/subagent-tools-wildcard.ts";
import type subagentUniqueName from "../../../../rules/subagent-unique-name.ts";
import type subagentUnknownTool from "../../../../rules/subagent-unknown-tool.ts";
import type { Hit } from "../../definitions.ts";
import { definitions, sayMistake } from "../definitions.ts";
import { type DataOf, translate } from "../translation.ts";
import { because, excerpt, listOf, MADE_VALID_YAML, QUOTE_VALUE, renamed, write } from "../wording.ts";

type Dead = DataOf<typeof subagentUnknownTool, "dead">;

const FOR_ALL_OR_NONE = "すべて許可するならフィールドを省略し、何も許可しないなら [] と書きます。";
const REMOVED_TOOLS = "tools フィールドを削除しました";
const CANNOT_START = "このサブエージェントは起動できません";

const WHY_DEAD: Partial<Record<Dead["kind"], string>> = {
  "letter-case": "大文字と小文字が違う",
  removed: "廃止されたツールの",
  "near-miss": "つづりの誤りと思われる",
};

const wordHits = (hits: readonly Hit[]): string => definitions.hits({ hits });
const skippedBy = (agents: readonly string[]): string => wordHits([{ agents, consequence: "skipped" }]);
const changeTo = (text: string): string => `${text} に変更してください。`;

function changed(entries: DataOf<typeof subagentTools, "subagent-not-denied">["corrected"]): string {
  return `${entries.map(({ text, proper }) => `"${text}" を "${proper}" に`).join("、")}変更しました`;
}

function helpFor({ kind, proper }: Dead): string {
  if (proper) return kind === "removed" ? `後継の ${changeTo(proper)}` : changeTo(proper);
  return kind === "malformed" ? "正確なツール名をカンマで区切って列挙してください。" : "この項目を削除してください。";
}

function lossOf({ agent, key, outcome }: Dead, entries: readonly string[], cause: string): string {
  const effect = {
    skipped: "このサブエージェントをスキップします",
    dropped: "この指定を無視します",
  }[outcome as string];
  const names = listOf(entries.map((entry) => excerpt(entry)));
  return because(
    `${key} の ${names} は${cause}`,
    `${agent} は${effect ?? "この指定を無視し、サブエージェントを起動できない可能性があります"}`,
  );
}

export const SUBAGENT_RULES = {
  "subagent-frontmatter": translate<typeof subagentFrontmatter>({
    summary: "各エージェントが、サブエージェントのフィールドを読み取れること。",
    messages: {
      mistake: sayMistake,
      "subagent-layer": ({ agent, name, written, proper }) => ({
        message: `ファイル ${excerpt(written)} がないため、${agent} はサブエージェント ${excerpt(name)} をスキップします`,
        help: proper
          ? `このファイルのディレクトリを起点にして ${write(proper)}`
          : "このファイルのディレクトリを起点にパスを書いてください。",
        repair: renamed(written, proper),
      }),
    },
  }),

  "subagent-name": translate<typeof subagentName>({
    summary: "各サブエージェントに、エージェントが受け付ける name があること。",
    messages: { mistake: sayMistake },
  }),

  "subagent-description": translate<typeof subagentDescription>({
    summary: "各サブエージェントに description があること。",
    messages: { mistake: sayMistake },
  }),

  "subagent-unique-name": translate<typeof subagentUniqueName>({
    summary: "同じディレクトリやプラグインの中で、サブエージェントの名前が重複していないこと。",
    messages: {
      twin: ({ agents, name, others, stem }) => ({
        message: `名前 "${excerpt(name)}" が ${listOf(others, 10)} と重複しているため、${listOf(agents)} は 1 つしか読み込まず、どれになるかはマシンによって変わることがあります`,
        help: "それぞれに別の名前を付けてください。",
        repair: `ファイル名に合わせて name の ${renamed(`"${excerpt(name)}"`, `"${stem}"`)}`,
      }),
    },
  }),

  "subagent-tools-wildcard": translate<typeof subagentToolsWildcard>({
    summary: "Claude Code のサブエージェントの `tools` に `*` がないこと。",
    messages: {
      wildcard: ({ agent, skippers, outcome, isOnlyYamlMistake }) => {
        const invalid = "tools の * が正しい YAML ではない";
        const message = {
          skipped: because(invalid, skippedBy([agent, ...skippers])),
          unread: because(invalid, wordHits([{ agents: [agent], consequence: "every-tool" }])),
          unlisted: "tools の * はドキュメントにない書き方で、引用符がなければ YAML としても正しくありません",
          "cannot-start": because("角括弧内の引用符のない * はどのツールにも一致しない", CANNOT_START),
          "broken-list":
            "角括弧内の引用符のない * でリストが壊れるため、このサブエージェントは一部のツールを使えません",
          "every-tool": `ドキュメントにな${isOnlyYamlMistake ? "く YAML としても正しくな" : ""}い * の指定によって、このサブエージェントはすべてのツールを許可されています`,
        }[outcome];
        return {
          message:
            skippers.length && outcome !== "skipped"
              ? `${message}。また、${because(invalid, skippedBy(skippers))}`
              : message,
          help: "すべてのツールを許可するならフィールドを省略し、そうでなければツールを列挙してください。",
          repair: REMOVED_TOOLS,
        };
      },
    },
  }),

  "subagent-tools": translate<typeof subagentTools>({
    summary: "サブエージェントが起動でき、指定した以上のツールを許可されないこと。",
    messages: {
      "subagent-tools-key": ({ agent, key, proper, kept, isTaken, lost }) => ({
        message: `${agent} はキー ${key} を無視するため、このサブエージェントは${kept.length ? ` ${listOf(kept)} ` : "すべてのツール"}を使えてしまいます`,
        help:
          (isTaken
            ? `すべての項目を 1 つの ${proper} フィールドにまとめてください。`
            : `キー ${key} を ${changeTo(proper)}`) +
          (lost.length
            ? `その場合、${listOf(lost.map((name) => excerpt(name)))} は無視されます。Read や mcp__server__tool のような名前を書いてください。`
            : ""),
        repair: `キー ${renamed(key, proper)}`,
      }),
      "subagent-not-denied": ({ meant, corrected }) => ({
        message: `disallowedTools の大文字と小文字が違うため、このサブエージェントは ${listOf(meant)} を使えてしまいます`,
        help: changeTo(listOf(meant)),
        repair: changed(corrected),
      }),
      "subagent-star-denied": ({ agent }) => ({
        message: `* を含む disallowedTools を ${agent} は無視するため、このサブエージェントのツールは 1 つも禁止されません`,
        help: "禁止するツールを列挙してください。何も許可しないなら tools: [] と書きます。",
      }),
      "subagent-all-denied": () => ({
        message: because("指定したツールがすべて disallowedTools で禁止されている", CANNOT_START),
        help: "ここに Bash(rm *) のように書くと、ツール全体が禁止されます。個別のコマンドは .claude/settings.json で禁止してください。",
      }),
      "subagent-cannot-start": ({ meant, corrected }) => ({
        message: because("tools に使えるツールが 1 つもない", CANNOT_START),
        help: meant.length
          ? changeTo(listOf(meant))
          : `Read、Edit、Bash などのツールを列挙してください。${FOR_ALL_OR_NONE}`,
        repair: meant.length ? changed(corrected) : REMOVED_TOOLS,
      }),
      mistake: sayMistake,
      "as-map": (data) => ({
        message: sayMistake(data).message,
        help: data.isToml
          ? '削除してください。サブエージェントに書き込ませたくない場合は、sandbox_mode = "read-only" を設定します。'
          : "禁止するツールごとに、tools: の下に write: false のような行をインデントして書いてください。",
      }),
    },
  }),

  "subagent-unknown-tool": translate<typeof subagentUnknownTool>({
    summary: "サブエージェントの tools の各項目が、実在するツールの名前であること。",
    messages: {
      none: ({ isBlank, skippers }) => ({
        message: `tools フィールドが${isBlank ? "空の" : "名前のリストではない"}ため、${skippers.length ? `${listOf(skippers)} はこのサブエージェントをスキップし、ほかのエージェントは` : "このサブエージェントは"}ツールなしで起動します`,
        help: `ツールを列挙してください。${FOR_ALL_OR_NONE}`,
      }),
      foreign: (data) => ({
        message: lossOf(data, data.names, "既知のツール名ではない"),
        help: `${listOf(data.examples, 4, "や")} など、${data.agent} のツール名に書き換えてください。`,
      }),
      dead: (data) => ({
        message: lossOf(data, [data.text], WHY_DEAD[data.kind] ?? "ツール名ではない"),
        help: helpFor(data),
        repair: renamed(data.text, data.proper),
      }),
    },
  }),

  "subagent-fields": translate<typeof subagentFields>({
    summary: "サブエージェントのその他のフィールドが、意図どおりに解釈されること。",
    messages: {
      mistake: sayMistake,
      "subagent-model": ({ agent, model, meant }) => ({
        message: `"${excerpt(model)}" はモデルのエイリアスではないため、${agent} はそのまま API に送信します`,
        help: `${meant} か、完全なモデル ID を書いてください。`,
      }),
      "subagent-preload": ({ agent, entry, why, skill, proper }) => {
        const lacks = `このサブエージェントはスキル ${excerpt(entry)} なしで起動します`;
        const list = "各スキルを名前だけで列挙してください。";
        switch (why) {
          case "manual":
          case "scoped":
            return {
              message: `${agent} は ${why === "manual" ? "disable-model-invocation" : "paths"} のあるスキルをプリロードしないため、${lacks}`,
              help: `代わりに、${skill} を読むようサブエージェントに指示してください。`,
            };
          case "miswritten":
            return {
              message: because("スキルの名前が違う", lacks),
              help: write(proper),
              repair: renamed(entry, proper),
            };
          case "elsewhere":
            return {
              message: because(`${agent} は ${skill} を読み込まない`, lacks),
              help: "そのディレクトリへのリンクを .claude/skills に作成してください。",
            };
          case "star":
            return { message: `* と書いても、${agent} はスキルをプリロードしません`, help: list };
          case "map":
            return { message: `キー付きの項目では、${agent} はスキルをプリロードしません`, help: list };
        }
      },
    },
  }),

  "subagent-strict-yaml": translate<typeof subagentStrictYaml>({
    summary: "サブエージェントのフロントマターが正しい YAML であること。",
    messages: {
      "subagent-lax-yaml": ({ agent, unasked, isIndent }) => {
        const effect = unasked.length
          ? `tools のコメントもツール名とみなされて ${listOf(unasked)} が許可されます`
          : "少し編集しただけで読み込めなくなるおそれがあります";
        return {
          message: `正しい YAML ではないフロントマターを ${agent} が自動補正して読み込んでいるため、${effect}`,
          help: isIndent ? "半角スペースでインデントしてください。" : QUOTE_VALUE,
          repair: MADE_VALID_YAML,
        };
      },
    },
  }),
};
