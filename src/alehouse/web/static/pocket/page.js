// On every page of a pocket: keeps the worker awake, and passes on what it has to tell.

import { _ } from "../js/words.js";
import { listenForDownloads } from "./downloads.js";
import { offerInstalling, offerUpdates, showIfKept } from "./keeping.js";
import { ask, home, say, unsay } from "./worker-link.js";

const HEARTBEAT = 15000; // browsers end a worker that has been idle for 30 seconds
const SLOW = 700; // for how long a tap may wait without a word
const LONGEST_START = 120000;

const atHome = location.pathname === new URL(home).pathname;
let waking = false;
let untouchedHome = atHome && !location.search;

async function wake() {
  const worker = navigator.serviceWorker.controller;
  if (document.hidden || waking || !worker) return;
  waking = true;
  const { trouble } = await ask(worker, "wake");
  waking = false;
  unsay(_("Starting…"));
  // The site's first page says what is wrong. It stands in for any page but the home page.
  if (trouble) return atHome ? location.assign(`${home}device`) : location.reload();
  if (untouchedHome) await refreshHome();
}

/** What the worker had drawn ahead may be days old. */
async function refreshHome() {
  const page = new DOMParser().parseFromString(await (await fetch(home)).text(), "text/html");
  const [fresh, shown] = [page, document].map((each) => each.querySelector("main"));
  if (!untouchedHome || !fresh || !shown) return;
  untouchedHome = false;
  if (page.documentElement.lang !== document.documentElement.lang) location.reload();
  else if (!fresh.isEqualNode(shown)) shown.replaceWith(fresh);
}

for (const type of ["mousedown", "focusin"]) addEventListener(type, () => (untouchedHome = false));
addEventListener("click", ({ target }) => {
  if (!waking || !(target instanceof Element && target.closest("a, button, [data-move]"))) return;
  setTimeout(() => waking && say(_("Starting…"), LONGEST_START), SLOW);
});
new BroadcastChannel(`alehouse ${home}`).onmessage = ({ data }) => {
  if (data.news === "changed") dispatchEvent(new Event("pocket-changed"));
  if (data.news === "stalled") say(_("Nothing can be saved on this device just now, so the game waits. Is it full?"));
};
navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
document.addEventListener("visibilitychange", wake);
setInterval(wake, HEARTBEAT);
listenForDownloads();
offerInstalling();
showIfKept();
if (atHome) offerUpdates();
// Starting takes all of the worker's time, so it waits until this page has its files.
addEventListener("load", () => document.fonts.ready.then(wake));
