// The menu: ways out of the screen, and how the page looks, moves and speaks.

/**
 * @import { Child } from "../core/dom.js"
 * @import { Preference } from "../core/preferences.js"
 */
import { showDialog } from "../core/dialogs.js";
import { button, h, icon } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { prefer, preference } from "../core/preferences.js";
import { changeCardNames, changeLanguage, printed, words } from "../core/words.js";
import { field, homeLink, switches } from "../drawing/controls.js";
import { showKeys } from "../drawing/readings.js";

export function languageSwitch() {
  return switches(words.language, printed.languages, [printed.language], (code) => attempt(() => changeLanguage(code)));
}

function namesChoice() {
  const options = Object.entries({ "": words.same_language, ...printed.card_languages }).map(([value, text]) =>
    h("option", { value, selected: value === preference("names") }, text),
  );
  const onchange = (/** @type {Event & {target: HTMLSelectElement}} */ event) =>
    attempt(() => changeCardNames(event.target.value));
  return h("select", { "aria-label": words.card_names, onchange }, options);
}

/** @param {() => Child} entry Makes the screen's own button, if it has one. */
export function showMenu(entry = () => null) {
  /** @type {(name: Preference, label: string, options: Record<string, string>) => HTMLElement} */
  const setting = (name, label, options) => {
    const choose = (/** @type {string} */ value) => {
      prefer(name, value);
      showMenu(entry);
    };
    return field(label, switches(label, options, [preference(name)], choose));
  };
  const isAtStart = location.hash.length < 3;
  const ways = [!isAtStart && homeLink(), entry(), button("", showKeys, icon("keys"), words.keys)];
  showDialog(
    "menu",
    words.menu,
    h("div.buttons", {}, ways),
    setting("theme", words.theme, { auto: words.automatic, light: words.light, dark: words.dark }),
    setting("pace", words.pace, { calm: words.calm, quick: words.quick, instant: words.instant }),
    field(words.language, languageSwitch()),
    field(words.card_names, namesChoice()),
  );
}
