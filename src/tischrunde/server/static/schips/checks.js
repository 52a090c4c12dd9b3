// A hero's skills and values, each of which can be tapped to roll it.

import { html, setChildren } from "../dom.js";
import { button, dialog } from "../forms.js";
import { matches, t } from "../words.js";
import { command, preview } from "./commands.js";
import { counter, realDiceSwitch } from "./fields.js";
import { actions, oddsChart, panel, signed } from "./pieces.js";
import { seat } from "./state.js";

export function checks(hero, sheet, fighting) {
  const { attributes, checks: names, groups } = seat.glossary;
  const value = (label, number, title, answer) =>
    button([label, html("b", {}, number)], () => rollDialog(title, { hero, ...answer }));
  const d20 = (check, subject) => ({ do: "d20-check", check, subject });
  const weapon = (arm) =>
    html(
      "div",
      { class: "weapon", role: "group", "aria-label": arm.name },
      html("small", {}, arm.name),
      actions(
        ["at", "pa", "fk"].map(
          (key) => arm[key] !== null && value(names[key], arm[key], `${names[key]} (${arm.name})`, d20(key, arm.name)),
        ),
        arm.damage &&
          value(t("dsa::DP"), sheet.damage[arm.name], `${t("dsa::Damage")} (${arm.name})`, {
            do: "damage-roll",
            weapon: arm.name,
          }),
      ),
    );
  const combat = html(
    "details",
    { class: "combat", open: fighting },
    html("summary", {}, t("Combat values")),
    actions(value(names.dodge, sheet.data.dodge, names.dodge, d20("dodge", ""))),
    sheet.data.weapons.map(weapon),
  );
  const skillRow = (skill) =>
    button(
      [
        html("span", {}, skill.name),
        (skill.gifted || skill.inept) &&
          html("small", { class: "tag" }, skill.gifted ? t("dsa::Aptitude") : t("dsa::Incompetent")),
        html("small", {}, skill.attributes.map((key) => attributes[key]).join("/")),
        html("b", {}, skill.value),
      ],
      () => rollDialog(skill.name, { do: "skill-check", hero, skill: skill.key }),
      { class: "skill" },
    );
  const list = html("div", {});
  const show = (wanted) => {
    const found = sheet.skills.filter((skill) => matches(wanted, skill.name));
    const section = ([key, label]) => {
      const skills = found.filter((skill) => skill.group === key);
      return (
        skills.length > 0 && [html("h3", {}, label), html("div", { class: "columns talents" }, skills.map(skillRow))]
      );
    };
    setChildren(
      list,
      found.length ? Object.entries(groups).map(section) : html("p", { class: "muted" }, t("No skill has that name.")),
    );
  };
  show("");
  const search = t("Find a skill");
  return panel(t("Roll a check"), [
    fighting && combat,
    html(
      "div",
      { class: "values" },
      Object.entries(attributes).map(([key, label]) =>
        value(label, sheet.attributes[key], label, d20("attribute", key)),
      ),
    ),
    !fighting && combat,
    html("input", {
      type: "search",
      placeholder: search,
      "aria-label": search,
      oninput: ({ target }) => show(target.value),
    }),
    list,
  ]);
}

function rollDialog(title, answer) {
  const outlook = html("div", { "aria-live": "polite" });
  const look = async (modifier) => {
    if (answer.do === "damage-roll") return;
    const { refusal, reason, targets, modifiers, odds } = await preview({ ...answer, modifier });
    if (refusal || reason) return setChildren(outlook, html("p", { class: "problem" }, refusal ?? reason));
    const parts = [
      t("Against {targets}", { targets: targets.join("/") }),
      ...modifiers.map(({ label, amount }) => `${label} ${signed(amount)}`),
    ];
    setChildren(outlook, oddsChart(odds), html("p", { class: "centred muted" }, parts.join(" · ")));
  };
  const modifier = counter("modifier", t("Modifier"), 0, look);
  look(0);
  dialog({
    title,
    body: [outlook, modifier, realDiceSwitch()],
    action: t("dsa::Roll"),
    submit: () => command({ ...answer, modifier: modifier.value }),
  });
}
