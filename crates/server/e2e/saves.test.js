// Moving a private run through the page, which asks before anything is unranked or replaced.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Browser } from "./browser.js";
import { TestServer } from "./server.js";

test("the page names the run before a download unranks it or an upload replaces it", async (context) => {
  const server = await TestServer.open(context);
  const ann = await Browser.open(server, "ann");
  const { page } = ann;
  await ann.submit();
  await ann.enterPrivateRun();
  await ann.type("S");
  await ann.until("Private run");
  await page.click("#open-account");

  let agrees = false;
  const questions = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    return agrees ? dialog.accept() : dialog.dismiss();
  });
  const file = join(server.folder, "run.save");

  await page.click("#download");
  await page.getByText("still ranked").waitFor();
  agrees = true;
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await download.saveAs(file);

  agrees = false;
  await page.setInputFiles("#save", file);
  await page.getByText("Nothing was uploaded").waitFor();
  agrees = true;
  await page.setInputFiles("#save", file);
  await page.getByText("The old one is kept").waitFor();

  assert.equal(questions.length, 4);
  for (const question of questions) assert.match(question, /level 1, depth 1/);
  assert.deepEqual(ann.faults, []);
});
