// The mouse, and fingers: a tap clicks, a long press is a right click, and a drag turns the wheel.

/** @import { Connection } from "./connection.js" */
/** @import { Display } from "./display.js" */

const LONG_PRESS = 450;
/** In CSS pixels. */
const [DRAG_TO_A_ROW, WHEEL_TO_A_ROW] = [18, 40];
const MOST_ROWS = 10;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Display} display
 * @param {Connection} connection
 */
export function listenToPointer(canvas, display, connection) {
  /** @type {{y: number, timer: number, isTap: boolean} | undefined} */
  let touch;
  let unscrolled = 0;
  /** @param {number} rows */
  const scroll = (rows) => {
    const whole = Math.trunc((unscrolled += rows));
    unscrolled -= whole;
    if (whole !== 0) connection.send({ wheel: Math.max(-MOST_ROWS, Math.min(whole, MOST_ROWS)) });
  };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    scroll(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / WHEEL_TO_A_ROW : event.deltaY);
  };
  canvas.onpointerdown = (event) => {
    const at = display.cellAt(event);
    if (event.pointerType === "mouse") {
      if (event.button === 0) connection.send({ click: at });
      if (event.button === 2) connection.send({ right_click: at });
    } else if (event.isPrimary) {
      const finger = { y: event.clientY, timer: 0, isTap: true };
      touch = finger;
      finger.timer = setTimeout(() => {
        if (finger.isTap) connection.send({ right_click: at });
        finger.isTap = false;
      }, LONG_PRESS);
    }
  };
  canvas.onpointermove = (event) => {
    if (!touch || !event.isPrimary || Math.abs(touch.y - event.clientY) < DRAG_TO_A_ROW) return;
    scroll((touch.y - event.clientY) / DRAG_TO_A_ROW);
    Object.assign(touch, { y: event.clientY, isTap: false });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!touch || !event.isPrimary) return;
    if (touch.isTap && event.type === "pointerup") connection.send({ click: display.cellAt(event) });
    clearTimeout(touch.timer);
    touch = undefined;
  };
}
