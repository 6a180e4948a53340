// The browser's storage, as `mirror.py` needs it: numbered blocks, changed all at once or not at all.

const BLOCKS = "blocks";
/** Beside the blocks. Each write changes it, and fails if somebody else has. */
const STAMP = "stamp";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Disk {
  #name;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {string | undefined} */
  #stamp;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    const begin = () => this.#database?.transaction(BLOCKS, mode, { durability: "strict" });
    try {
      const begun = begin();
      if (begun) return begun;
    } catch {
      // Browsers close it when the site's data are cleared, and Safari after a while asleep.
    }
    const opening = indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(BLOCKS);
    const database = (this.#database = await resultOf(opening));
    database.onversionchange = () => database.close();
    return /** @type {IDBTransaction} */ (begin());
  }

  async read() {
    // It is read at the start, and after a failure, which may have been the connection's.
    this.#database?.close();
    this.#database = null;
    const store = (await this.#begin("readonly")).objectStore(BLOCKS);
    const numbered = IDBKeyRange.bound(0, Infinity);
    const [stamp, blocks] = await Promise.all([store.get(STAMP), store.getAll(numbered)].map(resultOf));
    this.#stamp = stamp;
    return new Uint8Array(await new Blob(blocks).arrayBuffer());
  }

  /** @type {(count: number, changed: [number, Uint8Array][]) => Promise<string>} */
  async write(count, changed) {
    try {
      const transaction = await this.#begin("readwrite");
      const [store, stamp] = [transaction.objectStore(BLOCKS), crypto.randomUUID()];
      if ((await resultOf(store.get(STAMP))) !== this.#stamp) return "overtaken";
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        try {
          for (const [number, block] of changed) store.put(block, number);
          store.delete(IDBKeyRange.bound(count, Infinity));
          store.put(stamp, STAMP);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      });
      this.#stamp = stamp;
      return "";
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "failed";
    }
  }
}
