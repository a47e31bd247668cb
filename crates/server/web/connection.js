// The WebSocket to the server, which is made again whenever it breaks or stalls.
// src/net/heartbeat.rs describes the beats, by which the server drops keys that arrive late.

/** @import { Update } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {string} path
 * @property {() => object | undefined} greeting
 * @property {(update: Update) => void} onUpdate
 * @property {() => void} onReady Input is sent from now on.
 * @property {(message: string) => void} onBreak Input is dropped until `onReady`. It will try again.
 * @property {(code: string, message: string) => void} onEnd It will not.
 */

/** The server sends a beat every 0.4 s. After these silences the player is told, and it reconnects. */
const [SILENCE_BEFORE_NOTICE, SILENCE_BEFORE_RETRY] = [1500, 4000];
const SHORTEST_WAIT_TO_CONNECT = 5000;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 5000];
/** The server ignores input that comes too fast, so an answer is waited for only this long. */
const LONGEST_WAIT_FOR_ANSWER = 400;
const WORTH_RETRYING = ["stopping", "stalled", "busy", "hung-up"];
const STALLED = "The connection has stalled, and keys are ignored until it is back.";

export class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #noticeTimer = 0;
  #retryTimer = 0;
  #pause = FIRST_PAUSE;
  #hasScreen = false;
  #isReady = false;
  #sent = 0;
  #sentAt = 0;
  #answered = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {boolean} [reconnecting] Asks to go back into the game that was being played. */
  open(reconnecting = false) {
    this.close();
    const url = new URL(this.#listener.path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    this.#sent = this.#answered = 0;
    const greeting = this.#listener.greeting();
    socket.onopen = () => greeting && this.tell({ ...greeting, reconnecting });
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#retry("The connection is lost.");
    // A slow network gets longer with each attempt.
    const wait = SHORTEST_WAIT_TO_CONNECT + this.#pause;
    this.#retryTimer = setTimeout(() => this.#retry("The server does not answer."), wait);
  }

  close() {
    clearTimeout(this.#noticeTimer);
    clearTimeout(this.#retryTimer);
    this.#hasScreen = this.#isReady = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {object} message */
  tell(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * What is typed while the connection is down or stalled is dropped: it was meant for an old screen.
   * @param {object} input As `crates/ui-web/src/input.rs` reads it.
   */
  send(input) {
    if (!this.#isReady) return;
    this.tell(input);
    this.#sent++;
    this.#sentAt = performance.now();
  }

  /** Whether a held key should wait, so that the character stops when the finger does. */
  isBehind() {
    if (performance.now() - this.#sentAt > LONGEST_WAIT_FOR_ANSWER) this.#sent = this.#answered;
    return this.#sent - this.#answered > 1;
  }

  /** Whether the screen reflects everything that has been sent. */
  isCaughtUp() {
    return this.#answered >= this.#sent || performance.now() - this.#sentAt > LONGEST_WAIT_FOR_ANSWER;
  }

  /** @param {string} data */
  #hear(data) {
    const heard = JSON.parse(data);
    const { beat, late, answered, reset, closed, message } = heard;
    // After a reload, updates that were meant for the old page may come first.
    if (reset || (answered !== undefined && this.#hasScreen)) {
      this.#pause = FIRST_PAUSE;
      this.#answered = answered;
      this.#sent = Math.max(this.#sent, answered);
      if (!this.#hasScreen) this.#resume();
      this.#hasScreen = true;
      this.#listener.onUpdate(heard);
    }
    if (beat !== undefined) this.#answerBeat(beat, late);
    if (WORTH_RETRYING.includes(closed)) {
      this.#retry(message);
    } else if (closed) {
      this.close();
      this.#listener.onEnd(closed, message);
    }
  }

  /**
   * @param {number} beat
   * @param {boolean} isLate The server has not heard the last answers, so it would drop input.
   */
  #answerBeat(beat, isLate) {
    this.tell({ beat });
    if (isLate) return this.#stall();
    clearTimeout(this.#noticeTimer);
    clearTimeout(this.#retryTimer);
    this.#noticeTimer = setTimeout(() => this.#stall(), SILENCE_BEFORE_NOTICE);
    this.#retryTimer = setTimeout(() => this.#retry(STALLED), SILENCE_BEFORE_RETRY);
    if (this.#hasScreen && !this.#isReady) this.#resume();
  }

  #resume() {
    this.#isReady = true;
    this.#listener.onReady();
  }

  #stall() {
    this.#isReady = false;
    this.#listener.onBreak(STALLED);
  }

  /** @param {string} why */
  #retry(why) {
    this.close();
    // At random, so that a restarted server does not get everyone back at once.
    this.#retryTimer = setTimeout(() => this.open(true), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE);
    this.#listener.onBreak(why);
  }
}
