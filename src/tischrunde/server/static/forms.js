// Dialogs and their fields. A field is an element with a `value`.

import { html, showText } from "./dom.js";
import { t } from "./words.js";

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const removeButton = (name, onclick, disabled = false) =>
  button("×", onclick, { class: "remove", "aria-label": t("Remove {name}", { name }), disabled });

export const labelled = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** A field that takes more of a row than its neighbours. */
export const long = (label, control) => Object.assign(labelled(label, control), { className: "field long" });

/** The same keys, each with what `make(entry, key)` gives. */
export const mapped = (entries, make) =>
  Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, make(entry, key)]));

export const group = (label, ...controls) => html("fieldset", {}, html("legend", {}, label), controls);

/** The browser's own button would speak the browser's language, not the page's. */
export const fileButton = (label, input, kind = "") => html("label", { class: `button ${kind}` }, label, input);

export const textField = (value = "", attributes = {}) => html("input", { value, maxlength: 80, ...attributes });

export const numberField = (value, min, max, attributes = {}) =>
  html("input", { type: "number", inputmode: min < 0 ? null : "numeric", value, min, max, ...attributes });

export const numberOf = (field) => (field.value === "" ? null : Number(field.value));

export function checkbox(label, checked = false, attributes = {}) {
  const box = html("input", { type: "checkbox", checked, ...attributes });
  return Object.defineProperty(html("label", { class: "check" }, box, label), "value", { get: () => box.checked });
}

/** `options` maps values to labels; an object in a label's place is a group of them. */
export function select(options, value, attributes = {}) {
  const list = (entries) =>
    Object.entries(entries).map(([key, label]) =>
      typeof label === "object"
        ? html("optgroup", { label: key }, list(label))
        : html("option", { value: key, selected: key === value }, label),
    );
  return html("select", attributes, list(options));
}

export function stepper(label, value, min, max, onchange = () => {}) {
  const field = numberField(value, min, max, { required: true, "aria-label": label });
  const read = () => Math.min(Math.max(Math.round(Number(field.value)), min), max);
  const step = (by) => () => {
    field.value = Math.min(Math.max(read() + by, min), max);
    onchange(read());
  };
  field.addEventListener("change", () => onchange(read()));
  const element = html(
    "div",
    { class: "stepper" },
    html("span", {}, label),
    button("−", step(-1), { "aria-label": `${label} −1` }),
    field,
    button("+", step(1), { "aria-label": `${label} +1` }),
  );
  return Object.defineProperty(element, "value", { get: read });
}

/**
 * Shows a form on top of the page. `submit` gives a sentence to keep it open with that problem, or false to keep it
 * open without one. The promise says whether it was submitted.
 */
export function dialog({ title, body, action, submit = () => {}, kind = "" }) {
  const problem = html("p", { class: "problem", role: "alert", hidden: true });
  const confirm = action && html("button", { class: "primary" }, action);
  const form = html(
    "form",
    {},
    html("h2", { tabindex: -1, autofocus: true }, title),
    html("div", { class: "fields" }, body),
    problem,
    html(
      "footer",
      {},
      button(action ? t("Cancel") : t("dialog::Close"), () => element.close()),
      confirm,
    ),
  );
  const element = html("dialog", { class: kind, "aria-label": title }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const result = await submit(event.submitter);
    form.ariaBusy = null;
    showText(problem, result || null);
    if (!result && result !== false) element.close("done");
  });
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "done");
    });
  });
}
