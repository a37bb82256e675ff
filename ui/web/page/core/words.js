// The words and the cards, in the player's language. The page has none of its own.

/** @import { Printed } from "./types.js" */
import { prefer } from "./preferences.js";
import { post, request, speak } from "./server.js";

/** @type {Printed} */
export let printed;
/** @type {Record<string, string>} */
export let words;

export async function loadWords() {
  printed = await request("words");
  words = printed.words;
  speak(printed.language);
  document.documentElement.lang = printed.language;
  document.title = words.title;
}

/**
 * The host's choice is the terminal's too. The screen is then shown anew.
 * @param {string} code
 */
export async function changeLanguage(code) {
  if (printed.is_host) await post("language", { code });
  prefer("language", code);
  speak(code);
  await loadWords();
  dispatchEvent(new HashChangeEvent("hashchange"));
}
