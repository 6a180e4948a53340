// Asks the coach, shows its ranking, and has the board mark its choice.

import { get } from "./http.js";
import { visible } from "./morph.js";
import { closeSheet, openSheet } from "./sheet.js";
import { _ } from "./words.js";

const AGAIN = 1000;

const [panel, advice, button] = ["hint", "advice", "ask"].map((name) => document.getElementById(`table-${name}`));

export class Hints {
  #url;
  #host;
  #frame = null; // the one that a move can be made from, if any
  #question = null; // the last that was asked about it
  #marked = null; // its parts, with the coach's choice marked

  /** `host` has `mark()`, `play(notation, element)` and `failed(error)`. */
  constructor(url, host) {
    this.#url = url;
    this.#host = host;
    button?.addEventListener("click", () => this.#frame && this.#ask());
    advice.addEventListener("click", (event) => {
      const option = event.target.closest("[data-advised]");
      if (option) host.play(option.dataset.advised, option);
    });
  }

  /** A hint lasts only while its frame awaits a move. */
  follow(frame) {
    if (frame?.ply !== this.#frame?.ply) this.#clear();
    this.#frame = frame;
    button?.setAttribute("aria-disabled", !frame);
  }

  /** What to draw for a frame: its own parts, unless a hint marks them. */
  partsOf(frame) {
    return (frame.yours && frame.ply === this.#frame?.ply && this.#marked) || frame.parts;
  }

  #clear() {
    const focused = panel.contains(document.activeElement);
    this.#question = this.#marked = null;
    if (panel.closest("dialog")) closeSheet();
    advice.replaceChildren();
    if (focused) button.focus();
  }

  async #ask() {
    const question = (this.#question = { ply: this.#frame.ply });
    advice.textContent = _("The coach is thinking…");
    if (!visible(panel)) openSheet("table-hint");
    try {
      while (this.#question === question) {
        const answer = await get(this.#url, question);
        if (this.#question !== question) return;
        if (!answer.waiting) return this.#show(answer);
        if (advice.textContent !== answer.waiting) advice.textContent = answer.waiting;
        await new Promise((resume) => setTimeout(resume, AGAIN));
      }
    } catch (error) {
      if (this.#question !== question) return;
      this.#clear();
      this.#host.failed(error);
    }
  }

  #show({ panel: markup, parts }) {
    advice.innerHTML = markup;
    this.#marked = parts;
    this.#host.mark();
    if (!panel.closest("dialog")) panel.focus();
  }
}
