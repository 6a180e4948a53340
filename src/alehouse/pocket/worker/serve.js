// The service worker, which stands in for the server. All of a site's tabs share the one.

/** @import { Build } from "./types.js" */

import { App } from "./app.js";
import { Files, Trouble } from "./files.js";

const GATHERING = 30; // milliseconds for which news of a change waits for more, as in a bot's turn
const LULL = 1500; // and those without a change, after which the home page is drawn ahead

/** The checker knows only a page's globals. @type {any} */
const worker = self;

/** Of a Python traceback, that is the first line after the last frame. @param {unknown} error */
function causeOf(error) {
  const lines = String(error instanceof Error ? error.message : error).split("\n");
  return lines[lines.findLastIndex((line) => line.startsWith(" ")) + 1];
}

/** @param {unknown} error */
const troubleOf = (error) => ({ trouble: error instanceof Trouble ? error.kind : "broken", detail: causeOf(error) });

/** @param {Build} build */
export function serve(build) {
  const { home } = build;
  const files = new Files(build);
  const app = new App(build, files, tell);
  const pages = new BroadcastChannel(`alehouse ${home}`);
  let telling = 0;
  let drawing = 0;

  /** Its path below the site's, or null if it isn't the app's. @param {string} url */
  function pathOf(url) {
    const path = url.startsWith(home) ? url.slice(home.length).replace(/[?#].*/, "") : null;
    return path !== null && build.sections.includes(path.split("/")[0]) ? path : null;
  }

  /** @param {string} news */
  function tell(news) {
    if (news !== "changed") return pages.postMessage({ news });
    telling ||= setTimeout(() => {
      telling = 0;
      pages.postMessage({ news });
    }, GATHERING);
    drawHomeSoon();
  }

  /** So that the next launch can show it before Python is up. If that fails, the launch waits. */
  function drawHomeSoon() {
    const draw = async () => {
      const response = await app.fetch(new Request(home));
      if (response.ok) await files.put(home, response);
    };
    clearTimeout(drawing);
    drawing = setTimeout(() => draw().catch(console.warn), LULL);
  }

  /** The site's first page shows the wait, and loads the address again when it is over. */
  async function waitingPage() {
    const page = await files.match(`${home}index.html`);
    return page && new Response((await page.text()).replaceAll('="./', `="${home}`), { headers: page.headers });
  }

  /** @type {(request: Request, path: string) => Promise<Response>} */
  async function answer(request, path) {
    if (path === "index.html") return Response.redirect(home);
    const file = path && request.method === "GET" && (await files.match(request.url));
    if (file) return file;
    if (request.mode === "navigate" && request.method === "GET" && !app.ready) {
      const early = (!path && (await files.match(home))) || (await waitingPage());
      if (early) return early;
    }
    if (request.method === "POST" || !path) drawHomeSoon();
    return app.fetch(request).catch((error) => new Response(causeOf(error), { status: 503 }));
  }

  /** What a page can ask. @type {Record<string, () => Promise<object>>} */
  const questions = {
    wake: () => app.start().then(() => ({}), troubleOf),
    /** Of a new version. It does so only while no tab has anything open but the home page. */
    async "take over"() {
      /** @type {{ url: string }[]} */
      const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
      return tabs.some(({ url }) => pathOf(url)) ? { busy: true } : questions.rescue();
    },
    /** The same, when the old version can't start, and so has no game under way. */
    async rescue() {
      worker.skipWaiting();
      return {};
    },
  };

  worker.oninstall = (/** @type {any} */ event) => {
    // A first visit plays before the last part is there. A new version waits for all of them.
    const filling = files.fill(worker.registration.active ? "whole" : "first", (share) => pages.postMessage({ share }));
    filling.catch((error) => pages.postMessage(troubleOf(error)));
    event.waitUntil(filling);
  };
  worker.onactivate = (/** @type {any} */ event) => {
    const newer = worker.registration.installing ?? worker.registration.waiting;
    if (!newer) event.waitUntil(files.dropOtherVersions());
  };
  worker.onmessage = (/** @type {any} */ event) => {
    event.waitUntil(questions[event.data]().then((outcome) => event.ports[0].postMessage(outcome)));
    if (event.data === "wake") event.waitUntil(app.complete());
  };
  worker.onfetch = (/** @type {any} */ event) => {
    const path = pathOf(event.request.url);
    if (path !== null) event.respondWith(answer(event.request, path));
  };
}
