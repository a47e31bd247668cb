// Logging out. The page forgets the login at once, whether or not the server can be told.

import { cancelCalls, request } from "./api.js";
import { recall } from "./page.js";

const RETRY_EVERY = 5000;
const MOST_ATTEMPTS = 120;
const LONGEST_WAIT = 10_000;

/**
 * @param {string} token
 * @param {boolean} everywhere
 * @returns {Promise<boolean>} Whether the server has done it.
 */
async function tellServer(token, everywhere) {
  const options = { token, signal: AbortSignal.timeout(LONGEST_WAIT) };
  return request("POST", "logout", { everywhere }, options).then(() => true, () => false);
}

/** @param {string} token It is kept only here, in memory. */
async function revoke(token) {
  for (let attempt = 0; attempt < MOST_ATTEMPTS && !(await tellServer(token, false)); attempt++) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_EVERY));
  }
}

/**
 * @param {boolean} everywhere
 * @param {(message: string) => void} forget Drops the login from the page, and shows the message.
 * @param {(message: string) => void} report Replaces that message.
 */
export async function logOut(everywhere, forget, report) {
  const token = recall("token");
  cancelCalls();
  forget(everywhere ? "You are logged out here. Ending your other logins…" : "");
  if (everywhere) {
    if (await tellServer(token, true)) return report("You are logged out everywhere, and your SSH keys are removed.");
    report("You are logged out here, but your other logins could not be ended. Log in and try again.");
  }
  await revoke(token);
}
