// Starts the page, and shows the screen that the address names.

import { closeDialog } from "./core/dialogs.js";
import { applyTheme } from "./core/preferences.js";
import { watchTaps } from "./core/taps.js";
import { loadWords, printed } from "./core/words.js";
import { coachScreen } from "./screens/coach.js";
import { doorScreen } from "./screens/door.js";
import { drillScreen } from "./screens/drill.js";
import { gameScreen } from "./screens/game.js";
import { guideScreen } from "./screens/guide.js";
import { padScreen } from "./screens/pad.js";
import { reviewScreen } from "./screens/review.js";
import { startScreen } from "./screens/start.js";

/**
 * A screen draws itself into `root`, and stops whatever it started when `signal` is aborted.
 * @type {Map<string, (root: HTMLElement, signal: AbortSignal, game: string) => void>}
 */
const SCREENS = new Map([
  ["game", gameScreen],
  ["review", reviewScreen],
  ["coach", coachScreen],
  ["drill", drillScreen],
  ["guide", guideScreen],
  ["pad", padScreen],
]);
let leaving = new AbortController();

function route() {
  const [, name, game] = location.hash.match(/^#\/(\w+)(?:\/(\w+))?$/) ?? [];
  const root = document.createElement("main");
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  document.querySelector("main")?.replaceWith(root);
  (SCREENS.get(name) ?? (printed.is_host ? startScreen : doorScreen))(root, leaving.signal, game);
}

history.replaceState(null, "", `/${location.hash}`); // the secret is in a cookie by now
applyTheme();
watchTaps();
await loadWords();
addEventListener("hashchange", route);
route();
