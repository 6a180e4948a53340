// A half-made choice: data-pick, data-default, data-keep and data-when.

const groupOf = (pick) => pick.split(":", 1)[0];

export class Picks {
  #root;
  #chosen = new Map();
  #declined = new Set(); // the groups whose only pick is a default that was let go of
  #held = new Map(); // what is chosen, and the defaults of the other groups

  constructor(root) {
    this.#root = root;
  }

  toggle(pick) {
    const group = groupOf(pick);
    const alone = this.#all("[data-pick]").every(({ dataset }) => dataset.pick === pick || groupOf(dataset.pick) !== group);
    if (alone && this.#holds(pick)) {
      this.#declined.add(group);
      this.#chosen.delete(group);
    } else if (this.#chosen.get(group) === pick) this.#chosen.delete(group);
    else this.#chosen.set(group, pick);
  }

  /** Let go of all but what is marked to be kept. */
  release() {
    this.#declined.clear();
    this.#retain("[data-pick][data-keep]");
  }

  /** The picks whose detail the server must draw. */
  asked() {
    const picks = this.#all("[data-pick][data-ask]").map((element) => element.dataset.pick);
    return [...new Set(picks)].filter((pick) => this.#holds(pick));
  }

  /** Bring the page into line with the picks. */
  show() {
    this.#retain("[data-pick]");
    this.#held = new Map(this.#chosen);
    for (const element of this.#all("[data-pick][data-default]")) {
      const { pick } = element.dataset;
      const group = groupOf(pick);
      if (!this.#held.has(group) && !this.#declined.has(group) && this.#offered(element)) {
        this.#held.set(group, pick);
      }
    }
    for (const element of this.#all("[data-pick]")) {
      element.setAttribute("aria-pressed", this.#holds(element.dataset.pick));
    }
    for (const element of this.#all("[data-when]")) {
      element.toggleAttribute("data-shown", this.#met(element));
    }
  }

  #all(selector) {
    return [...this.#root.querySelectorAll(selector)];
  }

  #retain(selector) {
    const offered = new Set(this.#all(selector).map((element) => element.dataset.pick));
    for (const [group, pick] of this.#chosen) {
      if (!offered.has(pick)) this.#chosen.delete(group);
    }
  }

  #holds(term) {
    if (term.startsWith("!")) return !this.#holds(term.slice(1));
    return term.includes(":") ? this.#held.get(groupOf(term)) === term : this.#held.has(term);
  }

  #met(element) {
    return (element.dataset.when.match(/\S+/g) ?? []).every((term) => this.#holds(term));
  }

  #offered(element) {
    const guard = element.closest("[data-when]");
    return !guard || (this.#met(guard) && this.#offered(guard.parentElement));
  }
}
