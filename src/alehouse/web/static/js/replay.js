// The replay page: any step of a game, by hand or played through.

import { Board } from "./board.js";
import { get, reason } from "./http.js";
import { Stepper, keepPlace } from "./stepper.js";
import { _ } from "./words.js";

const byId = (name) => document.getElementById(`table-${name}`);
const root = document.getElementById("board");
const { base } = root.dataset;
const play = byId("play");

let timer = 0;

const complain = (error) => {
  byId("offline").textContent = reason(error);
};
const playing = () => play.getAttribute("aria-pressed") === "true";
const board = new Board(root, {
  detail: (pick) => get(`${base}/replay/detail`, { pick, at: stepper.shown }).catch(complain),
});
const stepper = new Stepper(byId("slider"), {
  fetch: (at) => get(`${base}/replay/frame`, { at }),
  show,
  failed: complain,
  stepped: () => autoplay(false),
});

function show(at, frame, adjacent) {
  root.dataset.ply = at;
  keepPlace(at);
  board.show(frame.parts, { glide: adjacent });
  board.follow();
  byId("offline").textContent = "";
  byId("headline").textContent = _("Move {number} of {last}", { number: at, last: stepper.last });
  byId("prompt").textContent = frame.lines.map((line) => line.text).join(" ") || frame.headline;
  if (!playing()) return;
  if (at === stepper.last) autoplay(false);
  else timer = setTimeout(() => stepper.go(at + 1), frame.hold);
}

function autoplay(on) {
  clearTimeout(timer);
  play.setAttribute("aria-pressed", on);
  if (on) stepper.go(stepper.wanted === stepper.last ? 0 : stepper.wanted + 1);
}

play.addEventListener("click", () => autoplay(stepper.last > 0 && !playing()));
stepper.go(Math.round(Number(new URLSearchParams(location.search).get("at"))) || 0);
