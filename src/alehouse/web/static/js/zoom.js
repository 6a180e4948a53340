// data-zoom: an SVG that pans and zooms by touch, wheel and keys, through its viewBox.

import { calm, visible } from "./morph.js";

const CLOSEST = 16; // times the whole drawing
const NEARLY_WHOLE = 0.9;
const STEP = 1.6;
const DRAG = 8; // pixels that a finger may stray in a tap
const MARGIN = 48; // pixels kept clear around what is brought into view
const ROOMY = 520; // pixels each way, from which a drawing opens whole
const GLIDE = 300;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const zooms = new WeakMap();

/** The zoom of an <svg data-zoom>, which starts to work when it is first asked for. */
export function zoomOf(svg) {
  if (!zooms.has(svg)) zooms.set(svg, new Zoom(svg));
  return zooms.get(svg);
}

/** The view is a centre (x, y) in the drawing's units, and a size as a share of the whole. */
class Zoom {
  #svg;
  #whole;
  #view;
  #fingers = new Map();
  #dragged = false;
  #glide = 0;

  constructor(svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#whole = { x: x + width / 2, y: y + height / 2, size: 1, width, height };
    this.#view = this.#whole;
    new ResizeObserver(() => this.#set(this.#view)).observe(svg);
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.#fingers.delete(event.pointerId));
    }
    svg.addEventListener("click", (event) => this.#swallowAfterDrag(event), true);
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("focusin", ({ target }) => {
      if (target !== svg && target.matches(":focus-visible")) this.follow(target);
    });
    this.#set(this.#view);
    this.#openLegibly();
  }

  /** With data-zoom="1.5", start at no more than 1.5 units a pixel, around what is followed. */
  #openLegibly() {
    const { width, height } = this.#svg.getBoundingClientRect();
    const size = this.#legible();
    if (size === 1 || Math.min(width, height) >= ROOMY) return;
    const own = this.#svg.querySelector("[data-follow]") ?? this.#svg;
    const box = own.getBoundingClientRect();
    const { x, y } = this.#point(box.x + box.width / 2, box.y + box.height / 2);
    this.#set({ x, y, size });
  }

  #legible() {
    return Math.min(1, Number(this.#svg.dataset.zoom) / this.#seen(1).units || 1);
  }

  /** Show a box, given as "x y w h", or a point "x y" legibly, or go a step "in" or "out", or to "all". */
  show(wanted) {
    const step = { in: 1 / STEP, out: STEP }[wanted];
    if (step) return this.#glideTo({ ...this.#view, size: this.#view.size * step });
    if (!visible(this.#svg)) return;
    if (wanted === "all") return this.#glideTo(this.#whole);
    const [x, y, width, height] = wanted.trim().split(/[\s,]+/).map(Number);
    if (width === undefined) return this.#glideTo({ x, y, size: this.#legible() });
    const seen = this.#seen(1);
    const size = Math.max(width / seen.width, height / seen.height);
    this.#glideTo({ x: x + width / 2, y: y + height / 2, size });
  }

  /** Bring an element to the middle, unless all of it is well in view or the whole drawing is. */
  follow(element) {
    if (!visible(element)) return;
    const frame = this.#svg.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const gaps = [box.left - frame.left, frame.right - box.right, box.top - frame.top, frame.bottom - box.bottom];
    const room = Math.min(...gaps);
    if (room > MARGIN || (this.#view.size > NEARLY_WHOLE && room > -MARGIN)) return;
    const point = this.#point(x, y);
    this.#glideTo({ x: point.x, y: point.y, size: this.#view.size });
  }

  #point(x, y) {
    // Not by getScreenCTM, which in WebKit misses the scale of a board that is shrunk.
    const frame = this.#svg.getBoundingClientRect();
    const { units } = this.#seen(this.#view.size);
    return {
      x: this.#view.x + (x - frame.x - frame.width / 2) * units,
      y: this.#view.y + (y - frame.y - frame.height / 2) * units,
    };
  }

  /** How much of the drawing the screen shows at a size, and in how many units a pixel. */
  #seen(size) {
    const { width, height } = this.#svg.getBoundingClientRect();
    const fit = this.#svg.getAttribute("preserveAspectRatio")?.includes("slice") ? "min" : "max";
    const units = size * Math[fit](this.#whole.width / width, this.#whole.height / height);
    return { width: width * units, height: height * units, units };
  }

  #set(view) {
    if (!visible(this.#svg)) return;
    const whole = this.#whole;
    const first = this.#seen(1);
    const widest = Math.max(1, whole.width / first.width, whole.height / first.height);
    const size = clamp(view.size, 1 / CLOSEST, widest);
    // An edge may be pulled a third of the way in, clear of whatever lies over the drawing.
    const within = (axis, side) => {
      const play = Math.max(0, whole[side] / 2 - (first[side] * size) / 6);
      return clamp(view[axis], whole[axis] - play, whole[axis] + play);
    };
    const [x, y] = [within("x", "width"), within("y", "height")];
    const [width, height] = [whole.width * size, whole.height * size];
    this.#view = { x, y, size };
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#svg.style.setProperty("--zoom", (first.units * size).toPrecision(4));
  }

  #glideTo(goal) {
    cancelAnimationFrame(this.#glide);
    if (calm()) return this.#set(goal);
    const [from, started] = [this.#view, performance.now()];
    const advance = () => {
      const done = 1 - (1 - Math.min(1, (performance.now() - started) / GLIDE)) ** 3;
      const between = (key) => from[key] + (goal[key] - from[key]) * done;
      this.#set({ x: between("x"), y: between("y"), size: between("size") });
      if (done < 1) this.#glide = requestAnimationFrame(advance);
    };
    this.#glide = requestAnimationFrame(advance);
  }

  #pan(right, down) {
    cancelAnimationFrame(this.#glide);
    const { x, y, size } = this.#view;
    const { units } = this.#seen(size);
    this.#set({ x: x - right * units, y: y - down * units, size });
  }

  /** Scale the view, keeping what is under a point of the screen where it is. */
  #scale(factor, screenX, screenY) {
    const anchor = this.#point(screenX, screenY);
    this.#set({ ...this.#view, size: this.#view.size * factor });
    const slipped = this.#point(screenX, screenY);
    const { units } = this.#seen(this.#view.size);
    this.#pan((slipped.x - anchor.x) / units, (slipped.y - anchor.y) / units);
  }

  #press({ pointerId, button, x, y }) {
    if (button !== 0) return;
    this.#fingers.set(pointerId, { x, y });
    this.#dragged = this.#fingers.size > 1;
  }

  #drag({ pointerId, x, y }) {
    const last = this.#fingers.get(pointerId);
    if (!last || (!this.#dragged && Math.hypot(x - last.x, y - last.y) < DRAG)) return;
    this.#dragged = true;
    this.#svg.setPointerCapture(pointerId);
    this.#fingers.set(pointerId, { x, y });
    const other = [...this.#fingers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#pan(x - last.x, y - last.y);
    const apart = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
    this.#pan((x - last.x) / 2, (y - last.y) / 2);
    this.#scale(apart(last) / apart({ x, y }), (x + other.x) / 2, (y + other.y) / 2);
  }

  #swallowAfterDrag(event) {
    if (this.#dragged && event.detail > 0) event.stopPropagation();
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.#scale(Math.exp(clamp(pixels, -200, 200) / 400), event.x, event.y);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = event.target === this.#svg && ARROWS[event.key]; // from a control, see focus.js
    if (arrow) this.#pan(arrow[0] * MARGIN, arrow[1] * MARGIN);
    else if (event.key === "+" || event.key === "=") this.show("in");
    else if (event.key === "-") this.show("out");
    else if (event.key === "0") this.show("all");
    else return;
    event.preventDefault();
  }
}
