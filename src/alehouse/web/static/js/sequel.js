// data-then: the further moves of one tap.
//
// The page shows nothing while they are made, and then asks for all the steps at once. By then
// they are past, and so the server draws them without their prompts.

/**
 * @typedef {object} Frame
 * @property {number} ply
 * @property {number | null} actor
 * @property {boolean} yours
 * @property {string | null} forced
 * @property {number} hold
 */

export class Sequel {
  /** @type {string[]} */
  #moves = [];
  /** @type {number | null} */
  #seat = null;
  /** @type {number[]} */
  #plies = []; // those that the tap has moved from
  underWay = false;

  /**
   * @param {Frame} frame the one that was tapped
   * @param {string} [moves]
   */
  begin({ ply, actor }, moves = "") {
    this.#moves = moves.split(";").flatMap((move) => move.trim() || []);
    this.#seat = actor;
    this.#plies = [ply];
    this.underWay = this.#moves.length > 0;
  }

  /**
   * The move to make from an update's last frame, if one is due. Sees when the sequel is over.
   * @param {{ frames: Frame[], log: unknown }} update
   */
  next({ frames, log }) {
    const now = frames.at(-1);
    const passed = frames.some(({ actor }) => actor !== null && actor !== this.#seat);
    // An update with a log doesn't follow on from the last: anything may have happened.
    if (now?.yours && !passed && !log) {
      if (this.#plies.includes(now.ply)) return null;
      if (this.#moves.length) {
        this.#plies.push(now.ply);
        return now.forced && now.forced !== this.#moves[0] ? now.forced : this.#moves.shift();
      }
    }
    this.underWay = false;
    return null;
  }

  /**
   * Take out the pauses between one of the tap's moves and the next.
   * @param {Frame[]} frames
   */
  hurry(frames) {
    for (const frame of frames.slice(0, -1)) {
      if (this.#plies.includes(frame.ply - 1) && this.#plies.includes(frame.ply)) frame.hold = 0;
    }
  }
}
