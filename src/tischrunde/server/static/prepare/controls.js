// Form controls, and a way to redraw them that does not disturb whoever is using them.

import { html, svg } from "../dom.js";
import { t } from "../words.js";

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

export const button = (label, onclick, attributes = {}) => html("button", { onclick, ...attributes }, label);

export const removeButton = (name, onclick, disabled = false) =>
  button("×", onclick, { class: "remove", "aria-label": t("Remove {name}", { name }), disabled });

export const input = (value, onChange, attributes = {}) =>
  html("input", { value: value ?? "", onchange: (event) => onChange(event.target.value), ...attributes });

export const checkbox = (label, checked, onChange) =>
  html("label", { class: "check" }, [
    html("input", { type: "checkbox", checked, onchange: (event) => onChange(event.target.checked) }),
    label,
  ]);

/** `labels` maps each value to its text. */
export const select = (labels, chosen, onChange, attributes = {}) =>
  html(
    "select",
    { onchange: (event) => onChange(event.target.value), ...attributes },
    Object.entries(labels).map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );

export const stepper = (name, count, onStep) =>
  html("span", { class: "stepper" }, [
    button("−", () => onStep(-1), { "aria-label": t("Fewer: {name}", { name }), disabled: count === 0 }),
    html("output", {}, String(count)),
    button("+", () => onStep(1), { "aria-label": t("More: {name}", { name }) }),
  ]);

export const icon = (name) => svg("svg", { class: "symbol", "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

const CONTROLS = "input, select, button";

/** Replaces the content of a panel. The focus stays in its place, with any text that is still being typed. */
export function redraw(panel, children, typing) {
  const active = document.activeElement;
  const place = [...panel.querySelectorAll(CONTROLS)].indexOf(active);
  if (place >= 0 && active === typing) return;
  const wasSelected = place >= 0 && active.selectionStart !== active.selectionEnd;
  panel.replaceChildren(...html("div", {}, children).childNodes);
  const successor = panel.querySelectorAll(CONTROLS)[place];
  successor?.focus({ preventScroll: true });
  if (wasSelected) successor?.select?.();
  else if (successor?.type === "text") successor.setSelectionRange(active.selectionStart, active.selectionEnd);
}
