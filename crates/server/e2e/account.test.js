// Signing up and logging out, in a browser and over ssh.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Browser, DESKTOP } from "./browser.js";
import { Network } from "./network.js";
import { PASSWORD, TestServer } from "./server.js";
import { Terminal } from "./terminal.js";

const tokenOf = ({ page }) => page.evaluate('localStorage.getItem("tickdelve-token")');

async function statusOf(server, token) {
  const response = await fetch(`http://${server.http}/api/keys`, { headers: { Authorization: `Bearer ${token}` } });
  return String(response.status);
}

test("logging out leaves nothing for the next person, even with the network down", async (context) => {
  const server = await TestServer.open(context);
  const network = await Network.open(server, server.http);
  const ann = await Browser.open(server, "ann", DESKTOP, network.address);
  const { page } = ann;
  await ann.submit();
  await ann.until("Shared world");
  await ann.type("ta secret\n");
  await ann.until("<ann> a secret");
  const token = await tokenOf(ann);
  await page.click("#open-account");
  for (const id of ["#old-password", "#new-password", "#key"]) await page.fill(id, "a secret");
  await ann.audit("desktop-account");

  network.stall();
  await page.click("#log-out");
  await page.locator("#entrance").waitFor();
  assert.equal(await tokenOf(ann), "");
  const left = `[document.body.textContent, ...[...document.querySelectorAll("input")].map((input) => input.value)]`;
  assert.doesNotMatch(String(await page.evaluate(left)), /a secret/);
  network.reset();
  network.resume();
  await ann.until("401", { read: () => statusOf(server, token) });
  assert.deepEqual(ann.faults, []);
});

test("logging out everywhere says whether it worked", async (context) => {
  const ann = await Browser.open(await TestServer.open(context), "ann");
  for (const [isStale, words] of [[false, "logged out everywhere"], [true, "could not be ended"]]) {
    await ann.submit();
    await ann.until("Shared world");
    if (isStale) await ann.page.evaluate('localStorage.setItem("tickdelve-token", "expired")');
    await ann.page.click("#open-account");
    await ann.page.click("#log-out-everywhere");
    await ann.page.locator("#login-note").getByText(words).waitFor();
    assert.equal(await tokenOf(ann), "");
  }
});

test("a name that is too long is refused, and not cut", async (context) => {
  const { page } = await Browser.open(await TestServer.open(context), "ann");
  await page.locator("#name").pressSequentially("a-name-of-seventeen");
  await page.fill("#password", PASSWORD);
  await page.click("#enter");
  await page.getByText("A name is 2 to 16").waitFor();
});

test("a quiet ssh shows every word, and only a key that it holds is kept", async (context) => {
  const server = await TestServer.open(context);
  const quiet = ["-o", "LogLevel=ERROR"];
  await new Terminal(server, "x", { before: quiet }).until("A name is 2 to 16");

  // It offers this key first, and has only the public half.
  const other = join(server.folder, "other");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", other]);
  rmSync(other);
  const bob = new Terminal(server, "bob", { before: [...quiet, "-i", other] });
  await bob.until("The name bob is free");
  await bob.signUp();
  await bob.until("Shared world");
  await new Terminal(server, "bob").until("Shared world");
});
