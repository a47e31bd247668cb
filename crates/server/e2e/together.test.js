// One player in Chromium and one on OpenSSH, in the same dungeon.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser } from "./browser.js";
import { TestServer } from "./server.js";
import { sshArguments, Terminal } from "./terminal.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a browser and ssh sign up, form a party, chat and kill a monster together", async (context) => {
  const server = await TestServer.open(context, "--pack", join(import.meta.dirname, "pack"));
  const [ann, bob] = [await Browser.open(server, "ann"), new Terminal(server, "bob")];
  await ann.audit("desktop-entrance");
  await Promise.all([ann.submit(), bob.signUp()]);
  await ann.until("Shared world");
  await ann.audit("desktop-lobby");
  await Promise.all([ann.enterSharedWorld(), bob.enterSharedWorld()]);
  await ann.until(/IN VIEW[^]*bob/i);
  await bob.until("@ ann");

  await ann.type("+a");
  await bob.until("Ann asks you to form a party");
  bob.type("+a");
  await ann.hears("Bob is in your party");
  await bob.until("Ann is in your party");

  await ann.type("'down we go\n");
  await bob.until("[party] <ann> down we go");
  bob.type(`t${MARKUP}\r`);
  await ann.hears(`<bob> ${MARKUP}`);
  assert.equal(await ann.page.locator("#game img").count(), 0);
  await ann.photograph("desktop-town");

  await ann.type(">");
  await ann.until("depth 1 ·");
  await ann.until(/bob\s+at depth 0/);
  bob.type(">");
  await bob.until("Depth 1");
  const fight = async () => {
    await Promise.all([ann.press("Tab"), bob.press("Tab")]);
    await sleep(300);
  };
  await ann.until(/Bob slashes the old boar/, { meanwhile: fight, read: () => ann.messages() });
  await bob.until(/Ann\s+slashes/, { meanwhile: fight });
  await ann.audit("desktop-party");
  await ann.until(/You kill the old boar|The old boar dies/, { meanwhile: fight, read: () => ann.messages() });
  for (const player of [ann, bob]) await player.until(/(Lv|level) 1[ ·]+[1-9]\d*%/);

  assert.deepEqual(ann.faults, []);
  assert.equal(await server.stop(), 0);
  await ann.page.getByText("Reconnecting").waitFor();
  await bob.status;
});

test("ssh logs in by key, and is refused a command, SFTP and forwarding", async (context) => {
  const server = await TestServer.open(context);
  const first = new Terminal(server, "bob");
  await first.signUp();
  await first.until("Shared world");
  first.type("q");
  assert.equal(await first.status, 0);
  await new Terminal(server, "bob").until("Shared world");

  const ssh = (before, after) => {
    const words = ["-o", "BatchMode=yes", ...before, ...sshArguments(server, "bob"), ...after];
    return spawnSync("ssh", words, { encoding: "utf8", timeout: 60_000 });
  };
  const attempts = [
    [ssh([], ["echo hello"]), /exec request failed/],
    [ssh(["-s"], ["sftp"]), /subsystem request failed/],
    [ssh(["-W", server.http], []), /administratively prohibited/],
    [ssh(["-N", "-o", "ExitOnForwardFailure=yes", "-R", `0:${server.http}`], []), /forwarding failed/],
  ];
  for (const [{ status, stdout, stderr }, why] of attempts) {
    assert.deepEqual([status, stdout], [255, ""]);
    assert.match(stderr, why);
  }
});
