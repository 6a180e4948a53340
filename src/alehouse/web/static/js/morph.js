// Changes the inside of elements in place, and leaves alone what the script or the player set.

import { Idiomorph } from "../vendor/idiomorph.js";

const KEPT = {
  "aria-pressed": "[data-pick]",
  checked: "#table-lobby input",
  "data-shown": "[data-when]",
  open: "details",
  selected: "#table-lobby option",
  style: "[data-zoom]",
  value: "input:not([readonly], [type=hidden])",
  viewBox: "[data-zoom]",
};

function morph(element, markup) {
  // Parsed inside a twin of the element, so that the children of a <g> come out as SVG.
  const twin = element.cloneNode(false);
  twin.innerHTML = markup;
  const renamed = [];
  Idiomorph.morph(element, [...twin.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: (name, node) => !(name in KEPT && node.matches(KEPT[name])),
      beforeNodeMorphed(old, fresh) {
        if (fresh.id && old.id !== fresh.id) renamed.push(old);
      },
    },
  });
  // Idiomorph reuses an element without an id for one with a new id, whose animation must play.
  for (const node of renamed) node.parentNode?.insertBefore(node, node.nextSibling);
}

/** The elements under `root` that the server fills, by id. */
export class Parts {
  #root;
  #painted = new Map();

  constructor(root) {
    this.#root = root;
  }

  /** Show these parts, and empty those that were shown before and aren't among them. */
  paint(parts) {
    for (const id of new Set([...this.#painted.keys(), ...Object.keys(parts)])) {
      const markup = parts[id] ?? "";
      if (this.#painted.get(id) === markup) continue;
      const element = this.#root.querySelector(`#${CSS.escape(id)}`);
      if (element) {
        morph(element, markup);
        this.#painted.set(id, markup);
      } else if (markup) {
        console.error(`No element has the id of the part "${id}".`);
      }
    }
  }
}

export const visible = (element) => element.getClientRects().length > 0;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
