// The side panel: the character, the party, the creatures in view and the quick bar.

/** @import { CreatureRow, Hud, PartyRow, QuickSlot, Screen } from "./types.js" */
import { barElement, button, element, paragraph, pictureElement, portrait, refill, spans, wordsOf } from "./dom.js";
import { part } from "./page.js";

const [MOST_CREATURES, FEWEST_SLOTS] = [8, 5];

/**
 * @param {Screen} screen
 * @param {Hud} hud
 */
export function showHud(screen, hud) {
  const hero = screen.map?.figures[0];
  refill(part("portrait"), [hero?.gear, hero?.picture, hud.meters[0]?.tier], () => [portrait(screen, hero?.pos)]);
  refill(part("name-and-place"), [hud.character, hud.level, hud.level_progress, hud.zone, hud.depth, hud.actions], () => [
    element("p", "", element("b", "accent", hud.character), element("span", "faint", ` level ${hud.level} · ${hud.level_progress}%`)),
    element("p", "faint", `${wordsOf(hud.zone)}, ${hud.floor && hud.floor !== hud.depth ? `floor ${hud.floor}, ` : ""}depth ${hud.depth} · ${hud.actions}\u00a0${hud.actions === 1 ? "action" : "actions"}`),
  ]);
  refill(part("bars"), [hud.health, hud.mana, hud.meters, hud.slowing], () => bars(hud));
  refill(part("facts"), [hud.armour, hud.evasion, hud.block, hud.gold, hud.weapon, hud.faith], () => facts(hud));
  refill(part("conditions"), [hud.conditions], () => hud.conditions.map((text) => element("li", "", ...spans(text))));
  refill(part("party"), [hud.party], () => hud.party.map(partyRow));
  showCreatures(screen, hud.creatures.slice(0, MOST_CREATURES));
  refill(part("quick-bar"), [screen.quick_bar], () => quickBar(screen.quick_bar));
}

/** @param {Hud} hud */
function bars({ health, mana, meters, slowing }) {
  const [left, right] = [(/** @type {string} */ text) => element("b", "", text), (/** @type {string} */ text) => element("small", "", text)];
  return [
    barElement(health, left(`Health ${Math.max(0, health.value)}/${health.most}`), health.at_risk > 0 && right(`up to −${health.at_risk}`)),
    mana.most > 0 && barElement(mana, left(`Mana ${mana.value}/${mana.most}`)),
    ...meters.map(({ name, bar, tier }) => barElement({ ...bar, ink: "accent" }, left(`${name}: ${wordsOf(tier)}`), right(String(bar.value)))),
    slowing !== null && slowing < 100 && barElement({ value: slowing, at_risk: 0, most: 100, ink: "time" }, left("Slowing")),
  ];
}

/** @param {Hud} hud */
function facts({ armour, evasion, block, gold, weapon, faith }) {
  const figures = Object.entries({ Armour: armour, Evasion: evasion, Block: block, Gold: gold });
  return [
    element("p", "figures", ...figures.map(([name, value]) => element("span", "faint", `${name} `, element("b", "bright", String(value))))),
    element("p", "", weapon),
    faith && paragraph(faith.god),
  ];
}

/** @param {PartyRow} member */
function partyRow({ name, health, fallen_for, depth }) {
  const note = fallen_for !== null ? `fallen, ${fallen_for} s` : depth !== null ? `at depth ${depth}` : `${health.value}/${health.most}`;
  return element("li", "", barElement(health, element("b", "", name), element("small", "", note)));
}

/**
 * Rows are kept and filled one by one, since most of them do not change.
 * @param {Screen} screen
 * @param {CreatureRow[]} creatures
 */
function showCreatures(screen, creatures) {
  const list = part("creatures");
  while (list.children.length > creatures.length) list.lastElementChild?.remove();
  creatures.forEach(({ pos, name, advice, behaviour, statuses }, at) => {
    const row = /** @type {HTMLElement} */ (list.children[at] ?? list.appendChild(element("button", "creature")));
    row.dataset.input = JSON.stringify({ creature: pos });
    row.dataset.target = JSON.stringify({ cell: pos });
    refill(row, [name, advice, behaviour, statuses], () => [
      portrait(screen, pos),
      element("span", "about", element("span", "", ...spans(name)), element("small", "", ...[...statuses, advice].flatMap((text) => [...spans(text), " "]))),
      element("span", "", ...spans(behaviour)),
    ]);
  });
}

/** @param {QuickSlot[]} slots */
function quickBar(slots) {
  const filled = slots.map(({ name, picture, note, key, is_ready }) => {
    const slot = button({ quick: name }, is_ready ? "slot" : "slot spent", pictureElement(picture), key && element("kbd", "", key), element("small", "", note));
    slot.ariaLabel = `${name} ${note}`;
    slot.dataset.target = JSON.stringify({ quick: name });
    return slot;
  });
  return [...filled, ...Array.from({ length: Math.max(0, FEWEST_SLOTS - slots.length) }, () => element("span", "slot"))];
}
