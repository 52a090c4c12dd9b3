// The live sheet: what the referee will make of the character.

import { html } from "../dom.js";
import { t } from "../words.js";
import { crest, described, grade, hint } from "./controls.js";

const figure = (label, value) => html("span", { class: "figure" }, html("b", {}, value), label);

export const identity = (sheet) => [
  crest(sheet.kind),
  html("span", { class: "who" }, html("strong", {}, sheet.name), html("small", {}, sheet.title)),
  figure(t("HP"), sheet.hp),
  figure(t("AC"), sheet.ac),
];

const part = (key, title, entries, ...more) =>
  entries.length > 0 && html("section", { "data-key": key }, html("h3", {}, title), more, entries);

/** What is missing always shows. What it does is a tap away. */
const folded = (entry) =>
  html("div", { class: "entry", "data-key": entry.id }, [
    html("details", {}, [
      html("summary", {}, html("span", {}, entry.name), grade(entry)),
      html("small", {}, entry.text),
    ]),
    entry.note && html("small", { class: "missing" }, entry.note),
  ]);

export function sheetPanel({ view: { sheet }, choices }) {
  if (!sheet) return null;
  const ability = ({ name, score, modifier, save }) =>
    html("div", {}, [
      html("small", {}, name),
      html("b", {}, score, html("span", {}, modifier)),
      html("small", {}, `${t("Save")} ${save}`),
    ]);
  const pair = ({ name, value }) => html("div", { class: "pair" }, html("span", {}, name), html("b", {}, value));
  const skills = sheet.skills.filter(({ trained }) => trained).map(({ name, bonus }) => `${name}\u00a0${bonus}`);
  const spells = sheet.spells.map((id) => choices.spells[id]);
  const spellRows = spells.map((spell, index) => [
    spell.group !== spells[index - 1]?.group && html("h4", { "data-key": spell.group }, spell.group),
    folded(spell),
  ]);
  const gear = sheet.gear.map(([id, count]) => {
    const item = choices.items[id];
    return folded({ ...item, name: count > 1 ? `${item.name} × ${count}` : item.name });
  });
  const ruled = choices.grades.find((entry) => entry.grade === "ruled");
  return [
    html("header", { class: "identity" }, identity(sheet)),
    html("div", { class: "abilities" }, sheet.abilities.map(ability)),
    html("div", { class: "facts" }, sheet.facts.map(pair)),
    sheet.cautions.map((caution) => html("p", { class: "caution" }, caution)),
    part("attacks", t("Attacks"), sheet.attacks.map(described)),
    part("resources", t("Slots and uses"), sheet.resources.map(pair)),
    part("skills", t("Skills"), skills.length > 0 ? [html("p", {}, skills.join(", "))] : []),
    part("features", t("Features"), sheet.features.map(folded)),
    part("spells", t("Spells"), spellRows),
    part("gear", t("Gear"), gear),
    part(
      "unenforced",
      t("Not enforced"),
      sheet.unenforced.map((name) => described({ name, ...ruled, text: "" })),
    ),
    html(
      "div",
      { class: "legend", "data-key": "legend" },
      choices.grades.map((entry) => hint([grade(entry), " ", entry.text])),
    ),
  ];
}
