// Measures the browser client: `npm run measure`, with TICKDELVE naming a release build.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser } from "./browser.js";
import { LocalGame, TestServer } from "./server.js";

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))].toFixed(1);
const spread = (values) => `median ${percentile(values, 0.5)} ms, 95th percentile ${percentile(values, 0.95)} ms`;

/** Thirty creatures in view, which all move and none of which does harm. */
const CROWD = `
branch.descent.drawn = ["crowd"]
[vault.crowd]
name = "crowd"
rows = ["###############", ${Array(3).fill('"#.g.g.g.g.g...#"')}, "#.............#", "#......@......#", "#.............#", ${Array(3).fill('"#...g.g.g.g.g.#"')}, "###############"]
legend = [{ mark = "g", monster = "goblin", awake = true }]
[monster.goblin]
hp = 9000
props.erratic = 50
attacks = [{ verb = "nudge", damage = 0 }]
`;

/** Runs in the page. It times the client's own script, in each message and each drawing. */
function timeScripts() {
  Object.assign(window, { frames_: [], answers: [], spent: 0, pressed: 0, answered: false });
  const timed = (work, after) => (argument) => {
    const start = performance.now();
    work(argument);
    window.spent += performance.now() - start;
    after(argument);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request(timed(draw, () => {
      window.frames_.push(window.spent);
      if (window.answered && window.pressed) window.answers.push(performance.now() - window.pressed);
      if (window.answered) window.pressed = 0;
      [window.spent, window.answered] = [0, false];
    }));
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(hear) {
      set.call(this, hear && timed(hear, ({ data }) => (window.answered ||= data.includes('"screen"'))));
    },
  });
  addEventListener("keydown", ({ timeStamp }) => (window.pressed = timeStamp), true);
}

function crowdIn(folder) {
  writeFileSync(join(folder, "crowd.toml"), CROWD);
  return ["--pack", join(folder, "crowd.toml"), "--seed", "1"];
}

async function walk(ann, steps, pause) {
  for (let step = 0; step < steps; step++) {
    await ann.press("hkljyunb"[step % 8]);
    await sleep(pause);
  }
}

test("from the address to the title", async (context) => {
  const ann = await Browser.open(await new LocalGame(context).start(), "ann");
  const session = await ann.page.context().newCDPSession(ann.page);
  await session.send("Network.enable");
  await session.send("Network.setCacheDisabled", { cacheDisabled: true });
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 });
  let bytes = 0;
  session.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  const start = Date.now();
  await ann.page.reload();
  await ann.until("Play now");
  context.diagnostic(`${Date.now() - start} ms and ${bytes} bytes`);
});

test("frames and keys among thirty creatures", async (context) => {
  const game = new LocalGame(context);
  const ann = await Browser.open(await game.start(...crowdIn(game.folder)), "ann");
  await ann.page.addInitScript(timeScripts);
  await ann.page.reload();
  await ann.until("Health ");
  await walk(ann, 40, 150);
  context.diagnostic(`from a key to its drawing: ${spread(await ann.page.evaluate("answers"))}`);
  await (await ann.page.context().newCDPSession(ann.page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await ann.page.evaluate("frames_.length = 0");
  await walk(ann, 20, 300);
  context.diagnostic(`script in a frame, slowed four times: ${spread(await ann.page.evaluate("frames_"))}`);
});

test("traffic of a player who explores and fights in the shared world", async (context) => {
  const ann = await Browser.open(await TestServer.open(context), "ann");
  await ann.submit();
  await ann.enterSharedWorld();
  await ann.type(">");
  await ann.until("depth 1 ·");
  const [start, before] = [Date.now(), ann.bytesReceived];
  while (Date.now() - start < 20_000) {
    await ann.press((await ann.page.locator("#creatures button").count()) > 0 ? "Tab" : "o");
    await sleep(250);
  }
  context.diagnostic(`${((ann.bytesReceived - before) / (Date.now() - start)).toFixed(1)} kB a second`);
});
