// The forms: signing up, logging in, and looking after an account.

import { call, reporting, request } from "./api.js";
import { logOut } from "./logout.js";
import { field, find, part, recall, remember } from "./page.js";

const LARGEST_SAVE_MIB = 8;

/** @param {{name: string, token: string}} login */
function keep({ name, token }) {
  remember("name", name);
  remember("token", token);
}

/** Leaves nothing in the account dialog for whoever opens it next. */
export function clearAccountDialog() {
  for (const form of part("account").querySelectorAll("form")) form.reset();
  part("keys").replaceChildren();
  part("account-note").textContent = "";
}

/** @param {() => void} onLogin */
export async function prepareEntrance(onLogin) {
  const [isNew, note] = [field("is-new"), part("login-note")];
  let policy = "open";
  const arrange = () => {
    part("enter").textContent = isNew.checked ? "Sign up and play" : "Log in";
    part("invitation-field").hidden = !isNew.checked || policy !== "invitation";
    field("password").autocomplete = isNew.checked ? "new-password" : "current-password";
    field("password").placeholder = isNew.checked ? "8 characters or more" : "";
  };
  isNew.checked = !recall("name");
  field("name").value = recall("name");
  arrange();
  part("tabs").onchange = arrange;

  // A server that refuses this would refuse a password too, but only after it had been sent.
  const askServer = async () => {
    const server = await call("GET", "server");
    policy = server.sign_up;
    part("tabs").hidden = policy === "closed";
    field("is-returning").checked ||= policy === "closed";
    const host = location.hostname.replace(/^\[|\]$/g, "");
    const port = server.ssh_port === 22 ? "" : `-p ${server.ssh_port} `;
    part("ssh").textContent = `ssh ${port}NAME@${host}`;
    part("terminal").hidden = false;
    arrange();
  };
  part("login").onsubmit = reporting(note, async () => {
    await askServer();
    const typed = {
      name: field("name").value.trim(),
      password: field("password").value,
      invitation: field("invitation").value,
    };
    keep(await call("POST", isNew.checked ? "sign-up" : "login", typed));
    field("password").value = field("invitation").value = "";
    field("is-returning").checked = true;
    arrange();
    onLogin();
  });
  await askServer().catch((error) => (note.textContent = error.message));
}

/** @param {{onLogout: (message: string) => void, onNewToken: () => void, onClose: () => void}} handlers */
export function prepareAccount({ onLogout, onNewToken, onClose }) {
  const dialog = find("account", HTMLDialogElement);
  /** @param {() => Promise<string | void>} action */
  const noted = (action) => reporting(part("account-note"), action);

  /** @param {{keys: string[]}} answer */
  const listKeys = ({ keys }) => part("keys").replaceChildren(...keys.map(keyRow));
  /** @param {string} fingerprint */
  const keyRow = (fingerprint) => {
    const row = Object.assign(document.createElement("li"), { className: "row" });
    const name = Object.assign(document.createElement("span"), { textContent: fingerprint });
    const remove = Object.assign(document.createElement("button"), { textContent: "Remove" });
    remove.onclick = noted(async () => listKeys(await call("DELETE", "keys", { fingerprint })));
    row.append(name, remove);
    return row;
  };
  /** @param {string} message */
  const reportLogout = (message) => (part("login-note").textContent = message);

  part("open-account").onclick = noted(async () => {
    part("account-name").textContent = recall("name");
    dialog.showModal();
    listKeys(await call("GET", "keys"));
  });
  part("close-account").onclick = () => dialog.close();
  dialog.onclose = () => {
    clearAccountDialog();
    onClose();
  };
  part("log-out").onclick = () => logOut(false, onLogout, reportLogout);
  part("log-out-everywhere").onclick = () => logOut(true, onLogout, reportLogout);
  part("add-key").onsubmit = noted(async () => {
    listKeys(await call("POST", "keys", { key: field("key").value }));
    field("key").value = "";
  });
  part("change-password").onsubmit = noted(async () => {
    const [old, next] = [field("old-password"), field("new-password")];
    keep(await call("POST", "password", { old: old.value, new: next.value }));
    old.value = next.value = "";
    listKeys({ keys: [] });
    onNewToken();
    return "The password is changed. Every other login has ended, and your SSH keys are removed.";
  });
  /** @returns {Promise<{summary: string, unranked: boolean} | null>} */
  const privateRun = async () => (await call("GET", "save/summary")).run;
  part("download").onclick = noted(async () => {
    const run = await privateRun();
    if (run && !run.unranked && !confirm(`Download your private run (${run.summary})? It will no longer be ranked.`)) {
      return "Nothing was downloaded, and the run is still ranked.";
    }
    const href = URL.createObjectURL(await (await request("GET", "save")).blob());
    Object.assign(document.createElement("a"), { href, download: "tickdelve.save" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return "To play on at home, run: tickdelve import tickdelve.save";
  });
  part("upload").onclick = () => field("save").click();
  field("save").onchange = noted(async () => {
    const [save] = field("save").files ?? [];
    field("save").value = "";
    if (!save) return "";
    // The server would hang up in the middle of it, and its reason would be lost.
    if (save.size > LARGEST_SAVE_MIB << 20) return `A save is at most ${LARGEST_SAVE_MIB} MiB.`;
    // The server refuses to replace a ranked run, and says so.
    const old = await privateRun();
    if (old?.unranked && !confirm(`Replace your private run (${old.summary}) with ${save.name}?`)) {
      return "Nothing was uploaded.";
    }
    await call("PUT", "save", save);
    return `That is now your private run.${old ? " The old one is kept, and the host can put it back." : ""}`;
  });
}
