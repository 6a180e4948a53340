// Keeps the page told of the table: by a socket where there can be one, and else by asking.

import { POCKET, Refusal, address, get } from "./http.js";

const SILENCE = 8000; // the server beats every 3 seconds
const POLL = 1500;
const RETRY = { least: 1000, most: 30000 };

/** An update holds only what changed since the one before it. This makes each whole again. */
function completer() {
  let [parts, page] = [{}, {}];
  return (update) => {
    for (const frame of update.frames) frame.parts = parts = { ...parts, ...frame.parts };
    update.page = page = { ...page, ...update.page };
    return update;
  };
}

export class Link {
  #base;
  #host;
  #socket = null;
  #asking = 0;
  #timer = 0;
  #watchdog = 0;
  #retry = { at: 0, after: RETRY.least };

  /** `host` has `cursor()`, `update(update)` and `connected(yes, reason)`. */
  constructor(base, host) {
    this.#base = base;
    this.#host = host;
    addEventListener("online", () => this.restart());
    addEventListener("offline", () => this.restart());
    addEventListener("pageshow", (event) => event.persisted && this.restart());
    document.addEventListener("visibilitychange", () => document.hidden || this.restart());
    if (POCKET) addEventListener("pocket-changed", () => this.#poll());
  }

  get live() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Sync in full, and listen afresh: after a sleep, or when who is looking has changed. */
  restart() {
    this.#hangUp();
    this.#retry.at = 0;
    return this.#poll();
  }

  async #poll() {
    clearTimeout(this.#timer);
    const asking = ++this.#asking;
    const answer = await get(`${this.#base}/updates`, this.#host.cursor()).catch((error) => error);
    if (asking !== this.#asking) return;
    this.#timer = setTimeout(() => this.#poll(), POLL);
    if (answer instanceof Error) {
      if (answer.status === 404) clearTimeout(this.#timer);
      return this.#host.connected(false, answer instanceof Refusal ? answer.message : "");
    }
    this.#host.connected(true);
    if (answer) this.#host.update(completer()(answer));
    if (asking === this.#asking && !this.#socket && Date.now() >= this.#retry.at) this.#dial();
  }

  #dial() {
    // With no server there is no socket either. The worker that stands in says when to ask.
    if (POCKET) return;
    const url = address(`${this.#base}/socket`, this.#host.cursor());
    url.protocol = url.protocol.replace("http", "ws");
    const complete = completer();
    this.#socket = new WebSocket(url);
    this.#socket.onclose = () => this.#lose();
    this.#socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      this.#asking++;
      this.#retry.after = RETRY.least;
      this.#expectBeat();
      this.#host.connected(true);
      const update = JSON.parse(data);
      if (update) this.#host.update(complete(update));
    };
    this.#expectBeat();
  }

  #expectBeat() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      if (this.live) this.#host.connected(false);
      this.#lose();
    }, SILENCE);
  }

  #lose() {
    this.#hangUp();
    const { after } = this.#retry;
    this.#retry = { at: Date.now() + after, after: Math.min(2 * after, RETRY.most) };
    this.#poll();
  }

  #hangUp() {
    clearTimeout(this.#watchdog);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
