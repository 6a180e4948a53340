// The game in plain words: the list, its last line, and what a screen reader says.

const KEPT = 300;
const ANNOUNCED = 12;

const [list, ticker, announcer] = ["log", "ticker", "announcer"].map((name) =>
  document.getElementById(`table-${name}`),
);

const noted = new Set();
const joined = (lines) => lines.map((line) => line.text).join(" ");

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
  lines = lines.filter(({ id }) => !noted.has(id));
  for (const { id } of lines) if (id) noted.add(id);
  if (!lines.length) return;
  for (const line of lines) append(list, KEPT, "li", line);
  const weighty = lines.filter((line) => !line.routine);
  if (weighty.length) ticker.textContent = joined(weighty);
  if (aloud) announce(joined(lines));
}

/** Add what no step tells, such as a resignation, unless it has been told already. */
export function note(lines) {
  write(lines);
}

export function rewrite(lines) {
  list.replaceChildren();
  ticker.textContent = "";
  noted.clear();
  for (const line of lines) write([line], { aloud: false });
}
