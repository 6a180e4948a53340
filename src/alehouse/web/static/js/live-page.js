// A page that keeps up with the server, which redraws each element that has data-live and an id.
//
// Its forms are sent in place. An answer leads elsewhere, is shown below the form, or is empty.

import { ask, forgetRefusal, showRefusal } from "./forms.js";
import { Parts } from "./morph.js";
import { _ } from "./words.js";

const EVERY = 2000;
const PATIENCE = 8000;

const parts = new Parts(document.body);
const offline = document.getElementById("offline");
let stamp = document.getElementById("stamp")?.getAttribute("content") ?? "";
let [timer, asking] = [0, 0];

/** @param {string} markup */
function paint(markup) {
  const fresh = new DOMParser().parseFromString(markup, "text/html");
  const live = [...fresh.querySelectorAll("[data-live]")];
  if (live.length !== document.querySelectorAll("[data-live]").length) return location.reload();
  stamp = fresh.getElementById("stamp")?.getAttribute("content") ?? "";
  parts.paint(Object.fromEntries(live.map((part) => [part.id, part.innerHTML])));
  dispatchEvent(new Event("redrawn"));
}

async function look() {
  clearTimeout(timer);
  const mine = ++asking;
  let [markup, reached] = ["", false];
  try {
    const headers = { Accept: "text/html", "X-Stamp": stamp };
    const response = await fetch(location.href, { headers, signal: AbortSignal.timeout(PATIENCE) });
    if ([401, 403, 404].includes(response.status)) return location.reload(); // which says why
    [markup, reached] = [await response.text(), response.ok];
  } catch {
    // The notice below tells of it.
  }
  if (mine !== asking) return;
  if (offline) offline.hidden = reached;
  if (stamp || !reached) timer = setTimeout(() => document.hidden || look(), EVERY);
  if (reached && markup) paint(markup);
}

/** @type {WeakSet<HTMLFormElement>} */
const underWay = new WeakSet();

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
async function send(form, button) {
  if (underWay.has(form)) return;
  underWay.add(form);
  forgetRefusal(form);
  const body = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const answer = await ask(button?.getAttribute("formaction") ?? form.action, body);
  if (answer.go) return location.assign(answer.go);
  if (!answer.message) {
    button?.closest("details.sure")?.removeAttribute("open");
    if (form.matches("[data-clears]")) form.reset();
  }
  await look(); // first, since redrawing a form would take away what is said in it
  underWay.delete(form);
  if (answer.message) showRefusal(form.isConnected ? form : anyForm(), answer);
  if (answer.show) show(answer.show);
}

/** Where a refusal goes once its own form has gone. */
const anyForm = () => /** @type {HTMLFormElement} */ (document.getElementById("refusals"));

/** @param {string} markup */
function show(markup) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("answer"));
  /** @type {Element} */ (dialog.firstElementChild).innerHTML = markup;
  if (!dialog.open) dialog.showModal();
}

/** @param {HTMLElement} button */
async function passOn(button) {
  const field = /** @type {HTMLInputElement} */ (button.closest(".invitation")?.querySelector("input"));
  if (button.dataset.link === "share") return navigator.share({ url: field.value }).catch(() => {});
  field.select();
  // Phones on a local network have no secure context, and so no clipboard but the old one.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => {});
  else if (!document.execCommand("copy")) return;
  button.textContent = _("Copied");
}

document.documentElement.classList.toggle("can-share", "share" in navigator);
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.closest("main") || form.method !== "post") return;
  event.preventDefault();
  send(form, event.submitter);
});
document.addEventListener("input", ({ target }) => {
  const form = /** @type {HTMLInputElement} */ (target).form;
  if (form) forgetRefusal(form);
});
document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-link]");
  if (button instanceof HTMLElement) passOn(button);
});
document.addEventListener("visibilitychange", () => document.hidden || look());
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// A link's secret is in its fragment, which no server or log is sent.
for (const field of document.querySelectorAll("input[data-fragment]")) {
  /** @type {HTMLInputElement} */ (field).value ||= location.hash.slice(1);
}
if (stamp) timer = setTimeout(look, EVERY);
