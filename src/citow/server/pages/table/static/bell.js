// The bell that rings for a turn or a deadline.

import { preference } from "/static/storage.js";

let audio;

export function ringBell() {
  // Browsers allow no sound before the first click on a page.
  if (!preference("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const now = audio.currentTime;
  for (const [frequency, loudness] of [
    [392, 0.12],
    [588, 0.06],
    [941, 0.03],
  ]) {
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(loudness, now).exponentialRampToValueAtTime(0.0001, now + 1.4);
    tone.connect(fade).connect(audio.destination);
    tone.start();
    tone.stop(now + 1.4);
  }
}
