// What the page says of a request that failed. If only its answer was lost, the table shows that
// it was done, before or afterwards, and then "Try again" would be wrong.

import { inDoubt, reason } from "./http.js";
import { say } from "./sheet.js";
import { _ } from "./words.js";

const LOOK = _("No answer came, but the table has changed since. This is how it stands.");

const notice = document.getElementById("table-notice");

export class Doubt {
  /** @type {{ changed: () => boolean, proof: boolean, said: string | undefined } | null} */
  #open = null;

  /**
   * @param {Error} error
   * @param {() => boolean} changed whether the table has changed since the request was sent
   * @param {boolean} [proof] whether only the request could have changed it
   */
  raise(error, changed, proof = false) {
    say(reason(error));
    this.#open = inDoubt(error) ? { changed, proof, said: notice?.textContent } : null;
    this.review();
  }

  /** Look at the table again. */
  review() {
    if (!this.#open?.changed()) return;
    if (notice?.textContent === this.#open.said) say(this.#open.proof ? "" : LOOK);
    this.#open = null;
  }
}
