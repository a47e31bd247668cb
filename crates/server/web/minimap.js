// The whole floor in small. A click on it travels there.

/** @import { Floor } from "./model.js" */
/** @import { GameMap, Send } from "./types.js" */
import { channels } from "./art.js";

const COLOURS = new Map(Object.entries({ you: "#ffffff", foe: "#ff6054", friend: "#6ed0dc", item: "#e4b658", feature: "#76cc70" }));
/** It is drawn at most this often, in milliseconds. */
const PAUSE = 120;

export class Minimap {
  #canvas;
  #timer = 0;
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
      const x = Math.floor((offsetX - canvas.clientWidth / 2) / scale + canvas.width / 2);
      const y = Math.floor((offsetY - canvas.clientHeight / 2) / scale + canvas.height / 2);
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
    cells.forEach((cell, at) => {
      if (!cell) return;
      const { layer, colour, lit } = cell.tile;
      const alpha = COLOURS.has(layer) ? 255 : (layer === "wall" ? 150 : 55) + (lit ? 70 : 0);
      if (!colours.has(cell)) colours.set(cell, [...channels(COLOURS.get(layer) ?? colour), alpha]);
      image.data.set(colours.get(cell) ?? [], 4 * at);
    });
    Object.assign(this.#canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  }
}
