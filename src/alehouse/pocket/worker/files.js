// One version's files in the browser's cache. They are fetched and checked as a whole.

/** @import { Build, Part } from "./types.js" */

/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
  woff2: "font/woff2",
};

/** Why the app can't start, as the first page has words for it. */
export class Trouble extends Error {
  /** @param {"network" | "full" | "unable"} kind @param {unknown} cause */
  constructor(kind, cause) {
    super(String(cause));
    this.kind = kind;
  }
}

/**
 * The files in a bundle, which is a line of JSON with their names and sizes, and then each in turn.
 * @param {ArrayBuffer} bundle
 * @returns {Generator<[string, Uint8Array<ArrayBuffer>]>}
 */
export function* unpack(bundle) {
  const bytes = new Uint8Array(bundle);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    yield [name, bytes.subarray(at, (at += size))];
  }
}

/** @type {(name: string, body: BodyInit) => Response} */
const asResponse = (name, body) =>
  new Response(body, {
    headers: { "content-type": TYPES[name.replace(/.*\./, "")] ?? "application/octet-stream" },
  });

/** @type {(address: string, part: Part, arrived: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function download(address, part, arrived) {
  const pieces = [];
  try {
    const response = await fetch(address, { cache: "no-store" });
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${part.file}`);
    for (const reader = response.body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) break;
      pieces.push(value);
      arrived(value.length);
    }
  } catch (error) {
    throw new Trouble("network", error);
  }
  const whole = new Blob(pieces);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await whole.arrayBuffer()));
  if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== part.sha256) {
    throw new Trouble("network", `${part.file} is damaged`);
  }
  return new Response(whole.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Files {
  #build;
  #prefix;
  #name;
  /** One at a time, so that no part is fetched twice. @type {Promise<void>} */
  #filling = Promise.resolve();

  /** @param {Build} build */
  constructor(build) {
    this.#build = build;
    this.#prefix = `alehouse ${build.home} `;
    this.#name = this.#prefix + build.version;
  }

  /** @param {string} address */
  match(address) {
    return caches.match(address, { cacheName: this.#name, ignoreSearch: true, ignoreVary: true });
  }

  /** @type {(address: string, response: Response) => Promise<void>} */
  async put(address, response) {
    await (await caches.open(this.#name)).put(address, response);
  }

  /** @param {string} name */
  async part(name) {
    const response = await this.match(this.#address(name));
    if (!response) throw new Trouble("network", `${name} is missing`);
    return response;
  }

  /** @param {string} name */
  async has(name) {
    return Boolean(await this.match(this.#address(name)));
  }

  /**
   * Fetch all that isn't here yet, or only all that a first game needs.
   * @type {(which: "whole" | "first", progress?: (share: number) => void) => Promise<void>}
   */
  fill(which, progress) {
    const filling = this.#filling.then(() => this.#fill(which, progress));
    this.#filling = filling.catch(() => {});
    return filling;
  }

  /** @type {(which: "whole" | "first", progress?: (share: number) => void) => Promise<void>} */
  async #fill(which, progress) {
    const { parts, folder, home } = this.#build;
    const wanted = Object.entries(parts).filter(([, { last }]) => which === "whole" || !last);
    const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
    let done = 0;
    const arrived = (/** @type {number} */ bytes) => progress?.((done += bytes) / total);
    try {
      await Promise.all(wanted.map(([name, part]) => this.#fetch(name, part, arrived)));
      if (!(await this.match(`${folder}unpacked`))) {
        const pages = [...unpack(await (await this.part("static")).arrayBuffer())];
        await Promise.all(pages.map(([name, body]) => this.put(home + name, asResponse(name, body))));
        await this.put(`${folder}unpacked`, new Response());
      }
    } catch (error) {
      if (error instanceof Trouble) throw error;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Trouble(full ? "full" : "unable", error);
    }
  }

  /** @type {(name: string, part: Part, arrived: (bytes: number) => void) => Promise<void>} */
  async #fetch(name, part, arrived) {
    if (await this.has(name)) return arrived(part.size);
    const earlier = await caches.match(this.#address(name));
    if (earlier) arrived(part.size);
    const body = await (earlier?.arrayBuffer() ?? download(this.#build.folder + part.file, part, arrived));
    if (name.endsWith(".wasm")) await WebAssembly.compile(body); // Pyodide would hang in silence
    await this.put(this.#address(name), asResponse(name, body));
  }

  async dropOtherVersions() {
    const others = (await caches.keys()).filter((name) => name.startsWith(this.#prefix) && name !== this.#name);
    await Promise.all(others.map((name) => caches.delete(name)));
  }

  /** It is the same in every version that has the part, so that it is fetched once. @param {string} name */
  #address(name) {
    return this.#build.home + this.#build.parts[name].file;
  }
}
