// The replay page: any step of a game, by slider, buttons or keys.

import { Board } from "./board.js";
import { get, reason } from "./http.js";

const byId = (name) => document.getElementById(`table-${name}`);
const root = document.getElementById("board");
const { base } = root.dataset;
const [slider, play] = [byId("slider"), byId("play")];
const last = Number(slider.max);
const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -last, End: last };

let wanted = 0;
let shown = null;
let fetching = false;
let timer = 0;

const complain = (error) => {
  byId("offline").textContent = reason(error);
};
const playing = () => play.getAttribute("aria-pressed") === "true";
const board = new Board(root, {
  detail: (pick) => get(`${base}/replay/detail`, { pick, at: shown }).catch(complain),
});

/** One request at a time, so that a dragged slider asks only for where it has got to. */
async function go(at) {
  slider.value = wanted = Math.min(Math.max(at, 0), last);
  if (fetching) return;
  fetching = true;
  try {
    while (shown !== wanted) {
      const asked = wanted;
      show(asked, await get(`${base}/replay/frame`, { at: asked }));
    }
  } catch (error) {
    complain(error);
  }
  fetching = false;
}

function show(at, frame) {
  const glide = Math.abs(at - shown) === 1;
  shown = root.dataset.ply = at;
  board.show(frame.parts, { glide });
  byId("offline").textContent = "";
  byId("headline").textContent = `Move ${at} of ${last}`;
  byId("prompt").textContent = frame.lines.map((line) => line.text).join(" ") || frame.headline;
  if (!playing()) return;
  if (at === last) autoplay(false);
  else timer = setTimeout(() => go(at + 1), frame.hold);
}

function autoplay(on) {
  clearTimeout(timer);
  play.setAttribute("aria-pressed", on);
  if (on) go(wanted === last ? 0 : wanted + 1);
}

function jump(at) {
  autoplay(false);
  go(at);
}

slider.addEventListener("input", () => jump(Number(slider.value)));
play.addEventListener("click", () => autoplay(last > 0 && !playing()));
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => jump(wanted + Number(button.dataset.step)));
}
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.defaultPrevented || event.altKey) return;
  event.preventDefault();
  jump(wanted + KEYS[event.key]);
});
go(Number(new URLSearchParams(location.search).get("at")) || 0);
