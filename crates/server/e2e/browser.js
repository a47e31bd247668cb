// A player in headless Chromium.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PASSWORD, PATIENCE, Player } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 800, height: 370 } };
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"];

export class Browser extends Player {
  /** Errors on the page, and requests to anywhere but the server. */
  faults = [];
  sent = [];
  bytesReceived = 0;

  static async open(server, name, device = DESKTOP, address = server.http) {
    const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const executablePath = process.env.CHROMIUM ?? found();
    const browser = await chromium.launch({ executablePath, args: QUIET.map((what) => `--disable-${what}`) });
    server.afterwards(() => browser.close());
    const [page, home] = [await (await browser.newContext(device)).newPage(), address.startsWith("http") ? address : `http://${address}/`];
    const player = Object.assign(new Browser(), { name, page });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => player.faults.push(error.stack));
    page.on("request", (request) => request.url().startsWith(home) || player.faults.push(request.url()));
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => player.sent.push(JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => (player.bytesReceived += payload.length));
    });
    await page.goto(home);
    return player;
  }

  /** Fills in whichever form is showing. */
  async submit(password = PASSWORD) {
    await this.page.fill("#name", this.name);
    await this.page.fill("#password", password);
    await this.page.click("#enter");
  }

  screen() {
    return this.page.evaluate(() => [...document.querySelectorAll("#stage, #side, #dialog-layer, #tooltip, #notice, #curtain")].map((part) => (part.hidden ? "" : part.innerText)).join("\n"));
  }

  /** Where on the page the cell is that lies this far from the player. */
  cellAt(dx, dy) {
    return this.page.evaluate(([right, down]) => {
      const { x, y, width, height } = document.getElementById("screen").getBoundingClientRect();
      const across = matchMedia("(pointer: coarse)").matches ? 11 : 14;
      const cell = (16 * Math.round((Math.min(width, height) * devicePixelRatio) / across / 16)) / devicePixelRatio;
      return [x + width / 2 + right * cell, y + height * 0.43 + down * cell];
    }, [dx, dy]);
  }

  /** Adds the serious findings of axe-core on this screen to the faults. */
  async audit(title) {
    await this.photograph(title);
    if (!(await this.page.evaluate("Boolean(window.axe)"))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
    for (const { id, impact, nodes } of violations) {
      if (["serious", "critical"].includes(impact)) this.faults.push(`${title}: ${id} in ${nodes[0].html}`);
    }
  }

  /** What a screen reader would have said. */
  async messages() {
    return (await this.page.locator("#log p").allTextContents()).join("\n");
  }

  hears(pattern) {
    return this.until(pattern, { read: () => this.messages() });
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  /** Through the real clipboard. */
  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("ControlOrMeta+v");
  }

  /** Only if SCREENSHOTS names a folder. */
  async photograph(title) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${title}.png`) });
  }
}
