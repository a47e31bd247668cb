// A real server in a folder of its own, and waiting for what it does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const PASSWORD = "correct horse";
const TARGET = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.TICKDELVE ?? join(TARGET, "debug/tickdelve");
/** Only to turn a hang into a failure. */
export const PATIENCE = Number(process.env.PATIENCE ?? 45_000);

export class TestServer {
  folder = mkdtempSync(join(tmpdir(), "tickdelve-"));
  http = "127.0.0.1:0";
  ssh = "127.0.0.1:0";
  #server;
  #tidying = [];

  /** Everything on it ends with the `test`. */
  static async open(test, ...flags) {
    const server = new TestServer();
    test.after(async () => {
      for (const tidy of server.#tidying) await tidy();
      await server.stop();
      rmSync(server.folder, { recursive: true });
    });
    await server.start(...flags);
    return server;
  }

  afterwards(tidy) {
    this.#tidying.push(tidy);
  }

  /** A second start takes the ports of the first. */
  async start(...flags) {
    const fixed = ["serve", "--json", "--seed", "1", "--stop-after", "600", "--data-dir", this.folder];
    const child = spawn(BINARY, [...fixed, "--http", this.http, "--ssh", this.ssh, ...flags]);
    this.#server = { child, closed: once(child, "close") };
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), this.#server.closed]);
    if (typeof line !== "string") throw new Error(`the server did not start: ${log}`);
    Object.assign(this, JSON.parse(line));
  }

  /** Returns the exit status. */
  async stop() {
    this.#server.child.kill("SIGTERM");
    return (await this.#server.closed)[0];
  }
}

/** The game at home, which `--web` opens in a browser. */
export class LocalGame {
  folder = mkdtempSync(join(tmpdir(), "tickdelve-"));
  /** The address, with its secret. */
  http;
  #game;
  #tidying = [];

  /** Everything in it ends with the `test`. */
  constructor(test) {
    test.after(async () => {
      for (const tidy of this.#tidying) await tidy();
      await this.stop();
      rmSync(this.folder, { recursive: true });
    });
  }

  afterwards(tidy) {
    this.#tidying.push(tidy);
  }

  async start(...flags) {
    const child = spawn(BINARY, ["--web", "--no-open", "--json", "--data-dir", this.folder, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.#game = { child, closed: once(child, "close") };
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), this.#game.closed]);
    this.http = JSON.parse(line).url;
    return this;
  }

  async stop(signal = "SIGTERM") {
    this.#game?.child.kill(signal);
    await this.#game?.closed;
  }
}

/** Someone at a screen. A subclass gives `screen()`, `type(text)` and `press(key)`. */
export class Player {
  async enterSharedWorld() {
    await this.until("Shared world");
    await this.type("w");
    await this.until("Play now");
    await this.type("p");
    await this.until(/HP |Health /);
  }

  async enterPrivateRun() {
    await this.until("Private run");
    await this.type("p");
    await this.until("Play now");
    await this.type("p");
    await this.until(/Actions 0|\b0\sactions/);
  }

  /** Opens the pack and closes it, so that every earlier key has had its effect. */
  async countActions() {
    await this.type("i");
    await this.until("Pack:");
    await this.press("Escape");
    const [, before, after] = await this.until(/^(?![^]*Pack:)[^]*(?:Actions (\d+)|· (\d+)\saction)/);
    return Number(before ?? after);
  }

  /** Waits until `read()` matches, doing `meanwhile` between looks. */
  async until(pattern, { read = () => this.screen(), meanwhile = () => sleep(30) } = {}) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const text = await read();
      const match = typeof pattern === "string" ? text.includes(pattern) : pattern.exec(text);
      if (match) return match;
      if (Date.now() > deadline) throw new Error(`${this.name} never saw ${pattern} in:\n${text}`);
      await meanwhile();
    }
  }
}
