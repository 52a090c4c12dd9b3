// Counts down the time that the server has given for a decision. The server alone ends it.

import { html } from "../dom.js";

const SHORT_SECONDS = 10;
let deadline = null;

function draw(face) {
  const left = Math.max(Math.ceil((deadline - performance.now()) / 1000), 0);
  face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  face.classList.toggle("short", left <= SHORT_SECONDS);
  face.hidden = deadline === null;
  return face;
}

export function setClock(seconds) {
  deadline = seconds === null ? null : performance.now() + 1000 * seconds;
}

export const clockFace = () => draw(html("span", { class: "clock", role: "timer" }));

setInterval(() => document.querySelectorAll(".clock").forEach(draw), 500);
