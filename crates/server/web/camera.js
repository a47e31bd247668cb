// Which part of the map is on the canvas, and how large.

/** @import { Pos } from "./types.js" */
import { SIZE } from "./art.js";
import { recall, remember } from "./page.js";

/** With no zoom, about this many cells fit the shorter side. */
const CELLS_ACROSS = matchMedia("(pointer: coarse)").matches ? 11 : 14;
const [LEAST_ZOOM, MOST_ZOOM] = [0.3, 2.5];

export class Camera {
  /** The side of a cell, and the place of the map's corner, in the canvas's own pixels. */
  cell = SIZE;
  left = 0;
  top = 0;
  /** How far the player has dragged the map, in cells. */
  pan = { x: 0, y: 0 };
  #zoom = Number(recall("map-zoom")) || 1;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom = Math.max(LEAST_ZOOM, Math.min(this.#zoom * factor, MOST_ZOOM));
    remember("map-zoom", String(this.#zoom));
  }

  /**
   * @param {number} dx In the page's pixels.
   * @param {number} dy
   */
  drag(dx, dy) {
    const perCell = this.cell / devicePixelRatio;
    this.pan = { x: this.pan.x - dx / perCell, y: this.pan.y - dy / perCell };
  }

  /**
   * @param {Pos} centre
   * @param {{width: number, height: number}} [whole] Shows all of a map of this size instead.
   */
  aim(centre, whole) {
    const { width, height } = this.#canvas;
    const fitted = (this.#zoom * Math.min(width, height)) / CELLS_ACROSS;
    // Whole multiples keep every pixel of a sprite the same size.
    this.cell = fitted < SIZE ? Math.max(8, Math.round(fitted)) : SIZE * Math.round(fitted / SIZE);
    let [x, y] = [centre[0] + 0.5 + this.pan.x, centre[1] + 0.5 + this.pan.y];
    if (whole) {
      this.cell = Math.max(4, Math.floor(Math.min(width / whole.width, (0.8 * height) / whole.height)));
      [x, y] = [whole.width / 2, whole.height / 2];
    }
    // The timeline covers the foot of the map, so the middle is a little higher.
    [this.left, this.top] = [Math.round(width / 2 - x * this.cell), Math.round(height * 0.43 - y * this.cell)];
  }

  /** The cells that are wholly or partly on the canvas. */
  view(/** @type {{width: number, height: number}} */ { width, height }) {
    const { cell, left, top } = this;
    return {
      left: Math.max(0, Math.floor(-left / cell)),
      top: Math.max(0, Math.floor(-top / cell)),
      right: Math.min(width, Math.ceil((this.#canvas.width - left) / cell)),
      bottom: Math.min(height, Math.ceil((this.#canvas.height - top) / cell)),
    };
  }

  /** It measures the canvas each time, so that it holds at any `devicePixelRatio`. */
  cellAt(/** @type {{clientX: number, clientY: number}} */ { clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const [x, y] = [((clientX - box.left) * this.#canvas.width) / box.width, ((clientY - box.top) * this.#canvas.height) / box.height];
    return /** @type {Pos} */ ([Math.floor((x - this.left) / this.cell), Math.floor((y - this.top) / this.cell)]);
  }
}
