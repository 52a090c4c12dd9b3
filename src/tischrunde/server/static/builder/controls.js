// The builder's controls. Each reports a change at once, and can be redrawn with `patch`.

import { html, svg } from "../dom.js";
import { select, textField } from "../forms.js";
import { t } from "../words.js";
import { on } from "./patch.js";

export const press = (label, onPress, attributes = {}) =>
  on(html("button", { type: "button", ...attributes }, label), "click", onPress);

export const menu = (options, chosen, onChange, attributes) =>
  on(select(options, chosen, attributes), "change", ({ target }) => onChange(target.value));

export const words = (value, onChange, attributes) =>
  on(textField(value ?? "", { autocomplete: "off", ...attributes }), "input", ({ target }) => onChange(target.value));

/** An empty field gives undefined. */
export const number = (value, onChange, attributes = {}) =>
  on(html("input", { type: "number", inputmode: "numeric", value, ...attributes }), "input", ({ target }) =>
    onChange(target.value === "" ? undefined : Number(target.value)),
  );

/** A label around a checkbox or, with a `name`, a radio button. */
export const toggle = (kind, content, checked, onChange, attributes = {}) =>
  html("label", { class: kind }, [
    on(
      html("input", { type: attributes.name ? "radio" : "checkbox", checked, ...attributes }),
      "change",
      ({ target }) => onChange(target.checked),
    ),
    content,
  ]);

export const toggled = (list, value) =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/** Any number of `options`, which maps values to labels. */
export const chips = (label, options, chosen, onChange) =>
  html("fieldset", { class: "chips" }, [
    html("legend", {}, label),
    Object.entries(options).map(([value, name]) =>
      toggle("chip", name, chosen.includes(value), () => onChange(toggled(chosen, value))),
    ),
  ]);

/** At its limit a button stays in the tab order, so that the keyboard does not lose its place. */
export function counter(name, value, onStep, { down = true, up = true } = {}) {
  const step = (sign, by, label, allowed) =>
    press(sign, () => allowed && onStep(by), { "aria-label": label, "aria-disabled": !allowed && "true" });
  return html("span", { class: "counter" }, [
    step("−", -1, t("Fewer: {name}", { name }), down),
    html("output", {}, value),
    step("+", 1, t("More: {name}", { name }), up),
  ]);
}

export const removal = (name, onPress) =>
  press("×", onPress, { class: "remove", "aria-label": t("Remove {name}", { name }) });

export const crest = (kind) =>
  svg("svg", { class: "crest", "data-class": kind, "aria-hidden": "true" }, svg("use", { href: `#${kind}` }));

export const card = (key, title, extras, ...content) =>
  html("section", { class: "card", "data-key": key }, html("header", {}, html("h2", {}, title), extras), content);

export const hint = (text) => html("p", { class: "hint" }, text);

export const grade = ({ grade, gradeName }) => grade && html("span", { class: `grade ${grade}` }, gradeName);

/** A spell, feature or item: what it does, and how much of that the referee enforces. */
export const described = (entry) =>
  html("span", { class: "described" }, [
    html("span", {}, html("strong", {}, entry.name), grade(entry)),
    entry.text && html("small", {}, entry.text),
    entry.why && html("small", { class: "why" }, entry.why),
    entry.note && entry.note !== entry.text && html("small", { class: "missing" }, entry.note),
  ]);
