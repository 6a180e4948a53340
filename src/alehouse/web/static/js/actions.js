// All that isn't a move. A button or form with data-action posts to the table under that name.

import { post } from "./http.js";
import { closeSheet, openSheet, say } from "./sheet.js";
import { _ } from "./words.js";

const byId = (name) => document.getElementById(`table-${name}`);

/** Offer the seat whose token is in the address's fragment, which no server or log is sent. */
export async function claimSeat(base) {
  addEventListener("hashchange", () => location.hash.startsWith("#seat=") && location.reload());
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  // The token stays until it is of no more use, so that a reload can try again.
  const answer = await post(`${base}/claim`, { token }).catch((error) => {
    if (error.code === "bad_link") dropToken();
    throw error;
  });
  if (answer.show) ask(answer.title, answer.show);
  else dropToken();
}

function dropToken() {
  history.replaceState(null, "", location.pathname);
}

function ask(title, markup) {
  byId("question").setAttribute("aria-label", title);
  byId("question").innerHTML = markup;
  openSheet("table-question");
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Phones on a local network have no secure context, and so no clipboard but the old one.
    if (!document.execCommand("copy")) return say(_("The link is selected: copy it from there."));
  }
  say(_("Link copied."));
}

/** `host` has `context()`, which every action is sent with, `done()` and `failed(error)`. */
export function listenForActions(base, host) {
  const busy = new Set();

  async function act(action, fields) {
    // The feed may bring a speech's next button before the answer to its last.
    const lane = action === "choose" ? `choose ${fields.choice}` : "";
    if (busy.has(lane)) return;
    busy.add(lane);
    try {
      const answer = await post(`${base}/${action}`, { ...host.context(), ...fields });
      if (answer?.show) return ask(answer.title, answer.show);
      if (answer?.go) return location.assign(answer.go);
      if (action === "claim") {
        dropToken();
        return location.reload(); // all that the page has shown was a spectator's
      }
      // The feed may have been quicker, and put the result there.
      if (document.body.dataset.status !== "over") closeSheet();
      await host.done();
      return true;
    } catch (error) {
      host.failed(error);
    } finally {
      busy.delete(lane);
    }
  }

  document.documentElement.classList.toggle("can-share", "share" in navigator);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button:not(#board *)");
    const { action, link, ...fields } = button?.dataset ?? {};
    const field = link && button.closest(".invitation").querySelector("input");
    if (action) act(action, fields);
    else if (link === "copy") copy(field);
    else if (link === "share") navigator.share({ url: field.value }).catch(() => {});
  });
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if ("leaves" in form.dataset) return; // an ordinary form, for another page
    event.preventDefault();
    const data = new FormData(form);
    const fields = Object.fromEntries(data);
    for (const { name } of form.querySelectorAll("[type=checkbox]")) fields[name] = data.getAll(name);
    if (await act(form.dataset.action, fields)) form.reset();
  });
}
