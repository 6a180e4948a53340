// The review page: a report that fills in, and a chart that steps the board.

import { Board } from "./board.js";
import { get, reason } from "./http.js";
import { Parts, visible } from "./morph.js";
import { Stepper, keepPlace } from "./stepper.js";
import { _ } from "./words.js";

const POLL = 500;
const RETRY = 3000;
const NOTICE = 4000;

const byId = (id) => document.getElementById(id);
const root = byId("board");
const base = `${root.dataset.base}/review`;
const [chart, toggle] = [byId("review-chart"), byId("review-switch")];
const [report, note] = [new Parts(document.body), new Parts(document.body)];
const asked = new URLSearchParams(location.search).get("at");

let touched = asked !== null; // whether the person has chosen a move to look at
let rated = {};
const answered = new Set(); // the decisions whose better move has been asked for
let timer = 0;

const complain = (error) => {
  byId("table-offline").textContent = reason(error);
};

function say(text) {
  byId("table-notice").textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => say(""), NOTICE);
}

const look = (at) => ({ at, answer: answered.has(at) });

const board = new Board(root, {
  detail: (pick) => get(`${base}/detail`, { pick, ...look(stepper.shown) }).catch(complain),
  move: (move) => say(rated[move] ?? ""),
});

const stepper = new Stepper(byId("table-slider"), {
  fetch: (at) => get(`${base}/frame`, look(at)),
  show(at, frame, adjacent) {
    if (root.dataset.ply !== String(at)) board.release();
    if (root.dataset.ply !== String(at) || !Object.keys(rated).length) byId("review-note").scrollTop = 0;
    root.dataset.ply = at;
    if (touched) keepPlace(at);
    rated = frame.rated;
    board.show(frame.parts, { glide: adjacent });
    board.follow();
    note.paint({ "review-note": frame.note });
    byId("table-offline").textContent = "";
    byId("table-headline").textContent = frame.headline;
    byId("table-prompt").textContent = frame.chances;
    byId("table-slider").setAttribute("aria-valuetext", `${frame.headline}. ${frame.chances}`);
    for (const button of document.querySelectorAll("[data-at]")) {
      button.setAttribute("aria-current", button.dataset.at === String(at));
    }
  },
  failed: complain,
  stepped() {
    touched = true;
    say("");
    showing("board");
  },
});

/** On a phone, which of the two is in front. */
function showing(what) {
  document.body.dataset.showing = what;
  toggle.textContent = what === "board" ? _("Report") : _("Board");
}

async function fillIn() {
  try {
    const { parts, done, worst } = await get(`${base}/report`);
    report.paint(parts);
    if (done && !touched && worst !== null) stepper.go(worst);
    stepper.refresh();
    document.body.dataset.review = done ? "done" : "working";
    if (!done) setTimeout(fillIn, POLL);
  } catch (error) {
    complain(error);
    setTimeout(fillIn, RETRY);
  }
}

function point({ clientX }) {
  const { left, width } = chart.getBoundingClientRect();
  stepper.jump(Math.round(stepper.first + ((clientX - left) / width) * (stepper.last - stepper.first)));
}

chart.addEventListener("pointerdown", (event) => {
  chart.setPointerCapture(event.pointerId);
  point(event);
});
chart.addEventListener("pointermove", (event) => chart.hasPointerCapture(event.pointerId) && point(event));
toggle.addEventListener("click", () => showing(document.body.dataset.showing === "board" ? "report" : "board"));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-at], [data-answer]");
  if (!button) return;
  const { at, answer } = button.dataset;
  stepper.jump(Number(at ?? answer));
  if (answer) {
    answered.add(Number(answer));
    stepper.refresh();
  }
  if (answer || !visible(button)) byId("review-note").focus();
});
if (touched) showing("board");
stepper.go(touched ? Math.round(Number(asked)) || 0 : stepper.last);
fillIn();
