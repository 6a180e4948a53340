// Shows frames one at a time, each for as long as a person needs. The server never sleeps.

import { pace } from "./memory.js";

const MANY = 30; // beyond so many frames, each is shown more briefly

/** A cover screen comes after the picture of the same ply. */
const order = ({ ply, cover }) => ply + (cover ? 0.5 : 0);

export class Pacer {
  #host;
  #queue = [];
  #timer = 0;
  #holding = false;
  #untold = null; // the frame on show, while its dice are still in the air
  #teller = 0;
  shown = null;
  /** Whether the frame on show holds back the next until it is tapped. */
  waiting = false;

  /** `host` has `show(frame)`, `pass(frame)` for one that is skipped, and `changed()`. */
  constructor(host) {
    this.#host = host;
  }

  get behind() {
    return this.#queue.length > 0;
  }

  /** Whether all has been shown, and taken in. */
  get resting() {
    return !this.behind && !this.#holding;
  }

  get inSuspense() {
    return this.#untold !== null;
  }

  /** About how many milliseconds a skip would save. */
  get backlog() {
    const spared = [this.shown, ...this.#queue.slice(0, this.#skippable())];
    return spared.reduce((sum, frame) => sum + frame.hold * pace(), 0);
  }

  add(frames) {
    for (const frame of frames) {
      const last = this.#queue.at(-1) ?? this.shown;
      if (!last || order(frame) > order(last)) this.#queue.push(frame);
      else if (order(frame) === order(last)) this.#redraw(last, frame);
    }
    this.#advance();
  }

  /** Forget all that was to come. */
  clear() {
    this.#untold = null;
    this.#queue = [];
    this.shown = null;
    this.goOn();
  }

  /** Stop holding the frame on show. */
  goOn() {
    clearTimeout(this.#timer);
    this.#tell();
    this.#holding = this.waiting = false;
    this.#advance();
  }

  /** Nobody here is left to tap for the frames that wait. */
  waitNoMore() {
    for (const frame of this.#queue) frame.waits = false;
    if (this.waiting) this.goOn();
  }

  skip() {
    this.#tell();
    for (const frame of this.#queue.splice(0, this.#skippable())) this.#host.pass(frame);
    this.goOn();
  }

  /** A skip stops at the last frame, or at one that waits for the player. */
  #skippable() {
    return this.#queue.findIndex((frame) => frame.waits || frame === this.#queue.at(-1));
  }

  /** The same moment has come again, because something other than a move changed. */
  #redraw(old, frame) {
    Object.assign(old, frame, { lines: old.lines });
    if (old === this.shown) this.#host.show(old);
  }

  #tell() {
    clearTimeout(this.#teller);
    if (this.#untold) this.#host.pass(this.#untold);
    this.#untold = null;
  }

  #advance() {
    while (this.behind && !this.#holding && !this.waiting) {
      const frame = (this.shown = this.#queue.shift());
      const haste = Math.min(1, MANY / (this.#queue.length + 1));
      const hold = document.hidden ? 0 : frame.hold * pace() * haste;
      this.waiting = frame.waits && (this.behind || !frame.yours);
      this.#holding = hold > 0 && !this.waiting;
      if (this.#holding) this.#timer = setTimeout(() => this.goOn(), hold);
      const suspense = this.#holding ? Math.min(hold, frame.suspense) : 0;
      this.#untold = frame;
      if (!suspense) this.#tell();
      else this.#teller = setTimeout(() => (this.#tell(), this.#host.changed()), suspense);
      if (this.#holding || this.waiting || !this.behind) this.#host.show(frame);
    }
    this.#host.changed();
  }
}
