// The game at home: moving between the terminal and the browser, and who may open it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { Browser } from "./browser.js";
import { BINARY, LocalGame } from "./server.js";
import { Terminal } from "./terminal.js";

test("a game goes from the terminal to the browser and back, and a closed tab or window loses nothing", async (context) => {
  const game = new LocalGame(context);
  const inTerminal = (...flags) => new Terminal(game, "ann", { program: [BINARY, "--data-dir", game.folder, ...flags] });
  const first = inTerminal("--seed", "1", "--species", "troll");
  await first.until("Actions 0");
  first.type("..");
  await first.until("Actions 2");
  first.type("S");
  assert.equal(await first.status, 0);

  const ann = await Browser.open(await game.start(), "ann");
  await ann.until(/Continue\s+Troll/);
  await ann.type("c");
  await ann.until("Welcome back");
  await ann.type("...");
  assert.equal(await ann.countActions(), 5);
  const savedAt = () => statSync(join(game.folder, "game/current.save"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const before = savedAt();
  await ann.page.close();
  await ann.until("saved", { read: () => (savedAt() > before ? "saved" : "") });
  await game.stop("SIGKILL");

  const last = inTerminal();
  await last.until(/Continue +Troll/);
  last.type("c");
  await last.until("Actions 5");
  last.type(".");
  await last.until("Actions 6");
  await last.close();

  const again = inTerminal();
  await again.until(/Continue +Troll/);
  again.type("c");
  await again.until("Actions 6");
  assert.deepEqual(ann.faults, []);
});

test("it refuses a wrong secret, a foreign origin and a foreign Host", async (context) => {
  const { http } = await new LocalGame(context).start();
  const { origin, port } = new URL(http);
  const upgrade = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": "13", "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  const status = async (url, headers) => {
    const request = get(url, { headers, agent: false });
    const [response] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
    response.socket.destroy();
    return response.statusCode;
  };
  assert.equal(await status(http), 200);
  assert.equal(await status(`${http}ws/screen`, { ...upgrade, origin }), 101);
  const refused = [
    [`${origin}/`],
    [`${origin}/${"a".repeat(26)}/`],
    [`${origin}/${"a".repeat(26)}/ws/screen`, { ...upgrade, origin }],
    [`${http}ws/screen`, { ...upgrade, origin: "http://elsewhere.example" }],
    [http, { host: `elsewhere.example:${port}` }],
    [`${http}ws/screen`, { ...upgrade, host: `elsewhere.example:${port}`, origin: `http://elsewhere.example:${port}` }],
  ];
  for (const request of refused) assert.match(String(await status(...request)), /^4/, JSON.stringify(request));
});
