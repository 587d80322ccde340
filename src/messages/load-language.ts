import { ENGLISH, type Language, type LanguageId } from "./language.ts";

/** The Japanese catalogue is a chunk of its own, which no other run loads. */
export async function loadLanguage(id: LanguageId | undefined): Promise<Language> {
  return id === "ja" ? (await import("./ja/index.ts")).JAPANESE : ENGLISH;
}
