// The browser client. The server draws every screen of the game; this shows them, and sends keys.

import { prepareAccount, prepareEntrance } from "./account.js";
import { Cells } from "./cells.js";
import { Connection } from "./connection.js";
import { Display } from "./display.js";
import { listenToKeys } from "./keys.js";
import { field, find, part, recall, remember } from "./page.js";
import { listenToPointer } from "./pointer.js";

const MOST_LOG_LINES = 100;
const MIRROR_EVERY = 150;
const [ZOOM_STEP, MOST_ZOOM_STEPS] = [1.12, 5];

const canvas = find("screen", HTMLCanvasElement);
const cells = new Cells();
const display = new Display(canvas, cells);
let size = [0, 0];
/** The token that the connection uses. */
let token = "";
let isMirrorDue = false;

const connection = new Connection({
  greeting: () => ({ token: (token = recall("token")), size }),
  onCells(bytes) {
    const answered = cells.apply(bytes);
    display.refresh();
    mirror();
    return answered;
  },
  onLog(lines) {
    const log = part("log");
    log.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    while (log.childElementCount > MOST_LOG_LINES) log.firstElementChild?.remove();
  },
  onReady: () => (part("curtain").hidden = true),
  onBreak: (why) => drawCurtain(`${why} Reconnecting…`, false),
  onEnd(code, message) {
    if (code !== "logged-out") drawCurtain(message, true);
    else if (recall("token") && recall("token") !== token) play();
    else showEntrance(message);
  },
});

/** Keeps the screen as text too, for screen readers. */
function mirror() {
  if (isMirrorDue) return;
  isMirrorDue = true;
  setTimeout(() => {
    isMirrorDue = false;
    part("mirror").textContent = cells.text();
  }, MIRROR_EVERY);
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

const zoomSteps = () => Number(recall("zoom")) || 0;

function fit() {
  if (part("game").hidden) return;
  const fitted = display.fit(part("stage").getBoundingClientRect(), ZOOM_STEP ** zoomSteps());
  if (String(fitted) !== String(size)) connection.tell({ size: (size = fitted) });
}

/** @param {number} steps */
function zoom(steps) {
  remember("zoom", String(Math.max(-MOST_ZOOM_STEPS, Math.min(zoomSteps() + steps, MOST_ZOOM_STEPS))));
  fit();
  canvas.focus();
}

/** @param {string} message */
function showEntrance(message) {
  connection.close();
  remember("token", "");
  find("account", HTMLDialogElement).close();
  // The next person to log in here must not see this one's game or chat.
  cells.clear();
  canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
  for (const id of ["log", "mirror"]) part(id).replaceChildren();
  field("typing").value = "";
  [part("game").hidden, part("entrance").hidden] = [true, false];
  part("login-note").textContent = message;
  part(recall("name") ? "password" : "name").focus();
}

function play() {
  [part("game").hidden, part("entrance").hidden] = [false, true];
  part("open-account").textContent = recall("name");
  drawCurtain("Connecting…", false);
  fit();
  connection.open();
  canvas.focus();
}

listenToKeys(connection);
listenToPointer(canvas, display, connection);
new ResizeObserver(fit).observe(part("stage"));
// Safari lays its keyboard over the page, where other browsers make the page shorter.
visualViewport?.addEventListener("resize", () => {
  if (!visualViewport) return;
  part("game").style.setProperty("--visible-height", `${visualViewport.height * visualViewport.scale}px`);
});
part("smaller").onclick = () => zoom(-1);
part("larger").onclick = () => zoom(1);
part("rejoin").onclick = play;
// Another tab has logged out, perhaps without reaching the server.
addEventListener("storage", () => {
  if (!part("game").hidden && !recall("token")) showEntrance("");
});
prepareAccount({ onLogout: showEntrance, onNewToken: play, onClose: () => canvas.focus() });
if (recall("token")) play();
else showEntrance("");
await prepareEntrance(play);
