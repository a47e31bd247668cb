// The WebSocket to the server, which is made again whenever it breaks.

/**
 * @typedef {object} Listener
 * @property {() => object} greeting
 * @property {(bytes: Uint8Array) => number} onCells Returns how many inputs have been answered.
 * @property {(lines: string[]) => void} onLog
 * @property {(message: string) => void} onBreak It will try again.
 * @property {(code: string, message: string) => void} onEnd It will not.
 */

/** The server sends something every 10 s. */
const LONGEST_SILENCE = 25_000;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 5000];
/** The server ignores input that comes too fast, so an answer is waited for only this long. */
const LONGEST_WAIT_FOR_ANSWER = 400;
const WORTH_RETRYING = ["stopping", "stalled", "busy", "hung-up"];

export class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #pause = FIRST_PAUSE;
  #sent = 0;
  #sentAt = 0;
  #answered = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    this.close();
    const url = new URL("ws/screen", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    this.#sent = this.#answered = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(this.#listener.greeting());
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#retry("The connection is lost.");
    this.#expectNews();
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * What is typed while the connection is down is dropped: it was meant for an old screen.
   * @param {object} message
   */
  tell(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {object} input A key, a click or a turn of the wheel. */
  send(input) {
    this.tell(input);
    this.#sent++;
    this.#sentAt = performance.now();
  }

  /** Whether a held key should wait, so that the character stops when the finger does. */
  isBehind() {
    if (performance.now() - this.#sentAt > LONGEST_WAIT_FOR_ANSWER) this.#sent = this.#answered;
    return this.#sent - this.#answered > 1;
  }

  /** @param {ArrayBuffer | string} data */
  #hear(data) {
    this.#expectNews();
    if (typeof data !== "string") {
      this.#pause = FIRST_PAUSE;
      this.#answered = this.#listener.onCells(new Uint8Array(data));
      this.#sent = Math.max(this.#sent, this.#answered);
      return;
    }
    const { log, closed, message } = JSON.parse(data);
    if (log) this.#listener.onLog(log);
    if (WORTH_RETRYING.includes(closed)) {
      this.#retry(message);
    } else if (closed) {
      this.close();
      this.#listener.onEnd(closed, message);
    }
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry("The server has gone quiet."), LONGEST_SILENCE);
  }

  /** @param {string} why */
  #retry(why) {
    this.close();
    // At random, so that a restarted server does not get everyone back at once.
    this.#timer = setTimeout(() => this.open(), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE);
    this.#listener.onBreak(why);
  }
}
