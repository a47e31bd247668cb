// Turns cues into movements and effects, in the order in which they happened. The screen itself is
// always the latest, so nothing here ever holds up an input.

/** @import { Cue, Figure, GameMap, Pos } from "./types.js" */
import { isSameCell } from "./model.js";

/**
 * @typedef {{start: number, end: number}} Period
 * @typedef {Period & {from: Pos, to: Pos}} Slide
 * @typedef {Period & ({is: "lunge", who: string, toward: Pos} | {is: "flinch", who: string}
 *   | {is: "label", at: Pos, text: string, ink: string} | {is: "death", figure: Figure}
 *   | {is: "bolt" | "burst", cells: Pos[], colour: string})} Effect
 */

/** In milliseconds. */
const [STEP, BLOW, BOLT_PER_CELL, BURST, LABEL, DEATH] = [100, 150, 28, 260, 850, 320];
/** However much has happened, it is shown in this long. */
const LONGEST = 650;
const LONGEST_STEP = 420;

/**
 * How far through it is, from 0 to 1.
 * @param {Period} period
 * @param {number} now
 */
export const progress = ({ start, end }, now) => Math.max(0, Math.min(1, (now - start) / (end - start)));

export class Animation {
  /** @type {Map<string, Slide[]>} */
  #slides = new Map();
  /** @type {Effect[]} */
  effects = [];

  clear() {
    this.#slides.clear();
    this.effects = [];
  }

  /**
   * Returns each sound, with the milliseconds until it is due.
   * @param {Cue[]} cues
   * @param {GameMap} map
   * @param {Figure[]} earlier The figures of the last screen, some of which may have died.
   * @param {number} now
   */
  add(cues, map, earlier, now) {
    const figures = [...map.figures, ...earlier];
    const figureOf = (/** @type {string} */ who) => figures.find(({ key }) => key === who);
    const keyAt = (/** @type {Pos | null} */ at) => figures.find(({ pos }) => isSameCell(pos, at))?.key;
    /** @type {Map<string, Slide[]>} */
    const slides = new Map();
    /** @type {Effect[]} */
    const effects = [];
    /** @type {[string, number][]} */
    const sounds = [];
    // Steps overlap each other. Everything else waits for what came before it.
    let [time, stepsEnd, latest] = [0, 0, 0];
    const take = (/** @type {number} */ length) => {
      latest = Math.max(time, map.step_ms ? 0 : stepsEnd);
      time = latest + length;
      return { start: latest, end: time };
    };
    const label = (/** @type {Pos | null | undefined} */ at, /** @type {string} */ text, /** @type {string} */ ink) => {
      const crowd = effects.filter((other) => other.is === "label" && isSameCell(other.at, at));
      const start = Math.max(latest + BLOW / 2, (crowd.at(-1)?.start ?? -LABEL) + BLOW);
      if (at) effects.push({ is: "label", at, text, ink, start, end: start + LABEL });
    };
    for (const cue of cues) {
      if (cue.is === "step" && cue.from) {
        const own = slides.get(cue.who) ?? [];
        latest = Math.max(own.at(-1)?.end ?? 0, time);
        const end = latest + Math.min(map.step_ms ?? STEP, LONGEST_STEP);
        slides.set(cue.who, [...own, { from: cue.from, to: cue.to, start: latest, end }]);
        stepsEnd = Math.max(stepsEnd, end);
      } else if (cue.is === "hit" || cue.is === "miss") {
        const [period, who, whom] = [take(BLOW), keyAt(cue.from), keyAt(cue.to)];
        if (who && cue.to) effects.push({ is: "lunge", who, toward: cue.to, ...period });
        if (cue.is === "hit" && whom) effects.push({ is: "flinch", who: whom, start: time - BLOW / 2, end: time + BLOW / 2 });
        if (cue.is === "hit") label(cue.to, String(cue.damage), whom === "you" ? "bad" : "warning");
        else label(cue.to, "miss", "faint");
      } else if (cue.is === "bolt" || cue.is === "burst") {
        effects.push({ ...cue, ...take(cue.is === "bolt" ? BOLT_PER_CELL * (cue.cells.length + 1) : BURST) });
      } else if (cue.is === "label") {
        latest = time - BLOW / 2;
        label(figureOf(cue.who)?.pos, cue.text, cue.ink);
      } else if (cue.is === "death") {
        const figure = figureOf(cue.who);
        if (figure && !map.figures.includes(figure)) effects.push({ is: "death", figure, start: time, end: time + DEATH });
      } else if (cue.is === "sound") {
        sounds.push([cue.on, latest]);
      }
    }
    const pace = Math.min(1, LONGEST / Math.max(time, stepsEnd, 1));
    for (const [who, own] of slides) {
      // A step that comes early goes on from wherever the last one has got to.
      const shown = this.slid(who, now);
      if (shown && Math.hypot(shown[0] - own[0].from[0], shown[1] - own[0].from[1]) < 1.5) own[0].from = shown;
      this.#slides.set(who, own.map((slide) => ({ ...slide, start: now + slide.start * pace, end: now + slide.end * pace })));
    }
    for (const effect of effects) {
      const start = now + Math.max(0, effect.start) * pace;
      this.effects.push({ ...effect, start, end: start + effect.end - effect.start });
    }
    return sounds.map(([on, at]) => ({ on, delay: Math.max(0, at) * pace }));
  }

  /**
   * Where a figure is on its way, if it has yet to arrive.
   * @param {string} who
   * @param {number} now
   */
  slid(who, now) {
    const slide = this.#slides.get(who)?.find(({ end }) => end > now);
    if (!slide) return undefined;
    const { from, to } = slide;
    const part = progress(slide, now);
    return /** @type {Pos} */ (from.map((start, axis) => start + (to[axis] - start) * part));
  }

  /**
   * Forgets what is over, and says whether anything is left.
   * @param {number} now
   */
  advance(now) {
    this.effects = this.effects.filter(({ end }) => end > now);
    for (const who of this.#slides.keys()) if (!this.slid(who, now)) this.#slides.delete(who);
    return this.effects.length > 0 || this.#slides.size > 0;
  }
}
