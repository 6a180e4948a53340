// The service worker, which stands in for the server. All of a site's tabs share the one.

/** @import { Build } from "./types.js" */

import { Files, Trouble } from "./files.js";
import { startApp } from "./python.js";

const GATHERING = 30; // milliseconds for which news of a change waits for more, as in a bot's turn
const LULL = 1500; // and those without a change, after which the home page is drawn ahead

/** The checker knows only a page's globals. @type {any} */
const worker = self;

/** Of a Python traceback, that is the first line after the last frame. @param {unknown} error */
function causeOf(error) {
  const lines = String(error instanceof Error ? error.message : error).split("\n");
  return lines[lines.findLastIndex((line) => line.startsWith(" ")) + 1];
}

/** @param {Build} build */
export function serve(build) {
  const { home } = build;
  const files = new Files(build);
  const pages = new BroadcastChannel(`alehouse ${home}`);
  /** @type {ReturnType<typeof startApp> | null} */
  let app = null;
  let ready = false;
  let telling = 0;
  let drawing = 0;
  /** @type {Promise<unknown> | null} */
  let completing = null;
  /** @type {(value?: unknown) => void} */
  let completed;
  const whole = new Promise((resolve) => (completed = resolve));

  /** @param {number} share */
  const progress = (share) => pages.postMessage({ share });

  /** @param {unknown} error */
  const troubleOf = (error) => ({
    trouble: error instanceof Trouble ? error.kind : "unable",
    detail: causeOf(error),
  });

  /** A browser ends an idle worker, so it starts whenever it is needed. */
  function start() {
    app ??= files.fill("first", progress).then(() => startApp(build, files, whole, tell));
    app.then(
      () => (ready = true),
      () => (app = null),
    );
    return app;
  }

  /** Fetch the last part. Without a network, the next page to wake the worker tries again. */
  const complete = () => (completing ??= files.fill("whole").then(completed, () => (completing = null)));

  /** @param {string} news */
  function tell(news) {
    if (news !== "changed") return pages.postMessage({ news });
    telling ||= setTimeout(() => {
      telling = 0;
      pages.postMessage({ news });
    }, GATHERING);
    drawHomeSoon();
  }

  /** So that the next launch can show it before Python is up. */
  function drawHomeSoon() {
    clearTimeout(drawing);
    drawing = setTimeout(async () => {
      const response = await (await start())(new Request(home));
      if (response.ok) await files.put(home, response).catch(() => {});
    }, LULL);
  }

  /** The site's first page shows the wait, and loads the address again when it is over. */
  async function waitingPage() {
    const page = await files.match(`${home}index.html`);
    if (!page) return null;
    return new Response((await page.text()).replaceAll('="./', `="${home}`), { headers: page.headers });
  }

  /** @type {(request: Request, path: string) => Promise<Response>} */
  async function answer(request, path) {
    const opening = request.mode === "navigate" && request.method === "GET";
    if (path === "index.html") return Response.redirect(home);
    const file = path && request.method === "GET" && (await files.match(request.url));
    if (file) return file;
    const early = opening && !ready && ((!path && (await files.match(home))) || (await waitingPage()));
    if (early) return early;
    if (request.method === "POST" || !path) drawHomeSoon();
    return (await start())(request);
  }

  /** A new version takes over only while no tab has anything open but the home page. */
  async function takeOver() {
    /** @type {{ url: string }[]} */
    const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
    const busy = tabs.some(({ url }) => pathOf(url));
    if (!busy) await worker.skipWaiting();
    return { busy };
  }

  async function wake() {
    const cold = !ready;
    return start().then(() => ({ cold }), troubleOf);
  }

  /** Its path below the site's, or null if it isn't the app's. @param {string} url */
  function pathOf(url) {
    const path = url.startsWith(home) ? url.slice(home.length).replace(/[?#].*/, "") : null;
    return path !== null && build.sections.includes(path.split("/")[0]) ? path : null;
  }

  worker.oninstall = (/** @type {any} */ event) => {
    // A first visit plays before the last part is there. A new version waits for all of them.
    const filling = files.fill(worker.registration.active ? "whole" : "first", progress);
    filling.catch((error) => pages.postMessage(troubleOf(error)));
    event.waitUntil(filling);
  };
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(files.dropOtherVersions());
  worker.onmessage = (/** @type {any} */ event) => {
    const doing = event.data === "take over" ? takeOver() : wake();
    event.waitUntil(doing.then((outcome) => event.ports[0].postMessage(outcome)));
    if (event.data === "wake") event.waitUntil(complete());
  };
  worker.onfetch = (/** @type {any} */ event) => {
    const path = pathOf(event.request.url);
    if (path !== null) event.respondWith(answer(event.request, path));
  };
}
