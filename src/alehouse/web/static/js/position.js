// Setting up a position. The address holds all of it, and the server says what a tap changes.

import { Board } from "./board.js";
import { get, reason } from "./http.js";
import { visible } from "./morph.js";
import { _ } from "./words.js";

const AGAIN = 1000;
const ASKED = "#advice";

const page = document.getElementById("position");
const [editor, advice, verdict, told, undo, ask, back] = ["editor", "advice", "verdict", "told", "undo", "ask", "back"]
  .map((name) => document.getElementById(`position-${name}`));
const form = new Board(editor, { move: (tap) => change({ tap }) });
const board = new Board(document.getElementById("board"), { move: (play) => change({ play }) });

const earlier = []; // the queries that Undo goes back to
let work = Promise.resolve();
let question = null;
let over = false; // the board shows how the game ended, and the address the position before that

const fetched = (what, more) => get(`${page.dataset.base}/${what}${location.search}`, more);
const ready = () => page.dataset.state === "ready";

/** Taps may come faster than answers, and each builds on the one before. */
function inTurn(job) {
  work = work.then(job).catch((error) => (told.textContent = reason(error)));
}

function show(frame, asked) {
  page.dataset.state = frame.state;
  over = frame.over;
  told.textContent = frame.told;
  verdict.lastElementChild.textContent = frame.verdict;
  ask.setAttribute("aria-disabled", !ready());
  if (!earlier.length && document.activeElement === undo) editor.focus({ preventScroll: true });
  undo.disabled = !earlier.length;
  board.release();
  board.show(frame.parts, { glide: false });
  form.show({ "position-form": frame.form }, { glide: false });
  present(asked && ready());
}

/** Turn to the advice, or back to the form. */
function present(asked) {
  const focused = document.activeElement;
  question = null;
  page.classList.toggle("asked", asked);
  history.replaceState(null, "", location.pathname + location.search + (asked ? ASKED : ""));
  advice.replaceChildren();
  if (over) advice.textContent = _("The game is over. Undo takes that move back.");
  else if (asked) consult();
  if (focused !== document.body && !visible(focused)) (asked ? advice : editor).focus({ preventScroll: true });
}

async function consult() {
  const mine = (question = {});
  advice.textContent = _("The coach is thinking…");
  advice.parentElement.scrollTop = 0;
  try {
    while (question === mine) {
      const answer = await fetched("hint");
      if (question !== mine) return;
      if (!answer.waiting) {
        advice.innerHTML = answer.panel;
        return board.show(answer.parts, { glide: false });
      }
      if (advice.textContent !== answer.waiting) advice.textContent = answer.waiting;
      await new Promise((resume) => setTimeout(resume, AGAIN));
    }
  } catch (error) {
    if (question === mine) advice.textContent = reason(error);
  }
}

function change(edit) {
  const from = location.search;
  if (edit.tap) form.release();
  inTurn(async () => {
    if (edit.play && (over || from !== location.search)) return; // a double tap is one move
    const frame = await fetched("frame", edit);
    if (frame.over || frame.query !== location.search.slice(1)) earlier.push(location.search);
    history.replaceState(null, "", `?${frame.query}`);
    show(frame, Boolean(edit.play));
  });
}

const load = () => inTurn(async () => show(await fetched("frame"), location.hash === ASKED));

advice.addEventListener("click", (event) => {
  const option = event.target.closest("[data-advised]");
  if (option) change({ play: option.dataset.advised });
});
ask.addEventListener("click", () =>
  inTurn(async () => {
    if (!ready()) return;
    if (over) show(await fetched("frame"), false);
    // A step of its own, so that a phone's Back leads to the form.
    if (location.hash !== ASKED) history.pushState(null, "", ASKED);
    present(true);
    advice.focus({ preventScroll: true });
  }),
);
back.addEventListener("click", () => inTurn(async () => (over ? show(await fetched("frame"), false) : present(false))));
undo.addEventListener("click", () =>
  inTurn(async () => {
    if (!earlier.length) return;
    history.replaceState(null, "", location.pathname + earlier.pop());
    show(await fetched("frame"), false);
  }),
);
// Other players or house rules need another board, so they load the page, and keep the position.
page.addEventListener("formdata", ({ formData, target }) => {
  const rules = page.querySelector(".rules form");
  for (const [name, value] of target === rules ? [] : new FormData(rules)) {
    if (name.startsWith("rule-")) formData.set(name, value);
  }
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (!formData.has(name) && !name.startsWith("rule-")) formData.set(name, value);
  }
});
addEventListener("popstate", load);
load();
