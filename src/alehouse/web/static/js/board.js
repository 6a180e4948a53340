// The browser's half of the contract in drawing/board.py. It knows no game, and no rules.

import { Focus, usable } from "./focus.js";
import { Parts } from "./morph.js";
import { Numbers } from "./numbers.js";
import { Picks } from "./picks.js";
import { sliding } from "./slide.js";
import { Tips } from "./tips.js";
import { zoomOf } from "./zoom.js";

const TAPPABLE = "[data-move], [data-pick], [data-reveal], [data-zoom-to], [data-tip]";

export class Board {
  #root;
  #host;
  #parts;
  #picks;
  #numbers;
  #picture = {};
  #details = new Map(); // the parts that came for each pick, which stay until newer ones come
  #asked = new Set(); // the picks whose parts have been asked for since the picture changed
  #settled = true;
  #keeping = false; // whether the move that is being sent lets go of no pick

  /** `host` has `detail(pick)`, and for play `move(notation, element)` and `reveal()`. */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    this.#parts = new Parts(root);
    this.#picks = new Picks(root);
    this.#numbers = new Numbers(root, (move, button) => host.move?.(move, button));
    this.focus = new Focus(root);
    this.tips = new Tips(root);
    root.addEventListener("click", (event) => this.#tap(event));
    root.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show a picture. Details are fetched only for one that is `settled`, with none behind it. */
  show(parts, { settled = true, glide = true } = {}) {
    this.#picture = parts;
    this.#settled = settled;
    this.#asked = new Set();
    if (glide) sliding(this.#root, () => this.#paint());
    else this.#paint();
  }

  /** Bring the acting piece into view, once it has got to where it is going. */
  async follow() {
    const moving = this.#root.getAnimations({ subtree: true }).filter((a) => !a.animationName);
    await Promise.allSettled(moving.map((animation) => animation.finished));
    for (const own of this.#root.querySelectorAll("[data-zoom] [data-follow]")) {
      zoomOf(own.closest("[data-zoom]")).follow(own);
    }
  }

  /** Drop all that was drawn for one seat's eyes, before the next picture. */
  forget() {
    this.release();
    this.#details.clear();
  }

  /** Let go of what was picked. It shows with the next picture. */
  release() {
    if (!this.#keeping) this.#picks.release();
  }

  #paint() {
    this.focus.across(() => {
      this.#parts.paint(Object.assign({}, this.#picture, ...this.#details.values()));
      this.#picks.show();
      this.#numbers.show();
      this.tips.show();
    });
    this.#root.querySelectorAll("svg[data-zoom]").forEach(zoomOf);
    const wanted = this.#picks.asked();
    const unwanted = [...this.#details.keys(), ...this.#asked].filter((p) => !wanted.includes(p));
    for (const pick of unwanted) {
      this.#details.delete(pick);
      this.#asked.delete(pick);
    }
    if (unwanted.length) return this.#paint();
    for (const pick of wanted) {
      if (this.#settled && !this.#asked.has(pick)) this.#ask(pick);
    }
  }

  async #ask(pick) {
    const asked = this.#asked.add(pick);
    const parts = await this.#host.detail(pick);
    if (asked !== this.#asked || !asked.has(pick)) return;
    this.#details.set(pick, parts);
    this.#paint();
  }

  #tap(event) {
    const element = event.target.closest(TAPPABLE);
    if (!element || !usable(element)) return;
    const { move, pick, reveal, zoomTo, tip } = element.dataset;
    if (move !== undefined) {
      this.#keeping = "keep" in element.dataset;
      this.#host.move?.(move, element);
      this.#keeping = false;
      return;
    }
    if (reveal !== undefined) return this.#host.reveal?.();
    if (zoomTo !== undefined) {
      const svg = element.closest("[data-zoom]") ?? this.#root.querySelector("[data-zoom]");
      zoomOf(svg).show(zoomTo);
    }
    if (pick !== undefined) this.#picks.toggle(pick);
    if (tip !== undefined) this.tips.dismiss([element]);
    this.#paint();
  }

  #key(event) {
    const presses = event.key === "Enter" || event.key === " ";
    if (event.key === "Escape") {
      this.release();
      this.#paint();
    } else if (presses && event.repeat) {
      event.preventDefault(); // a key held down is one press
    } else if (presses && event.target.matches("[role=button]:not(button)")) {
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  }
}
