// Sends a form without leaving it, so that a refusal costs nothing that was typed or chosen.

import { _ } from "./words.js";

const AGAIN = 1000;
const PATIENCE = 60000;
const HEADERS = { Accept: "application/json", "X-Requested-With": "form" };
const DRAWING = _("Drawing your kit. With new house rules that can take a few minutes.");

/**
 * @typedef {object} Answer
 * @property {string} [go] the page that comes next
 * @property {string} [download] a file that is ready
 * @property {string} [show] markup for a dialog
 * @property {Record<string, string>} [parts] markup for elements of the page, by id
 * @property {string} [said] what was done
 * @property {string[]} [names] of the files that the player keeps
 * @property {string} [chosen] the one of those to play with
 * @property {string[]} [faults] all that is wrong with some files
 * @property {string} [wait] where to ask again
 * @property {string} [message] why it was refused
 * @property {string} [field] the id of the field at fault
 */

/** @type {(address: string, body?: FormData) => Promise<Answer>} */
export async function ask(address, body) {
  try {
    const [method, signal] = [body ? "POST" : "GET", AbortSignal.timeout(PATIENCE)];
    const response = await fetch(address, { method, headers: HEADERS, body, signal });
    return await response.json();
  } catch {
    // A browser also refuses to send a file that has changed since it was chosen.
    const files = [...(body?.values() ?? [])].some((value) => value instanceof File && value.name);
    if (files) return { message: _("that couldn't be sent: if you have edited the files, choose them again") };
    return { message: _("the server can't be reached: try again") };
  }
}

/** A field in a closed section can't be pointed at. @param {EventTarget | null} field */
function unfold(field) {
  const section = field instanceof Element && field.closest("details");
  if (section) section.open = true;
}

/** @param {HTMLFormElement} form */
export function forgetRefusal(form) {
  for (const alert of form.querySelectorAll("[role=alert][tabindex]")) alert.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

/** @type {(refusal: Answer) => string} */
export const sentence = ({ message = _("that didn't work") }) => `${message[0].toUpperCase()}${message.slice(1)}.`;

/**
 * Below the field at fault, or else below `near`, or else at the top.
 * @type {(form: HTMLFormElement, refusal: Answer, near?: Element) => void}
 */
export function showRefusal(form, refusal, near) {
  const alert = Object.assign(document.createElement("p"), { className: "notice bad", tabIndex: -1 });
  alert.setAttribute("role", "alert");
  alert.textContent = sentence(refusal);
  const field = refusal.field ? document.getElementById(refusal.field) : null;
  field?.setAttribute("aria-invalid", "true");
  unfold(field);
  const above = field?.closest("label:not(.button), .row") ?? near;
  if (above) above.after(alert);
  else form.prepend(alert);
  alert.focus();
}

/** @param {HTMLFormElement} form */
export function sendInPlace(form) {
  const progress = document.getElementById("kit-progress");
  /** @type {{ address: string } | null} The sending that is under way. Another button's replaces it. */
  let current = null;

  /** @param {string} address */
  async function send(address) {
    const sending = (current = { address });
    forgetRefusal(form);
    progress?.replaceChildren(address === form.action ? "" : DRAWING);
    let answer = await ask(address, new FormData(form));
    while (answer.wait && current === sending) {
      await new Promise((resume) => setTimeout(resume, AGAIN));
      answer = await ask(answer.wait);
    }
    if (current !== sending) return;
    if (answer.go) return location.assign(answer.go); // still under way, until the page has gone
    current = null;
    progress?.replaceChildren();
    if (answer.download) location.assign(answer.download);
    else showRefusal(form, answer);
  }

  form.addEventListener("invalid", ({ target }) => unfold(target), { capture: true });
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const own = event.submitter?.getAttribute("formaction");
    const address = own ?? form.action;
    if (current?.address !== address) send(address);
  });
  // Once the form has changed, the same button asks for something else.
  form.addEventListener("input", () => current && (current.address = ""));
  form.addEventListener("input", () => forgetRefusal(form));
  addEventListener("pageshow", () => (current = null));
}
