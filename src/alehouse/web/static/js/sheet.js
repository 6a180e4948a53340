// What lies over the page: a sheet that borrows one of its panels, and a passing notice.

const NOTICE = 5000;

const sheet = document.getElementById("table-sheet");
const notice = document.getElementById("table-notice");
const noticeHome = notice.parentNode;
const bookmark = document.createComment("");
let borrowed = null;
let timer = 0;

function giveBack() {
  if (borrowed) bookmark.replaceWith(borrowed);
  borrowed = null;
  noticeHome.append(notice);
}

export function openSheet(id) {
  giveBack();
  borrowed = document.getElementById(id);
  borrowed.replaceWith(bookmark);
  sheet.append(borrowed, notice);
  sheet.setAttribute("aria-label", borrowed.getAttribute("aria-label"));
  if (sheet.open) sheet.querySelector("button").focus();
  else sheet.showModal();
}

export function closeSheet() {
  sheet.close();
  giveBack();
}

export function say(text) {
  notice.textContent = text && text[0].toUpperCase() + text.slice(1);
  clearTimeout(timer);
  if (text) timer = setTimeout(() => say(""), NOTICE);
}

sheet.addEventListener("close", () => sheet.open || giveBack());
document.addEventListener("click", ({ target }) => {
  const wanted = target.closest("[data-sheet]")?.dataset.sheet;
  if (wanted) openSheet(wanted);
  else if (target === sheet || target.closest("[data-close]")) closeSheet();
});
