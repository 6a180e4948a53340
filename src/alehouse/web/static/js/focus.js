// Keeps the keyboard's place on a board whose controls come and go.

import { visible } from "./morph.js";

const PLAYABLE = "[data-reveal], [data-move], [data-pick]:not([data-keep])";
const CONTROLS = "button, [role=button]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const usable = (element) =>
  visible(element) && !element.matches(":disabled, [aria-disabled=true]");

const purpose = ({ dataset, id }) => dataset.move ?? dataset.pick ?? dataset.zoomTo ?? id;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Focus {
  #root;
  #lost = null; // the purpose of the control that had the focus when it went

  constructor(root) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#step(event));
  }

  /** Make a change. If it takes the focused control, the board holds the focus for the next. */
  across(change) {
    const active = document.activeElement;
    if (!this.#root.contains(active)) return change();
    const wanted = active === this.#root ? this.#lost : purpose(active);
    change();
    if (active !== this.#root && usable(active) && purpose(active) === wanted) {
      return active.focus({ preventScroll: true });
    }
    this.#lost = wanted;
    const same = wanted && this.#all(CONTROLS).find((control) => purpose(control) === wanted);
    (same || this.#all(PLAYABLE)[0] || this.#root).focus({ preventScroll: true });
  }

  /** Make a change beside the board. If it takes the focused control, the board gets the focus. */
  beside(change) {
    const active = document.activeElement;
    const held = active !== document.body && usable(active);
    change();
    if (held && !usable(active)) this.take();
  }

  /** Take the focus, as when a screen that lay over the board is gone. */
  take() {
    (this.#all(PLAYABLE)[0] ?? this.#root).focus({ preventScroll: true });
  }

  #all(selector) {
    return [...this.#root.querySelectorAll(selector)].filter(usable);
  }

  /** An arrow key goes to the nearest control that way. */
  #step(event) {
    const way = ARROWS[event.key];
    if (!way || event.defaultPrevented || event.altKey || !event.target.matches(CONTROLS)) return;
    const from = centre(event.target);
    let [nearest, least] = [null, Infinity];
    for (const control of this.#all(CONTROLS)) {
      const to = centre(control);
      const along = (to.x - from.x) * way[0] + (to.y - from.y) * way[1];
      const aside = Math.abs((to.x - from.x) * way[1] + (to.y - from.y) * way[0]);
      if (along > 1 && along + 2 * aside < least) [nearest, least] = [control, along + 2 * aside];
    }
    nearest?.focus();
    event.preventDefault();
  }
}
