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
  await showAnew();
}

/** @param {string} code Empty to follow the language of the rest. */
export async function changeCardNames(code) {
  prefer("names", code);
  await showAnew();
}

async function showAnew() {
  await loadWords();
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {string} text */
function plainWords(text) {
  const plain = text.normalize("NFD").toLowerCase().replaceAll("ß", "ss").replaceAll("ł", "l");
  return plain.replace(/\p{M}/gu, "").match(/\p{L}+/gu) ?? [];
}

/**
 * How well each word typed begins a word of the species' name: 2 as it is shown, 1 in any language, or else 0.
 * @param {string} species
 * @param {string} typed
 */
export function isSought(species, typed) {
  const { name, names } = printed.species[species] ?? { name: words.sapling, names: species };
  /** @param {string} text */
  const fits = (text) => plainWords(typed).every((start) => plainWords(text).some((word) => word.startsWith(start)));
  return fits(name) ? 2 : Number(typed.length > 2 && fits(names));
}
