// data-slide: an element glides from where it was to where a change puts it.

import { calm, visible } from "./morph.js";

const GLIDE = { id: "slide", duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

function centres(root) {
  const found = new Map();
  for (const element of root.querySelectorAll("[data-slide][id]")) {
    if (!visible(element)) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    found.set(element.id, { element, x: x + width / 2, y: y + height / 2 });
  }
  return found;
}

export function sliding(root, change) {
  if (calm()) return change();
  const before = centres(root);
  change();
  for (const animation of root.getAnimations({ subtree: true })) {
    if (animation.id === GLIDE.id) animation.cancel();
  }
  for (const [id, { element, x, y }] of centres(root)) {
    const was = before.get(id);
    if (!was || Math.hypot(was.x - x, was.y - y) < 1) continue;
    // Inside an SVG, a length counts in the drawing's units.
    const toUnits = element.parentNode.getScreenCTM?.().inverse();
    const back = new DOMPoint(was.x - x, was.y - y, 0, 0).matrixTransform(toUnits);
    element.animate({ translate: [`${back.x}px ${back.y}px`, "0 0"] }, GLIDE);
  }
}
