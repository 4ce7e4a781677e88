// Two soft notes, for a player who is looking elsewhere when their turn comes.

import { recall } from "./memory.js";

let audio = null;
// A browser lets a page make sound only after a touch or a key.
for (const gesture of ["pointerup", "keyup"])
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume());

export function chime() {
  if (!audio || !recall("chime", true)) return;
  navigator.vibrate?.(30);
  [587, 880].forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.09;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.06, start).exponentialRampToValueAtTime(0.0001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}
