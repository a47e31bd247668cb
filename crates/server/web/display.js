// Draws cells on the canvas. Every length here is in whole device pixels, so that nothing blurs.

/** @import { Cells, Stamp } from "./cells.js" */

/** The server sends no more than this. */
const LARGEST = { columns: 240, rows: 80 };
/** The text is sized to show about this much, within the two sizes below, in CSS pixels. */
const ROOMY = { columns: 104, rows: 32 };
const [SMALLEST_FONT, LARGEST_FONT] = [12.5, 26];
const [CELL_WIDTH, CELL_HEIGHT] = [0.6, 1.2];

/** Left, top, right and bottom, as parts of a cell. A font's own blocks would leave seams. */
const BLOCKS = new Map([
  ["█", [0, 0, 1, 1]],
  ["▀", [0, 0, 1, 0.5]],
  ["▄", [0, 0.5, 1, 1]],
]);
/** The middles of the two edges that a line joins. */
const LINES = new Map([
  ["─", [0, 0.5, 1, 0.5]],
  ["│", [0.5, 0, 0.5, 1]],
  ["╭", [1, 0.5, 0.5, 1]],
  ["╮", [0, 0.5, 0.5, 1]],
  ["╰", [1, 0.5, 0.5, 0]],
  ["╯", [0, 0.5, 0.5, 0]],
]);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Display {
  #canvas;
  #pen;
  #cells;
  #font = "";
  #width = 1;
  #height = 1;
  #stroke = 1;
  #isDue = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Cells} cells
   */
  constructor(canvas, cells) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.#canvas = canvas;
    this.#pen = pen;
    this.#cells = cells;
  }

  /**
   * Fills `room`, and returns how many columns and rows that takes.
   * @param {DOMRect} room
   * @param {number} zoom
   * @returns {[number, number]}
   */
  fit(room, zoom) {
    const ratio = devicePixelRatio;
    const roomy = Math.min(room.width / ROOMY.columns / CELL_WIDTH, room.height / ROOMY.rows / CELL_HEIGHT);
    const size = clamp(roomy, SMALLEST_FONT, LARGEST_FONT) * zoom * ratio;
    const width = (this.#width = Math.round(size * CELL_WIDTH));
    const height = (this.#height = Math.round((width / CELL_WIDTH) * CELL_HEIGHT));
    this.#font = `${width / CELL_WIDTH}px ${getComputedStyle(this.#canvas).fontFamily}`;
    this.#stroke = Math.max(1, Math.round(width / 10));
    const columns = clamp(Math.floor((room.width * ratio) / width), 1, LARGEST.columns);
    const rows = clamp(Math.floor((room.height * ratio) / height), 1, LARGEST.rows);
    const canvas = Object.assign(this.#canvas, { width: columns * width, height: rows * height });
    Object.assign(canvas.style, {
      width: `${canvas.width / ratio}px`,
      height: `${canvas.height / ratio}px`,
      left: `${Math.floor((room.width * ratio - canvas.width) / 2) / ratio}px`,
      top: `${Math.floor((room.height * ratio - canvas.height) / 2) / ratio}px`,
    });
    for (let y = 0; y < this.#cells.rows; y++) this.#drawRow(y);
    return [columns, rows];
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - left) * devicePixelRatio) / this.#width);
    const y = Math.floor(((clientY - top) * devicePixelRatio) / this.#height);
    return [clamp(x, 0, LARGEST.columns), clamp(y, 0, LARGEST.rows)];
  }

  /** Draws the rows that have changed, in time for the next frame. */
  refresh() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      for (const y of this.#cells.changedRows) this.#drawRow(y);
      this.#cells.changedRows.clear();
    });
  }

  /**
   * Backgrounds go first, since a wide symbol reaches into the next cell.
   * @param {number} y
   */
  #drawRow(y) {
    const [pen, row, width, height] = [this.#pen, this.#cells.row(y), this.#width, this.#height];
    pen.save();
    pen.translate(0, y * height);
    pen.beginPath();
    pen.rect(0, 0, this.#canvas.width, height);
    pen.clip();
    row.forEach((cell, x) => {
      pen.fillStyle = cell.background;
      pen.fillRect(x * width, 0, width, height);
    });
    row.forEach((cell, x) => this.#drawSymbol(cell, x * width));
    pen.restore();
  }

  /**
   * @param {Stamp} cell
   * @param {number} left
   */
  #drawSymbol(cell, left) {
    if (cell.symbol === " " && !cell.underlined) return;
    const [pen, width, height, stroke] = [this.#pen, this.#width, this.#height, this.#stroke];
    const [block, line] = [BLOCKS.get(cell.symbol), LINES.get(cell.symbol)];
    pen.fillStyle = pen.strokeStyle = cell.colour;
    pen.globalAlpha = cell.dim ? 0.6 : 1;
    if (cell.underlined) pen.fillRect(left, height - 2 * stroke, width, stroke);
    if (block) {
      const [x, y, right, bottom] = block.map((part, index) => Math.round(part * (index % 2 ? height : width)));
      pen.fillRect(left + x, y, right - x, bottom - y);
    } else if (line) {
      /** @type {(part: number, length: number) => number} */
      const along = (part, length) => (part === 0.5 ? Math.floor((length - stroke) / 2) + stroke / 2 : part * length);
      const [x, y, toX, toY] = line.map((part, index) => along(part, index % 2 ? height : width));
      pen.lineWidth = stroke;
      pen.beginPath();
      pen.moveTo(left + x, y);
      pen.quadraticCurveTo(left + along(0.5, width), along(0.5, height), left + toX, toY);
      pen.stroke();
    } else {
      pen.font = cell.bold ? `bold ${this.#font}` : this.#font;
      pen.fillText(cell.symbol, left, Math.round(height * 0.78));
    }
  }
}
