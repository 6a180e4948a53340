// Keeps a browser from translating the players' names in sentences that come as plain text.

const SENTENCES = `.table-turn, #table-ticker, #table-log, #table-result, #table-advice,
  #review-note, #review-report`;

/** Those that the page came with, and anyone's who has sat down since. */
function names() {
  const first = document.querySelector("meta[name=player-names]")?.getAttribute("content");
  const seated = [...document.querySelectorAll("#table-seats b")].map((name) => name.textContent);
  /** @type {string[]} */
  const all = [...JSON.parse(first ?? "[]"), ...seated];
  return all.sort((a, b) => b.length - a.length).map((name) => name.replace(/[$(-+.?[-^{-}]/g, "\\$&"));
}

/** @type {(text: Text, pattern: RegExp) => void} */
function mark(text, pattern) {
  if (!text.parentElement?.translate) return;
  // Odd pieces are names. No lookbehind, since Safari has had it only since 16.4.
  const pieces = text.data.split(pattern);
  if (pieces.length === 1) return;
  const whole = document.createElement("span");
  pieces.forEach((piece, at) => {
    const isName = at % 2 && !/\p{L}$/u.test(pieces[at - 1]);
    const name = Object.assign(document.createElement("bdi"), { translate: false });
    whole.appendChild(isName ? name : new Text()).textContent = piece;
  });
  if (whole.childElementCount) text.replaceWith(whole);
}

/** @param {Node[]} nodes */
function markWithin(nodes) {
  const pattern = new RegExp(`(${names().join("|")})(?!\\p{L})`, "u");
  /** @type {Text[]} */
  const texts = [];
  for (const node of nodes) {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    if (node instanceof Text) texts.push(node);
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  }
  for (const text of texts) mark(text, pattern);
}

const watcher = new MutationObserver((changes) => {
  markWithin(changes.flatMap((change) => [...change.addedNodes]));
  watcher.takeRecords();
});
for (const part of document.querySelectorAll(SENTENCES)) {
  watcher.observe(part, { childList: true, subtree: true });
}
