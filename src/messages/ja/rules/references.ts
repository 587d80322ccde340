// References to what has moved, or is not there.

import type noStaleReference from "../../../../rules/no-stale-reference.ts";
import type referenceExists from "../../../../rules/reference-exists.ts";
import { command } from "../../command.ts";
import { type Advice, type DataOf, translate } from "../translation.ts";
import { excerpt, renamed, write } from "../wording.ts";

type Reference = DataOf<typeof noStaleReference, "moved">;

const TASKS: Partial<Record<string, string>> = { make: "ターゲット", just: "レシピ" };
const KINDS: Partial<Record<string, string>> = { skill: "スキル", command: "コマンド", subagent: "サブエージェント" };
const UPDATE_PATH = "パスを書き換えるか、この記述を削除してください。";
const UPDATE_COMMAND = "コマンドを書き換えるか、この記述を削除してください。";

const short = (text = ""): string => excerpt(text, 120);
const when = ({ commit }: Reference): string => (commit ? ` (${commit.id}、${commit.date})` : "");
const taskOf = ({ runner = "", written }: { runner?: string; written: string }): string =>
  `${TASKS[runner] ?? "スクリプト"} "${short(written)}"`;
const nameOf = ({ kind = "skill", written }: Reference): string => `${KINDS[kind]} "${short(written)}"`;
const following = ({
  written,
  proper,
  successor,
}: {
  written: string;
  proper?: string;
  successor?: string;
}): Advice => ({
  help: write(short(proper ?? successor)),
  repair: renamed(short(written), short(proper)),
});

export const REFERENCE_RULES = {
  "no-stale-reference": translate<typeof noStaleReference>({
    summary: "指示に書かれたファイル、タスク、スキル、サブエージェントが、今も存在すること。",
    messages: {
      moved: (data) => ({
        message: `エージェントに案内している ${short(data.target)} は、${short(data.successor)} に移動されています${when(data)}`,
        ...following(data),
      }),
      displaced: (data) => ({
        message: `このファイルが移動されたため、この参照では ${short(data.target)} にたどり着けません`,
        ...following(data),
      }),
      deleted: (data) => ({
        message: `エージェントに案内している ${short(data.target)} は削除されています${when(data)}`,
        help: UPDATE_PATH,
      }),
      "dead-link": (data) => ({
        message: `${short(data.target)} がないため、エージェントはこのリンクをたどれません`,
        ...(data.proper ? following(data) : { help: "存在するファイルを指すようにするか、リンクを削除してください。" }),
      }),
      unadded: ({ target }) => ({
        message: `${short(target)} がコミットに含まれていないため、ほかのクローンではこの参照をたどれません`,
        help: `${command("git add", target)} を実行してください。`,
      }),
      "task-renamed": (data) => ({
        message: `ここで実行する${taskOf(data)} は、${short(data.target)} で "${short(data.successor)}" に名前が変更されています${when(data)}`,
        ...following(data),
        repair: `${taskOf(data)} を "${short(data.successor)}" に変更しました`,
      }),
      "task-removed": (data) => ({
        message: `ここで実行する${taskOf(data)} は、${short(data.target)} から削除されています${when(data)}`,
        help: UPDATE_COMMAND,
      }),
      "folder-moved": (data) => ({
        message: `エージェントに案内している ${short(data.folder?.from)}/ は、${short(data.folder?.to)}/ に移動されています${when(data)}`,
        help: "それぞれのパスを書き換えてください。",
        label: `現在は ${short(data.proper ?? data.successor)}`,
        repair: `${short(data.folder?.from)}/ 以下のパスを ${short(data.folder?.to)}/ に変更しました`,
      }),
      "folder-deleted": (data) => ({
        message: `エージェントに案内している ${short(data.folder?.from)}/ は削除されています${when(data)}`,
        help: "それぞれのパスを書き換えるか、削除してください。",
      }),
      "name-renamed": (data) => ({
        message: `ここで指定している${nameOf(data)} は、"${short(data.successor)}" に名前が変更されています${when(data)}`,
        help: write(`"${short(data.proper)}"`),
        repair: `${nameOf(data)} を "${short(data.proper)}" に変更しました`,
      }),
      "name-removed": (data) => ({
        message: `ここで指定している${nameOf(data)} は削除されています${when(data)}`,
        help: "名前を書き換えるか、この記述を削除してください。",
      }),
      "not-shipped": (data) => ({
        message: `エージェントに案内している ${short(data.target)} は存在しません`,
        ...(data.proper ? following(data) : { help: "ファイルを追加するか、パスを書き換えてください。" }),
      }),
    },
  }),
  "reference-exists": translate<typeof referenceExists>({
    summary: "指示のコードに書かれたパスやタスクが存在すること。",
    messages: {
      path: (data) => ({
        message: `エージェントに案内している ${short(data.target)} は存在しません`,
        ...(data.proper ? following(data) : { help: UPDATE_PATH }),
      }),
      task: (data) => ({
        message: `実行を指示している${taskOf(data)} は、${short(data.target)} にありません`,
        help: UPDATE_COMMAND,
      }),
    },
  }),
};
