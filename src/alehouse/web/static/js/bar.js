// Whose turn it is: in the bar, the list of seats, the tab's title, and aloud.

import { chime } from "./chime.js";
import { announce } from "./log.js";
import { _ } from "./words.js";

const [bar, headline, prompt] = ["bar", "headline", "prompt"].map((name) =>
  document.getElementById(`table-${name}`),
);
const title = document.title;
let called = false; // whether this device has been told that the turn is its own
let said = "";

function wording(state, frame, reveal) {
  if (state === "lobby") return [headline.dataset.game, _("Waiting for players")];
  if (state === "waits") {
    return [frame.headline || _("Your turn"), reveal?.getAttribute("aria-label") ?? _("Tap to go on.")];
  }
  if (state === "forced") return [frame.headline, _("Only one move: it is made for you.")];
  // While chance acts, the turn stays whose it was.
  return [frame?.headline || headline.textContent, frame?.prompt ?? ""];
}

export function showTurn(state, frame, reveal) {
  const words = wording(state, frame, reveal);
  [headline.textContent, prompt.textContent] = words;
  const mine = ["yours", "forced", "waits", "covered"].includes(state);
  if (mine && !called) chime("turn");
  if (mine || frame?.headline) called = mine || (called && frame.mine);
  bar.classList.toggle("yours", called);
  document.title = `${called ? "● " : ""}${words[state === "lobby" ? 1 : 0]} · ${title}`;
  if (frame?.headline) {
    for (const row of document.querySelectorAll("#table-seats [data-seat]")) {
      row.setAttribute("aria-current", row.dataset.seat === String(frame.actor));
    }
  }
  const news = `${frame?.ply} ${words}`;
  if ((mine || state === "over") && news !== said) announce(words.join(/[.!?]$/.test(words[0]) ? " " : ". "));
  said = news;
}
