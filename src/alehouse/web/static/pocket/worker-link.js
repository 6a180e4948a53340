// A page's line to the worker that stands in for the server.

export const home = new URL(`${document.documentElement.dataset.root}/`, location.href).href;

/** @type {(worker: ServiceWorker, question: "wake" | "take over") => Promise<any>} */
export const ask = (worker, question) =>
  new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data }) => resolve(data);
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
