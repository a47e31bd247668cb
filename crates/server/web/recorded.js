// A recording holds only glyphs and colours. This works out what they were, so that it has sprites too.

/** @import { Floor } from "./model.js" */
/** @import { Cell, Figure, Layers, Pos } from "./types.js" */
import { index, pictureOf } from "./art.js";

/** @param {Floor} floor */
export function zoneOf(floor) {
  const colours = new Set(floor.cells.map((cell) => cell?.tile.colour));
  const zones = Object.values(index.zones).filter((zone) => colours.has(zone?.ground_colour));
  return zones.find((zone) => colours.has(zone?.colour)) ?? zones[0];
}

/**
 * @param {Cell} cell
 * @param {string} ground The terrain to use where the glyph is of something else.
 * @returns {Layers}
 */
export function layersOf({ layers, tile: { glyph, colour, layer } }, ground) {
  if (layers) return layers;
  const { glyphs } = index;
  const isTerrain = ["wall", "ground", "feature"].includes(layer);
  const terrain = (isTerrain && (glyphs[`terrain${glyph}${colour}`] ?? glyphs[`terrain${glyph}`])) || ground;
  const item = layer === "item" ? pictureOf(glyphs[`item${glyph}${colour}`] ?? "", glyph, colour) : null;
  return { terrain, item, cloud: null, aura: isTerrain && terrain === ground && glyph === "▒" ? colour : null };
}

/**
 * @param {Floor} floor
 * @param {string} character Such as `Human fighter`.
 */
export function figuresOf(floor, character) {
  const species = Object.keys(index.glyphs).find((key) => `species${character.toLowerCase()}`.startsWith(`${key} `));
  return floor.cells.flatMap((cell, at) => {
    if (!cell || !["you", "foe", "friend"].includes(cell.tile.layer)) return [];
    const { glyph, colour, layer } = cell.tile;
    const of = index.glyphs[layer === "you" ? (species ?? "") : `monster${glyph}${colour}`] ?? "";
    const pos = /** @type {Pos} */ ([at % floor.width, Math.floor(at / floor.width)]);
    const key = layer === "you" ? "you" : `at ${at}`;
    const picture = pictureOf(of, glyph, colour);
    return /** @type {Figure[]} */ ([{ key, pos, picture, gear: [], name: null, health: null, is_foe: false, state: null }]);
  });
}
