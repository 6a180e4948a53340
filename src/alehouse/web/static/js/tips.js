// data-tip: a hint is shown until it has once been dismissed or acted on.

import { recall, remember } from "./memory.js";
import { visible } from "./morph.js";

export class Tips {
  #root;
  #key;

  constructor(root) {
    this.#root = root;
    this.#key = `tips.${root.dataset.game}`;
  }

  show() {
    const known = recall(this.#key, []);
    for (const tip of this.#all()) {
      tip.toggleAttribute("data-known", known.includes(tip.dataset.tip));
    }
  }

  /** Put away some tips, or all that are on show. */
  dismiss(tips = this.#all().filter(visible)) {
    const kinds = tips.map((tip) => tip.dataset.tip);
    remember(this.#key, [...new Set([...recall(this.#key, []), ...kinds])]);
  }

  forget() {
    remember(this.#key, []);
    this.show();
  }

  #all() {
    return [...this.#root.querySelectorAll("[data-tip]")];
  }
}
