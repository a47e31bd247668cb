// The picture behind the main menu: a hall, with the species on one side and monsters on the other.

import { SIZE, imageOf, index, pictureOf } from "./art.js";
import { Floor } from "./model.js";
import { Terrain, drawSprite } from "./terrain.js";

const [WIDTH, HEIGHT] = [19, 4];

/** @param {HTMLCanvasElement} canvas */
export function drawTitle(canvas) {
  const pick = (/** @type {any[]} */ choices) => choices.splice(Math.floor(Math.random() * choices.length), 1)[0];
  const zone = pick(Object.values(index.zones));
  const floor = new Floor(WIDTH, HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const terrain = at < WIDTH ? zone?.wall : zone?.ground;
    floor.set(at, { tile: { glyph: " ", colour: "#000000", background: null, layer: "ground", lit: true }, layers: { terrain, aura: null, item: null, cloud: null } });
  }
  const terrain = new Terrain(floor, zone);
  terrain.update([WIDTH >> 1, 2]);
  const context = Object.assign(canvas, { width: WIDTH * SIZE, height: HEIGHT * SIZE }).getContext("2d");
  if (!context) return;
  context.scale(SIZE, SIZE);
  context.imageSmoothingEnabled = false;
  terrain.draw(context, { left: 0, top: 0, right: WIDTH, bottom: HEIGHT }, 0);
  const ofKind = (/** @type {string} */ kind) => Object.keys(index.pictures).filter((of) => of.startsWith(kind));
  const [heroes, monsters] = [[...ofKind("species."), ...ofKind("background.")], ofKind("monster.")];
  for (let rank = 5; rank >= 0; rank--) {
    const y = 1.25 + 0.875 * ((rank + 1) % 2);
    drawSprite(context, imageOf(pictureOf(pick(heroes) ?? "")), 7.5 - rank, y);
    context.save();
    context.scale(-1, 1);
    drawSprite(context, imageOf(pictureOf(pick(monsters) ?? "")), -11.5 - rank, y);
    context.restore();
  }
}
