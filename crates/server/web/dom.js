// Building elements. Whatever comes from the game or from a player is only ever a text node.

/** @import { Bar, KeyHint, Picture, Pos, Screen, Span, Text } from "./types.js" */
import { CELL, channels, imageOf, imageOfFigure, index, placeOf, surface, tintOf } from "./art.js";
import { isSameCell } from "./model.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * A button whose click sends `input` to the game.
 * @param {object} input
 * @param {string} className
 * @param {Child[]} children
 */
export function button(input, className, ...children) {
  const made = element("button", className, ...children);
  made.dataset.input = JSON.stringify(input);
  return made;
}

const KEY_SIGNS = new Map(Object.entries({ Left: "←", Right: "→", Up: "↑", Down: "↓" }));

/**
 * @param {KeyHint} hint
 * @param {object} input
 */
export function keyButton({ key, label }, input, className = "") {
  const words = label[0].toUpperCase() + label.slice(1);
  return button(input, className, element("span", "", words), element("kbd", "", KEY_SIGNS.get(key) ?? key));
}

/** @param {Bar} bar */
export function barElement({ value, at_risk, most, ink }, /** @type {Child[]} */ ...labels) {
  const share = (/** @type {number} */ amount) => `${(100 * Math.max(0, Math.min(amount, most))) / Math.max(most, 1)}%`;
  const [safe, risked] = [element("span", "safe"), element("span", "risked")];
  safe.style.width = share(value - at_risk);
  safe.style.setProperty("--colour", ink.startsWith("#") ? ink : `var(--${ink})`);
  risked.style.width = share(Math.min(at_risk, value));
  return element("span", "bar", safe, risked, ...labels);
}

/** @param {HTMLCanvasElement} image */
export function imageElement(image) {
  const context = surface(image.width, image.height);
  context.drawImage(image, 0, 0);
  context.canvas.className = "sprite";
  context.canvas.ariaHidden = "true";
  return context.canvas;
}

/** @param {Picture} picture */
export function pictureElement(picture) {
  const number = index.pictures[picture.of];
  const isPlain = number !== undefined && !tintOf(picture);
  const made = isPlain ? element("i", "sprite") : imageElement(imageOf(picture));
  if (isPlain) {
    made.style.backgroundPosition = placeOf(number).map((at) => `${-at / CELL}em`).join(" ");
    made.style.backgroundSize = `${index.columns}em auto`;
  }
  made.classList.toggle("glows", picture.glows === true);
  return made;
}

/**
 * The colour of the parts of the hero that show a meter, from cold to white hot.
 * @param {Screen} screen
 */
export function heroTint({ hud }) {
  const bar = hud?.meters[0]?.bar;
  const colours = ["#504860", "#4870b0", "#48b8e0", "#80f0f0", "#fff8a0"];
  return bar && colours[Math.max(0, Math.min(4, Math.floor((5.2 * bar.value) / bar.most)))];
}

/**
 * The picture of whoever stands on a cell.
 * @param {Screen} screen
 * @param {Pos | undefined} at
 */
export function portrait(screen, at) {
  const figure = screen.map?.figures.find(({ pos }) => isSameCell(pos, at));
  if (!figure) return undefined;
  if (figure.key === "you") return imageElement(imageOfFigure(figure, heroTint(screen)));
  return figure.gear.length > 0 ? imageElement(imageOfFigure(figure)) : pictureElement(figure.picture);
}

/** @param {Span} span */
function spanElement(span) {
  if (!Array.isArray(span)) return "of" in span ? pictureElement(span) : barElement(span);
  const [words, ink, bold] = span;
  const made = element(bold ? "b" : "span", ink.startsWith("#") ? "" : ink, words);
  // The content's own colours can be too dark to read.
  if (ink.startsWith("#")) made.style.color = `rgb(${channels(ink).map((channel) => 130 + channel * 0.49)})`;
  // Padding with spaces is how the game lines up a column.
  if (words.length < 40 && /\S {2,}$|^ {2,}\d+ ?$/.test(words)) {
    made.classList.add("column");
    made.style.minWidth = `${words.length * 0.58}em`;
  }
  return made;
}

/** @param {Text} text */
export const spans = (text) => text.map(spanElement);

/** @param {Text} text */
export const paragraph = (text, className = "") => element("p", className, ...spans(text));

/** @param {Text} text */
export const wordsOf = (text) => text.map((span) => (Array.isArray(span) ? span[0] : "")).join("");

/** @type {WeakMap<Element, unknown[]>} */
const shown = new WeakMap();

/**
 * Fills `parent` again, but only if one of `sources` has changed. Says whether it did.
 * @param {Element} parent
 * @param {unknown[]} sources
 * @param {() => Child[]} children
 */
export function refill(parent, sources, children) {
  const before = shown.get(parent);
  if (before && sources.every((source, at) => source === before[at])) return false;
  shown.set(parent, sources);
  fill(parent, ...children());
  return true;
}
