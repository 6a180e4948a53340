// What a page does about its seats unasked: it says that one has gone, and lets paused bots go on.

import { post } from "./http.js";
import { openSheet } from "./sheet.js";

const PAUSE = 3000; // milliseconds in which to take a seat back, before each of its bot's turns

const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const gone = /** @type {HTMLElement} */ (document.getElementById("table-gone"));

new MutationObserver(() => gone.childElementCount && openSheet(gone.id)).observe(gone, {
  childList: true,
});

/** The ply at which the bots wait for this page, once it has shown all that they did. */
const pausedAt = () =>
  board.dataset.state === "theirs" && document.querySelector("#table-quick [data-paused]")
    ? board.dataset.ply
    : undefined;

/** @type {string | undefined} */
let ply;
let timer = 0;

/** It is asked again and again, as the page may be out of sight or its post be lost. */
function carryOn() {
  if (!document.hidden) post(`${board.dataset.base}/carry-on`, { ply }).catch(() => {});
}

new MutationObserver(() => {
  if (pausedAt() === ply) return;
  clearInterval(timer);
  ply = pausedAt();
  if (ply) timer = setInterval(carryOn, PAUSE);
}).observe(board, { attributeFilter: ["data-state"] });
