// A club's evening: checking in by the QR code, the round's form, and the pub's screen.

import "./live-page.js";

const SCROLL = { every: 8000, share: 0.8 };

// The code's link ends in #here, so that a member who scans it need not even tap.
function checkIn() {
  if (location.hash !== "#here") return;
  history.replaceState(null, "", location.pathname);
  /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-on-scan]"))?.requestSubmit();
}

/** Offer only the table sizes and the house rules of the game that is chosen. */
function followGame() {
  const play = /** @type {HTMLSelectElement | null} */ (document.getElementById("play"));
  const size = /** @type {HTMLSelectElement} */ (document.getElementById("table-size"));
  if (!play) return;
  const { least, most, rules } = play.selectedOptions[0].dataset;
  for (const option of size.options) {
    option.hidden = option.disabled = +option.value < Number(least) || +option.value > Number(most);
  }
  size.value = String(Math.max(Number(least), Math.min(Number(most), +size.value)));
  document.getElementById("house-rules")?.setAttribute("href", rules ?? "");
  document.getElementById("odd")?.toggleAttribute("hidden", size.value !== least);
}

/** Nobody can reach a screen on the wall, so a long list turns its own pages. */
function turnPages() {
  for (const list of document.querySelectorAll("[data-turns]")) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    const top = atEnd ? 0 : list.scrollTop + SCROLL.share * list.clientHeight;
    list.scrollTo({ top, behavior: "smooth" });
  }
}

addEventListener("hashchange", checkIn);
document.getElementById("round")?.addEventListener("change", followGame);
setInterval(turnPages, SCROLL.every);
checkIn();
followGame();
