// The screen as it stands, put together from the updates that `crates/ui-web/src/encoder.rs` describes.

/** @import { Cell, Pos, Screen, Update } from "./types.js" */
import { patched } from "./patch.js";

/**
 * @param {Pos | null | undefined} a
 * @param {Pos | null | undefined} b
 */
export const isSameCell = (a, b) => Boolean(a && b && a[0] === b[0] && a[1] === b[1]);

/** The known cells of one map. */
export class Floor {
  /** The indexes of the cells that have changed since they were last painted. */
  changed = /** @type {Set<number>} */ (new Set());

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** @type {(Cell | undefined)[]} */
    this.cells = new Array(width * height);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    return x >= 0 && x < this.width ? this.cells[y * this.width + x] : undefined;
  }

  /**
   * @param {number} index
   * @param {Cell | undefined} cell
   */
  set(index, cell) {
    this.cells[index] = cell;
    this.changed.add(index);
  }
}

export class Model {
  /** @type {Screen | undefined} */
  screen;
  floor = new Floor(0, 0);
  /** @type {Cell[]} */
  #stamps = [];

  /** @param {Update} update */
  apply({ reset, blank, screen, stamps = [], cells = [] }) {
    if (reset) this.#stamps = [];
    if (screen) this.screen = patched(this.screen, screen);
    const map = this.screen?.map;
    if (blank && map) this.floor = new Floor(map.width, map.height);
    this.#stamps.push(...stamps);
    for (let [at, index] = [0, 0]; at < cells.length; at += 2) {
      index += cells[at];
      this.floor.set(index, this.#stamps[cells[at + 1] - 1]);
    }
  }

  clear() {
    [this.screen, this.floor, this.#stamps] = [undefined, new Floor(0, 0), []];
  }
}
