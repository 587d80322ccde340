// The directive that silences one finding, where there is a place for it that harms nothing.

import { insert } from "../edits/fixes.ts";
import { directivesOf } from "../engine/directives.ts";
import { effectsOf } from "../engine/effects.ts";
import type { Finding } from "../engine/finding.ts";
import { type Evaluation, lintProject } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import type { Project } from "../model/project.ts";
import type { Edit } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import { fieldsOf } from "../text/fields.ts";
import { type FrontmatterBlock, leadingBlock } from "../text/frontmatter.ts";
import { isWithinAny, type Line, lineAt, lineEndOf } from "../text/text.ts";
import { rangeIn } from "./diagnostics.ts";
import type { EditorState, FileView } from "./state.ts";

interface DirectiveEdit {
  readonly reach: "line" | "file";
  readonly edit: Edit;
}

const MARKDOWN = /\.(?:md|mdc|markdown)$|(?:^|\/)\.[a-z]+rules$/i;
/** The line below a table's heading. */
const TABLE_RULE = /^(?=.*\|)(?=.*-)[ \t>|:-]+\r?$/m;

/** A directive for the finding's line if one is possible, or else for its whole file. */
export async function directiveFor(
  state: EditorState,
  view: FileView,
  finding: Finding,
): Promise<DirectiveEdit | undefined> {
  if (!MARKDOWN.test(view.path)) return undefined;
  const offset = view.offsetAt(rangeIn(view, finding).start);
  return state.session.inspect((project) => {
    const content = project.snapshot.node(view.path)?.content;
    if (content?.text !== view.text) return undefined;
    const block = leadingBlock(view.text);
    const forLine = finding.frame && lineDirective(content, block, lineAt(view.text, offset), finding.rule);
    const candidates: DirectiveEdit[] = [
      ...(forLine ? [{ reach: "line", edit: forLine } as const] : []),
      { reach: "file", edit: fileDirective(view.text, block, finding.rule) },
    ];
    const before = lintProject(project, state.plan);
    return candidates.find(({ edit }) =>
      onlySilences(before, project.with([{ kind: "edit", path: view.path, edits: [edit] }]), state.plan, finding),
    );
  });
}

function lineDirective(
  content: Content,
  block: FrontmatterBlock | undefined,
  line: Line,
  rule: string,
): Edit | undefined {
  const { text } = content;
  const present = directivesOf(content).findLast(
    ({ verb, reach }) => verb === "disable-next-line" && reach?.start === line.start,
  );
  if (present) return insert(present.span.end, `, ${rule}`);

  const words = `lint-instructions-disable-next-line ${rule}`;
  const above = (comment: string): Edit =>
    insert(line.start, `${/^[ \t>]*/.exec(line.text)?.[0]}${comment}${lineEndOf(text)}`);
  if (block && line.start < block.end) {
    // Within any other value, such as a folded description, a comment would be text.
    const field = fieldsOf(text, block.yaml).find((each) => isWithinAny([each], line.start));
    const isListItem = /^\s*- /.test(line.text) && /^\s*[-#]/.test(field?.raw ?? "");
    return field && (field.start === line.start || isListItem) ? above(`# ${words}`) : undefined;
  }
  // A comment between two rows would end the table.
  const isInTable = TABLE_RULE.test(
    text
      .slice(0, line.start)
      .split(/\n\s*\n/)
      .at(-1) ?? "",
  );
  return isInTable ? undefined : above(`<!-- ${words} -->`);
}

/** Never at the very top, where agents look for frontmatter. */
function fileDirective(text: string, block: FrontmatterBlock | undefined, rule: string): Edit {
  const words = `lint-instructions-disable ${rule}`;
  const newline = lineEndOf(text);
  if (block) return insert(block.yaml.start, `# ${words}${newline}`);
  return insert(text.length, `${text.endsWith("\n") ? "" : newline}${newline}<!-- ${words} -->${newline}`);
}

/** Whether the edit removes the finding, adds no other, and leaves what each agent loads as it was. */
function onlySilences(before: Evaluation, changed: Project, plan: Plan, { id }: Finding): boolean {
  const after = lintProject(changed, plan);
  const countIn = ({ drafts }: Evaluation): number => drafts.filter((draft) => draft.id === id).length;
  const known = new Set(before.drafts.map((draft) => draft.id));
  return (
    countIn(after) < countIn(before) &&
    after.drafts.every((draft) => known.has(draft.id)) &&
    effectsOf(before.project, changed).every(
      (effect) => effect.change === "edited" && effect.before.description === effect.after.description,
    )
  );
}
