// A creature's sheet: all of it for the own team, and what can be seen of anyone else.

import { html, portrait, setChildren } from "./dom.js";
import { t } from "./words.js";

const stat = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, String(value)));

function entries(title, list) {
  const entry = ({ name, text, idle }) =>
    html("li", { class: idle ? "idle" : null }, html("strong", {}, name), " ", text);
  return list.length > 0 && html("section", {}, html("h3", {}, title), html("ul", {}, list.map(entry)));
}

function resource({ name, left, most }) {
  const pips = most <= 5 ? `${"●".repeat(left)}${"○".repeat(most - left)} ` : "";
  return html("li", {}, name, html("span", {}, `${pips}${left}/${most}`));
}

function ownSheet({ sheet, gear, conditions }) {
  const hp = `${sheet.hp}/${sheet.maxHp}${sheet.tempHp ? ` +${sheet.tempHp}` : ""}`;
  const row = (cell, values) =>
    html(
      "tr",
      {},
      values.map((value) => html(cell, {}, String(value))),
    );
  return [
    html(
      "dl",
      {},
      stat(t("HP"), hp),
      stat(t("AC"), sheet.ac),
      stat(t("Speed"), sheet.speed),
      stat(t("Free hands"), sheet.freeHands),
    ),
    sheet.down && html("p", { class: "warning" }, sheet.down),
    sheet.concentration && html("p", { class: "note" }, t("Concentrating on {spell}", { spell: sheet.concentration })),
    entries(t("Conditions"), conditions),
    html("ul", { class: "resources" }, sheet.resources.map(resource)),
    entries(
      t("Held and worn"),
      gear.map((name) => ({ name })),
    ),
    entries(t("Pack"), sheet.pack),
    entries(t("Spells"), sheet.spells),
    entries(t("Features"), sheet.features),
    html("table", {}, [
      row("th", [t("Ability"), t("Score"), t("Check"), t("Save")]),
      sheet.abilities.map(({ name, score, modifier, save }) => row("td", [name, score, modifier, save])),
    ]),
    html("section", {}, html("h3", {}, t("Skills")), html("p", {}, sheet.skills.join(", "))),
  ];
}

export class SheetPanel extends HTMLElement {
  /** `figure` can be an entry of the turn order, if the creature is out of sight. */
  show(figure) {
    const subtitle =
      figure.sheet?.title ?? (figure.square ? `${figure.kindName}, ${figure.healthName}` : t("Out of sight"));
    const seen = figure.square && [
      entries(t("Conditions"), figure.conditions),
      entries(
        t("Held and worn"),
        figure.gear.map((name) => ({ name })),
      ),
    ];
    setChildren(
      this,
      html("header", {}, portrait(figure), html("div", {}, html("h2", {}, figure.name), html("small", {}, subtitle))),
      figure.sheet ? ownSheet(figure) : seen,
    );
  }
}

customElements.define("sheet-panel", SheetPanel);
