// The walls, the ground and the light of one floor, each kept as a picture and painted only where it changes.

/** @import { Zone } from "./art.js" */
/** @import { Floor } from "./model.js" */
/** @import { Pos } from "./types.js" */
import { CELL, SIZE, atlas, imageOf, index, liquid, pictureOf, placeOf, surface } from "./art.js";
import { isSameCell } from "./model.js";
import { layersOf } from "./recorded.js";

/** The light has this many pixels to a cell, and reaches this many cells. */
const [GRAIN, REACH] = [8, 9];
const REMEMBERED = [13, 19, 44, 178];
const UNKNOWN = [11, 11, 15, 255];
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const AROUND = [[0, 0], ...SIDES, [1, 1], [1, -1], [-1, 1], [-1, -1]];

/** How dark it is at each pixel within reach of the player. */
const FALLOFF = Uint8Array.from({ length: ((2 * REACH + 1) * GRAIN) ** 2 }, (_, at) => {
  const side = (2 * REACH + 1) * GRAIN;
  const distance = Math.hypot((at % side) - side / 2, Math.floor(at / side) - side / 2) / GRAIN;
  return Math.min(150, Math.max(0, distance - 1.5) ** 1.25 * 12);
});

export class Terrain {
  #lightPixels;
  /** @type {Pos | undefined} */
  #lamp;

  /**
   * @param {Floor} floor
   * @param {Zone | undefined} zone
   */
  constructor(floor, zone) {
    const { width, height } = floor;
    this.floor = floor;
    this.zone = zone;
    this.ground = surface(width * SIZE, height * SIZE);
    /** Shores and shadows, which go over moving water. */
    this.edges = surface(width * SIZE, height * SIZE);
    this.light = surface(width * GRAIN, height * GRAIN);
    this.#lightPixels = this.light.createImageData(width * GRAIN, height * GRAIN);
    floor.cells.forEach((_, at) => floor.changed.add(at));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  layersAt(x, y) {
    const cell = this.floor.at(x, y);
    return cell && layersOf(cell, this.zone?.ground ?? "");
  }

  /** @param {Pos} lamp */
  update(lamp) {
    const { floor } = this;
    if (floor.changed.size === 0 && isSameCell(this.#lamp, lamp)) return;
    this.#lamp = lamp;
    /** @type {Set<number>} */
    const stale = new Set();
    for (const at of floor.changed) {
      const [x, y] = [at % floor.width, Math.floor(at / floor.width)];
      this.#lightCell(x, y, lamp);
      const terrain = this.layersAt(x, y)?.terrain;
      if (this.#painted[at] === terrain) continue;
      this.#painted[at] = terrain;
      for (const [dx, dy] of AROUND) if (floor.at(x + dx, y + dy) || (!dx && !dy)) stale.add(at + dx + dy * floor.width);
    }
    floor.changed.clear();
    for (const at of stale) this.#paint(at % floor.width, Math.floor(at / floor.width));
    for (let y = lamp[1] - REACH; y <= lamp[1] + REACH; y++) {
      for (let x = lamp[0] - REACH; x <= lamp[0] + REACH; x++) if (floor.at(x, y)?.tile.lit) this.#lightCell(x, y, lamp);
    }
    this.light.putImageData(this.#lightPixels, 0, 0);
  }

  /** @type {(string | undefined)[]} */
  #painted = [];

  /**
   * @param {number} x
   * @param {number} y
   * @param {Pos} lamp
   */
  #lightCell(x, y, lamp) {
    const cell = this.floor.at(x, y);
    const [dx, dy] = [x - lamp[0] + REACH, y - lamp[1] + REACH];
    const isLit = cell?.tile.lit && Math.min(dx, dy) >= 0 && Math.max(dx, dy) <= 2 * REACH;
    const [red, green, blue, alpha] = isLit ? [10, 6, 16, 0] : cell ? REMEMBERED : UNKNOWN;
    const { data, width } = this.#lightPixels;
    for (let row = 0; row < GRAIN; row++) {
      let at = 4 * ((y * GRAIN + row) * width + x * GRAIN);
      const from = (dy * GRAIN + row) * (2 * REACH + 1) * GRAIN + dx * GRAIN;
      for (let column = 0; column < GRAIN; column++) {
        data[at++] = red;
        data[at++] = green;
        data[at++] = blue;
        data[at++] = isLit ? FALLOFF[from + column] : alpha;
      }
    }
  }

  /**
   * Whether it is part of the rock that the floor is cut from. What is unknown counts as such.
   * @param {number} x
   * @param {number} y
   */
  #isWall(x, y) {
    const terrain = this.layersAt(x, y)?.terrain;
    return terrain === undefined || terrain === this.zone?.wall;
  }

  /**
   * @param {string} part
   * @param {number} x
   * @param {number} y
   */
  #zoneSprite(part, x, y) {
    const choices = this.zone?.parts[part];
    if (!choices) return index.pictures[`terrain.${part === "ground" ? this.zone?.ground : this.zone?.wall}`];
    // Neighbours are far apart in the list, so that a rare part, such as a torch, never comes in a row.
    return choices[Math.floor(((x * 0.7548777 + y * 0.5698403 + ((x * y) % 7) / 23) % 1) * choices.length)];
  }

  /**
   * @param {number | undefined} number
   * @param {number} x
   * @param {number} y
   */
  #stamp(number, x, y) {
    if (number === undefined) return;
    const [left, top] = placeOf(number);
    this.ground.drawImage(atlas, left + 1, top + 1, SIZE, SIZE, x * SIZE, y * SIZE, SIZE, SIZE);
  }

  /**
   * A strip along one of the four sides of a cell.
   * @param {number} side
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {string} colour
   */
  #edge(side, x, y, width, colour) {
    const [left, top] = [x * SIZE + (side === 1 ? SIZE - width : 0), y * SIZE + (side === 2 ? SIZE - width : 0)];
    this.edges.fillStyle = colour;
    this.edges.fillRect(left, top, side % 2 ? width : SIZE, side % 2 ? SIZE : width);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #paint(x, y) {
    for (const context of [this.ground, this.edges]) context.clearRect(x * SIZE, y * SIZE, SIZE, SIZE);
    const [cell, terrain] = [this.floor.at(x, y), this.layersAt(x, y)?.terrain];
    if (!cell || terrain === undefined) return;
    if (this.#isWall(x, y)) return this.#paintWall(x, y);
    this.#stamp(this.#zoneSprite("ground", x, y), x, y);
    const number = index.pictures[`terrain.${terrain}`];
    if (terrain !== this.zone?.ground) {
      if (number !== undefined) this.#stamp(number, x, y);
      else this.ground.drawImage(imageOf(pictureOf("", cell.tile.glyph, cell.tile.colour)), x * SIZE, y * SIZE, SIZE, SIZE);
    }
    if (liquid.has(number ?? -1)) this.#paintShore(x, y);
    if (this.floor.at(x, y - 1) && this.#isWall(x, y - 1)) this.#edge(0, x, y, 3, "#0005");
    if (this.floor.at(x - 1, y) && this.#isWall(x - 1, y)) this.#edge(3, x, y, 2, "#0003");
  }

  /**
   * A wall shows its face where there is open ground to the south, and elsewhere its top, with a rim.
   * @param {number} x
   * @param {number} y
   */
  #paintWall(x, y) {
    const hasFace = (/** @type {number} */ column, /** @type {number} */ row) => !this.#isWall(column, row + 1);
    this.#stamp(this.#zoneSprite(hasFace(x, y) ? "wall" : "top", x, y), x, y);
    SIDES.forEach(([dx, dy], side) => {
      const isOpen = !this.#isWall(x + dx, y + dy);
      if (hasFace(x, y)) {
        if (isOpen && side % 2) this.#edge(side, x, y, 1, "#0007");
      } else if (isOpen || (side > 0 && this.floor.at(x + dx, y + dy) && hasFace(x + dx, y + dy))) {
        this.#edge(side, x, y, 2, `${this.zone?.colour ?? "#908880"}d8`);
      }
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #paintShore(x, y) {
    SIDES.forEach(([dx, dy], side) => {
      const beside = this.layersAt(x + dx, y + dy)?.terrain;
      if (beside === undefined || liquid.has(index.pictures[`terrain.${beside}`] ?? -1)) return;
      this.#edge(side, x, y, side === 0 ? 4 : 2, "#ffffff55");
      this.#edge(side, x, y, side === 0 ? 3 : 1, "#1c1620dd");
    });
  }

  /**
   * Draws the cells from `left` and `top`, in units of one cell, with `time` moving the liquids.
   * @param {CanvasRenderingContext2D} context
   * @param {{left: number, top: number, right: number, bottom: number}} view
   * @param {number} time
   */
  draw(context, { left, top, right, bottom }, time) {
    const [width, height] = [right - left, bottom - top];
    if (width <= 0 || height <= 0) return;
    const copy = (/** @type {CanvasRenderingContext2D} */ from, /** @type {number} */ grain) =>
      context.drawImage(from.canvas, left * grain, top * grain, width * grain, height * grain, left, top, width, height);
    copy(this.ground, SIZE);
    const shift = Math.floor(time / 260) % SIZE;
    /** @type {[HTMLCanvasElement, number, number][]} */
    const items = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const layers = this.layersAt(x, y);
        if (layers?.item) items.push([imageOf(layers.item), x, y]);
        const number = index.pictures[`terrain.${layers?.terrain}`] ?? -1;
        if (!shift || !liquid.has(number) || !this.floor.at(x, y)?.tile.lit) continue;
        const [fromX, fromY] = placeOf(number);
        const part = shift / SIZE;
        context.drawImage(atlas, fromX + 1 + shift, fromY + 1, SIZE - shift, SIZE, x, y, 1 - part, 1);
        context.drawImage(atlas, fromX + 1, fromY + 1, shift, SIZE, x + 1 - part, y, part, 1);
      }
    }
    copy(this.edges, SIZE);
    for (const [image, x, y] of items) drawSprite(context, image, x, y);
    copy(this.light, GRAIN);
  }
}

/**
 * In units of one cell. The outline goes over the neighbouring cells.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} image
 * @param {number} x
 * @param {number} y
 */
export function drawSprite(context, image, x, y) {
  context.drawImage(image, x - 1 / SIZE, y - 1 / SIZE, CELL / SIZE, CELL / SIZE);
}
