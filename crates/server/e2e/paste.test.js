// Pasting, in a browser and over ssh.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, PHONE } from "./browser.js";
import { TestServer } from "./server.js";
import { Terminal } from "./terminal.js";

async function pasteEverywhere(player) {
  await player.enterPrivateRun();
  await player.paste("..hjkl\n".repeat(20_000));
  await player.until("no text field is open");
  await player.type("t");
  await player.paste("😀".repeat(5000));
  await player.until("holds 200 characters");
  await player.paste("<b>one</b>\n\x1b[2Jtwo\n");
  await player.until("Say: <b>one</b>  [2Jtwo_");
  await player.press("Enter");
  await player.until(new RegExp(`<${player.name}> <b>one</b> +\\[2Jtwo`));
  assert.equal(await player.countActions(), 0);
}

test("a browser pastes into chat, and nowhere else", async (context) => {
  const ann = await Browser.open(await TestServer.open(context), "ann");
  await ann.submit();
  await ann.enterPrivateRun();
  await ann.paste("..hjkl\n".repeat(20_000));
  await ann.until("no text field is open");
  await ann.page.click("#chat");
  await ann.paste("<u>one</u>");
  await ann.press("Enter");
  await ann.until("<ann> <u>one</u>");
  assert.equal(await ann.page.locator("#game u").count(), 0);
  assert.equal(await ann.countActions(), 0);
  assert.deepEqual(ann.faults, []);
});

test("ssh pastes into chat, and nowhere else", async (context) => {
  const bob = new Terminal(await TestServer.open(context), "bob");
  await bob.signUp();
  await pasteEverywhere(bob);
});

test("a phone chats with what its keyboard inserts at once", async (context) => {
  const ann = await Browser.open(await TestServer.open(context), "ann", PHONE);
  await ann.submit();
  await ann.enterPrivateRun();
  await ann.page.tap("#chat");
  await ann.page.keyboard.insertText("今日は...");
  await ann.press("Enter");
  await ann.hears("<ann> 今日は...");
  assert.equal(await ann.countActions(), 0);
});
