// Form controls that report a change once it is complete.

import { html, svg } from "../dom.js";
import * as forms from "../forms.js";
import { t } from "../words.js";

export const input = (value, onChange, attributes = {}) =>
  html("input", { value: value ?? "", onchange: (event) => onChange(event.target.value), ...attributes });

export const checkbox = (label, checked, onChange) =>
  forms.checkbox(label, checked, { onchange: ({ target }) => onChange(target.checked) });

export const select = (options, chosen, onChange, attributes = {}) =>
  forms.select(options, chosen, { onchange: ({ target }) => onChange(target.value), ...attributes });

export const icon = (name) => svg("svg", { class: "symbol", "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

let seat = null;

/** Who plays: one of the teams against bots, or friends. The choice outlasts a redraw. */
export function seatChoice(teams, names) {
  const seats = Object.fromEntries([
    ...teams.map((id) => [id, t("{team} against bots", { team: names[id] })]),
    ["", t("With friends")],
  ]);
  if (!Object.hasOwn(seats, seat)) [seat] = teams;
  const choose = (team) => {
    seat = team;
  };
  return select(seats, seat, choose, { "aria-label": t("Who plays") });
}

export const chosenSeat = () => seat;
