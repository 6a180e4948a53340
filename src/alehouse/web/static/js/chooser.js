// The set-up page's picture of the board. The server draws it, and says what each tap would set.
import { get } from "./http.js";
import { Parts } from "./morph.js";

const chooser = document.getElementById("chooser");
const parts = new Parts(document.body);
let asked = "";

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
  try {
    const drawn = await get(chooser.dataset.address, Object.fromEntries(rules));
    if (question === asked) parts.paint(drawn);
  } catch {
    if (question === asked) asked = ""; // the next change asks again, and the form works without
  }
  if (question === asked || !asked) chooser.removeAttribute("aria-busy");
}

chooser?.addEventListener("click", ({ target }) => {
  const tapped = target instanceof Element && target.closest("[data-rules]");
  // A picture that is about to be replaced would undo the tap before this one.
  if (!tapped || chooser.hasAttribute("aria-busy")) return;
  let control = null;
  for (const [name, value] of Object.entries(JSON.parse(tapped.getAttribute("data-rules") ?? ""))) {
    control = /** @type {HTMLInputElement} */ (document.getElementById(`rule-${name}`));
    control.value = value;
  }
  control?.dispatchEvent(new Event("input", { bubbles: true }));
});
