// Calls to the server. A failure is an Error whose message is a sentence for the player.

import { recall } from "./page.js";

/** The server gives up on a request after a minute. */
const LONGEST_WAIT = 70_000;

let pending = new AbortController();

/** Makes every call that is under way fail, so that no answer reaches the next person to log in. */
export function cancelCalls() {
  pending.abort();
  pending = new AbortController();
}

/**
 * @param {string} method
 * @param {string} route
 * @param {object} [body] Sent as it is if it is a file, and otherwise as JSON.
 * @param {{token?: string, signal?: AbortSignal}} [options]
 */
export async function request(method, route, body, { token = recall("token"), signal = pending.signal } = {}) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${route}`, {
    method,
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.any([signal, AbortSignal.timeout(LONGEST_WAIT)]),
  }).catch(() => {
    throw new Error(signal.aborted ? "" : "The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${response.status}.`);
}

/** @type {(...args: Parameters<typeof request>) => Promise<any>} */
export const call = async (...args) => (await request(...args)).json();

/**
 * Makes an event handler that shows in `note` what `action` returns, or how it fails.
 * @param {HTMLElement} note
 * @param {() => Promise<string | void>} action
 */
export function reporting(note, action) {
  let isBusy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      note.textContent = (await action()) ?? "";
    } catch (error) {
      note.textContent = error instanceof Error ? error.message : String(error);
    }
    isBusy = false;
  };
}
