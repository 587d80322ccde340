// Reading what Claude Code sends to the Messages API.
type Content = string | Block[];
type Block = { text?: string; content?: Content; tool_use_id?: string; is_error?: boolean };

export type Request = {
  model: string;
  system?: Content;
  messages: { content: Content }[];
  tools?: { name: string; description?: string }[];
  output_config?: { effort?: string | number };
};

/** `text` is null for a bare name. */
export type SkillEntry = { name: string; alias?: string; text: string | null };

export function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map((block) => textOf(block.text ?? block.content)).join("\n");
}

export function wholeText(request: Request): string {
  return `${textOf(request.system)}\n${textOf(request.messages)}`;
}

/** What the conversation gained between two of its requests. */
export function textSince(earlier: Request, later: Request): string {
  return textOf(later.messages.slice(earlier.messages.length));
}

export function toolNames(request: Request): string[] {
  return (request.tools ?? []).map((tool) => tool.name).sort();
}

export function toolResult(request: Request, callId: string): Block | undefined {
  const blocks = request.messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
  return blocks.find((block) => block.tool_use_id === callId);
}

export function subagentDescription(request: Request, name: string): string | null {
  return findBelow(request, "Available agent types", `\\n- ${escapeRegExp(name)}: ([^]*?) \\(Tools: `);
}

export function skillDescription(request: Request, name: string): string | null {
  return findBelow(
    request,
    "The following skills are available",
    `\\n- ${escapeRegExp(name)}(?: \\(.*?\\))?: ([^]*?)\\n`,
  );
}

/** The "- name (alias): text" entries of every skill list in `text`. */
export function skillEntries(text: string): SkillEntry[] {
  const [, ...sections] = text.split("The following skills are available for use with the Skill tool:\n");
  return sections.flatMap((section) => {
    const [list = ""] = section.split(/\n\nToday's date is |\n<\/system-reminder>|\n\n<total_tokens>/);
    const [, ...entries] = list.split("\n- ");
    return entries.map((entry) => {
      const [, name = "", alias, text = null] = entry.match(/^([^\n]*?)(?: \(([^\n]*?)\))?(?:: (.*)|\n.*)?$/s) ?? [];
      return { name, alias, text };
    });
  });
}

/** The lists may be in a message or in a tool's description. */
function findBelow(request: Request, heading: string, pattern: string): string | null {
  const text = [textOf(request.messages), ...(request.tools ?? []).map((tool) => tool.description)].join("\n");
  const start = text.indexOf(heading);
  return start === -1 ? null : (text.slice(start).match(pattern)?.[1] ?? null);
}

function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
