// A game master's own gods, archdemons and fate abilities, made from the same kinds of effect as the shipped ones.

import { html, setChildren } from "../dom.js";
import { button, checkbox, dialog, labelled, mapped, select, textField } from "../forms.js";
import { t } from "../words.js";
import { acting, command } from "./commands.js";
import { amounts, counter, prose, schipSelect, several, valued, valuesOf } from "./fields.js";
import { actions } from "./pieces.js";
import { seat } from "./state.js";

export async function houseRules() {
  const list = html("div", {});
  const line = ([key, entry]) =>
    html(
      "div",
      { class: "beside entry" },
      html("div", {}, entry.name),
      button(t("Edit"), () => ("uses" in entry ? entityForm(entry) : abilityForm(entry))),
      button(t("Remove"), acting({ do: "remove-entry", key })),
    );
  const draw = () => setChildren(list, Object.entries(seat.view.lore.own).map(line));
  draw();
  const add = actions(
    button(t("Add a god or archdemon"), () => entityForm()),
    button(t("Add a fate ability"), () => abilityForm()),
  );
  document.addEventListener("new-lore", draw);
  await dialog({ title: t("House rules"), body: [list, add] });
  document.removeEventListener("new-lore", draw);
}

function entityForm(entity = {}) {
  const [name, text] = [textField(entity.name, { required: true }), prose(entity.text)];
  const [demon, effect] = [checkbox(t("Archdemon"), entity.demon), effectField(entity.uses?.[0]?.effect)];
  const sheds = select({ "": "–", ...seat.glossary.conditions }, entity.sheds);
  const read = () => ({
    name: name.value,
    text: text.value,
    demon: demon.value,
    sheds: sheds.value || null,
    uses: [{ effect: effect.value }],
  });
  return dialog({
    title: t("Add a god or archdemon"),
    body: [
      labelled(t("Name"), name),
      demon,
      labelled(t("What the game master must judge"), text),
      effect,
      labelled(t("Its use ends this condition"), sheds),
    ],
    action: t("form::Save"),
    submit: () => command({ do: "add-entity", entity: read() }),
  });
}

function abilityForm(ability = {}) {
  const [name, text] = [textField(ability.name, { required: true }), prose(ability.text)];
  const [cost, effect] = [counter("cost", t("Cost in Schips"), ability.costs?.[0] ?? 1), effectField(ability.effect)];
  return dialog({
    title: t("Add a fate ability"),
    body: [labelled(t("Name"), name), cost, labelled(t("What the game master must judge"), text), effect],
    action: t("form::Save"),
    submit: () =>
      command({
        do: "add-ability",
        ability: { name: name.value, text: text.value, costs: [cost.value], effect: effect.value },
      }),
  });
}

const one = (label, field) => valued(labelled(label, field), () => field.value);

function effectField(effect = { kind: "narrative" }) {
  const { values, statuses, checks } = seat.glossary;
  const names = mapped(seat.glossary.talents, ({ name }) => name);
  const talents = () => several(t("dsa::Skills"), names, effect.talents);
  const bonus = () => amounts(mapped(values, (label, key) => counter("modifier", label, effect.bonus?.[key] ?? 0)));
  const on = () => one(t("On whom?"), select({ self: t("the hero"), other: t("someone else") }, effect.on));
  const kinds = {
    narrative: [t("The game master narrates it"), () => ({})],
    gift: [
      t("Aptitude and more QL"),
      () => ({ qs: counter("more_qs", t("More QL"), effect.qs ?? 2), talents: talents() }),
    ],
    "shared-gift": [
      t("Aptitude for companions"),
      () => ({ companions: counter("few", t("Companions"), effect.companions ?? 3), talents: talents() }),
    ],
    bonus: [
      t("Bonus or penalty"),
      () => ({
        on: on(),
        lasts: one(t("Lasts"), select({ roll: t("one roll"), round: t("one combat round") }, effect.lasts)),
        bonus: bonus(),
      }),
    ],
    critical: [
      t("Critical hit"),
      () => ({ check: one(t("dsa::Check"), select({ at: checks.at, fk: checks.fk }, effect.check)) }),
    ],
    cure: [t("Ends a status"), () => ({ statuses: several(t("dsa::Status"), statuses, effect.statuses) })],
    give: [t("Generates a Schip"), () => ({ on: on(), schip: one(t("Kind"), schipSelect(effect.schip)) })],
  };
  let fields;
  const details = html("div", { class: "sheet" });
  const show = () => {
    fields = kinds[kind.value][1]();
    setChildren(details, Object.values(fields));
  };
  const kind = select(
    mapped(kinds, ([label]) => label),
    effect.kind,
    { onchange: show },
  );
  show();
  const element = html("div", { class: "sheet" }, labelled(t("Effect"), kind), details);
  return valued(element, () => ({ kind: kind.value, ...valuesOf(fields) }));
}
