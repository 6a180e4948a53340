// Browsers send a download past the worker, to a host that has no such file. So the page fetches it.

import { _ } from "../js/words.js";
import { say } from "./worker-link.js";

const KEPT = 60000;

/** @param {string} address */
async function download(address) {
  const response = await fetch(address, { headers: { Accept: "application/json" } });
  if (!response.ok) return say((await response.json()).message);
  const [, name] = /filename(?:="|\*=UTF-8'')([^"]*)/.exec(response.headers.get("content-disposition") ?? "") ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name ?? "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

export function listenForDownloads() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download], a[href*='.zip']");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    event.preventDefault();
    download(link.href).catch(() => say(_("that didn't work")));
  });
}
