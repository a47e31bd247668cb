// What lies over the map: the log, questions, suggested actions, the tooltip and a replay's controls.

/** @import { Prompt, ReplayControls, Screen } from "./types.js" */
import { button, element, keyButton, paragraph, refill } from "./dom.js";
import { field, part } from "./page.js";

const [MESSAGES_SHOWN, MOST_SPOKEN] = [5, 100];
/** These have buttons of their own. */
const ALWAYS_ON_OFFER = ["explore", "fight", "rest", "pack", "look", "help", "ability", "cast"];

/** @param {Screen} screen */
export function showOverlays({ guide, log, prompt, suggestions, tooltip, notice, watching, replay, dialog }) {
  refill(part("guide"), [guide], () => [guide.length > 0 && paragraph(guide)]);
  refill(part("messages"), [log], () => log.slice(-MESSAGES_SHOWN).map(({ text, is_new }) => paragraph(text, is_new ? "new" : "")));
  refill(part("prompt"), [prompt], () => (prompt ? promptElements(prompt) : []));
  refill(part("suggestions"), [suggestions, watching], () =>
    watching
      ? [keyButton({ key: "Esc", label: `stop watching ${watching}` }, { key: "Esc" })]
      : suggestions.filter(({ label }) => !ALWAYS_ON_OFFER.includes(label)).map((hint) => keyButton(hint, { key: hint.key, dialog: 0 })),
  );
  refill(part("tooltip"), [tooltip, !dialog], () => (dialog ? [] : tooltip.map((text) => paragraph(text))));
  refill(part("notice"), [notice], () => [notice]);
  part("replay").hidden = !replay;
  if (replay) showReplay(replay);
}

/** @param {Prompt} prompt */
function promptElements(prompt) {
  if (prompt.is === "question") {
    const keys = prompt.yes.map(({ key }) => key).join(", then ");
    const yes = button({ button: "Y" }, "primary", element("span", "", "Go ahead"), element("kbd", "", keys));
    return [element("p", prompt.ink, prompt.risk), element("div", "row", yes, keyButton({ key: "Esc", label: "no" }, { key: "Esc" }))];
  }
  const buttons = prompt.keys.map((hint, at) => keyButton(hint, { key: hint.key }, at === 0 ? "primary" : ""));
  return [paragraph(prompt.caption), prompt.refusal && element("p", "warning", prompt.refusal), element("div", "row", ...buttons)];
}

/** @param {ReplayControls} controls */
function showReplay({ title, status, progress, pace, keys }) {
  refill(part("replay-status"), [title, status, pace], () => [element("p", "accent", `${title} · ${pace}`), paragraph(status)]);
  refill(part("replay-buttons"), [keys], () => keys.map((hint) => keyButton(hint, { button: hint.key })));
  field("seek").value = String(progress.value);
}

/**
 * Tells a screen reader.
 * @param {string[]} lines
 */
export function say(lines) {
  const log = part("log");
  log.append(...lines.map((line) => element("p", "", line)));
  while (log.childElementCount > MOST_SPOKEN) log.firstElementChild?.remove();
}

/**
 * Puts the tooltip beside the pointer, on the side that has more room.
 * @param {{clientX: number, clientY: number}} pointer
 */
export function moveTooltip({ clientX, clientY }) {
  const [isLeft, isAbove] = [clientX > innerWidth / 2, clientY > innerHeight / 2];
  const { style } = part("tooltip");
  style.translate = `calc(${clientX}px + ${isLeft ? "-100% - 36px" : "36px"}) calc(${clientY}px + ${isAbove ? "-100% - 24px" : "24px"})`;
}
