// The keyboard and the buttons that stand in for it. Keys go by their names in the game's settings.

/** @import { Connection } from "./connection.js" */
import { field, part } from "./page.js";
import { listenToPastes, sendPaste } from "./paste.js";

/** A keyboard's own delay is half a second, which is most of a turn in the shared world. */
const [HOLD_DELAY, HOLD_EVERY] = [200, 60];
/** So that Backspace has something to delete, which is how a phone's keyboard reports it. */
const FILLER = " ";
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

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined} Nothing, for a key that is left to the browser.
 */
function nameOf({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  const isLetter = [...key].length === 1;
  // AltGr arrives as Ctrl and Alt, and Option as Alt, with the character that they make.
  if (metaKey || (altKey && !isLetter)) return undefined;
  const direction = DIRECTIONS.get(key);
  if (ctrlKey && direction) return `Ctrl-${direction}`;
  if (ctrlKey && !altKey) return /^[a-z]$/.test(key) && !BROWSERS_OWN.test(key) ? `Ctrl-${key}` : undefined;
  if (isLetter || /^F[1-46-9]$/.test(key)) return key;
  if (direction) return shiftKey ? `Shift-${direction}` : direction;
  return key === "Tab" && shiftKey ? undefined : OTHERS.get(key);
}

class Held {
  #connection;
  /** @type {string[]} */
  #keys = [];
  #timer = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {string} key */
  press(key) {
    this.#keys = [...this.#keys.filter((other) => other !== key), key];
    this.#connection.send({ key });
    this.#repeatAfter(HOLD_DELAY);
  }

  /** @param {string} [key] Without one, all of them. */
  release(key) {
    this.#keys = this.#keys.filter((other) => key !== undefined && other !== key);
    this.#repeatAfter(HOLD_DELAY);
  }

  /** @param {number} delay */
  #repeatAfter(delay) {
    clearTimeout(this.#timer);
    if (this.#keys.length === 0) return;
    this.#timer = setTimeout(() => {
      const key = DIAGONALS.get(this.#keys.slice(-2).sort().join(" ")) ?? this.#keys.at(-1);
      if (!this.#connection.isBehind()) this.#connection.send({ key });
      this.#repeatAfter(HOLD_EVERY);
    }, delay);
  }
}

/** @param {Connection} connection */
export function listenToKeys(connection) {
  const [held, screen, typing] = [new Held(connection), part("screen"), field("typing")];

  for (const element of [screen, typing]) {
    element.addEventListener("keydown", (event) => {
      const key = event.isComposing || !event.key ? undefined : nameOf(event);
      if (!key) return;
      event.preventDefault();
      if (DIRECTIONS.has(event.key) && !event.shiftKey && !event.ctrlKey) {
        if (!event.repeat) held.press(key);
      } else if (!event.repeat || !connection.isBehind()) {
        held.release();
        connection.send({ key });
      }
      if (element === typing && (key === "Enter" || key === "Esc")) screen.focus();
    });
    element.addEventListener("keyup", ({ key }) => held.release(DIRECTIONS.get(key) ?? key));
    element.addEventListener("blur", () => held.release());
  }
  listenToPastes(connection, [screen, typing]);

  // A phone's keyboard edits a field, and may rewrite a whole word. The game gets the difference.
  let typed = [FILLER];
  typing.addEventListener("input", (event) => {
    const now = [...typing.value];
    const differsAt = typed.findIndex((letter, index) => letter !== now[index]);
    const kept = differsAt < 0 ? typed.length : differsAt;
    typed.slice(kept).forEach(() => connection.send({ key: "Backspace" }));
    // Several letters at once are a suggested word or the keyboard's own clipboard, and not commands.
    const added = now.slice(kept).join("");
    const isCopied = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType);
    if (/^[^\p{Cc}\p{Cs}]$/u.test(added) && !isCopied) connection.send({ key: added });
    else sendPaste(connection, added);
    if (now.length === 0) typing.value = FILLER;
    typed = [...typing.value];
  });
  part("keyboard").onclick = () => {
    [typing.value, typed] = [FILLER, [FILLER]];
    typing.focus();
  };

  part("pad").oncontextmenu = (event) => event.preventDefault();
  for (const button of part("pad").querySelectorAll("button")) {
    const { key } = button.dataset;
    if (!key) continue;
    button.onpointerdown = (event) => {
      event.preventDefault();
      if ("held" in button.dataset) held.press(key);
      else connection.send({ key });
    };
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => held.release(key);
    // A keyboard or a screen reader clicks without a pointer.
    button.onclick = (event) => {
      if (event.detail === 0 && !event.pointerType) connection.send({ key });
    };
  }
}
