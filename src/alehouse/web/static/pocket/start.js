// A site's first page: has the worker fetch and start Alehouse, or says why it can't.
//
// It is no module, and uses no recent syntax, so that an old browser gets far enough to be told.
"use strict";

{
  const AGAIN = 5000;
  const script = /** @type {HTMLElement} */ (document.currentScript);
  const home = new URL(String(script.dataset.home), location.href).href;
  const root = document.documentElement;
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

  /** @type {(stage: string, detail?: unknown) => void} */
  const show = (stage, detail) => {
    root.dataset.stage = stage;
    /** @type {HTMLElement} */ (document.getElementById("detail")).textContent = String(detail || "");
    if (stage === "starting") bar.removeAttribute("value");
  };

  const chooseLanguage = () => {
    const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
    try {
      wanted.unshift(JSON.parse(localStorage.getItem("alehouse.language") || "null"));
    } catch (error) {
      console.warn(error);
    }
    const offered = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll("div[lang]")));
    root.lang = wanted.find((tag) => offered.some((each) => each.lang === tag)) || offered[0].lang;
    for (const each of offered) each.hidden = each.lang !== root.lang;
  };

  /** As in `worker-link.js`. @type {(worker: ServiceWorker, question: string) => Promise<any>} */
  const ask = (worker, question) =>
    new Promise((resolve) => {
      const channel = new MessageChannel();
      const again = setTimeout(() => ask(worker, question).then(resolve), AGAIN);
      channel.port1.onmessage = (event) => {
        clearTimeout(again);
        resolve(event.data);
      };
      worker.postMessage(question, [channel.port2]);
    });

  /** @type {(worker: ServiceWorker | null, states: string[]) => Promise<void>} */
  const whileIn = async (worker, states) => {
    while (worker && states.includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
  };

  const install = async () => {
    const known = await navigator.serviceWorker.getRegistration(home);
    if (known && known.scope === home && known.active) return known;
    const registration = await navigator.serviceWorker.register(`${home}worker.js`, { type: "module" });
    await whileIn(registration.installing || registration.waiting, ["parsed", "installing", "installed", "activating"]);
    return registration;
  };

  /** A version that can't start gives way to a newer one. @param {ServiceWorkerRegistration} registration */
  const lookForRepair = async (registration) => {
    await registration.update();
    await whileIn(registration.installing, ["parsed", "installing"]);
    const newer = registration.waiting;
    if (!newer) return;
    await ask(newer, "rescue");
    await whileIn(newer, ["installed", "activating"]);
    location.reload();
  };

  const begin = async () => {
    new BroadcastChannel(`alehouse ${home}`).onmessage = ({ data }) => {
      if (data.trouble && !navigator.serviceWorker.controller) show(data.trouble, data.detail);
      else if (data.share) bar.value = data.share;
    };
    if (navigator.serviceWorker.controller) show("starting");
    const registration = await install();
    if (!registration.active) return root.dataset.stage === "fetching" && show("network");
    show("starting");
    const outcome = await ask(registration.active, "wake");
    if (outcome.trouble) {
      show(outcome.trouble, outcome.detail);
      return lookForRepair(registration).catch(console.warn);
    }
    // A host may also give this page at addresses that the worker doesn't answer.
    if (script.dataset.home === "./" && location.pathname !== new URL(home).pathname) location.replace(home);
    else location.reload();
  };

  chooseLanguage();
  addEventListener("click", (event) => event.target instanceof HTMLButtonElement && location.reload());
  const needed = ["BroadcastChannel", "DecompressionStream", "WebAssembly", "caches", "indexedDB"];
  if (!isSecureContext) show("insecure");
  else if (!("serviceWorker" in navigator) || needed.some((name) => !(name in window))) show("unable");
  else begin().catch((error) => show(/fetch|load/i.test(error) ? "network" : "unable", error));
}
