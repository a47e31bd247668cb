// The text fields of dialogs and of chat. The game holds their text, and the page mirrors it.

/** @import { Connection } from "./connection.js" */
/** @import { Screen } from "./types.js" */
import { field, part } from "./page.js";

const hasKeyboard = matchMedia("(pointer: fine)");
let isComposing = false;

/** @param {Connection} connection */
export function listenToFields(connection) {
  const chat = field("chat");
  for (const input of [field("dialog-field"), chat]) {
    input.oninput = () => connection.send({ field: input.value });
    input.addEventListener("compositionstart", () => (isComposing = true));
    input.addEventListener("compositionend", () => (isComposing = false));
  }
  chat.onfocus = () => chat.dataset.open || connection.send({ action: "talk" });
}

/**
 * Keys that are still on their way will change the text, so a field takes over only once they have arrived.
 * @param {Screen} screen
 * @param {boolean} isCaughtUp
 */
export function showFields({ dialog, chat_input, is_online }, isCaughtUp) {
  const [search, chat] = [field("dialog-field"), field("chat")];
  part("dialog-field-row").hidden = !dialog?.field;
  part("dialog-field-label").textContent = dialog?.field?.label ?? "";
  chat.hidden = !is_online;
  chat.placeholder = chat_input?.label ?? "Say something";
  chat.dataset.open = chat_input ? "yes" : "";
  if (!isCaughtUp || isComposing) return;
  for (const [input, state] of /** @type {const} */ ([[search, dialog?.field], [chat, chat_input]])) {
    if (input.value !== (state?.text ?? "")) input.value = state?.text ?? "";
  }
  // On a phone, a keyboard would cover the list that is being searched.
  const wantsKeyboard = hasKeyboard.matches || dialog?.rows.every((row) => row.is !== "entry");
  const { activeElement } = document;
  if (document.querySelector("dialog[open]")) return;
  if (chat_input) chat.focus();
  else if (dialog?.field && wantsKeyboard && activeElement === part("screen")) search.focus();
  else if (activeElement === chat || activeElement === document.body || (activeElement === search && !dialog?.field)) part("screen").focus();
}
