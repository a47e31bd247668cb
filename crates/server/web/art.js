// The sprites, from the atlas and the index that `crates/ui-web/src/art` makes.

/** @import { Figure, Picture } from "./types.js" */

/**
 * @typedef {{wall: string, ground: string, colour: string, ground_colour: string,
 *   parts: Record<string, number[] | undefined>}} Zone
 * @typedef {{on: string, wave: string, hertz: [number, number], ms: number, delay: number, volume: number}} Sound
 * @typedef {{columns: number, pictures: Record<string, number | undefined>, worn: Record<string, number | undefined>,
 *   materials: Record<string, string | undefined>, liquid: number[],
 *   zones: Record<string, Zone | undefined>, glyphs: Record<string, string | undefined>, sounds: Sound[]}} Index
 */

/** A sprite's size, and the same with its outline. */
export const [SIZE, CELL] = [16, 18];
/** The alpha of the pixels that take a tint. */
const TINTED = 254;
const MOST_KEPT = 2000;
/** How far down a picture of text its baseline is, in sizes of the font. */
export const BASELINE = 1.2;

export const atlas = Object.assign(new Image(), { src: "art.png" });
/** @type {[Index, void]} */
export const [index] = await Promise.all([fetch("art.json").then((answer) => answer.json()), atlas.decode()]);
export const liquid = new Set(index.liquid);

/**
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function surface(width, height, settings) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/** @type {Map<string, HTMLCanvasElement>} */
const kept = new Map();

/**
 * @param {string} key
 * @param {(context: CanvasRenderingContext2D) => void} draw
 */
function drawnOnce(key, draw, size = CELL) {
  let canvas = kept.get(key);
  if (!canvas) {
    if (kept.size >= MOST_KEPT) kept.clear();
    const context = surface(size, size, { willReadFrequently: true });
    draw(context);
    kept.set(key, (canvas = context.canvas));
  }
  return canvas;
}

/** @param {number} number */
export const placeOf = (number) => [(number % index.columns) * CELL, Math.floor(number / index.columns) * CELL];

/** @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/**
 * @param {number} number
 * @param {string} [tint]
 */
export function sprite(number, tint) {
  return drawnOnce(`${number}${tint}`, (context) => {
    const [x, y] = placeOf(number);
    context.drawImage(atlas, x, y, CELL, CELL, 0, 0, CELL, CELL);
    if (tint) recolour(context, channels(tint));
  });
}

/**
 * The tinted pixels keep their shading.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} tint
 */
function recolour(context, tint) {
  const image = context.getImageData(0, 0, CELL, CELL);
  const { data } = image;
  const starts = Array.from({ length: CELL * CELL }, (_, at) => 4 * at).filter((at) => data[at + 3] === TINTED);
  const brightness = starts.map((at) => data[at] + data[at + 1] + data[at + 2]);
  const usual = [...brightness].sort((a, b) => a - b)[brightness.length >> 1] || 1;
  starts.forEach((at, nth) => data.set([...tint.map((channel) => (channel * brightness[nth]) / usual), 255], at));
  context.putImageData(image, 0, 0);
}

/** @param {Picture} picture */
export const tintOf = ({ material }) => index.materials[material ?? ""];

/**
 * An entry with no sprite gets its glyph on a token.
 * @param {Picture} picture
 */
export function imageOf(picture) {
  const number = index.pictures[picture.of];
  if (number !== undefined) return sprite(number, tintOf(picture));
  const draw = (/** @type {CanvasRenderingContext2D} */ context) => {
    Object.assign(context, { fillStyle: "#1c1a24", strokeStyle: picture.colour, lineWidth: 4 });
    context.arc(36, 36, 28, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    Object.assign(context, { fillStyle: picture.colour, font: "bold 38px monospace", textAlign: "center" });
    context.fillText(picture.glyph, 36, 49);
  };
  return drawnOnce(`token${picture.glyph}${picture.colour}`, draw, 4 * CELL);
}

/**
 * A creature with its gear.
 * @param {Figure} figure
 * @param {string} [tint] For the parts of a body that show its meter.
 */
export function imageOfFigure({ picture, gear }, tint) {
  const body = index.pictures[picture.of];
  if (body === undefined || (gear.length === 0 && !tint)) return imageOf(picture);
  return drawnOnce([picture.of, tint, ...gear.map((piece) => piece.of + piece.material)].join(), (context) => {
    context.drawImage(sprite(body, tint), 0, 0);
    for (const piece of gear) {
      const number = piece.of.startsWith("blueprint.") ? index.pictures[piece.of] : index.worn[piece.of];
      if (number !== undefined) context.drawImage(sprite(number, tintOf(piece)), 0, 0);
    }
  });
}

/**
 * A soft round light.
 * @param {string} colour
 */
export function glow(colour) {
  const draw = (/** @type {CanvasRenderingContext2D} */ context) => {
    const gradient = context.createRadialGradient(32, 32, 0, 32, 32, 32);
    gradient.addColorStop(0, `${colour}cc`);
    gradient.addColorStop(1, `${colour}00`);
    context.fillStyle = gradient;
    context.fillRect(0, 0, 64, 64);
  };
  return drawnOnce(`glow${colour}`, draw, 64);
}

/**
 * @param {string} glyph
 * @param {string} colour
 */
export function glyphImage(glyph, colour) {
  const draw = (/** @type {CanvasRenderingContext2D} */ context) => {
    Object.assign(context, { font: "40px monospace", textAlign: "center", fillStyle: colour }).fillText(glyph, 24, 37);
  };
  return drawnOnce(`glyph${glyph}${colour}`, draw, 48);
}

/**
 * Outlined text. Copying a picture of it is far quicker than writing it in each frame.
 * @param {string} text
 * @param {number} pixels
 * @param {string} colour
 */
export function textImage(text, pixels, colour) {
  return drawnOnce(`text${pixels} ${colour} ${text}`, (context) => {
    const font = `bold ${pixels}px system-ui, sans-serif`;
    const width = Math.ceil(Object.assign(context, { font }).measureText(text).width + pixels / 2);
    Object.assign(context.canvas, { width, height: Math.ceil((BASELINE + 0.5) * pixels) });
    Object.assign(context, { font, fillStyle: colour, strokeStyle: "#0b0b0f", lineWidth: pixels / 5, textAlign: "center", lineJoin: "round" });
    context.strokeText(text, width / 2, BASELINE * pixels);
    context.fillText(text, width / 2, BASELINE * pixels);
  });
}

/** @param {string} of */
export const pictureOf = (of, glyph = "?", colour = "#c8c8c8") => ({ of, glyph, colour });
