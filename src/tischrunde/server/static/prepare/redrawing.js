// Redraws panels without disturbing whoever is using them.

import { html } from "../dom.js";

const CONTROLS = "input, select, button";

/** Replaces the content of a panel. The focus stays in its place, and a panel with `inUse` in focus stays as it is. */
export function refill(panel, children, inUse) {
  const active = document.activeElement;
  const place = [...panel.querySelectorAll(CONTROLS)].indexOf(active);
  if (place >= 0 && active === inUse) return;
  const wasSelected = place >= 0 && active.selectionStart !== active.selectionEnd;
  panel.replaceChildren(...html("div", {}, children).childNodes);
  const successor = panel.querySelectorAll(CONTROLS)[place];
  successor?.focus({ preventScroll: true });
  if (wasSelected) successor?.select?.();
  else if (successor?.type === "text") successor.setSelectionRange(active.selectionStart, active.selectionEnd);
}

/**
 * Gives a function that calls `draw` with the field that is being typed in, if any. During a press it waits, since a
 * button that is replaced between press and release would lose its click.
 */
export function considerate(page, draw) {
  let [typing, pressing, outdated] = [null, false, false];
  const show = () => {
    outdated = pressing;
    if (!pressing) draw(typing);
  };
  const noteTyping = ({ type, target }) => {
    typing = type === "input" ? target : null;
  };
  const release = () => {
    pressing = false;
    if (outdated) setTimeout(show, 50);
  };
  for (const type of ["input", "change"]) page.addEventListener(type, noteTyping, true);
  page.addEventListener("pointerdown", ({ target }) => {
    pressing = Boolean(target.closest("button, label.check"));
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release);
  return show;
}
