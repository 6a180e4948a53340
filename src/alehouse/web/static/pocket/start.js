// A site's first page: has the worker fetch and start Alehouse, or says why it can't.
//
// It is no module, and uses no recent syntax, so that an old browser gets far enough to be told.
"use strict";

{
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

  /** @type {(worker: ServiceWorker, question: string) => Promise<any>} */
  const ask = (worker, question) =>
    new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = (event) => resolve(event.data);
      worker.postMessage(question, [channel.port2]);
    });

  /** The worker that is in charge, once there is one; null if it fails to install. */
  const installed = async () => {
    const known = await navigator.serviceWorker.getRegistration(home);
    if (known && known.scope === home && known.active) return known.active;
    const registration = await navigator.serviceWorker.register(`${home}worker.js`, { type: "module" });
    const worker = registration.installing || registration.waiting || registration.active;
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return registration.active;
  };

  const begin = async () => {
    new BroadcastChannel(`alehouse ${home}`).onmessage = ({ data }) => {
      if (data.trouble) show(data.trouble, data.detail);
      else if (data.share) bar.value = data.share;
    };
    if (navigator.serviceWorker.controller) show("starting");
    const worker = await installed();
    if (!worker) return root.dataset.stage === "fetching" && show("network");
    show("starting");
    const outcome = await ask(worker, "wake");
    if (outcome.trouble) show(outcome.trouble, outcome.detail);
    else location.reload();
  };

  chooseLanguage();
  addEventListener("click", (event) => event.target instanceof HTMLButtonElement && location.reload());
  const needed = ["BroadcastChannel", "DecompressionStream", "WebAssembly", "caches", "indexedDB"];
  if (!isSecureContext) show("insecure");
  else if (!("serviceWorker" in navigator) || needed.some((name) => !(name in window))) show("unable");
  else begin().catch((error) => show(/fetch|load/i.test(error) ? "network" : "unable", error));
}
