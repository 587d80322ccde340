// Decides whether a rule's fix may be offered, and whether as safe or unsafe, without trying it out.

import { AGENTS } from "../agents/index.ts";
import { generationOf } from "../loading/generated.ts";
import { JOINS } from "../messages/joins.ts";
import { BLOCKERS, NO_FIX } from "../messages/no-fix.ts";
import type { Draft } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { foreignReaderAgainst, isProved, onlyAdds } from "./proof.ts";
import { blockerOf } from "./write-blockers.ts";

/** Sets the safety of the draft's fix. If the fix may not be made, removes it and says why in the help. */
export function offer(draft: Draft, plan: Plan, isHook: boolean): Draft {
  const { fix, fixSetting, snapshot } = draft;
  const say = NO_FIX.in(plan.language);
  const edited = fix?.changes.map(({ path }) => path) ?? [draft.path];
  for (const path of edited) {
    const generation = generationOf({ snapshot, knownAgents: AGENTS }, path);
    if (!generation) continue;
    const data = { path: path === draft.path ? undefined : path, source: generation.source };
    return withoutFix(draft, generation.isSure ? say.generated(data) : say.maybeGenerated(data), plan);
  }
  if (!fix || fixSetting === "off") return { ...draft, fix: undefined };
  if (draft.link) return withoutFix(draft, say.throughLink({ link: draft.link }), plan);
  const isClaimSound = draft.isOfPlugin ? fix.safety === "safe" : isProved(fix, snapshot);
  const reader = fixSetting || !isClaimSound ? undefined : foreignReaderAgainst(fix, snapshot);
  const safety = fixSetting ?? (isClaimSound && !reader ? "safe" : "unsafe");
  for (const change of fix.changes) {
    // Git cannot restore unstaged text, so a file that has some gets only changes that lose nothing.
    const action = isClaimSound || (safety === "safe" && onlyAdds(change, snapshot)) ? "edit" : "rewrite";
    const blocker = blockerOf(change, fix, action, snapshot, plan);
    if (blocker)
      return withoutFix(draft, say.blocker({ clause: BLOCKERS.in(plan.language)[blocker.cause](blocker) }), plan);
  }
  const createsFile = fix.changes.some(
    ({ kind, path }) => kind === "create" || (kind === "symlink" && snapshot.entry(path)?.kind !== "symlink"),
  );
  if (isHook && createsFile && draft.severity === "warn") {
    const command = `lint-instructions --fix${safety === "safe" ? "" : " --unsafe"}`;
    return withoutFix(draft, say.newFileInHook({ command }), plan);
  }
  const offered = { ...draft, fix: { ...fix, safety } };
  return reader ? withNote(offered, say.foreignReader({ reader }), plan) : offered;
}

/** `note` follows the help, and says why the fix is unsafe or missing. */
export function withNote(draft: Draft, note: string, { language }: Plan): Draft {
  return { ...draft, help: JOINS.in(language).sentences([draft.help ?? "", note]) };
}

export function withoutFix(draft: Draft, note: string, plan: Plan): Draft {
  return withNote({ ...draft, fix: undefined }, note, plan);
}
