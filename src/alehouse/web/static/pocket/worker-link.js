// A page's line to the worker that stands in for the server.

export const home = new URL(`${document.documentElement.dataset.root}/`, location.href).href;

const AGAIN = 5000; // a worker that is ended, as when the phone is locked, never answers

/** @type {(worker: ServiceWorker, question: "wake" | "take over") => Promise<any>} */
export const ask = (worker, question) =>
  new Promise((resolve) => {
    const channel = new MessageChannel();
    const again = setTimeout(() => ask(worker, question).then(resolve), AGAIN);
    channel.port1.onmessage = ({ data }) => {
      clearTimeout(again);
      resolve(data);
    };
    worker.postMessage(question, [channel.port2]);
  });

const toast = Object.assign(document.createElement("p"), { className: "pocket-toast tip" });
toast.setAttribute("role", "status");
document.body.append(toast);
let fading = 0;

/** @type {(text: string, lasting?: number) => void} */
export function say(text, lasting = 7000) {
  clearTimeout(fading);
  if (toast.textContent !== text) toast.textContent = text;
  fading = setTimeout(() => toast.replaceChildren(), lasting);
}

/** @param {string} text */
export const unsay = (text) => toast.textContent === text && toast.replaceChildren();
