// The browser client. The game decides what is on each screen; this draws it, and sends what the player does.

/** @import { Update } from "./types.js" */
import { clearAccountDialog, prepareAccount, prepareEntrance } from "./account.js";
import { Connection } from "./connection.js";
import { listenToDialog, showDialog } from "./dialog.js";
import { listenToFields, showFields } from "./fields.js";
import { listenToGamepad } from "./gamepad.js";
import { showHud } from "./hud.js";
import { Held, listenToKeys } from "./keys.js";
import { prepareMenu } from "./menu.js";
import { Minimap } from "./minimap.js";
import { Model } from "./model.js";
import { say, showOverlays } from "./overlays.js";
import { field, find, part, recall, remember } from "./page.js";
import { listenToPastes } from "./paste.js";
import { listenToPointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { playSounds } from "./sound.js";
import { showTimeline } from "./timeline.js";
import { drawTitle } from "./title.js";

const isLocal = document.body.dataset.host === "local";
/** The number of a finished game, if the page is there only to replay it. */
const replayed = isLocal ? undefined : /^\?replay=(\d+)$/.exec(location.search)?.[1];
const needsLogin = !isLocal && !replayed;
const canvas = find("screen", HTMLCanvasElement);
const model = new Model();
const scene = new Scene(canvas, model);
/** The token that the connection uses. */
let token = "";
let reloaded = performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");

const connection = new Connection({
  path: replayed ? `ws/replay/${replayed}` : "ws/screen",
  greeting: () => (needsLogin ? { token: (token = recall("token")), reloaded } : undefined),
  onUpdate: show,
  onReady: () => (part("curtain").hidden = true),
  onBreak: (why) => drawCurtain(`${why} Reconnecting…`, false),
  onEnd(code, message) {
    if (replayed && model.screen) location.assign(`game/${replayed}`);
    else if (code !== "logged-out") drawCurtain(message, true);
    else if (recall("token") && recall("token") !== token) play();
    else showEntrance(message);
  },
});
const send = (/** @type {object} */ input) => connection.send(input);
const minimap = new Minimap(find("minimap", HTMLCanvasElement), send);

/** @param {Update} update */
function show(update) {
  reloaded = false;
  model.apply(update);
  const { screen, floor } = model;
  if (!screen) return;
  const { classList } = document.body;
  classList.toggle("playing", screen.hud !== null);
  classList.toggle("at-title", screen.map === null);
  classList.toggle("online", screen.is_online);
  classList.toggle("real-time", Boolean(screen.map?.step_ms));
  if (classList.contains("colour-blind") !== screen.is_colour_blind) {
    classList.toggle("colour-blind");
    scene.readInks();
  }
  playSounds(scene.update(update.cues ?? []));
  if (screen.hud) showHud(screen, screen.hud);
  if (screen.map && update.cells) minimap.show(floor, screen.map);
  showTimeline(screen);
  showOverlays(screen);
  showDialog(screen);
  showFields(screen, connection.isCaughtUp());
  if (update.said) say(update.said);
}

/**
 * @param {string} message
 * @param {boolean} isFinal
 */
function drawCurtain(message, isFinal) {
  part("curtain").hidden = false;
  part("status").textContent = message;
  part("rejoin").hidden = !isFinal;
  if (isFinal) part("rejoin").focus();
}

/** @param {string} message */
function showEntrance(message) {
  connection.close();
  remember("token", "");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // The next person to log in here must not see this one's game or chat.
  clearAccountDialog();
  model.clear();
  scene.update([]);
  document.body.className = "";
  for (const shown of document.querySelectorAll("#log, [data-shown]")) shown.replaceChildren();
  field("chat").value = field("dialog-field").value = "";
  [part("game").hidden, part("entrance").hidden] = [true, false];
  part("login-note").textContent = message;
  part(recall("name") ? "password" : "name").focus();
}

function play() {
  [part("game").hidden, part("entrance").hidden] = [false, true];
  part("open-account").textContent = recall("name");
  drawCurtain("Connecting…", false);
  connection.open();
  canvas.focus();
}

const held = new Held(connection);
listenToKeys(connection, model, held);
listenToGamepad(model, send, held);
listenToPointer(model, scene, send);
listenToDialog(send);
listenToFields(connection);
listenToPastes(connection);
prepareMenu(scene);
for (const picture of document.querySelectorAll("canvas.hall")) drawTitle(/** @type {HTMLCanvasElement} */ (picture));
field("seek").oninput = () => connection.isBehind() || send({ seek: Number(field("seek").value) });
part("rejoin").onclick = play;
// Safari lays its keyboard over the page, where other browsers make the page shorter.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport) part("game").style.setProperty("--visible-height", `${visualViewport.height * visualViewport.scale}px`);
});
if (!needsLogin) {
  play();
} else {
  // Another tab has logged out, perhaps without reaching the server.
  addEventListener("storage", () => {
    if (!part("game").hidden && !recall("token")) showEntrance("");
  });
  prepareAccount({ onLogout: showEntrance, onNewToken: play, onClose: () => canvas.focus() });
  if (recall("token")) play();
  else showEntrance("");
  await prepareEntrance(play);
}
