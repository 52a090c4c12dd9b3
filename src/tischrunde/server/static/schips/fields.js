// The fields that several dialogs share. A field is an element with a `value`.

import { html, setChildren } from "../dom.js";
import { button, checkbox, group, mapped, numberField, select, stepper, textField } from "../forms.js";
import { t } from "../words.js";
import { blanks, chip } from "./pieces.js";
import { kindsOf, schipOf, seat } from "./state.js";

export const valued = (element, get) => Object.defineProperty(element, "value", { get });

export const valuesOf = (fields) => mapped(fields, (field) => field.value);

export const nonZero = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

/** `limit` names one of the limits in the glossary. */
export const figure = (limit, value, attributes) => numberField(value, ...seat.glossary.limits[limit], attributes);

export const counter = (limit, label, value, onchange) =>
  stepper(label, value, ...seat.glossary.limits[limit], onchange);

export const prose = (value = "") => textField(value, { maxlength: seat.glossary.limits.prose });

/** Steppers by their keys, as one field with those that are not 0. */
export const amounts = (steppers) =>
  valued(html("div", {}, Object.values(steppers)), () => nonZero(valuesOf(steppers)));

/** Its value is the keys of the options that are ticked. */
export function several(label, options, chosen = []) {
  const boxes = mapped(options, (name, key) => checkbox(name, chosen.includes(key)));
  const element = group(label, html("div", { class: "columns" }, Object.values(boxes)));
  return valued(element, () => Object.keys(nonZero(valuesOf(boxes))));
}

export const steadyBox = (energy, checked) => {
  const { steady, energies } = seat.glossary;
  const values = { amount: steady[energy], energy: energies[energy] };
  return checkbox(t("Take {amount} in place of the die for {energy}", values), checked);
};

export const realDiceSwitch = () =>
  checkbox(t("Type in real dice"), seat.realDice, {
    onchange: ({ target }) => Object.assign(seat, { realDice: target.checked }),
  });

export const namesOf = (kinds) => Object.fromEntries(kinds.map((kind) => [kind, schipOf(kind).entity]));

export const schipSelect = (value = "regular") =>
  select(
    {
      regular: schipOf("regular").name,
      [t("Gods")]: namesOf(kindsOf("god")),
      [t("Archdemons")]: namesOf(kindsOf("demon")),
    },
    value,
  );

/** A field for up to `most` Schips: tapping a kind adds one, and tapping a chip takes it out. */
export function schipPicker(initial, most, kinds = ["regular", ...kindsOf("god"), ...kindsOf("demon")]) {
  const picked = [...initial];
  const [row, about] = [html("div", { class: "chips" }), html("small", { "aria-live": "polite" })];
  const draw = () => {
    const remove = (kind, index) => button(chip(kind), () => picked.splice(index, 1) && draw(), { class: "held" });
    setChildren(row, picked.map(remove), blanks(Number.isFinite(most) ? most - picked.length : 0, "empty"));
  };
  const add = (kind) => () => {
    if (picked.length < most) picked.push(kind);
    about.textContent = `${schipOf(kind).name}: ${schipOf(kind).text}`;
    draw();
  };
  about.textContent = t("Tap a kind to add it, and a chip to take it out.");
  draw();
  const element = html(
    "div",
    {},
    html("div", { class: "picked" }, row, about),
    html(
      "div",
      { class: "picker" },
      kinds.map((kind) => button([chip(kind, "small"), schipOf(kind).entity ?? schipOf(kind).name], add(kind))),
    ),
  );
  return valued(element, () => picked);
}

/** Only what was changed is sent, so that nobody else's change is overwritten. */
export function changesOf(fields) {
  const initial = mapped(fields, (field) => JSON.stringify(field.value));
  return () =>
    Object.fromEntries(
      Object.entries(fields)
        .map(([key, field]) => [key, field.value])
        .filter(([key, value]) => JSON.stringify(value) !== initial[key]),
    );
}
