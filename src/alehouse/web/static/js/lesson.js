// A lesson's hold on the board: what it hides, the tab that it opens, and what it points at.
//
// Each step says so in the data attributes of its speech. See drawing/lessons.py.

const FOLLOW = 120; // milliseconds between looks, as the map may pan and pieces glide
const MARGIN = 3;
const CONTROLS = "button, [role=button]";

const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const panel = /** @type {HTMLElement} */ (document.getElementById("table-speech"));
const pointer = document.body.appendChild(document.createElement("div"));
pointer.id = "lesson-pointer";
pointer.hidden = true;

/** @type {string | undefined} */
let task;
let opened = "";
/** @type {HTMLElement | undefined} */
let led; // the control that was last given the focus
let typing = !matchMedia("(pointer: coarse)").matches;

/** @type {(root: Element, selector: string) => HTMLElement | undefined} */
const onShow = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]).find(
    (element) => element.getClientRects().length > 0,
  );

/** A wide board has no tabs, since all their panels are on show. @type {(pick: string, held: boolean) => void} */
function hold(pick, held) {
  onShow(board, `[data-pick="${pick}"][aria-pressed="${!held}"]`)?.click();
}

/** @param {DOMStringMap} step */
function begin({ task: next, opens = "", without = "" }) {
  [task, led] = [next, undefined];
  board.dataset.without = without;
  if (opened && opened !== opens) hold(opened, false);
  if (opens) hold(opens, true);
  opened = opens;
}

/** @type {(target: HTMLElement | undefined, tap: boolean) => void} */
function pointAt(target, tap) {
  pointer.hidden = !target;
  if (!target) return;
  const [box, stage] = [target.getBoundingClientRect(), board.getBoundingClientRect()];
  const [left, top] = [Math.max(box.left - MARGIN, stage.left), Math.max(box.top - MARGIN, stage.top)];
  const right = Math.min(box.right + MARGIN, stage.right);
  const bottom = Math.min(box.bottom + MARGIN, stage.bottom);
  pointer.hidden = right <= left || bottom <= top;
  pointer.className = tap ? "tap" : "";
  const place = { left, top, width: right - left, height: bottom - top };
  for (const [name, pixels] of Object.entries(place)) pointer.style.setProperty(name, `${pixels}px`);
}

/** The keyboard goes where the lesson does, unless its user has gone beyond it. @param {HTMLElement | undefined} control */
function lead(control) {
  if (!typing || !control || control === led) return;
  led = control;
  const active = document.activeElement;
  if (active === document.body || board.contains(active) || panel.contains(active)) {
    control.focus({ preventScroll: true });
  }
}

function follow() {
  const step = /** @type {HTMLElement | null} */ (panel.querySelector(".speech"))?.dataset;
  const state = board.dataset.state;
  if (!step || !state || state === "showing" || state === "sending") return pointAt(undefined, false);
  if (step.task !== task) begin(step);
  const selectors = /** @type {string[]} */ (step.quiz ? [] : JSON.parse(step.point ?? "[]"));
  const target = selectors.map((selector) => onShow(board, selector)).find(Boolean);
  const button = onShow(panel, ".primary");
  const tap = !button && Boolean(target?.matches(CONTROLS));
  pointAt(target, tap);
  lead(tap ? target : button);
}

// Where the board has its own way to go on, such as shaking a jug, that stands for Next.
board.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-reveal]"))) return;
  /** @type {HTMLElement | null} */ (panel.querySelector("[data-action=choose]"))?.click();
});

addEventListener("keydown", () => (typing = true), { capture: true });
addEventListener("pointerdown", () => (typing = false), { capture: true });

const changes = new MutationObserver(follow);
changes.observe(panel, { subtree: true, childList: true, attributes: true });
changes.observe(board, { subtree: true, attributeFilter: ["data-state", "data-shown"] });
setInterval(follow, FOLLOW);
follow();
