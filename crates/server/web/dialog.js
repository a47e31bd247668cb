// The game's dialogs, as HTML.

/** @import { Dialog, Entry, Row, Screen, Send, Tile } from "./types.js" */
import { SIZE, imageOfFigure, surface } from "./art.js";
import { button, element, heroTint, keyButton, paragraph, pictureElement, refill, spans, wordsOf } from "./dom.js";
import { Floor } from "./model.js";
import { part } from "./page.js";
import { figuresOf, zoneOf } from "./recorded.js";
import { Terrain, drawSprite } from "./terrain.js";

/** The pointer selects an entry once it has rested there, so that it can cross others on its way to a button. */
const HOVER_PAUSE = 110;

/** @type {Dialog | null | undefined} */
let shown;
/** @type {HTMLElement[]} */
let entryButtons = [];

/** @param {Dialog} dialog */
const entriesOf = ({ rows }) => rows.flatMap((row) => (row.is === "entry" ? [row.content] : []));

/** @param {Screen} screen */
export function showDialog(screen) {
  const { dialog } = screen;
  const before = shown;
  if (dialog === before) return;
  shown = dialog;
  part("dialog-layer").hidden = !dialog;
  if (!dialog) return void refill(part("rows"), [null], () => []);
  const { id, title, picture, rows, selected, buttons } = dialog;
  const entries = entriesOf(dialog);
  const hasDetail = entries.some(({ detail }) => detail.length > 0);
  const frame = part("dialog");
  frame.classList.toggle("with-detail", hasDetail);
  frame.classList.toggle("tiles", dialog.has_two_columns);
  frame.classList.toggle("main-menu", screen.shows_title);
  frame.classList.toggle("searches", dialog.field !== null && entries.length > 0);
  frame.ariaLabel = title || "Menu";
  refill(part("dialog-title"), [title, picture], () => [picture && pictureElement(picture), title]);
  part("dialog-title").hidden = !title;
  const list = part("rows");
  const scrolled = before?.id === id ? list.scrollTop : 0;
  if (refill(list, [rows], () => rowElements(screen, rows))) {
    entryButtons = [...list.querySelectorAll("button")];
    list.scrollTop = before?.id !== id && dialog.starts_at_end ? list.scrollHeight : scrolled;
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entryButtons[selected]?.setAttribute("aria-current", "true");
  const entry = entries[selected];
  if (entry && (before?.id !== id || before.selected !== selected)) {
    if (selected > 0 || before?.id === id) entryButtons[selected].scrollIntoView({ block: "nearest" });
    part("announcer").textContent = [title, ...[entry.label, entry.aside].map(wordsOf)].join(". ");
  }
  refill(part("detail"), [entry, hasDetail], () => (entry && hasDetail ? detail(entry) : []));
  const offersEnter = buttons.some(({ key }) => key === "Enter");
  refill(part("dialog-buttons"), [buttons, id, hasDetail], () => [
    hasDetail && !offersEnter && keyButton({ key: "Enter", label: "choose" }, { button: "Enter", dialog: id }, "primary"),
    ...buttons.map((hint) => keyButton(hint, { button: hint.key, dialog: id }, hint.key === "Enter" ? "primary" : "")),
  ]);
}

/** @param {Entry} entry */
function detail({ label, detail }) {
  return [paragraph(label, "subject"), ...detail.map((text) => paragraph(text))];
}

/**
 * @param {Screen} screen
 * @param {Row[]} rows
 */
function rowElements(screen, rows) {
  let number = 0;
  return rows.map((row) => {
    if (row.is === "picture") return pastMap(screen, row.content);
    if (row.is === "fixed-box") return element("div", "fixed-box", ...row.content.map((text) => paragraph(text)));
    if (row.is === "text") {
      const words = wordsOf(row.content);
      const [first] = row.content;
      const isHeading = row.content.length === 1 && Array.isArray(first) && first[1] === "time" && first[2];
      if (isHeading) return element("h3", "", words);
      return paragraph(row.content, row.content.length === 1 && /\S {3,}\S/.test(words) ? "table" : "");
    }
    const { key, label, aside } = row.content;
    const made = button({}, "entry", element("kbd", "", key ?? ""), element("span", "label", ...spans(label)), element("span", "aside", ...spans(aside)));
    made.dataset.number = String(number++);
    delete made.dataset.input;
    return made;
  });
}

/**
 * A moment from the review of a death.
 * @param {Screen} screen
 * @param {(Tile | null)[][]} tiles
 */
function pastMap(screen, tiles) {
  const floor = new Floor(tiles[0].length, tiles.length);
  tiles.flat().forEach((tile, at) => tile && floor.set(at, { tile, layers: null }));
  const { width, height } = floor;
  const terrain = new Terrain(floor, zoneOf(floor));
  terrain.update([width >> 1, height >> 1]);
  const context = Object.assign(surface(width * SIZE, height * SIZE), { imageSmoothingEnabled: false });
  context.scale(SIZE, SIZE);
  terrain.draw(context, { left: 0, top: 0, right: width, bottom: height }, 0);
  for (const figure of figuresOf(floor, "")) {
    const hero = figure.key === "you" && screen.map?.figures[0];
    drawSprite(context, hero ? imageOfFigure(hero, heroTint(screen)) : imageOfFigure(figure), ...figure.pos);
  }
  return Object.assign(context.canvas, { className: "past-map", role: "img", ariaLabel: "The map at that moment" });
}

/** @param {Send} send */
export function listenToDialog(send) {
  const list = part("rows");
  const numberOf = (/** @type {Event} */ { target }) =>
    target instanceof Element ? Number(target.closest("button")?.dataset.number ?? NaN) : NaN;
  let [timer, isTouch] = [0, false];
  list.onpointermove = (event) => {
    clearTimeout(timer);
    const [select, dialog] = [numberOf(event), shown?.id];
    if (event.pointerType !== "mouse" || Number.isNaN(select) || select === shown?.selected) return;
    timer = setTimeout(() => shown?.id === dialog && send({ select, dialog }), HOVER_PAUSE);
  };
  list.onpointerleave = () => clearTimeout(timer);
  list.onpointerdown = ({ pointerType }) => (isTouch = pointerType !== "mouse");
  list.onclick = (event) => {
    clearTimeout(timer);
    const number = numberOf(event);
    if (!shown || Number.isNaN(number)) return;
    // A finger cannot hover, so its first touch shows what there is to read.
    const showsFirst = isTouch && number !== shown.selected && entriesOf(shown)[number].detail.length > 0;
    send({ [showsFirst ? "select" : "choose"]: number, dialog: shown.id });
  };
  const layer = part("dialog-layer");
  layer.onclick = ({ target }) => target === layer && shown && send({ button: "Esc", dialog: shown.id });
}

const SCROLLS = new Map(Object.entries({ Up: -0.12, k: -0.12, Down: 0.12, j: 0.12, PgUp: -0.9, PgDn: 0.9, " ": 0.9, Home: -1e3, End: 1e3 }));

/**
 * A dialog that is only text is scrolled here, since only the page knows its height.
 * @param {string} key
 */
export function scrollsDialog(key) {
  const pages = SCROLLS.get(key);
  if (!shown || !pages || shown.field || entryButtons.length > 0 || shown.buttons.some((hint) => hint.key === key)) return false;
  part("rows").scrollBy(0, pages * part("rows").clientHeight);
  return true;
}
