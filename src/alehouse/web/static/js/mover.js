// Sends a seat's moves: each once, and a forced one unasked.

import { Refusal, post } from "./http.js";
import { pace } from "./memory.js";

const BEAT = 1100;
const TRIES = 3;

export class Mover {
  #url;
  #host;
  #timer = 0;
  #spared = null;
  /** The last ply whose move is on its way, or made. */
  sent = -1;
  /** The ply whose forced move is about to be made. */
  forcing = null;

  /** `host` has `sending()`, `accepted(ply)` and `refused(error, ply)`. */
  constructor(url, host) {
    this.#url = url;
    this.#host = host;
  }

  /** Leave a ply's forced move to the player: it was taken back, or refused. */
  spare(ply) {
    this.#spared = ply;
  }

  /** The table has gone back, so its plies will come again. */
  forget() {
    this.sent = -1;
    this.force(null);
  }

  /** Make a frame's forced move after a beat. Any other frame, or none, calls that off. */
  force(frame) {
    const due = frame?.forced && frame.ply > this.sent && frame.ply !== this.#spared;
    if (due && this.forcing === frame.ply) return;
    clearTimeout(this.#timer);
    this.forcing = due ? frame.ply : null;
    if (!due) return;
    const beat = Math.max(BEAT, frame.hold) * pace();
    this.#timer = setTimeout(() => this.send(frame, frame.forced), beat);
  }

  async send({ ply }, move) {
    if (this.sent >= ply) return;
    this.sent = ply;
    this.#host.sending();
    for (let tries = 1; ; tries++) {
      try {
        // Safe to repeat: the same move at the same ply is made once.
        await post(this.#url, { ply, move });
        return this.#host.accepted(ply);
      } catch (error) {
        if (this.sent > ply) return; // only the answer was lost, and play has gone on
        if (error instanceof Refusal || tries === TRIES) {
          this.sent = ply - 1;
          this.spare(ply);
          return this.#host.refused(error, ply);
        }
        await new Promise((resume) => setTimeout(resume, 500 * tries));
      }
    }
  }
}
