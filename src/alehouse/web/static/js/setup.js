// The set-up page: shows as many seats as there are players, applies presets, and sums up the rules.

import { drawChooser } from "./chooser.js";
import { forgetEffects } from "./effects.js";
import { forgetRefusal, sendInPlace } from "./forms.js";
import "./own-files.js";
import { markSetups } from "./setups.js";
import { _ } from "./words.js";

const form = document.getElementById("setup");
const presets = [...form.querySelectorAll("[data-preset]")];

function showSeats() {
  const players = Number(form.elements.players?.value ?? Infinity);
  for (const seat of form.querySelectorAll("[data-seat]")) seat.hidden = seat.dataset.seat > players;
}

/** If my seat is among those that have gone, I change places with a friend, or else the last bot. */
function keepMySeat() {
  const mine = [...form.querySelectorAll("[data-seat][hidden] select")].find((seat) => seat.value === "me");
  const left = [...form.querySelectorAll("[data-seat]:not([hidden]) select")];
  if (!mine || left.some((seat) => seat.value === "me")) return;
  const other = left.find((seat) => seat.value === "human") ?? left.at(-1);
  [mine.value, other.value] = [other.value, "me"];
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked ? control.dataset.on : control.dataset.off;
  if (control.type === "select-one") return control.selectedOptions[0]?.textContent;
  return control.value.trim() || control.dataset.blank;
}

function sumUpRules() {
  const changed = [...form.querySelectorAll(".rules [data-usual]")]
    .filter((control) => valueOf(control) !== control.dataset.usual)
    .map((control) => _("{rule}: {setting}", { rule: control.labels[0].querySelector("b").textContent, setting: valueOf(control) }));
  const summary = document.getElementById("rules-in-force");
  if (summary) summary.textContent = changed.join(" · ") || _("as usual");
}

function settingsOf(preset) {
  const byPlayers = JSON.parse(preset.dataset.preset);
  const values = byPlayers[form.elements.players?.value] ?? Object.values(byPlayers)[0];
  return Object.entries(values).map(([id, value]) => [document.getElementById(id), value]);
}

function apply(preset) {
  for (const [control, value] of settingsOf(preset)) {
    if (control.type === "checkbox") control.checked = value === "true";
    else control.value = value;
  }
  forgetEffects();
  forgetRefusal(form);
  update();
}

function markPreset() {
  const holds = ([control, value]) =>
    value === (control.type === "checkbox" ? String(control.checked) : control.value.trim());
  const chosen = presets.find((preset) => settingsOf(preset).every(holds));
  for (const preset of presets) preset.setAttribute("aria-pressed", preset === chosen);
  const about = document.getElementById("preset-about");
  if (about) about.textContent = chosen ? chosen.dataset.about : _("Your own house rules.");
}

function update() {
  showSeats();
  sumUpRules();
  markPreset();
  markSetups();
  drawChooser(form);
}

for (const preset of presets) preset.addEventListener("click", () => apply(preset));
// The form itself is the target when a kept set-up has filled it in.
form.addEventListener("input", ({ target }) => {
  const chosen = presets.find((preset) => preset.getAttribute("aria-pressed") === "true");
  if (target.name === "players" && chosen) apply(chosen);
  if (target === form || target.name === "players" || "usual" in target.dataset) forgetEffects();
  update();
  if (target.name === "players") keepMySeat();
});
sendInPlace(form);
addEventListener("pageshow", update);
update();
