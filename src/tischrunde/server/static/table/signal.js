// Tells a player that it is their turn: in the page, in its title, and by a chime and a buzz.

import { $, showText } from "../dom.js";
import { recall, remember } from "../storage.js";

const title = document.title;
let audio = null;
let announcement = null;
let bannerTimer = 0;

export const isQuiet = () => Boolean(recall("quiet"));
export const setQuiet = (quiet) => remember("quiet", quiet);

// Browsers allow sound and vibration only after a touch or a key.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

function chime() {
  for (const [index, frequency] of [660, 880].entries()) {
    const [tone, volume, start] = [
      new OscillatorNode(audio, { frequency }),
      new GainNode(audio),
      audio.currentTime + 0.13 * index,
    ];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

export function showAsked(asked) {
  document.title = asked ? `▶ ${title}` : title;
  $("main").classList.toggle("asked", asked);
}

export function withdrawAnnouncement() {
  if ($("#banner").textContent === announcement) showText($("#banner"), null);
}

export function announce(text) {
  announcement = text;
  showText($("#banner"), text);
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(withdrawAnnouncement, 2500);
  if (!audio || isQuiet()) return;
  chime();
  navigator.vibrate?.(120);
}
