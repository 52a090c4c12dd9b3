// A creature's sheet: all of it for the own team, and what can be seen of anyone else.

import { html, portrait, setChildren } from "../dom.js";
import { t } from "../words.js";

const stat = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, String(value)));

const MOST_SPELT_OUT = 8;

/** In a long list each entry opens on a tap. What is not enforced is marked in any case. */
function entries(title, list) {
  const entry = ({ name, text, grade, missing }) => {
    const heading = [html("strong", {}, name), grade && html("span", { class: "grade" }, grade)];
    const body = [text, missing && html("em", {}, ` ${missing}`)];
    return list.length > MOST_SPELT_OUT && (text || missing)
      ? html("li", {}, html("details", {}, html("summary", {}, heading), html("p", {}, body)))
      : html("li", {}, heading, " ", body);
  };
  return list.length > 0 && html("section", {}, html("h3", {}, title), html("ul", {}, list.map(entry)));
}

function resource({ name, left, most }) {
  const pips = most <= 5 ? `${"●".repeat(left)}${"○".repeat(most - left)} ` : "";
  return html("li", {}, name, html("span", {}, `${pips}${left}/${most}`));
}

function ownSheet({ sheet, flags, conditions }) {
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
    entries(t("Held and worn"), [...flags.map((name) => ({ name })), ...sheet.worn]),
    entries(t("Pack"), sheet.pack),
    entries(t("Spells"), sheet.spells),
    entries(t("Features"), sheet.features),
    entries(t("Not enforced"), sheet.unenforced),
    entries(t("Senses and defences"), sheet.defences),
    html("table", {}, [
      row("th", [t("Ability"), t("Score"), t("Check"), t("Save")]),
      sheet.abilities.map(({ name, score, modifier, save }) => row("td", [name, score, modifier, save])),
    ]),
    html("section", {}, html("h3", {}, t("Skills")), html("p", {}, sheet.skills.join(", "))),
  ];
}

class SheetPanel extends HTMLElement {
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
    const opened = [...this.querySelectorAll("details[open] summary")].map((summary) => summary.textContent);
    setChildren(
      this,
      html("header", {}, portrait(figure), html("div", {}, html("h2", {}, figure.name), html("small", {}, subtitle))),
      figure.sheet ? ownSheet(figure) : seen,
    );
    for (const summary of this.querySelectorAll("summary"))
      summary.parentNode.open = opened.includes(summary.textContent);
  }
}

customElements.define("sheet-panel", SheetPanel);
