// Turns this device's alerts on and off. Its markup is in templates/players/alerts.html.

import { get, post, Refusal } from "./http.js";
import { _ } from "./words.js";

const ADDRESS = `${document.documentElement.dataset.root}/me/alerts`;
const WORKER = new URL("alert-worker.js", import.meta.url);

const panel = /** @type {HTMLElement} */ (document.getElementById("alerts"));
const parts = /** @type {NodeListOf<HTMLElement>} */ (panel.querySelectorAll("[data-alerts]"));
const failure = /** @type {HTMLElement} */ (panel.querySelector("[data-alerts=failed]"));

/** @typedef {"on" | "off" | "blocked" | "unable"} State */
/** @type {State} */
let state = "off";
let busy = false;

const subscription = async () =>
  (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();

/** The worker controls no page, so `serviceWorker.ready` would never come. */
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const coming = registration.installing ?? registration.waiting;
  while (coming && !registration.active && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/** @returns {Promise<State>} */
async function look() {
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return "unable";
  const [{ on }, current] = await Promise.all([get(ADDRESS), subscription()]);
  if (!on || !current) return "off";
  await post(ADDRESS, current); // the language may have changed, or the browser its endpoint
  return "on";
}

/** @returns {Promise<State>} */
async function turnOn() {
  const permission = await Notification.requestPermission(); // first, as it must follow the tap
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  const [{ key }, { pushManager }] = await Promise.all([get(ADDRESS), activeWorker()]);
  // An older one may be for another key, or for whoever had this browser's last cookie.
  await (await subscription())?.unsubscribe();
  await post(ADDRESS, await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  return "on";
}

/** @returns {Promise<State>} */
async function turnOff() {
  await post(`${ADDRESS}/stop`);
  await (await subscription())?.unsubscribe().catch(() => {}); // nothing more is sent in any case
  return "off";
}

/** @param {unknown} error */
function why(error) {
  if (error instanceof Refusal) return error.message;
  const ours = error instanceof TypeError;
  return ours ? _("the server can't be reached: try again") : _("this browser can't reach its push service: try again");
}

/** @param {() => Promise<State>} step */
async function run(step) {
  if (busy) return;
  busy = true;
  let cause = "";
  try {
    state = await step();
  } catch (error) {
    cause = why(error);
  }
  busy = false;
  const focused = panel.contains(document.activeElement);
  for (const part of parts) part.hidden = !part.dataset.alerts?.split(" ").includes(state);
  failure.hidden = !cause;
  failure.textContent = cause && `${cause[0].toUpperCase()}${cause.slice(1)}.`;
  if (focused) /** @type {HTMLElement | null} */ (panel.querySelector("button:not([hidden])"))?.focus();
}

for (const button of panel.querySelectorAll("button")) {
  button.addEventListener("click", () => run(button.value === "on" ? turnOn : turnOff));
}
run(look);
