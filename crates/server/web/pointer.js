// The mouse and fingers: on the map, and on everything that has a `data-input` or a `data-target`.

/** @import { Model } from "./model.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Send } from "./types.js" */
import { moveTooltip } from "./overlays.js";
import { part } from "./page.js";

/** In milliseconds. */
const [LONG_PRESS, HOVER_PAUSE] = [450, 70];
/** A press that moves further than this many pixels drags the map. */
const SLACK = 12;

/**
 * @param {Model} model
 * @param {Scene} scene
 * @param {Send} send
 */
export function listenToPointer(model, scene, send) {
  let [pointed, hoverTimer] = ["null", 0];
  /** @param {string} target As JSON. */
  const point = (target) => {
    if (target === pointed) return;
    pointed = target;
    clearTimeout(hoverTimer);
    hoverTimer = setTimeout(() => model.screen?.hud && send({ point: JSON.parse(target) }), HOVER_PAUSE);
  };
  listenToMap(model, scene, send, point);
  listenToButtons(send, point);
}

/**
 * @param {Send} send
 * @param {(target: string) => void} point
 */
function listenToButtons(send, point) {
  const closest = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
  const game = part("game");
  let [pressTimer, wasLongPress] = [0, false];
  document.addEventListener("click", (event) => {
    const input = closest(event, "[data-input]")?.dataset.input;
    if (input && !wasLongPress) send(JSON.parse(input));
    wasLongPress = false;
  });
  game.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    moveTooltip(event);
    if (event.target !== part("screen")) point(closest(event, "[data-target]")?.dataset.target ?? "null");
  });
  game.addEventListener("pointerdown", (event) => {
    const target = closest(event, "[data-target]")?.dataset.target;
    wasLongPress = false;
    if (event.pointerType === "mouse" || !target) return;
    pressTimer = setTimeout(() => {
      wasLongPress = true;
      send({ point: JSON.parse(target) });
    }, LONG_PRESS);
  });
  for (const type of ["pointerup", "pointercancel"]) game.addEventListener(type, () => clearTimeout(pressTimer));
  // A click must not take the keyboard away from the game.
  game.addEventListener("mousedown", (event) => closest(event, "button, #side, #timeline, #corner") && event.preventDefault());
  game.oncontextmenu = (event) => closest(event, "canvas, button") && event.preventDefault();
}

/**
 * @param {Model} model
 * @param {Scene} scene
 * @param {Send} send
 * @param {(target: string) => void} point
 */
function listenToMap(model, scene, send, point) {
  const [canvas, { camera }] = [part("screen"), scene];
  /** Where each finger or button that is down was last. @type {Map<number, PointerEvent>} */
  const down = new Map();
  let [isClick, pressTimer] = [false, 0];
  const knownCell = (/** @type {PointerEvent} */ event) => {
    const cell = camera.cellAt(event);
    return model.screen?.map && model.floor.at(...cell) ? cell : undefined;
  };
  const act = (/** @type {string} */ kind, /** @type {PointerEvent} */ event) => {
    const cell = knownCell(event);
    if (cell) send({ [kind]: cell, dialog: 0 });
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    isClick = down.size === 1;
    clearTimeout(pressTimer);
    if (event.pointerType === "mouse") return;
    pressTimer = setTimeout(() => {
      if (isClick) act("inspect", event);
      isClick = false;
    }, LONG_PRESS);
  };
  canvas.onpointermove = (event) => {
    const last = down.get(event.pointerId);
    const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!last) {
      const cell = (scene.hovered = knownCell(event));
      // The view follows a cursor that is out of sight, and would run away from the pointer.
      const movesView = model.screen?.prompt?.is === "cursor" && !(cell && model.floor.at(...cell)?.tile.lit);
      point(JSON.stringify(cell && !movesView ? { cell } : null));
    } else if (!isClick || distance(event, last) > SLACK) {
      const other = [...down.values()].find(({ pointerId }) => pointerId !== event.pointerId);
      if (other) camera.zoomBy(distance(event, other) / Math.max(1, distance(last, other)));
      else camera.drag(event.clientX - last.clientX, event.clientY - last.clientY);
      down.set(event.pointerId, event);
      isClick = false;
    }
    scene.refresh();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    clearTimeout(pressTimer);
    if (down.delete(event.pointerId) && isClick && event.type === "pointerup") {
      act(event.button === 2 ? "inspect" : event.pointerType === "mouse" ? "cell" : "tap", event);
    }
    isClick = false;
  };
  // A touch is followed by a click, which would land on any dialog that the touch has opened.
  canvas.addEventListener("touchend", (event) => event.preventDefault());
  canvas.onpointerleave = () => (scene.hovered = undefined);
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    scene.refresh();
  };
}
