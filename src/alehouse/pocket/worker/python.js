// Starts Python, with Alehouse and its libraries, from the browser's cache.

/** @import { Files } from "./files.js" */
/** @import { Build } from "./types.js" */

import { Disk } from "./disk.js";
import { unpack } from "./files.js";

const ROOT = "/alehouse"; // as in `site/rehearsal.mjs`, since compiled templates go by their paths
// The libraries come without their docstrings, and must be told so.
const ENVIRONMENT = { ALEHOUSE_CACHE: `${ROOT}/cache`, PYTHONOPTIMIZE: "2" };

/** @type {(python: any, bundle: ArrayBuffer) => void} */
function layOut(python, bundle) {
  const folders = new Set();
  for (const [name, bytes] of unpack(bundle)) {
    const folder = `${ROOT}/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) python.FS.mkdirTree(folder);
    folders.add(folder);
    python.FS.writeFile(`${ROOT}/${name}`, bytes, { canOwn: true });
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/**
 * The engine is laid out too if it has arrived, and else when `whole` says that it has.
 * @type {(build: Build, files: Files, whole?: Promise<unknown>) => Promise<any>}
 */
export async function startPython(build, files, whole) {
  const read = async (/** @type {string} */ name) => (await files.part(name)).arrayBuffer();
  const engine = await files.has("engine");
  const bundles = Promise.all(["libraries", "alehouse", ...(engine ? ["engine"] : [])].map(read));
  // Pyodide fetches its own files, and a worker's requests go straight to the network.
  const network = globalThis.fetch;
  globalThis.fetch = (input, options) => {
    const name = String(input).slice(build.folder.length);
    return name in build.parts ? files.part(name) : network(input, options);
  };
  const loading = build.loadPyodide({ indexURL: build.folder, env: ENVIRONMENT });
  const python = await loading.finally(() => (globalThis.fetch = network));
  python.runPython(`import sys; sys.path.append("${ROOT}/lib")`);
  for (const bundle of await bundles) layOut(python, bundle);
  if (!engine) whole?.then(async () => layOut(python, await read("engine")));
  return python;
}

/**
 * The app, as a function from a request to its response. See `gateway.py`.
 * @param {Build} build
 * @param {Files} files
 * @param {Promise<unknown>} whole
 * @param {(news: string) => void} tell
 * @returns {Promise<(request: Request) => Promise<Response>>}
 */
export async function startApp(build, files, whole, tell) {
  const python = await startPython(build, files, whole);
  const storage = new Disk(`alehouse ${new URL(build.home).pathname}`);
  const disk = {
    read: async () => python.toPy(await storage.read()),
    write: (/** @type {number} */ count, /** @type {any} */ changed) => storage.write(count, changed.toJs()),
  };
  const ask = await python.pyimport("alehouse.pocket.launch").launch(build.home, disk, tell);

  return async (request) => {
    const headers = new Headers(request.headers);
    headers.set("accept-language", navigator.languages.join(","));
    if (!headers.has("origin") && request.referrer.startsWith("http")) {
      headers.set("origin", new URL(request.referrer).origin);
    }
    const sent = python.toPy(new Uint8Array(await request.arrayBuffer()));
    const answer = await ask(request.method, request.url, [...headers], sent);
    const [status, passed, body] = answer.toJs();
    answer.destroy();
    sent.destroy();
    return new Response(status === 204 ? null : body, { status, headers: passed });
  };
}
