// The keyboard. Keys go by their names in the game's settings.

/** @import { Connection } from "./connection.js" */
/** @import { Model } from "./model.js" */
import { scrollsDialog } from "./dialog.js";
import { part } from "./page.js";

/** A keyboard's own delay is half a second, which is most of a turn in the shared world. */
const [HOLD_DELAY, HOLD_EVERY] = [200, 60];
/** Copy, paste, reload and the like stay with the browser. */
const BROWSERS_OWN = /[clnrtvw]/;

const DIRECTIONS = new Map([
  ["ArrowUp", "Up"],
  ["ArrowDown", "Down"],
  ["ArrowLeft", "Left"],
  ["ArrowRight", "Right"],
  ["Home", "Home"],
  ["End", "End"],
  ["PageUp", "PgUp"],
  ["PageDown", "PgDn"],
]);
/** Two arrows held together, in the order of the alphabet. */
const DIAGONALS = new Map([
  ["Left Up", "Home"],
  ["Right Up", "PgUp"],
  ["Down Left", "End"],
  ["Down Right", "PgDn"],
]);
const OTHERS = new Map([
  ["Enter", "Enter"],
  ["Tab", "Tab"],
  ["Escape", "Esc"],
  ["Backspace", "Backspace"],
  ["Clear", "5"],
]);
/** A dead key reports no character, so these go by where the common layouts have them: plain, and with Shift. */
const DEAD_KEYS = new Map([
  ["Digit6", "^^"],
  ["Quote", "'\""],
  ["BracketLeft", "^^"],
  ["BracketRight", "~^"],
  ["Equal", "'`"],
  ["Backquote", navigator.language.startsWith("de") ? "^^" : "`~"],
]);
/** In a text field these still go to the game. */
const LEAVE_FIELD = ["Enter", "Esc", "Tab", "Up", "Down", "PgUp", "PgDn"];

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} Nothing, for a key that is left to the browser.
 */
function nameOf({ key, code, ctrlKey, altKey, metaKey, shiftKey }) {
  if (key === "Dead") return DEAD_KEYS.get(code)?.[Number(shiftKey)];
  const isLetter = [...key].length === 1;
  // AltGr arrives as Ctrl and Alt, and Option as Alt, with the character that they make.
  if (metaKey || (altKey && (!isLetter || /[a-z\d]/i.test(key)))) return undefined;
  const direction = DIRECTIONS.get(key);
  if (ctrlKey && direction) return `Ctrl-${direction}`;
  if (ctrlKey && !altKey) return /^[a-z]$/.test(key) && !BROWSERS_OWN.test(key) ? `Ctrl-${key}` : undefined;
  if (isLetter || /^F([1-9]|1[0-2])$/.test(key)) return key;
  if (direction) return shiftKey ? `Shift-${direction}` : direction;
  return key === "Tab" && shiftKey ? undefined : OTHERS.get(key);
}

/** The direction keys that are held down, which repeat at the game's own pace. */
export class Held {
  #connection;
  /** By what is being held: a key's place on the keyboard, or a gamepad. @type {Map<string, string>} */
  #keys = new Map();
  #timer = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {string} code
   * @param {string} key
   */
  press(code, key) {
    this.#keys.delete(code);
    this.#keys.set(code, key);
    this.#send(key);
    this.#repeatAfter(HOLD_DELAY);
  }

  /** @param {string} [code] Without one, all of them. */
  release(code) {
    if (code === undefined) this.#keys.clear();
    else if (!this.#keys.delete(code)) return;
    this.#repeatAfter(HOLD_DELAY);
  }

  /** @param {string} key */
  #send(key) {
    if (!scrollsDialog(key)) this.#connection.send({ key });
  }

  /** @param {number} delay */
  #repeatAfter(delay) {
    clearTimeout(this.#timer);
    if (this.#keys.size === 0) return;
    this.#timer = setTimeout(() => {
      const keys = [...this.#keys.values()];
      if (!this.#connection.isBehind()) this.#send(DIAGONALS.get(keys.slice(-2).sort().join(" ")) ?? keys[keys.length - 1]);
      this.#repeatAfter(HOLD_EVERY);
    }, delay);
  }
}

/**
 * Keys go to the game wherever the focus is, unless they are needed there.
 * @param {Connection} connection
 * @param {Model} model
 * @param {Held} held
 */
export function listenToKeys(connection, model, held) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const key = event.isComposing || !event.key ? undefined : nameOf(event);
    if (!key || part("game").hidden || !part("curtain").hidden && target === part("rejoin") || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLInputElement && target.type === "text") {
      const isButton = target.id !== "chat" && key.length === 1 && model.screen?.dialog?.buttons.some((hint) => hint.key === key);
      if (!LEAVE_FIELD.includes(key) && !isButton) return;
    } else if (target instanceof HTMLElement && target !== part("screen") && target !== document.body) {
      if (["Enter", " ", "Tab"].includes(key)) return;
      part("screen").focus();
    }
    event.preventDefault();
    if (DIRECTIONS.has(event.key) && !event.shiftKey && !event.ctrlKey) {
      if (!event.repeat) held.press(event.code, key);
    } else if (!event.repeat || !connection.isBehind()) {
      held.release();
      if (!scrollsDialog(key)) connection.send({ key });
    }
  });
  document.addEventListener("keyup", ({ code }) => held.release(code));
  addEventListener("blur", () => held.release());
}
