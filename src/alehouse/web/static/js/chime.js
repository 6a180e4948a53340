// A short synthesised sound and a buzz. A browser allows neither until the page has been touched.

import { recall } from "./memory.js";

const TUNES = { turn: [659, 988], won: [523, 659, 784, 1047], over: [523, 392] }; // in hertz
const BEAT = 0.11;

let audio = null;

for (const type of ["click", "keydown"]) {
  addEventListener(type, ({ isTrusted }) => {
    if (!isTrusted || !window.AudioContext || recall("muted")) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

export function chime(tune) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (!audio || recall("muted")) return;
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + index * BEAT;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}
