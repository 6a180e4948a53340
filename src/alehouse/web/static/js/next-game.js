// Once a slow table no longer waits for this player, leads to the next game that does.

import { get } from "./http.js";

const EVERY = 20000;

const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("table-onward"));

const isFree = () => ["theirs", "over"].includes(board.dataset.state ?? "");

async function look() {
  if (document.hidden || !isFree()) return;
  /** @type {string[]} */
  const [next] = await get(`${board.dataset.base}/next`).catch(() => []);
  link.hidden = !next || !isFree();
  if (next) link.href = `${document.documentElement.dataset.root}/t/${next}`;
}

let state = board.dataset.state;
new MutationObserver(() => {
  if (board.dataset.state === state) return;
  state = board.dataset.state;
  if (isFree()) look();
  else if (state !== "showing") link.hidden = true;
}).observe(board, { attributeFilter: ["data-state"] });
document.addEventListener("visibilitychange", look);
setInterval(look, EVERY);
