// A player on the real `ssh`, or on another `program`, in a pseudo-terminal from `script`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { PASSWORD, Player } from "./server.js";

const [COLUMNS, ROWS] = [100, 30];
const KEYS = { Enter: "\r", Tab: "\t", Escape: "\x1b" };

/** With a key of its own, and nothing from the home folder of whoever runs the tests. */
export function sshArguments(server, name, address = server.ssh) {
  const key = join(server.folder, `${name}.key`);
  if (!existsSync(key)) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const [host, port] = address.split(":");
  const options = [
    `UserKnownHostsFile=${join(server.folder, "known_hosts")}`,
    "StrictHostKeyChecking=accept-new",
    "IdentitiesOnly=yes",
    "IdentityAgent=none",
  ];
  return ["-F", "/dev/null", "-i", key, ...options.flatMap((option) => ["-o", option]), "-p", port, `${name}@${host}`];
}

export class Terminal extends Player {
  #emulator = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
  #child;

  constructor(server, name, { address, before = [], program = ["ssh", ...before, ...sshArguments(server, name, address)] } = {}) {
    super();
    this.name = name;
    const quoted = program.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    const command = `stty cols ${COLUMNS} rows ${ROWS}; exec ${quoted.join(" ")}`;
    const env = { ...process.env, TERM: "xterm-256color", SHELL: "/bin/sh" };
    // The program inherits the fourth pipe, so "close" waits for it as well as for `script`.
    this.#child = spawn("script", ["-qec", command, "/dev/null"], { env, stdio: ["pipe", "pipe", "pipe", "pipe"] });
    this.#child.stdout.on("data", (bytes) => this.#emulator.write(bytes));
    this.status = once(this.#child, "close").then(([status]) => status);
    server.afterwards(() => this.close());
  }

  /** Closes the window, and waits until the program has saved and ended. */
  async close() {
    this.#child.kill("SIGKILL");
    await this.status;
  }

  /** It keeps the key, too. */
  async signUp() {
    const answers = [["New password:", PASSWORD], ["password again:", PASSWORD], ["from now on?", "y"]];
    for (const [prompt, answer] of answers) {
      await this.until(prompt);
      this.type(`${answer}\r`);
    }
  }

  screen() {
    const { active } = this.#emulator.buffer;
    return Array.from({ length: active.length }, (_, y) => active.getLine(y).translateToString(true)).join("\n");
  }

  type(text) {
    this.#child.stdin.write(text);
  }

  /** As a terminal does, it marks the text only if it has been asked to. */
  paste(text) {
    this.type(this.#emulator.modes.bracketedPasteMode ? `\x1b[200~${text}\x1b[201~` : text);
  }

  press(key) {
    this.type(KEYS[key] ?? key);
  }
}
