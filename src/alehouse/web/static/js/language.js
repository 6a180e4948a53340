// The language switch. The page is loaded again where it stands, in every tab, and loses nothing.

import { keepDraft, restoreDraft } from "./drafts.js";
import { PATIENCE } from "./http.js";
import { recall, remember } from "./memory.js";
import { _ } from "./words.js";

const HEADERS = { Accept: "application/json", "X-Requested-With": "form" };

const chosenBefore = recall("language");

async function reload() {
  await keepDraft();
  // A reload of the answer to a form would send that form again.
  const { posted, root } = document.documentElement.dataset;
  if (posted === undefined) location.reload();
  else location.replace(`${root}${posted}`);
}

/** @type {(form: HTMLFormElement, cause: string) => void} */
function complain(form, cause) {
  const alert = Object.assign(document.createElement("p"), { className: "bad small", textContent: cause });
  alert.setAttribute("role", "alert");
  form.querySelector("[role=alert]")?.remove();
  form.append(alert);
}

/** @type {(form: HTMLFormElement, language: string) => Promise<void>} */
async function choose(form, language) {
  try {
    const [body, signal] = [new URLSearchParams({ language }), AbortSignal.timeout(PATIENCE)];
    const response = await fetch(form.action, { method: "POST", headers: HEADERS, body, signal });
    if (!response.ok) return complain(form, (await response.json()).message);
  } catch {
    return complain(form, _("The server can't be reached. Try again."));
  }
  remember("language", language);
  await reload();
}

/** @param {Element | null} [except] */
function closeMenus(except = null) {
  for (const menu of document.querySelectorAll(".language-menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target : null;
  const button = target?.closest(".languages button");
  closeMenus(target);
  if (!(button instanceof HTMLButtonElement && button.form)) return;
  event.preventDefault();
  choose(button.form, button.value);
});
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
// All that the server sends from now on is in the new language, so no page may stay in the old.
addEventListener("storage", ({ key }) => key === "alehouse.language" && recall("language") && reload());
addEventListener("pageshow", ({ persisted }) => persisted && recall("language") !== chosenBefore && reload());
restoreDraft();
