// The player's kept set-ups: a tap fills in the form, and the form can be kept under a name.

import { ask, forgetRefusal, showRefusal } from "./forms.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const form = /** @type {HTMLFormElement} */ (document.getElementById("setup"));
const name = /** @type {HTMLInputElement} */ (document.getElementById("setup-name"));
const keeper = /** @type {HTMLElement} */ (document.getElementById("keep-setup"));
const said = /** @type {HTMLElement} */ (document.getElementById("setups-said"));
let underWay = false;

const buttons = () => [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-setup]"))];

/** @type {(control: Control) => control is HTMLInputElement} */
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);

/** Each control that a set-up has a say in, and what it holds then. @type {(button: HTMLElement) => [Control, string | boolean][]} */
function settingsOf(button) {
  /** @type {Record<string, string[]>} */
  const values = JSON.parse(button.dataset.setup ?? "{}");
  return Object.entries(values).flatMap(([field, held]) => {
    const controls = /** @type {NodeListOf<Control>} */ (form.querySelectorAll(`[name="${CSS.escape(field)}"]:not([type=hidden])`));
    return [...controls].map(
      /** @returns {[Control, string | boolean]} */
      (control, n) => [control, isTicked(control) ? held.includes(control.value) : held[n]],
    );
  });
}

/** @param {HTMLElement} button */
function pick(button) {
  let lacks = "";
  for (const [control, value] of settingsOf(button)) {
    if (isTicked(control)) control.checked = Boolean(value);
    else control.value = String(value);
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
      control.selectedIndex = 0;
      lacks = button.dataset.without ?? "";
    }
  }
  name.value = button.textContent ?? "";
  form.dispatchEvent(new Event("input"));
  document.getElementById("setup-lacks")?.replaceChildren(lacks);
}

/** Show which set-ups the form matches, and whether its name would replace one. */
export function markSetups() {
  /** @type {(setting: [Control, string | boolean]) => boolean} */
  const holds = ([control, value]) =>
    Boolean(control.closest("[data-seat][hidden]")) || bare(value) === bare(isTicked(control) ? control.checked : control.value);
  for (const button of buttons()) button.setAttribute("aria-pressed", String(settingsOf(button).every(holds)));
  const typed = name.value.trim().replace(/\s+/g, " ").toLowerCase();
  const taken = buttons().some((button) => button.textContent?.toLowerCase() === typed);
  keeper.textContent = keeper.dataset[taken ? "taken" : "new"] ?? "";
}

/** Lists may be typed with any gaps. @param {string | boolean | null} value */
const bare = (value) => String(value).trim().replace(/[\s,;]+/g, ",");

/** @type {(action: string, body: FormData, near: HTMLElement) => Promise<void>} */
async function send(action, body, near) {
  if (underWay) return;
  underWay = true;
  forgetRefusal(form);
  said.replaceChildren();
  const answer = await ask(`${form.action.split(/[?#]/)[0]}/${action}`, body);
  underWay = false;
  if (!answer.parts) return showRefusal(form, answer, said);
  const top = said.getBoundingClientRect().top;
  for (const [id, markup] of Object.entries(answer.parts)) {
    /** @type {HTMLElement} */ (document.getElementById(id)).innerHTML = markup.trim();
  }
  said.textContent = answer.said ?? "";
  scrollBy(0, said.getBoundingClientRect().top - top); // the buttons above may take more room, or less
  if (!near.isConnected) keeper.focus({ preventScroll: true });
  markSetups();
}

const keep = () => form.reportValidity() && send("keep", new FormData(form), keeper);

keeper.addEventListener("click", keep);
name.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault(); // which would open the table
  keep();
});
form.addEventListener("input", () => {
  said.replaceChildren();
  document.getElementById("setup-lacks")?.replaceChildren();
});
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.setup) pick(target);
  if (target.dataset.forget) {
    const body = new FormData();
    body.set("setup", target.dataset.forget);
    send("forget", body, target);
  }
});
