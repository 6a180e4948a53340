// "What do these rules change?": sends the set-up form to the lab, and shows its answer.

import { _ } from "./words.js";

const button = document.getElementById("ask-lab");
const answer = document.getElementById("effects");
let question = null;

function say(words) {
  answer.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
}

/** An answer is about the rules as they were when it was asked for. */
export function forgetEffects() {
  question?.abort();
  question = null;
  answer?.replaceChildren();
}

async function ask() {
  if (question || !button.form.reportValidity()) return;
  const { signal } = (question = new AbortController());
  say(_("The bots are playing. This takes a few seconds…"));
  try {
    const headers = { Accept: "application/json" };
    const body = new FormData(button.form);
    const response = await fetch(button.dataset.address, { method: "POST", headers, body, signal });
    const { panel, message } = await response.json();
    if (response.ok) answer.innerHTML = panel;
    else say(`${message[0].toUpperCase()}${message.slice(1)}.`);
  } catch {
    if (!signal.aborted) say(_("The server can't be reached. Try again."));
  }
  if (signal.aborted) return;
  question = null;
  answer.scrollIntoView({ block: "nearest" });
}

button?.addEventListener("click", ask);
