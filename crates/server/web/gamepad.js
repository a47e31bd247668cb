// A gamepad with the standard layout. docs/browser.md lists its buttons.

/** @import { Held } from "./keys.js" */
/** @import { Model } from "./model.js" */
/** @import { Screen, Send } from "./types.js" */
import { part } from "./page.js";

const POLL_EVERY = 30;
const DIRECTIONS = [["Home", "Up", "PgUp"], ["Left", "", "Right"], ["End", "Down", "PgDn"]];
const [A, B, X, LEFT_SHOULDER, RIGHT_SHOULDER] = [0, 1, 2, 4, 5];
/** What the buttons do on the map, by their numbers. A and B depend on the moment. */
const ACTIONS = ["", "", "quick-attack", "heavy-attack", "defend", "wait-for-deadline", "inventory", "ability", "descend", "commands", "rest", "cast"];

/**
 * @param {Model} model
 * @param {Send} send
 * @param {Held} held
 */
export function listenToGamepad(model, send, held) {
  let [pressed, direction, timer] = [/** @type {boolean[]} */ ([]), "", 0];
  const poll = () => {
    const pad = navigator.getGamepads().find(Boolean);
    const now = pad?.buttons.map((each) => each.pressed) ?? [];
    const axis = (/** @type {number} */ number, /** @type {number} */ less) =>
      1 + Math.sign(Math.round(pad?.axes[number] ?? 0) + Number(now[less + 1] ?? 0) - Number(now[less] ?? 0));
    const key = DIRECTIONS[axis(1, 12)][axis(0, 14)];
    if (key !== direction) {
      if (key) held.press("gamepad", key);
      else held.release("gamepad");
    }
    now.forEach((isDown, number) => isDown && !pressed[number] && model.screen && press(model.screen, number, send));
    [pressed, direction] = [now, key];
  };
  addEventListener("gamepadconnected", () => (timer ||= setInterval(poll, POLL_EVERY)));
}

/**
 * @param {Screen} screen
 * @param {number} number
 * @param {Send} send
 */
function press({ dialog, prompt, hud, timeline }, number, send) {
  if (dialog && [X, LEFT_SHOULDER, RIGHT_SHOULDER].includes(number)) return useDialogButtons(number);
  if (number === B) return send(dialog || prompt || !hud ? { key: "Esc" } : { action: "wait" });
  if (number === A && prompt?.is === "question") return send({ button: "Y" });
  if (number === A && (dialog || prompt)) return send({ key: "Enter" });
  if (number === A) return send({ action: timeline.chart || hud?.creatures.some(({ advice }) => advice.length > 0) ? "fight" : "explore" });
  if (prompt?.is === "cursor" && number === RIGHT_SHOULDER) return send({ key: "+" });
  if (ACTIONS[number]) send({ action: ACTIONS[number] });
}

/**
 * The shoulders move along the buttons at the foot of a dialog, and X presses one.
 * @param {number} number
 */
function useDialogButtons(number) {
  const buttons = [...part("dialog-buttons").querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === document.activeElement);
  if (number === X) buttons[Math.max(0, at)]?.click();
  else buttons.at(number === LEFT_SHOULDER ? Math.max(0, at) - 1 : (at + 1) % buttons.length)?.focus();
}
