// The whole floor in small. A click on it travels there.

/** @import { Floor } from "./model.js" */
/** @import { GameMap, Send } from "./types.js" */
import { channels } from "./art.js";

const COLOURS = new Map(Object.entries({ you: "#ffffff", foe: "#ff6054", friend: "#6ed0dc", item: "#e4b658", feature: "#76cc70" }));
/** It is drawn at most this often, in milliseconds. */
const PAUSE = 120;
/** In cells, so that one room does not fill it. */
const NARROWEST = 44;

export class Minimap {
  #canvas;
  #timer = 0;
  /** The cell at the top left, since only the known part is shown. */
  #corner = [0, 0];
  /** @type {[Floor, GameMap] | undefined} */
  #latest;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Send} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    canvas.onclick = ({ offsetX, offsetY }) => {
      // The picture keeps its shape, in the middle of the element.
      const scale = Math.min(canvas.clientWidth / canvas.width, canvas.clientHeight / canvas.height);
      const x = Math.floor((offsetX - canvas.clientWidth / 2) / scale + canvas.width / 2) + this.#corner[0];
      const y = Math.floor((offsetY - canvas.clientHeight / 2) / scale + canvas.height / 2) + this.#corner[1];
      if (this.#latest?.[0].at(x, y)) send({ cell: [x, y], dialog: 0 });
    };
  }

  /**
   * @param {Floor} floor
   * @param {GameMap} map
   */
  show(floor, map) {
    this.#latest = [floor, map];
    if (!this.#timer) this.#timer = setTimeout(() => this.#draw(), PAUSE);
  }

  #draw() {
    this.#timer = 0;
    if (!this.#latest) return;
    const [{ width, height, cells }] = this.#latest;
    const image = new ImageData(width, height);
    /** @type {Map<object, number[]>} */
    const colours = new Map();
    let [left, top, right, bottom] = [width, height, 0, 0];
    cells.forEach((cell, at) => {
      if (!cell) return;
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      const { layer, colour, lit } = cell.tile;
      const alpha = COLOURS.has(layer) ? 255 : (layer === "wall" ? 150 : 55) + (lit ? 70 : 0);
      if (!colours.has(cell)) colours.set(cell, [...channels(COLOURS.get(layer) ?? colour), alpha]);
      image.data.set(colours.get(cell) ?? [], 4 * at);
    });
    const size = { width: Math.max(NARROWEST, right - left + 3), height: Math.max(1, bottom - top + 3) };
    this.#corner = [(left + right + 1 - size.width) >> 1, top - 1];
    Object.assign(this.#canvas, size).getContext("2d")?.putImageData(image, -this.#corner[0], -this.#corner[1]);
  }
}
