// Pasted text. It goes to the server as text, which puts it into an open field and never takes it as keys.

/** @import { Connection } from "./connection.js" */

/** More characters than any field holds, so the server still refuses what is cut to this. */
const LONGEST_PASTE = 240;

/**
 * @param {Connection} connection
 * @param {string} text
 */
function sendPaste(connection, text) {
  // A line is often copied together with its end. Cutting may leave half of a character.
  const start = text.slice(0, 4 * LONGEST_PASTE).replace(/\r?\n$/, "");
  const line = start.replace(/\r\n|[\p{Cc}\p{Cs}]/gu, " ");
  if (line) connection.send({ paste: [...line].slice(0, LONGEST_PASTE).join("") });
}

/** @param {Connection} connection */
export function listenToPastes(connection) {
  document.addEventListener("paste", (event) => {
    if (!document.activeElement?.closest("#game")) return;
    event.preventDefault();
    sendPaste(connection, event.clipboardData?.getData("text") ?? "");
  });
}
