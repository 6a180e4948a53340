// On every page: the rest of a double tap presses nothing that the first tap didn't aim at.
//
// It is no module, so that it runs before there is anything to tap.
"use strict";

{
  const DOUBLE = 500; // milliseconds within which a tap may be the rest of the one before
  const REACH = 40; // and how many pixels from it
  const EDGE = 8; // pixels by which a control may shift, or fall short of its box
  const UNDER_WAY = 8000; // how long a form waits for its page, which a download never brings
  const KEY = "alehouse.tap";

  const CONTROLS = "a, button, dialog, input, label, select, summary, [role=button], [data-tip]";
  /** What a tap uses up: if it is there afterwards, then it is the next of its kind. */
  const USED_UP = `a, form button:not([type=button]), [data-action], [data-advised], [data-reveal],
    #board [data-move]`;

  /**
   * @typedef {{ x: number, y: number }} Point
   * @typedef {{ control: Element, box: DOMRect, name: string | null, purpose: string }} Sighting
   * @typedef {Point & { at: number, control?: Element | null, around?: Sighting[] }} Tap
   *   One from the page before has only its place and time.
   */

  /** @param {unknown} target */
  const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  /** @type {(box: DOMRect, to: Point, inset?: number) => Point} */
  const nearest = (box, { x, y }, inset = 0) => ({
    x: Math.min(Math.max(x, box.left + inset), box.right - inset),
    y: Math.min(Math.max(y, box.top + inset), box.bottom - inset),
  });

  /** When it happened, by a clock that all pages share. @param {Event} event */
  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

  /** @type {(control: Element) => Sighting} */
  const sight = (control) => ({
    control,
    box: control.getBoundingClientRect(),
    name: control.getAttribute("aria-label") ?? control.textContent,
    purpose: JSON.stringify(/** @type {HTMLElement} */ (control).dataset),
  });

  /**
   * The controls that are in plain sight around a tap, and that it leaves there.
   * @type {(tap: Point, tapped: Element | null) => Sighting[]}
   */
  const lookAround = (tap, tapped) =>
    [...document.querySelectorAll(CONTROLS)]
      .filter((control) => {
        if (control === tapped) return !control.matches(USED_UP);
        const box = control.getBoundingClientRect();
        if (!box.width || distance(nearest(box, tap), tap) > REACH) return false;
        const { x, y } = nearest(box, tap, EDGE);
        return controlOf(document.elementFromPoint(x, y)) === control;
      })
      .map(sight);

  /**
   * Whether a control was seen at a point. Redrawing may change a control's element, its name or
   * its purpose, but one that differs in two of them is another control.
   * @type {(control: Element, point: Point, seen: Sighting[]) => boolean}
   */
  const wasThere = (control, point, seen) => {
    const now = sight(control);
    const traits = /** @type {const} */ (["control", "name", "purpose"]);
    return seen.some(
      (then) =>
        distance(nearest(then.box, point), point) <= EDGE &&
        traits.filter((trait) => then[trait] !== now[trait]).length < 2,
    );
  };

  /** @type {() => Tap | null} */
  const recall = () => {
    try {
      return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    } catch {
      return null;
    }
  };

  let last = recall();

  /** @param {MouseEvent} event */
  const note = (event) => {
    const tap = { x: event.x, y: event.y, at: timeOf(event) };
    const control = controlOf(event.target);
    last = { ...tap, control, around: lookAround(tap, control) };
    try {
      sessionStorage.setItem(KEY, JSON.stringify(tap));
    } catch {
      // Where storage is refused, the next page goes without.
    }
  };

  /** @param {MouseEvent} event */
  const isStray = (event) => {
    if (!last || Math.abs(timeOf(event) - last.at) >= DOUBLE) return false;
    if (distance(event, last) > REACH) return false;
    if (!last.around) return true;
    const control = controlOf(event.target);
    return control !== null && !wasThere(control, event, last.around);
  };

  /** A click that a key made, or that a label passes on to its field. @param {MouseEvent} event */
  const isIndirect = ({ detail, target }) =>
    detail === 0 || (last?.control instanceof HTMLLabelElement && last.control.control === target);

  // Lists open, fields take the focus and charts jump before there is a click.
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(
      type,
      (event) => {
        if (type === "click" && isIndirect(event)) return;
        if (isStray(event)) {
          event.preventDefault();
          event.stopImmediatePropagation();
        } else if (type === "click") note(event);
      },
      { capture: true },
    );
  }

  /** A form stays under the finger for as long as the server takes, and is sent only once. */
  let sent = /** @type {{ by: unknown, at: number } | null} */ (null);

  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    const by = event.submitter ?? event.target;
    if (sent?.by === by && event.timeStamp - sent.at < UNDER_WAY) event.preventDefault();
    else sent = { by, at: event.timeStamp };
  });
  addEventListener("input", () => (sent = null));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) [sent, last] = [null, recall()];
  });
}
