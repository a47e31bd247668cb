// One short game from the title to the review of a death, played in each of three ways.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Browser, DESKTOP, PHONE, PHONE_ON_ITS_SIDE } from "./browser.js";
import { LocalGame } from "./server.js";

/** Each control is named as the page labels it, and by the key that does the same. */
function pointer(ann, how) {
  const { page } = ann;
  const press = (within, label) => page.locator(`${within} button`, { hasText: label }).first()[how]();
  return {
    async entry(label) {
      const id = await page.textContent("#dialog-title");
      await press("#rows", label);
      await sleep(250);
      // A finger's first touch only selects.
      const isStillOpen = (await page.isVisible("#dialog")) && (await page.textContent("#dialog-title")) === id;
      if (how === "tap" && isStillOpen) await press("#rows", label);
    },
    button: (label) => press("#dialog-buttons", label),
    action: (label) => press("#actions", label),
    offer: (label) => press("#foot", label),
    async stepEast() {
      const [x, y] = await ann.cellAt(1, 0);
      await (how === "tap" ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    },
  };
}

function keyboard(ann) {
  const press = (_, key) => ann.press(key);
  const entry = async (label) => ann.press(await ann.page.locator("#rows button", { hasText: label }).first().locator("kbd").textContent());
  return { entry, button: press, action: press, offer: press, stepEast: () => ann.press("ArrowRight") };
}

const WAYS = [
  ["mouse", DESKTOP, (ann) => pointer(ann, "click")],
  ["touch", PHONE, (ann) => pointer(ann, "tap")],
  ["touch-sideways", PHONE_ON_ITS_SIDE, (ann) => pointer(ann, "tap")],
  ["keys", DESKTOP, keyboard],
];

for (const [way, device, controls] of WAYS) {
  test(`a whole game with only ${way}`, async (context) => {
    const game = await new LocalGame(context).start("--pack", join(import.meta.dirname, "short-game"));
    const ann = await Browser.open(game, "ann", device);
    const use = controls(ann);
    const reach = async (pattern, title) => {
      await ann.until(pattern);
      if (way !== "keys") await ann.audit(`${way}-${title}`);
    };
    const repeat = (pattern, step) => ann.until(pattern, { read: () => ann.messages(), meanwhile: () => step().then(() => sleep(200)) });

    await reach("New character", "title");
    await use.entry("New character");
    await reach("Choose a species", "species");
    await use.entry("Human");
    await ann.until("Choose a background");
    await use.entry("Wizard");
    await reach("Health ", "start");

    await use.stepEast();
    await ann.until(/· 1\saction\b/);
    await repeat(/You kill the tethered goat/, async () => {
      await use.action("Spells", "z");
      await reach("Cast", "spells");
      await use.entry(/Mote/);
      await use.offer("Fire", "Enter");
    });
    await repeat(/(You kill the tethered goat[^]*){2}/, () => use.action("Fight", "Tab"));
    await repeat(/You pick up .* potion/, () => use.action("Explore", "o"));

    await use.action("Pack", "i");
    await reach("Pack:", "pack");
    await use.entry(/ potion(?! of)/);
    await reach("You do not know this potion", "item");
    await use.button("Quaff", "q");
    await ann.hears(/potion of healing/);

    await use.offer("Descend", ">");
    await reach(/floor 2/, "fight");
    await ann.until("You have died", {
      async meanwhile() {
        if (await ann.page.isVisible("#prompt")) await use.offer("Go ahead", "Y");
        else if (!(await ann.page.isVisible("#dialog"))) await use.action("Fight", "Tab");
        await sleep(250);
      },
    });
    await reach("Killed by a mad bull", "death");
    await use.button("Review the end", "r");
    await ann.page.locator(".past-map").waitFor();
    await reach(/gores you/, "review");

    await ann.page.reload();
    await ann.page.locator(".past-map").waitFor();
    await ann.until(/gores you/);
    assert.deepEqual(ann.faults, []);
  });
}
