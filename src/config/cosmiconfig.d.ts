// cosmiconfig ships no types for its explorer class.
declare module "cosmiconfig/dist/Explorer.js" {
  import type { PublicExplorer } from "cosmiconfig";

  export const Explorer: new (options: object) => Pick<PublicExplorer, "load" | "search">;
}
