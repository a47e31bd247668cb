// The page's own menu: buttons for the game's other screens, and the settings that this browser keeps.

/** @import { Scene } from "./scene.js" */
import { pictureOf } from "./art.js";
import { pictureElement } from "./dom.js";
import { field, find, part, recall, remember } from "./page.js";
import { DEFAULT_VOLUME, playSounds } from "./sound.js";

/** @param {Scene} scene */
export function prepareMenu(scene) {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-action], [data-icon]"))) {
    const { action, icon } = button.dataset;
    if (action) button.dataset.input = JSON.stringify({ action });
    if (icon) button.prepend(pictureElement(pictureOf(`interface.${icon}`)));
  }
  const menu = find("menu", HTMLDialogElement);
  part("open-menu").onclick = part("open-settings").onclick = () => menu.showModal();
  menu.onclick = ({ target }) => (target === menu || (target instanceof Element && target.closest("[data-action], #close-menu"))) && menu.close();
  menu.onclose = () => part("screen").focus();
  const [volume, glyphs] = [field("volume"), field("glyphs")];
  volume.value = recall("volume") || DEFAULT_VOLUME;
  volume.onchange = () => {
    remember("volume", volume.value);
    playSounds([{ on: "hit", delay: 0 }]);
  };
  glyphs.checked = recall("glyphs") === "on";
  glyphs.onchange = () => {
    remember("glyphs", glyphs.checked ? "on" : "off");
    scene.refresh();
  };
  for (const [id, factor] of /** @type {const} */ ([["zoom-in", 1.3], ["zoom-out", 1 / 1.3]])) {
    part(id).onclick = () => {
      scene.camera.zoomBy(factor);
      scene.refresh();
    };
  }
}
