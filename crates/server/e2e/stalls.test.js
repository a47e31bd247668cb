// Keys pressed while the network stalls are never played, and the game goes on afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser, DESKTOP } from "./browser.js";
import { Network } from "./network.js";
import { TestServer } from "./server.js";
import { Terminal } from "./terminal.js";

async function playInBrowser(context) {
  const server = await TestServer.open(context);
  const network = await Network.open(server, server.http);
  const ann = await Browser.open(server, "ann", DESKTOP, network.address);
  await ann.submit();
  await ann.enterPrivateRun();
  return { ann, network, curtain: ann.page.locator("#curtain") };
}

test("a browser tells of a stall, and plays no key that was pressed during it", async (context) => {
  const { ann, network, curtain } = await playInBrowser(context);
  for (const directions of [["up", "down"], ["up"]]) {
    const start = Date.now();
    network.stall(directions);
    // These leave the page, so only the server can drop them. The later ones the page drops itself.
    await ann.type("..");
    await curtain.getByText("stalled").waitFor();
    context.diagnostic(`told of a stall (${directions}) after ${Date.now() - start} ms`);
    await ann.photograph("desktop-stalled");
    await ann.type("..");
    await sleep(1000);
    network.resume();
    await ann.until("Keys pressed meanwhile were ignored");
    await sleep(1000);
    await curtain.waitFor({ state: "hidden" });
    assert.equal(await ann.countActions(), 0);
  }
  assert.equal(ann.sent.filter(({ key }) => key === ".").length, 4);
  assert.deepEqual(ann.faults, []);
});

test("a browser comes back to its game and its log after a cut", async (context) => {
  const { ann, network, curtain } = await playInBrowser(context);
  await ann.type("tremember me\n");
  await ann.until("<ann> remember me");
  const longStall = async () => {
    network.stall();
    await sleep(6000);
    network.resume();
  };
  for (const cut of [() => network.cutSilently(), () => network.reset(), longStall]) {
    const greetings = () => ann.sent.filter(({ token }) => token).length;
    const before = greetings();
    const over = cut();
    await ann.type("..");
    await over;
    await ann.until("again", { read: () => (greetings() > before ? "again" : "") });
    await curtain.waitFor({ state: "hidden" });
    assert.equal(await ann.countActions(), 0);
    await ann.type("v");
    await ann.until(/Messages[^]*<ann> remember me[^]*Back/);
    await ann.press("Escape");
  }
  assert.equal((await ann.messages()).match(/remember me/g).length, 1);
  assert.deepEqual(ann.faults, []);
});

test("ssh plays no key that was pressed during a stall, and says so afterwards", async (context) => {
  const server = await TestServer.open(context);
  const network = await Network.open(server, server.ssh);
  const bob = new Terminal(server, "bob", { address: network.address });
  await bob.signUp();
  await bob.enterPrivateRun();
  network.stall();
  bob.type("..");
  await sleep(3000);
  bob.type("..");
  await sleep(100);
  network.resume();
  await bob.until("Keys pressed meanwhile were ignored");
  await sleep(1000);
  bob.type(".");
  assert.equal(await bob.countActions(), 1);
});
