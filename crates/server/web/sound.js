// Sounds, made from the numbers in the content.

/** @import { Sound } from "./art.js" */
import { index } from "./art.js";
import { recall } from "./page.js";

export const DEFAULT_VOLUME = "50";
/** The same sound is not started again within this many milliseconds. */
const SHORTEST_GAP = 70;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

/** @param {{on: string, delay: number}[]} cues */
export function playSounds(cues) {
  const volume = Number(recall("volume") || DEFAULT_VOLUME) / 100;
  // A browser allows sound only after a key or a click.
  if (cues.length === 0 || volume === 0 || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  /** @type {Map<string, number>} */
  const started = new Map();
  for (const { on, delay } of cues) {
    if (delay < (started.get(on) ?? -Infinity) + SHORTEST_GAP) continue;
    started.set(on, delay);
    for (const sound of index.sounds) if (sound.on === on) play(audio, sound, audio.currentTime + (delay + sound.delay) / 1000, volume);
  }
}

/**
 * @param {AudioContext} context
 * @param {Sound} sound
 * @param {number} start
 * @param {number} volume
 */
function play(context, { wave, hertz: [from, to], ms, volume: own }, start, volume) {
  const end = start + ms / 1000;
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime((volume * own) / 200, start + 0.005).setTargetAtTime(0, start + 0.005, ms / 3500);
  gain.connect(context.destination);
  const source = wave === "noise" ? new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true }) : new OscillatorNode(context, { type: /** @type {OscillatorType} */ (wave) });
  // Noise has no pitch, so a filter gives it one.
  const pitched = source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(context, { type: "bandpass" }));
  /** @type {OscillatorNode | BiquadFilterNode} */ (pitched).frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  pitched.connect(gain);
  source.start(start);
  source.stop(end + 0.05);
}

/** @param {AudioContext} context */
function noiseOf(context) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1), 0);
  }
  return noise;
}
