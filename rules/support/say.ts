import type { Loss } from "../../src/kit.ts";

/** What `sayOf` gives the template of a cause. */
export type Data<Of extends Loss["cause"]> = Loss<Of>["data"] & { agent: string };

type SayOf<Of extends Loss, More> = Of extends Loss
  ? readonly [Of["cause"], Of["data"] & More & { agent: string }]
  : never;

/** For a rule that names each template after a cause: that template, with the loss's data and its agent's name. */
export function sayOf<Of extends Loss, More extends object = object>(loss: Of, more?: More): SayOf<Of, More> {
  return [loss.cause, { ...loss.data, ...more, agent: loss.agent.name }] as unknown as SayOf<Of, More>;
}

export type SayKind<Data, More> = Data extends { kind: infer Kind } ? readonly [Kind, Data & More] : never;

/** For a rule that names each template after a kind of mistake. */
export function sayKind<Data extends { kind: string }, More extends object>(
  data: Data,
  more: More,
): SayKind<Data, More> {
  return [data.kind, { ...data, ...more }] as unknown as SayKind<Data, More>;
}
