// Requests to the server.

import { preference } from "./preferences.js";

let language = preference("language");

/** The server's own reason, in words for the player. */
export class Refusal extends Error {}

/** @param {string} code Later requests are answered in that language. */
export function speak(code) {
  language = code;
}

/** @param {string} path */
export function address(path) {
  return `/private/${path}?lang=${encodeURIComponent(language)}&names=${encodeURIComponent(preference("names"))}`;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  const response = await fetch(address(path), options);
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * @param {string} path
 * @param {object} body
 */
export function post(path, body) {
  return request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}
