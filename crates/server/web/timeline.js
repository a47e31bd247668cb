// The timeline: the previewed action as a bar, over the moments at which each foe acts.

/** @import { ActionChoice, Chart, ChartRow, Screen } from "./types.js" */
import { element, portrait, refill, spans, wordsOf } from "./dom.js";
import { part } from "./page.js";

const MOST_ROWS = 3;

/** @param {Screen} screen */
export function showTimeline(screen) {
  const { chart, actions } = screen.timeline;
  part("timeline").classList.toggle("calm", !chart);
  refill(part("chart"), [chart?.rows, chart?.action, chart?.risk, chart?.span, !chart && actions], () =>
    chart ? rows(screen, chart) : [element("p", "", ...actions.flatMap(({ cost }) => [...spans(cost), " "]))],
  );
  showChoices(chart?.choices ?? []);
}

/**
 * @param {Screen} screen
 * @param {Chart} chart
 */
function rows(screen, chart) {
  const span = chart.span * 1.08;
  /** @type {(className: string, from: number, to: number | undefined, ...children: (Node | string)[]) => HTMLElement} */
  const placed = (className, from, to, ...children) => {
    const made = element("span", className, ...children);
    made.style.left = `${(100 * from) / span}%`;
    if (to !== undefined) made.style.width = `${(100 * (Math.min(to, span) - from)) / span}%`;
    return made;
  };
  const step = chart.span > 60 ? 10 * Math.ceil(chart.span / 60) : 5;
  const ticks = Array.from({ length: Math.floor(chart.span / step) + 1 }, (_, at) => at * step);
  const grid = element("div", "grid", placed("during", 0, chart.length), ...ticks.map((at) => placed("tick", at, undefined, (at / 10).toFixed(1))));
  grid.ariaHidden = "true";
  const after = chart.risk.length > 0 ? spans(chart.risk) : [chart.is_delayed ? "it lands" : "you act again"];
  const own = [placed("action", 0, chart.length), placed("after", chart.length, undefined, element("b", "accent", wordsOf(chart.action)), " ", ...after)];
  if (chart.length > 0.55 * span) own[1].classList.add("inside");
  /** @param {ChartRow} row */
  const track = ({ moments, windup, open, note, actions: [sure, most], attack }) => {
    let lastLabel = -span;
    const marks = moments.map(([at, kind], nth) => {
      if (kind === "release") return "";
      const odds = nth < sure ? "sure" : nth < most ? "maybe" : "later";
      const hasRoom = kind === "attack" && at - lastLabel > span / 5;
      if (hasRoom) lastLabel = at;
      return placed(`moment ${kind} ${odds}${hasRoom ? "" : " small"}`, at, undefined, hasRoom ? attack : "");
    });
    return [
      windup ? placed("windup", windup[0], windup[1]) : "",
      open ? placed("open", open[0], open[1], windup ? "" : wordsOf(note)) : "",
      ...(windup ? [placed(windup[1] > 0.55 * span ? "after inside" : "after", Math.min(windup[1], span), undefined, wordsOf(note))] : marks),
    ];
  };
  const line = (/** @type {Node | undefined} */ picture, /** @type {string} */ name, /** @type {(Node | string)[]} */ marks) =>
    element("div", "line", element("span", "who", picture, element("span", "", name)), element("span", "track", ...marks));
  const more = chart.rows.length - MOST_ROWS;
  return [
    grid,
    line(portrait(screen, screen.map?.player), "You", own),
    ...chart.rows.slice(0, MOST_ROWS).map((row, at) => {
      const made = line(portrait(screen, row.pos), more > 0 && at === MOST_ROWS - 1 ? `${row.name} +${more}` : row.name, track(row));
      made.append(element("span", "unseen", wordsOf(row.note)));
      return made;
    }),
  ];
}

/**
 * The buttons are kept from one screen to the next, or the pointer would lose the one that it is on.
 * @param {ActionChoice[]} choices
 */
function showChoices(choices) {
  const box = part("choices");
  const offered = choices.map((choice, number) => ({ ...choice, number })).filter(({ action, verb }, at) => action || choices.findIndex((other) => other.verb === verb) === at);
  while (box.children.length > offered.length) box.lastElementChild?.remove();
  offered.forEach(({ verb, duration, ink, worst, key, action, is_previewed, number }, at) => {
    const choice = /** @type {HTMLElement} */ (box.children[at] ?? box.appendChild(element("button", "")));
    choice.classList.toggle("previewed", is_previewed);
    choice.dataset.target = JSON.stringify({ choice: number });
    choice.dataset.input = JSON.stringify(action ? { action } : { point: { choice: number } });
    refill(choice, [verb, duration, ink, worst, key], () => [
      element("span", "verb", verb),
      element("span", "time", duration),
      element("span", ink, worst > 0 ? `≤ ${worst}` : "safe"),
      element("kbd", "", key ?? ""),
    ]);
  });
}
