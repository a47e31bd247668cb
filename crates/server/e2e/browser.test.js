// The browser client by itself: its keys, its pointer, a gamepad, reloading and reconnecting.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser } from "./browser.js";
import { LocalGame, TestServer } from "./server.js";

async function inLocalGame(context) {
  const ann = await Browser.open(await new LocalGame(context).start("--seed", "1"), "ann");
  await ann.until("Health ");
  return ann;
}

const keysSent = (ann) => ann.sent.flatMap(({ key }) => key ?? []);

test("keys arrive as the terminal's would, whatever the layout and the focus", async (context) => {
  const ann = await inLocalGame(context);
  const send = (type, init) => ann.page.dispatchEvent("#screen", type, init);
  await send("keydown", { key: "Dead", code: "Digit6", shiftKey: true });
  await ann.press("Escape");
  await ann.press("Alt+d");
  for (const key of ["F5", "F12"]) {
    await ann.press(key);
    await ann.press("Escape");
  }
  await ann.page.click("#facts");
  await ann.press(".");
  // Num Lock changes the name of a key between its press and its release.
  await send("keydown", { key: "ArrowLeft", code: "Numpad4" });
  await send("keyup", { key: "4", code: "Numpad4" });
  await sleep(600);
  assert.deepEqual(keysSent(ann), ["^", "Esc", "F5", "Esc", "F12", "Esc", ".", "Left"]);
  assert.deepEqual(ann.faults, []);
});

test("a click finds its cell after the pixels have changed size", async (context) => {
  const ann = await inLocalGame(context);
  const session = await ann.page.context().newCDPSession(ann.page);
  for (const deviceScaleFactor of [1, 2.5]) {
    await session.send("Emulation.setDeviceMetricsOverride", { width: 1280, height: 800, deviceScaleFactor, mobile: false });
    await sleep(400);
    await ann.page.mouse.click(...(await ann.cellAt(1, -1)), { button: "right" });
    await ann.until("Back");
    await ann.press("Escape");
  }
  const [first, second] = ann.sent.filter(({ inspect }) => inspect);
  assert.deepEqual(second, first);
});

test("a gamepad waits, and opens and closes the pack", async (context) => {
  const ann = await inLocalGame(context);
  await ann.page.evaluate(() => {
    const pad = { index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const push = async (number) => {
    for (const pressed of [true, false]) {
      await ann.page.evaluate(([at, state]) => (navigator.getGamepads()[0].buttons[at].pressed = state), [number, pressed]);
      await sleep(200);
    }
  };
  await push(1);
  await ann.until(/· 1\saction\b/);
  await push(6);
  await ann.until("Pack:");
  await push(1);
  await ann.until(/^(?![^]*Pack:)/);
  assert.deepEqual(ann.faults, []);
});

test("each dialog passes axe-core, and glyphs can stand in for sprites", async (context) => {
  const ann = await inLocalGame(context);
  for (const [key, title] of Object.entries({ "%": "sheet", m: "skills", A: "traits", p: "gods", G: "go-to", "/": "find", "\\": "known", v: "log", E: "encyclopedia", "?": "help", O: "options", ":": "commands" })) {
    await ann.press(key);
    await ann.page.locator("#dialog").waitFor();
    await ann.audit(`desktop-${title}`);
    await ann.press("Escape");
    await ann.page.locator("#dialog").waitFor({ state: "hidden" });
  }
  const picture = () => ann.page.evaluate(() => document.getElementById("screen").toDataURL());
  await ann.page.emulateMedia({ reducedMotion: "reduce" });
  await ann.page.click("#open-menu");
  await ann.audit("desktop-menu");
  const withSprites = await picture();
  await ann.page.check("#glyphs");
  await ann.page.click("#close-menu");
  await ann.audit("desktop-glyphs");
  assert.notEqual(await picture(), withSprites);
  assert.deepEqual(ann.faults, []);
});

test("a server's game outlasts a reload with its screen and its log, and a restart", async (context) => {
  const server = await TestServer.open(context);
  const ann = await Browser.open(server, "ann");
  await ann.page.route("**/api/sign-up", (route) => route.abort(), { times: 1 });
  await ann.submit();
  await ann.page.locator("#login-note:not(:empty)").waitFor();
  await ann.submit();
  await ann.enterSharedWorld();
  await ann.until(/· ([3-9]|\d\d)\sactions/, { meanwhile: () => ann.page.keyboard.down("ArrowLeft") });
  await ann.page.keyboard.up("ArrowLeft");
  await ann.type("%");
  await ann.until("Back");
  await ann.page.reload();
  await ann.until(/come for the[^]*Back/);
  assert.equal(await server.stop(), 0);
  await ann.page.getByText("Reconnecting").waitFor();
  await server.start();
  await ann.until("level 1, in town");
  assert.deepEqual(ann.faults, []);
});
