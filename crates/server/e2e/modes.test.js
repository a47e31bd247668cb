// Puzzles, sprints and records on a server, and its plain web pages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser } from "./browser.js";
import { LocalGame, TestServer } from "./server.js";
import { Terminal } from "./terminal.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** From a game to its end, and back to the menu. */
async function abandon(player) {
  await player.type("Q");
  await player.until("Abandon this character");
  await player.type("Y");
  await player.until("You have given up");
  await player.type("m");
  await player.until("Records");
}

test("ssh plays a puzzle and a sprint, and its private run waits", async (context) => {
  const bob = new Terminal(await TestServer.open(context), "bob");
  await bob.signUp();
  await bob.enterPrivateRun();
  bob.type("..");
  await bob.until("Actions 2");
  for (const [keys, words] of [["S", "Puzzles"], ["z\r", "Par "], [".", "Actions 1"], ["\x7f", "Undone"], ["S", "par "], ["\x1b", "Sprints"], ["iaaa", "Actions 0"], ["S", "Sprints"], ["i", "Continue"], ["c", "Actions 0"]]) {
    bob.type(keys);
    await bob.until(words);
  }
  await abandon(bob);
  bob.type("p");
  await bob.until("Actions 2");
});

test("a finished game has pages and a replay for anyone, unless it is private or today's daily", async (context) => {
  const server = await TestServer.open(context);
  const ann = await Browser.open(server, "ann");
  await ann.submit();
  await ann.enterPrivateRun();
  await ann.type('..."n');
  await ann.page.fill("#dialog-field", MARKUP);
  await ann.press("Enter");
  await ann.until(MARKUP);
  await ann.press("Escape");
  await abandon(ann);
  await ann.type("d");
  await ann.until("Play now");
  await ann.type("p");
  await ann.until(/\b0\sactions/);
  await abandon(ann);

  const visitor = await Browser.open(server, "visitor");
  const { page } = visitor;
  const status = async (path) => (await fetch(`http://${server.http}/${path}`)).status;
  assert.deepEqual(await Promise.all(["scores", "player/ann", "game/1", "game/2", "game/x", "player/nobody"].map(status)), [200, 200, 200, 404, 404, 404]);
  await page.goto(`http://${server.http}/player/ann`);
  await visitor.audit("page-player");
  await page.getByRole("link", { name: "Minotaur fighter" }).click();
  assert.ok((await page.textContent("pre")).includes(MARKUP));
  await visitor.audit("page-game");
  await page.getByRole("link", { name: "Watch the replay" }).click();
  await visitor.until(/the end[^]*Actions 3/);
  await visitor.audit("page-replay");
  await visitor.press("q");
  await page.getByRole("link", { name: "More of ann" }).waitFor();

  // One address cannot take every place.
  const watch = () => new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/ws/replay/1`);
    socket.onmessage = ({ data }) => resolve(data.includes("Too many replays"));
  });
  const refusals = [];
  for (let tries = 0; tries < 3; tries += 1) refusals.push(await page.evaluate(watch));
  assert.deepEqual([refusals[0], refusals[2]], [false, true]);
  await page.reload();

  await ann.type("r");
  await ann.until("Keep private");
  await ann.audit("desktop-records");
  await ann.type("p");
  await ann.until("Make public");
  assert.deepEqual(await Promise.all(["player/ann", "game/1"].map(status)), [404, 404]);
  await page.goto(`http://${server.http}/?replay=1`);
  await visitor.until("There is no such replay");
  assert.deepEqual([...ann.faults, ...visitor.faults], []);
});

test("at home, a puzzle is undone by mouse, and a past game is replayed", async (context) => {
  const ann = await Browser.open(await new LocalGame(context).start(), "ann");
  const click = (label) => ann.page.locator("#game button:visible", { hasText: label }).first().click();
  await click("Puzzles");
  await ann.until("par ");
  await ann.audit("desktop-puzzles");
  await click("Choose");
  await ann.until("Par ");
  await ann.audit("desktop-puzzle");
  await ann.page.locator("#actions button", { hasText: "Wait" }).click();
  await click("Undo");
  await ann.until(/Undone[^]*· 0\sactions/);
  await ann.type("S");
  await ann.press("Escape");
  await click("Play now");
  await ann.until("Health ");
  await abandon(ann);
  for (const label of ["Records", "Past games", "Replay"]) await click(label);
  await ann.until("the end");
  await click("Leave");
  await ann.until("Past games");
  assert.deepEqual(ann.faults, []);
});
