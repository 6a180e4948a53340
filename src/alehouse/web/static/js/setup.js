// The set-up page: shows as many seats as there are players, and sums up the house rules.

const form = document.getElementById("setup");

function showSeats() {
  const players = Number(form.elements.players?.value ?? Infinity);
  for (const seat of form.querySelectorAll("[data-seat]")) seat.hidden = seat.dataset.seat > players;
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "off";
  if (control.type === "file") return control.files.length ? "your own" : "ours";
  return control.value.trim() || control.dataset.usual;
}

function sumUpRules() {
  const changed = [...form.querySelectorAll("[data-usual]")]
    .filter((control) => valueOf(control) !== control.dataset.usual)
    .map((control) => `${control.labels[0].querySelector("b").textContent}: ${valueOf(control)}`);
  const summary = document.getElementById("rules-in-force");
  if (summary) summary.textContent = changed.join(", ") || "as usual";
}

function update() {
  showSeats();
  sumUpRules();
}

form.addEventListener("input", update);
addEventListener("pageshow", update);
update();
