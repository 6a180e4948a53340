// Keeping Alehouse on the device: lasting storage, an icon on the home screen, and new versions.

import { _ } from "../js/words.js";
import { ask, home, say } from "./worker-link.js";

const marks = document.documentElement.classList;

/** @type {(name: string, act: () => unknown) => void} */
const onButton = (name, act) =>
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(`button[data-pocket="${name}"]`)) act();
  });

/** Some browsers put the question to the player, so it is asked only once there is a game to keep. */
export async function showIfKept() {
  const worthAsking = document.querySelector("#board, [data-kept]");
  const show = (/** @type {boolean | undefined} */ kept) => {
    marks.toggle("kept", Boolean(kept));
    marks.toggle("unkept", !kept);
    return kept;
  };
  if (!show(await navigator.storage?.persisted?.()) && worthAsking) show(await navigator.storage?.persist?.());
}

export function offerInstalling() {
  /** @type {any} */
  let offer = null;
  addEventListener("beforeinstallprompt", (event) => {
    offer = event;
    marks.add("installable");
  });
  addEventListener("appinstalled", showIfKept);
  onButton("install", () => {
    marks.remove("installable");
    offer?.prompt();
  });
}

/** Left alone, a new version takes over once every tab has been closed. */
export async function offerUpdates() {
  const registration = await navigator.serviceWorker.getRegistration(home);
  if (!registration) return;
  const look = () => {
    marks.toggle("outdated", Boolean(registration.waiting));
    registration.installing?.addEventListener("statechange", look);
  };
  registration.addEventListener("updatefound", look);
  look();
  onButton("update", async () => {
    if (!registration.waiting) return;
    document.body.inert = true; // so that no game is opened before the page is loaded anew
    if (!(await ask(registration.waiting, "take over")).busy) return;
    document.body.inert = false;
    say(_("Close Alehouse's other tabs first: it never updates under a game."));
  });
  await registration.update().catch(() => {}); // as there may well be no network
}
