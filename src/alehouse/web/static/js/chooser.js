// The set-up page's picture of the board. The server draws it, and says what each tap would set.
import { Focus } from "./focus.js";
import { get } from "./http.js";
import { Parts } from "./morph.js";

const chooser = document.getElementById("chooser");
const parts = new Parts(document.body);
/** @type {(() => void)[]} What waits for the picture: taps, and perhaps the sending of the form. */
const waiting = [];
let asked = "";

const busy = () => chooser?.hasAttribute("aria-busy");

/**
 * Bring the picture into line with the form's house rules.
 * @param {HTMLFormElement} form
 */
export async function drawChooser(form) {
  if (!chooser) return;
  const rules = [...new FormData(form)].filter(([name]) => name.startsWith("rule-"));
  const question = JSON.stringify(rules);
  if (question === asked) return;
  asked = question;
  chooser.setAttribute("aria-busy", "true");
  const drawn = await get(chooser.dataset.address, Object.fromEntries(rules)).catch(() => null);
  if (question !== asked) return;
  if (drawn) {
    parts.paint(drawn);
  } else {
    asked = ""; // the next change asks again, and the form works without
    waiting.length = 0;
  }
  chooser.removeAttribute("aria-busy");
  catchUp();
}

/** Each tap builds on the one before, so it is read from the picture that came after that. */
function catchUp() {
  while (waiting.length && !busy()) waiting.shift()?.();
}

/** @param {string} id */
function press(id) {
  const rules = JSON.parse(document.getElementById(id)?.dataset.rules ?? "{}");
  let control = null;
  for (const [name, value] of Object.entries(rules)) {
    control = /** @type {HTMLInputElement} */ (document.getElementById(`rule-${name}`));
    control.value = value;
  }
  // The words above the picture may change, and must not move it from under the finger.
  const top = () => chooser?.getBoundingClientRect().top ?? 0;
  const before = top();
  control?.dispatchEvent(new Event("input", { bubbles: true }));
  scrollBy(0, top() - before);
}

if (chooser) {
  const form = chooser.closest("form");
  new Focus(chooser); // for the arrow keys
  chooser.addEventListener("click", ({ target }) => {
    const tapped = target instanceof Element && target.closest("button[id]");
    if (tapped) waiting.push(() => press(tapped.id));
    catchUp();
  });
  form?.addEventListener("submit", (event) => {
    const fault = chooser.querySelector("[open] [data-fault]");
    if (waiting.length) {
      event.preventDefault();
      waiting.push(() => form.requestSubmit(event.submitter));
    } else if (fault instanceof HTMLElement && !busy()) {
      event.preventDefault(); // it is mended here, not in the folded field that the server would mark
      fault.focus();
    }
  });
}
