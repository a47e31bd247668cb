// Draws the map: the terrain, and over it the marks, the creatures and the effects.

/** @import { Model } from "./model.js" */
/** @import { Cue, Figure, GameMap, Pos, Screen } from "./types.js" */
import { Animation, progress } from "./animation.js";
import { BASELINE, SIZE, glow, glyphImage, imageOf, imageOfFigure, index, pictureOf, textImage } from "./art.js";
import { Camera } from "./camera.js";
import { heroTint } from "./dom.js";
import { isSameCell } from "./model.js";
import { recall } from "./page.js";
import { figuresOf, zoneOf } from "./recorded.js";
import { Terrain, drawSprite } from "./terrain.js";

/** With nothing else moving, water is drawn this often. */
const IDLE_FRAME = 130;
const MAGIC = "#b890ff";
const INKS = ["bad", "warning", "good", "faint", "time", "mana", "accent", "bright"];
/** The sign over a creature in each state, and its ink. */
const SIGNS = new Map([
  ["asleep", ["z", "mana"]],
  ["unaware", ["…", "faint"]],
  ["searching", ["?", "warning"]],
  ["winding-up", ["!", "bad"]],
  ["open", ["open", "good"]],
  ["fleeing", ["flees", "good"]],
]);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Scene {
  #context;
  #model;
  #animation = new Animation();
  /** @type {Terrain | undefined} */
  #terrain;
  /** @type {Figure[]} */
  #figures = [];
  /** @type {Record<string, string>} */
  #inks = {};
  #isDue = false;
  #idleTimer = 0;
  /** The canvas's size in the page's pixels. */
  #size = [1, 1];
  /** The cell under the pointer. @type {Pos | undefined} */
  hovered;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Model} model
   */
  constructor(canvas, model) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#model = model;
    this.camera = new Camera(canvas);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.#draw(performance.now());
    }).observe(canvas);
    this.readInks();
  }

  readInks() {
    const style = getComputedStyle(document.body);
    this.#inks = Object.fromEntries(INKS.map((ink) => [ink, style.getPropertyValue(`--${ink}`).trim()]));
  }

  get terrain() {
    return this.#terrain;
  }

  /**
   * For after each update. Returns the sounds to play.
   * @param {Cue[]} cues
   */
  update(cues) {
    const { screen, floor } = this.#model;
    const earlier = this.#figures;
    this.refresh();
    if (!screen?.map) {
      [this.#terrain, this.#figures] = [undefined, []];
      return [];
    }
    const { map } = screen;
    const zone = map.zone ? index.zones[map.zone] : (zoneOf(floor) ?? this.#terrain?.zone);
    if (this.#terrain?.floor !== floor || this.#terrain.zone !== zone) {
      this.#terrain = new Terrain(floor, zone);
      this.#animation.clear();
    }
    this.#terrain.update(map.player);
    this.#figures = screen.replay ? figuresOf(floor, screen.replay.title) : map.figures;
    if (earlier[0]?.pos !== this.#figures[0]?.pos) this.camera.pan = { x: 0, y: 0 };
    const sounds = this.#animation.add(cues, map, earlier, performance.now());
    if (isStill(screen)) this.#animation.clear();
    return sounds;
  }

  refresh() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw(performance.now());
    });
  }

  /** @param {number} now */
  #draw(now) {
    const [context, { screen }, { camera }] = [this.#context, this.#model, this];
    const [width, height] = this.#size.map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    context.resetTransform();
    Object.assign(context, { fillStyle: "#0b0b0f", imageSmoothingEnabled: false });
    context.fillRect(0, 0, width, height);
    clearTimeout(this.#idleTimer);
    if (!screen?.map || !this.#terrain) return;
    const { map, prompt } = screen;
    const followsHero = isSameCell(map.focus, map.player);
    const whole = prompt?.is === "cursor" && prompt.is_on_floor_map ? map : undefined;
    camera.aim((followsHero && this.#animation.slid("you", now)) || map.focus, whole);
    context.setTransform(camera.cell, 0, 0, camera.cell, camera.left, camera.top);
    const usesGlyphs = recall("glyphs") === "on";
    const time = isStill(screen) ? 0 : now;
    if (usesGlyphs) this.#drawGlyphs(map);
    else this.#drawGround(this.#terrain, map, time);
    this.#drawMarks(map, time);
    for (const figure of [...this.#figures].sort((a, b) => a.pos[1] - b.pos[1])) this.#drawFigure(screen, figure, now, usesGlyphs);
    this.#drawEffects(now, usesGlyphs);
    if (this.#animation.advance(now)) this.refresh();
    else if (time) this.#idleTimer = setTimeout(() => this.refresh(), IDLE_FRAME);
  }

  /**
   * @param {Terrain} terrain
   * @param {GameMap} map
   * @param {number} time
   */
  #drawGround(terrain, map, time) {
    const context = this.#context;
    const view = this.camera.view(map);
    terrain.draw(context, view, time);
    for (let y = view.top; y < view.bottom; y++) {
      for (let x = view.left; x < view.right; x++) {
        const cell = terrain.floor.at(x, y);
        if (!cell?.tile.lit) continue;
        const { aura, cloud, item } = terrain.layersAt(x, y) ?? {};
        if (aura) this.#fill(x, y, `${aura}24`);
        if (item?.glows) {
          this.#glow(x, y, MAGIC, 1.5, 0.55 + 0.2 * Math.sin(time / 400));
          drawSprite(context, imageOf(item), x, y);
        }
        if (cloud) {
          context.globalAlpha = 0.72;
          const drift = Math.round(Math.sin(time / 500 + x + 2 * y)) / SIZE;
          drawSprite(context, imageOf(pictureOf(`cloud.${cloud}`, cell.tile.glyph, cell.tile.colour)), x + drift, y);
          context.globalAlpha = 1;
        }
        if (cell.layers && cell.tile.layer === "foe" && cell.tile.glyph === "?") this.#write("?", x + 0.5, y + 0.8, 0.8, cell.tile.colour);
      }
    }
  }

  /** @param {GameMap} map */
  #drawGlyphs(map) {
    const { left, top, right, bottom } = this.camera.view(map);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const tile = this.#model.floor.at(x, y)?.tile;
        if (!tile) continue;
        if (tile.lit) this.#fill(x, y, tile.background ?? "#221e1a");
        const isFigure = this.#figures.some(({ pos }) => isSameCell(pos, [x, y]));
        if (!isFigure) this.#context.drawImage(glyphImage(tile.glyph, tile.lit ? tile.colour : "#565e84"), x, y, 1, 1);
      }
    }
  }

  /**
   * @param {GameMap} map
   * @param {number} time
   */
  #drawMarks(map, time) {
    const { bad, time: aimed, accent, warning } = this.#inks;
    const pulse = Math.round(80 + 20 * Math.sin(time / 250)).toString(16);
    for (const [[x, y], mark] of map.marks) {
      if (mark === "route") {
        this.#context.fillStyle = `${accent}b0`;
        this.#context.fillRect(x + 7 / SIZE, y + 7 / SIZE, 2 / SIZE, 2 / SIZE);
      } else if (mark === "excluded") {
        this.#fill(x, y, "#a040c038");
      } else if (mark === "note") {
        this.#write("✎", x + 0.75, y + 0.4, 0.45, accent);
      } else if (mark === "aimed") {
        this.#fill(x, y, `${aimed}50`);
      } else {
        this.#fill(x, y, bad + pulse);
        this.#frame([x, y], bad, 0.03);
        if (mark === "unseen-attacker") this.#write("?", x + 0.5, y + 0.8, 0.8, warning);
      }
    }
    if (this.hovered && this.#model.floor.at(...this.hovered)) this.#frame(this.hovered, "#ffffff70", 0.04);
    if (map.cursor) this.#frame(map.cursor, accent, 0.08);
  }

  /**
   * @param {Screen} screen
   * @param {Figure} figure
   * @param {number} now
   * @param {boolean} usesGlyphs
   */
  #drawFigure(screen, figure, now, usesGlyphs) {
    const context = this.#context;
    let [x, y] = this.#animation.slid(figure.key, now) ?? figure.pos;
    let isHit = false;
    for (const effect of this.#animation.effects) {
      if (!("who" in effect) || effect.who !== figure.key || effect.start > now) continue;
      if (effect.is === "flinch") isHit = true;
      else {
        const reach = 0.35 * Math.sin(Math.PI * progress(effect, now));
        [x, y] = [x + reach * Math.sign(effect.toward[0] - figure.pos[0]), y + reach * Math.sign(effect.toward[1] - figure.pos[1])];
      }
    }
    // A foe in sight is never off the screen: it waits at the edge, faded.
    const { cell, left, top } = this.camera;
    const within = (/** @type {number} */ at, /** @type {number} */ start, /** @type {number} */ length) =>
      figure.is_foe ? Math.max(-start / cell - 0.2, Math.min(at, (length - start) / cell - 0.8)) : at;
    const [shownX, shownY] = [within(x, left, context.canvas.width), within(y, top, context.canvas.height)];
    context.globalAlpha = shownX !== x || shownY !== y || figure.state === "fallen" ? 0.55 : 1;
    [x, y] = [shownX, shownY];
    if (isHit) this.#glow(x, y, "#ff5040", 1.6, 0.9);
    if (usesGlyphs) {
      context.drawImage(glyphImage(figure.picture.glyph, figure.picture.colour), x, y, 1, 1);
    } else {
      this.#context.fillStyle = "#0005";
      context.fillRect(x + 3 / SIZE, y + 13 / SIZE, 10 / SIZE, 2 / SIZE);
      drawSprite(context, imageOfFigure(figure, figure.key === "you" ? heroTint(screen) : undefined), x, y - 2 / SIZE);
    }
    context.globalAlpha = 1;
    const { health, name } = figure;
    if (health && (figure.key !== "you" || health.value < health.most)) {
      context.fillStyle = "#200c10";
      context.fillRect(x + 0.1, y + 0.94, 0.8, 0.09);
      context.fillStyle = this.#inks[figure.is_foe || figure.key === "you" ? health.ink : "time"];
      context.fillRect(x + 0.1, y + 0.94, (0.8 * Math.max(0, health.value)) / health.most, 0.09);
    }
    const [sign, ink] = name ? [name, "time"] : (SIGNS.get(figure.state ?? "") ?? []);
    if (sign) this.#write(sign, x + (sign === "z" ? 0.9 : 0.5), y - 0.14, sign.length > 1 ? 0.3 : 0.42, this.#inks[ink]);
  }

  /**
   * @param {number} now
   * @param {boolean} usesGlyphs
   */
  #drawEffects(now, usesGlyphs) {
    const context = this.#context;
    for (const effect of this.#animation.effects) {
      const part = progress(effect, now);
      if (effect.is === "death") {
        const { pos, picture } = effect.figure;
        context.globalAlpha = 1 - part;
        drawSprite(context, usesGlyphs ? glyphImage(picture.glyph, picture.colour) : imageOfFigure(effect.figure), pos[0], pos[1] - 2 / SIZE + part / 4);
      } else if (effect.start > now) {
        continue;
      } else if (effect.is === "label") {
        context.globalAlpha = Math.min(1, 3 * (1 - part));
        this.#write(effect.text, effect.at[0] + 0.5, effect.at[1] + 0.1 - 0.8 * Math.sqrt(part), /\d/.test(effect.text) ? 0.44 : 0.3, this.#inks[effect.ink]);
      } else if (effect.is === "burst") {
        for (const [x, y] of effect.cells) this.#glow(x, y, effect.colour, 1.4 + part, 1 - part);
      } else if (effect.is === "bolt") {
        effect.cells.forEach(([x, y], at) => {
          const behind = part * (effect.cells.length + 1) - at;
          if (behind < 0 || behind > 3) return;
          this.#glow(x, y, effect.colour, 1.5 - behind / 3, 1 - behind / 3);
          if (behind < 1) this.#glow(x, y, "#ffffff", 0.5, 1);
        });
      }
      context.globalAlpha = 1;
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   */
  #fill(x, y, colour) {
    this.#context.fillStyle = colour;
    this.#context.fillRect(x, y, 1, 1);
  }

  /**
   * @param {Pos} pos
   * @param {string} strokeStyle
   * @param {number} lineWidth
   */
  #frame([x, y], strokeStyle, lineWidth) {
    Object.assign(this.#context, { strokeStyle, lineWidth }).strokeRect(x + lineWidth / 2, y + lineWidth / 2, 1 - lineWidth, 1 - lineWidth);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   * @param {number} size
   * @param {number} strength
   */
  #glow(x, y, colour, size, strength) {
    const context = this.#context;
    const alpha = context.globalAlpha;
    context.globalAlpha = strength;
    context.drawImage(glow(colour), x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
    context.globalAlpha = alpha;
  }

  /**
   * Text is drawn in the canvas's own pixels, since browsers do not scale tiny fonts well.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {string} colour
   */
  #write(text, x, y, size, colour) {
    const { cell, left, top } = this.camera;
    const pixels = Math.round(Math.max(10 * devicePixelRatio, size * cell));
    const image = textImage(text, pixels, colour);
    const corner = [Math.round(left + x * cell - image.width / 2), Math.round(top + y * cell) - BASELINE * pixels];
    this.#context.drawImage(image, (corner[0] - left) / cell, (Math.round(corner[1]) - top) / cell, image.width / cell, image.height / cell);
  }
}

/** @param {Screen} screen */
const isStill = (screen) => screen.is_still || reducedMotion.matches;
