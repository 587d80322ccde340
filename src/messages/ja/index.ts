import type { Language } from "../language.ts";

export const JAPANESE: Language = { id: "ja", phrasebooks: {}, rules: {} };
