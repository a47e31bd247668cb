// The screen as the server last sent it. src/doors/http/cells.rs describes the bytes.

/**
 * @typedef {object} Stamp
 * @property {string} symbol
 * @property {string} colour
 * @property {string} background
 * @property {boolean} bold
 * @property {boolean} dim
 * @property {boolean} underlined
 */

const [RESET, SKIP, REPEAT, DEFINE, FIRST_STAMP] = [0, 1, 2, 3, 4];
const [BOLD, DIM, UNDERLINED, REVERSED] = [1, 2, 4, 8];
const utf8 = new TextDecoder();

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  number() {
    for (let number = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      number += (byte & 127) * scale;
      if (!(byte & 128)) return number;
    }
  }

  /** @param {number} count */
  take(count) {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  /** @returns {Stamp} */
  stamp() {
    const colours = [this.take(3), this.take(3)].map((rgb) => `rgb(${rgb.join(",")})`);
    const flags = this.number();
    const [colour, background] = flags & REVERSED ? colours.reverse() : colours;
    const [bold, dim, underlined] = [BOLD, DIM, UNDERLINED].map((flag) => (flags & flag) !== 0);
    return { symbol: utf8.decode(this.take(this.number())), colour, background, bold, dim, underlined };
  }
}

export class Cells {
  columns = 0;
  rows = 0;
  /** @type {Stamp[]} */
  #cells = [];
  /** @type {Stamp[]} */
  #stamps = [];
  /** @type {Set<number>} */
  changedRows = new Set();

  /**
   * @param {Uint8Array} bytes
   * @returns {number} How many inputs the screen now reflects.
   */
  apply(bytes) {
    const reader = new Reader(bytes);
    const answered = reader.number();
    let at = 0;
    /** @param {Stamp} stamp */
    const put = (stamp) => {
      this.changedRows.add(Math.floor(at / this.columns));
      this.#cells[at++] = stamp;
    };
    while (reader.at < bytes.length) {
      const code = reader.number();
      if (code === RESET) {
        [this.columns, this.rows] = [reader.number(), reader.number()];
        [this.#cells, this.#stamps] = [[], []];
      } else if (code === SKIP) {
        at += reader.number();
      } else if (code === REPEAT) {
        for (let left = reader.number(); left > 0; left--) put(this.#cells[at - 1]);
      } else if (code === DEFINE) {
        put(this.#stamps[this.#stamps.push(reader.stamp()) - 1]);
      } else {
        put(this.#stamps[code - FIRST_STAMP]);
      }
    }
    return answered;
  }

  clear() {
    [this.columns, this.rows, this.#cells, this.#stamps] = [0, 0, [], []];
    this.changedRows.clear();
  }

  /** @param {number} y */
  row(y) {
    return this.#cells.slice(y * this.columns, (y + 1) * this.columns);
  }

  text() {
    const line = (/** @type {number} */ y) => this.row(y).map((cell) => cell.symbol).join("");
    return Array.from({ length: this.rows }, (_, y) => line(y).trimEnd()).join("\n");
  }
}
