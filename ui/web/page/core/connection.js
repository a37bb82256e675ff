// A WebSocket that says when it is lost, and comes back by itself.

/** @import { Reply, Tap } from "./types.js" */
import { banner, tell } from "./notices.js";
import { address } from "./server.js";
import { words } from "./words.js";

// In ms. A phone that wakes may hold a socket that is dead without knowing it, and only silence tells.
const RETRY = 1000;
const HEARTBEAT = 5000;
const PATIENCE = 8000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {HTMLElement | null} */
  #banner = null;
  #unanswered = 0;
  #timer = 0;
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   * @param {{take: (reply: Reply) => void, opened?: () => void, lost?: () => void}} listener
   */
  constructor(path, signal, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    document.addEventListener("visibilitychange", () => this.send({ do: "ping" }), { signal });
    addEventListener("offline", () => this.send({ do: "ping" }), { signal });
    signal.addEventListener("abort", () => this.#end());
  }

  get isBusy() {
    return this.#unanswered > 0 || this.#socket?.readyState !== WebSocket.OPEN;
  }

  /**
   * A tap is never kept for later, when the table may be another.
   * @param {Tap} tap
   */
  send(tap) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(tap));
    if (++this.#unanswered === 1) this.#watch();
  }

  #open() {
    this.#socket = new WebSocket(`ws://${location.host}${address(this.#path)}`);
    this.#socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#socket.onopen = () => {
      this.#clearBanner();
      this.#watch();
      this.#listener.opened?.();
    };
    this.#after(PATIENCE, () => this.#lose());
  }

  /** @param {Reply} reply */
  #take(reply) {
    if (reply.answered) this.#unanswered--;
    this.#watch();
    if (reply.failure) this.#end();
    if (reply.refusal) tell(reply.refusal);
    if (reply.follow) location.hash = `#/game/${reply.follow}`;
    this.#listener.take(reply);
  }

  #watch() {
    if (this.#unanswered) this.#after(PATIENCE, () => this.#lose());
    else this.#after(HEARTBEAT, () => this.send({ do: "ping" }));
  }

  #lose() {
    this.#drop();
    this.#banner ??= banner(words.disconnected);
    this.#listener.lost?.();
    this.#after(RETRY, () => this.#open());
  }

  #end() {
    this.#drop();
    this.#clearBanner();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#unanswered = 0;
  }

  #clearBanner() {
    this.#banner?.remove();
    this.#banner = null;
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }
}
