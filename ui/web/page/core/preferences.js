// What this device remembers: how the page looks and moves, and which tips it has shown.

const USUAL = { theme: "auto", pace: "calm", language: "", names: "", tips: "" };
const dark = matchMedia("(prefers-color-scheme: dark)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {keyof typeof USUAL} Preference */

/** @param {Preference} name */
export function preference(name) {
  return localStorage.getItem(name) ?? USUAL[name];
}

/**
 * @param {Preference} name
 * @param {string} value
 */
export function prefer(name, value) {
  localStorage.setItem(name, value);
  applyTheme();
}

export function applyTheme() {
  const theme = preference("theme");
  document.documentElement.dataset.theme = theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
}

export function mayMove() {
  return !still.matches;
}

dark.addEventListener("change", applyTheme);
