/** Lists the text on a page that is cut off, spills out of its box, or overlaps other text. */
() => {
  const SLACK = 1.5;
  // A name may be of any length, the log's last entry opens the whole, and a curve has no box.
  const PASSED_OVER = "[translate=no], #table-ticker, textPath";
  /** @type {Set<string>} */
  const faults = new Set();
  /** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
  /** @type {{text: string, element: Element, box: Box}[]} */
  const lines = [];

  /** @param {Element} element */
  const isFilled = (element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    return backgroundImage !== "none" || !/^rgba\(.*, 0\)$/.test(backgroundColor);
  };

  /** Whether it is laid over the page on purpose, so that what lies below doesn't count.
   * @param {Element} element */
  const layer = (element) => {
    for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
      const lifted = /absolute|fixed|sticky/.test(getComputedStyle(at).position);
      if (at.matches("[data-zoom], g:has(> rect)") || (lifted && isFilled(at))) return at;
    }
    return null;
  };

  /** What can be seen of a line, or null. Scrolling and zooming hide text without cutting it.
   * @param {Element} element @param {Box} line @param {string} text @returns {Box | null} */
  const visible = (element, line, text) => {
    const box = { left: line.left, right: line.right, top: line.top, bottom: line.bottom };
    const leading = (box.bottom - box.top) / 3; // a line's box is taller than its letters
    let [movesX, movesY, boxed] = [false, false, element instanceof SVGElement];
    for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
      const style = getComputedStyle(at);
      if (at instanceof SVGElement ? at.tagName !== "svg" : /^(inline|contents)$/.test(style.display)) {
        continue;
      }
      const edge = at.getBoundingClientRect();
      const clips = style.overflowX !== "visible" || style.clipPath !== "none";
      if (clips && (at.clientWidth <= 2 || at.clientHeight <= 2)) return null; // for screen readers alone
      movesX ||= at.matches("[data-zoom]") || (/auto|scroll/.test(style.overflowX) && at !== document.body);
      movesY ||= at.matches("[data-zoom]") || /auto|scroll/.test(style.overflowY);
      const wide = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
      const tall = box.top + leading < edge.top || box.bottom - leading > edge.bottom;
      if (wide && !movesX && (clips || at === document.documentElement)) faults.add(`cut off: ${text} (${at.className})`);
      if (tall && !movesY && style.overflowY !== "visible") faults.add(`cut off: ${text} (${at.className})`);
      if (!boxed && /absolute|fixed/.test(style.position)) boxed = true;
      if (!boxed && (at.matches("button, .button, td, th, label") || isFilled(at))) {
        boxed = true;
        if ((wide && !movesX) || (tall && !movesY)) faults.add(`spills: ${text} (${at.tagName} in ${at.closest("[class]")?.className})`);
      }
      if (!clips) continue;
      box.left = Math.max(box.left, edge.left);
      box.right = Math.min(box.right, edge.right);
      box.top = Math.max(box.top, edge.top);
      box.bottom = Math.min(box.bottom, edge.bottom);
      if (box.left >= box.right || box.top >= box.bottom) return null;
    }
    const margin = Math.min(leading, (box.bottom - box.top) / 2);
    return { ...box, top: box.top + margin, bottom: box.bottom - margin };
  };

  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const root = document.querySelector("dialog:modal") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [element, text] = [node.parentElement, (node.textContent ?? "").trim()];
    const shown = element?.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!text || !element || !shown || element.closest(PASSED_OVER)) continue;
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const box = line.width ? visible(element, line, text) : null;
      if (box) lines.push({ text, element, box });
    }
  }
  for (const [index, one] of lines.entries()) {
    for (const other of lines.slice(index + 1)) {
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      if (across > SLACK && down > SLACK && one.text !== other.text) {
        if (layer(one.element) === layer(other.element)) faults.add(`overlap: ${one.text} | ${other.text}`);
      }
    }
  }
  return [...faults];
}
