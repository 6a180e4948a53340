// The player's own settings: sound, pace and tips.

import { pace, recall, remember } from "./memory.js";
import { say } from "./sheet.js";
import { _ } from "./words.js";

export function listenForSettings(tips) {
  const [sound, speed, again] = ["sound", "pace", "tips"].map((name) =>
    document.getElementById(`table-${name}`),
  );
  sound.checked = !recall("muted");
  sound.addEventListener("change", () => remember("muted", !sound.checked));
  speed.value = pace();
  speed.addEventListener("change", () => remember("pace", Number(speed.value)));
  again.addEventListener("click", () => {
    tips.forget();
    say(_("The tips will be shown again."));
  });
}
