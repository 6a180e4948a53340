// The app in its Python, started whenever it is needed: a browser ends a worker that is idle.

/** @import { Files } from "./files.js" */
/** @import { Build } from "./types.js" */

import { Disk } from "./disk.js";
import { addPart, startPython } from "./python.js";

const ENGINE = "engine";

export class App {
  #build;
  #files;
  #tell;
  /** @type {Promise<{ python: any, answer: any, hasEngine: boolean }> | null} */
  #running = null;
  /** @type {Promise<void> | null} */
  #completing = null;
  /** Whether a request would be answered at once. */
  ready = false;

  /** @param {Build} build @param {Files} files @param {(news: string) => void} tell see `gateway.py` */
  constructor(build, files, tell) {
    this.#build = build;
    this.#files = files;
    this.#tell = tell;
  }

  start() {
    return (this.#running ??= this.#launch().catch((error) => {
      this.#forget();
      throw error;
    }));
  }

  /** Fetch and add the last part. Without a network, the next call tries again. */
  complete() {
    const add = async () => {
      await this.#files.fill("whole");
      const { python, hasEngine } = await this.start();
      if (!hasEngine) await addPart(python, this.#files, ENGINE);
    };
    return (this.#completing ??= add().catch(() => void (this.#completing = null)));
  }

  /** @param {Request} request */
  async fetch(request) {
    const headers = new Headers(request.headers);
    headers.set("accept-language", navigator.languages.join(","));
    if (!headers.has("origin") && request.referrer.startsWith("http")) {
      headers.set("origin", new URL(request.referrer).origin);
    }
    const [{ python, answer }, content] = await Promise.all([this.start(), request.arrayBuffer()]);
    try {
      const sent = python.toPy(new Uint8Array(content));
      const given = await answer(request.method, request.url, [...headers], sent);
      const [status, passed, body] = given.toJs();
      for (const proxy of [given, sent]) proxy.destroy();
      return new Response(status === 204 ? null : body, { status, headers: passed });
    } catch (error) {
      if (!(error instanceof python.ffi.PythonError)) this.#forget(); // Python itself has crashed
      throw error;
    }
  }

  async #launch() {
    const [build, files] = [this.#build, this.#files];
    await files.fill("first");
    const [python, hasEngine] = await Promise.all([startPython(build, files), files.has(ENGINE)]);
    if (hasEngine) await addPart(python, files, ENGINE);
    const storage = new Disk(`alehouse ${new URL(build.home).pathname}`);
    const disk = {
      read: async () => python.toPy(await storage.read()),
      write: (/** @type {number} */ count, /** @type {any} */ changed) => storage.write(count, changed.toJs()),
    };
    const answer = await python.pyimport("alehouse.pocket.launch").launch(build.home, disk, this.#tell);
    this.ready = true;
    return { python, answer, hasEngine };
  }

  #forget() {
    this.#running = this.#completing = null;
    this.ready = false;
  }
}
