// The game in plain words: the list, its last line, and what a screen reader says.

const KEPT = 300;
const ANNOUNCED = 12;

const [list, ticker, announcer] = ["log", "ticker", "announcer"].map((name) =>
  document.getElementById(`table-${name}`),
);

function append(parent, most, tag, { text, seat = null }) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (seat !== null) element.className = `seat-${seat}`;
  while (parent.childElementCount > most) parent.firstElementChild.remove();
}

export function announce(text) {
  append(announcer, ANNOUNCED, "p", { text });
}

/** Add one step's lines. The list's box is reversed in CSS, so it stays at the newest. */
export function write(lines, { aloud = true } = {}) {
  if (!lines.length) return;
  for (const line of lines) append(list, KEPT, "li", line);
  ticker.textContent = lines.map((line) => line.text).join(" ");
  if (aloud) announce(ticker.textContent);
}

export function rewrite(lines) {
  list.replaceChildren();
  ticker.textContent = "";
  for (const line of lines) write([line], { aloud: false });
}
