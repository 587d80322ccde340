import type { Observed } from "../../observed.ts";
import type { Draft } from "../plan.ts";
import type { Sandbox } from "../sandbox.ts";

/** All that the recorder knows of one agent. */
export type Adapter = {
  npmPackage: string;
  /** From `node_modules`. Install scripts do not run, so this is often in a package for one platform. */
  executable: string;
  record(draft: Draft, rig: Rig): Promise<Observed>;
};

/** One installed release, ready to run. */
export type Rig = {
  executable: string;
  /** Shared by the cases of a run. */
  cacheDir: string;
  inSandbox<Result>(draft: Draft, use: (sandbox: Sandbox) => Promise<Result>): Promise<Result>;
};
