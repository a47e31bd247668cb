// The browser client by itself: touch, the mouse, resizing and reconnecting.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, PHONE } from "./browser.js";
import { TestServer } from "./server.js";

const widthOf = async (player) => Math.max(...(await player.screen()).split("\n").map((row) => row.length));

test("a phone plays by touch", async (context) => {
  const ann = await Browser.open(await TestServer.open(context), "ann", PHONE);
  await ann.photograph("phone-entrance");
  await ann.submit();
  const tap = (key) => ann.page.tap(`#pad [data-key="${key}"]`);
  await ann.until("Shared world");
  await ann.photograph("phone-lobby");
  await tap("Enter");
  await ann.until("Play now");
  await tap("Enter");
  await ann.until("Actions 0");
  await tap("Left");
  await ann.until("Actions 1");
  await tap(">");
  await ann.until("Depth 1");
  await ann.photograph("phone-dungeon");
  await tap("i");
  await ann.until("Pack:");
  await ann.photograph("phone-pack");
  assert.deepEqual(ann.faults, []);
});

test("a desktop clicks, holds a key, resizes, and outlasts a restart", async (context) => {
  const server = await TestServer.open(context);
  const ann = await Browser.open(server, "ann");
  await ann.submit();
  await ann.enterSharedWorld();

  const { x, y, width, height } = await ann.page.locator("#screen").boundingBox();
  await ann.page.mouse.click(x + width / 2, y + height / 3, { button: "right" });
  await ann.until("Esc back");
  await ann.press("Escape");
  await ann.until(/Actions ([3-9]|\d\d)/, { meanwhile: () => ann.page.keyboard.down("ArrowLeft") });
  await ann.page.keyboard.up("ArrowLeft");

  const before = await widthOf(ann);
  await ann.page.setViewportSize({ width: 1900, height: 700 });
  await ann.until("wider", { read: async () => ((await widthOf(ann)) > before ? "wider" : "") });

  assert.equal(await server.stop(), 0);
  await ann.page.getByText("Reconnecting").waitFor();
  await server.start();
  await ann.until("level 1, in town");
  assert.deepEqual(ann.faults, []);
});
