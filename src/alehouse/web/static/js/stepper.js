// Goes to any step of a game, by a slider, buttons with data-step, or keys.

const REWRITES = { most: 15, within: 2000 }; // Safari refuses more than 100 in 10 seconds

let place = 0;
let rewrites = 0;

function rewriteAddress() {
  history.replaceState(null, "", `?at=${place}`);
}

/** Keep a step in the page's address, for a reload or a link. */
export function keepPlace(at) {
  place = at;
  if (++rewrites <= REWRITES.most) rewriteAddress();
  if (rewrites > 1) return;
  setTimeout(() => {
    rewrites = 0;
    rewriteAddress();
  }, REWRITES.within);
}

export class Stepper {
  #slider;
  #host;
  #fetching = false;
  #stale = false;
  wanted = 0;
  shown = null;

  /** `host` has `fetch(at)`, `show(at, frame, adjacent)`, `failed(error)` and `stepped()`. */
  constructor(slider, host) {
    this.#slider = slider;
    this.#host = host;
    this.first = Number(slider.min);
    this.last = Number(slider.max);
    const keys = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -this.last, End: this.last };
    slider.addEventListener("input", () => this.jump(Number(slider.value)));
    for (const button of document.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.jump(this.wanted + Number(button.dataset.step)));
    }
    addEventListener("keydown", (event) => {
      if (!(event.key in keys) || event.defaultPrevented || event.altKey) return;
      event.preventDefault();
      this.jump(this.wanted + keys[event.key]);
    });
  }

  /** Go where a person asked to. */
  jump(at) {
    this.#host.stepped();
    this.go(at);
  }

  /** Fetch the step on show afresh. */
  refresh() {
    this.#stale = true;
    this.go(this.wanted);
  }

  /** One request at a time, so that a dragged slider asks only for where it has got to. */
  async go(at) {
    this.#slider.value = this.wanted = Math.min(Math.max(at, this.first), this.last);
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.shown !== this.wanted || this.#stale) {
        const [asked, before] = [this.wanted, this.shown];
        this.#stale = false;
        const frame = await this.#host.fetch(asked);
        this.shown = asked;
        this.#host.show(asked, frame, Math.abs(asked - before) === 1);
      }
    } catch (error) {
      this.#host.failed(error);
    }
    this.#fetching = false;
  }
}
