// Takes a member's device to where a round has put them, once: they may then look elsewhere.

import { get } from "./http.js";
import { recall, remember } from "./memory.js";

const EVERY = 2000;
const KEPT = 50;

const root = document.documentElement.dataset.root;
const led = () => /** @type {string[]} */ (/** @type {unknown} */ (recall("led")) ?? []);

/** Whether a table or bye is new to this browser, which from now on it isn't. @param {string} id */
function isNew(id) {
  if (led().includes(id)) return false;
  remember("led", [id, ...led()].slice(0, KEPT));
  return true;
}

/** On a club's own pages, the server marks the link to follow. */
function follow() {
  const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-lead]"));
  if (link && isNew(link.dataset.lead ?? "") && link.href) location.assign(link.href);
}

/** At a table, it has to be asked. @param {string} here */
async function ask(here) {
  const next = document.hidden ? null : await get(`${root}/t/${here}/club/next`).catch(() => null);
  if (next?.table && isNew(next.table)) location.assign(`${root}/t/${next.table}`);
  else if (next?.bye && isNew(next.bye)) location.assign(`${root}/t/${here}/club`);
  else setTimeout(ask, EVERY, here);
}

const table = document.querySelector("meta[name=club-table]")?.getAttribute("content");
if (table) {
  isNew(table);
  ask(table);
} else {
  addEventListener("redrawn", follow);
  follow();
}
