// A hero's sheet as a form. An Optolith file fills it in, for the player to check.

import { html, setChildren } from "../dom.js";
import {
  button,
  checkbox,
  dialog,
  fileButton,
  labelled,
  long,
  mapped,
  numberField,
  numberOf,
  select,
  textField,
} from "../forms.js";
import { upload } from "../requests.js";
import { t } from "../words.js";
import { command } from "./commands.js";
import { figure, namesOf, nonZero, steadyBox } from "./fields.js";
import { kindsOf, seat } from "./state.js";

const REQUIRED = { required: true };

const row = (...fields) => html("div", { class: "row" }, fields);
const fold = (title, ...body) => html("details", {}, html("summary", {}, title), body);
const numbersOf = (fields) => nonZero(mapped(fields, numberOf));

/** Without a `hero`, it adds one. The promise says whether the sheet was saved. */
export function heroForm(hero, sheet = seat.glossary.blank) {
  const [notes, body] = [html("div", { role: "status" }), html("div", { class: "sheet" })];
  let read;
  const fill = (data, imported) => {
    const parts = [basics(data), pact(data, imported), talents(data), traits(data), combat(data), ownSkills(data)];
    setChildren(
      body,
      parts.map((part) => part.element),
    );
    read = () => Object.assign({}, ...parts.map((part) => part.read()));
  };
  const onchange = async ({ target }) => {
    const reply = await upload(`${location.pathname}/optolith`, target);
    if (!reply) return;
    // Of a hero at the table, what Optolith's file does not supply stays as it was typed in.
    const { weapons, own_skills, initiative, dodge } = read();
    if (reply.sheet) {
      const typed = weapons.filter(({ name }) => !reply.sheet.weapons.some((weapon) => weapon.name === name));
      const kept = hero && { initiative, dodge, weapons: [...reply.sheet.weapons, ...typed] };
      fill({ ...reply.sheet, own_skills, ...kept }, true);
    }
    const warnings = reply.warnings?.map((warning) => html("p", { class: "caution" }, warning));
    setChildren(notes, warnings ?? html("p", { class: "problem" }, reply.problem));
  };
  fill(sheet, false);
  // A browser cannot point at a wrong field that is folded away.
  body.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  const file = html("input", { class: "unseen", type: "file", accept: ".json,application/json", onchange });
  return dialog({
    title: hero ? t("Edit the sheet") : t("Add a hero"),
    kind: "roomy",
    body: [fileButton(t("Import from Optolith"), file), notes, body],
    action: t("form::Save"),
    submit: () => command(hero ? { do: "edit-hero", hero, sheet: read() } : { do: "add-hero", sheet: read() }),
  });
}

function basics(data) {
  const { attributes: names, energies, blank } = seat.glossary;
  const name = textField(data.name, REQUIRED);
  const attributes = mapped(names, (_, key) =>
    figure("attribute", data.attributes[key] ?? blank.attributes[key], REQUIRED),
  );
  const maxima = mapped(energies, (_, key) =>
    figure("maximum", data[key], key === "lep" ? REQUIRED : { placeholder: "–" }),
  );
  const luck = { luck: figure("luck", data.luck, REQUIRED), bad_luck: figure("luck", data.bad_luck, REQUIRED) };
  return {
    element: [
      labelled(t("Name"), name),
      row(Object.keys(names).map((key) => labelled(names[key], attributes[key]))),
      row(
        Object.keys(energies).map((key) => labelled(energies[key], maxima[key])),
        labelled(t("dsa::Luck"), luck.luck),
        labelled(t("dsa::Bad luck"), luck.bad_luck),
      ),
    ],
    read: () => ({
      name: name.value,
      attributes: mapped(attributes, numberOf),
      ...mapped({ ...maxima, ...luck }, numberOf),
    }),
  };
}

function pact(data, imported) {
  const patron = select(namesOf(kindsOf("demon")), data.pact?.patron);
  const confirmation = imported && data.pact?.patron && checkbox(t("This is the right archdemon."));
  const consequence = html(
    "small",
    {},
    t("Entering a demon pact turns all special Schips into regular ones. A soul pact brings the Mark of the Damned."),
  );
  const patronField = long(t("Archdemon"), patron);
  const show = () => {
    patronField.hidden = consequence.hidden = ["", "fairy"].includes(kind.value);
    if (confirmation) confirmation.hidden = patronField.hidden;
    if (confirmation) confirmation.control.required = !confirmation.hidden;
  };
  const kind = select({ "": t("No pact"), ...seat.glossary.pacts }, data.pact?.kind, { onchange: show });
  show();
  return {
    element: [row(long(t("Pact"), kind), patronField), confirmation, consequence],
    read: () => ({ pact: kind.value ? { kind: kind.value, patron: patronField.hidden ? null : patron.value } : null }),
  };
}

function talents(data) {
  const { talents: all, groups } = seat.glossary;
  const knacks = { "": "–", gifted: t("dsa::Aptitude"), inept: t("dsa::Incompetent") };
  const values = mapped(all, ({ name }, key) => figure("rating", data.talents?.[key] ?? 0, { "aria-label": name }));
  const knack = mapped(all, ({ name }, key) =>
    select(
      knacks,
      ["gifted", "inept"].find((list) => data[list]?.includes(key)),
      { "aria-label": `${name}: ${knacks.gifted}, ${knacks.inept}` },
    ),
  );
  const line = (key) => html("div", { class: "talent" }, html("span", {}, all[key].name), values[key], knack[key]);
  const section = ([group, label]) => {
    const keys = Object.keys(all).filter((key) => all[key].group === group);
    return keys.length > 0 && [html("h3", {}, label), html("div", { class: "columns talents" }, keys.map(line))];
  };
  const having = (wanted) => Object.keys(all).filter((key) => knack[key].value === wanted);
  return {
    element: fold(t("dsa::Skills"), Object.entries(groups).flatMap(section)),
    read: () => ({ talents: numbersOf(values), gifted: having("gifted"), inept: having("inept") }),
  };
}

function traits(data) {
  const { energies, limits } = seat.glossary;
  const regeneration = mapped(energies, (_, key) => figure("modifier", data.regeneration?.[key] ?? 0));
  const steady = mapped(seat.glossary.steady, (_, key) => steadyBox(key, data.steady.includes(key)));
  const abilities = mapped(seat.view.lore.abilities, ({ name, levelled }, key) =>
    levelled
      ? numberField(data.abilities?.[key] ?? 0, 0, limits.ability_level[1], { "aria-label": name })
      : checkbox(name, key in (data.abilities ?? {})),
  );
  const ability = ([key, field]) =>
    field.control
      ? field
      : html("div", { class: "talent" }, html("span", {}, t("{name} (level)", seat.view.lore.abilities[key])), field);
  return {
    element: [
      fold(t("Fate abilities"), html("div", { class: "columns" }, Object.entries(abilities).map(ability))),
      fold(
        t("Regeneration"),
        html("small", {}, t("The sum of all advantages, disadvantages and abilities that change it.")),
        row(Object.keys(energies).map((key) => labelled(energies[key], regeneration[key]))),
        Object.values(steady),
      ),
    ],
    read: () => ({
      regeneration: numbersOf(regeneration),
      steady: Object.keys(steady).filter((key) => steady[key].value),
      abilities: numbersOf(abilities),
    }),
  };
}

/** Rows that can be added and removed. `make` gives a row's `fields` and its `read`. */
function list(entries, addLabel, make) {
  const [rows, readers] = [html("div", {}), new Map()];
  const add = (entry) => {
    const { fields, read } = make(entry);
    const element = html(
      "div",
      { class: "row entry" },
      fields,
      button("✕", () => element.remove(), { "aria-label": t("Remove") }),
    );
    readers.set(element, read);
    rows.append(element);
  };
  for (const entry of entries ?? []) add(entry);
  return {
    element: [rows, button(addLabel, () => add({}))],
    read: () => [...rows.children].map((element) => readers.get(element)()),
  };
}

function combat(data) {
  const { checks } = seat.glossary;
  const base = {
    initiative: figure("rating", data.initiative, REQUIRED),
    dodge: figure("rating", data.dodge, REQUIRED),
  };
  const weapons = list(data.weapons, t("Add a weapon"), (weapon) => {
    const [name, damage] = [
      textField(weapon.name, REQUIRED),
      textField(weapon.damage ?? "", { placeholder: t("1d6+4") }),
    ];
    const values = mapped({ at: 0, pa: 0, fk: 0 }, (_, key) => figure("rating", weapon[key], { placeholder: "–" }));
    return {
      fields: [
        long(t("Name"), name),
        Object.keys(values).map((key) => labelled(checks[key], values[key])),
        labelled(t("dsa::Damage"), damage),
      ],
      read: () => ({ name: name.value, damage: damage.value.trim() || null, ...mapped(values, numberOf) }),
    };
  });
  return {
    element: fold(
      t("Combat values"),
      row(labelled(t("Initiative"), base.initiative), labelled(checks.dodge, base.dodge)),
      weapons.element,
    ),
    read: () => ({ ...mapped(base, numberOf), weapons: weapons.read() }),
  };
}

function ownSkills(data) {
  const { attributes: names, groups } = seat.glossary;
  const skills = list(data.own_skills, t("Add a spell or liturgy"), (skill) => {
    const [name, group] = [textField(skill.name, REQUIRED), select(groups, skill.group ?? "spell")];
    const attributes = [0, 1, 2].map((index) => select(names, skill.attributes?.[index]));
    const [value, gifted] = [figure("rating", skill.value ?? 0, REQUIRED), checkbox(t("dsa::Aptitude"), skill.gifted)];
    return {
      fields: [
        long(t("Name"), name),
        long(t("Group"), group),
        attributes.map((field) => labelled(t("dsa::Check"), field)),
        labelled(t("dsa::SR"), value),
        gifted,
      ],
      read: () => ({
        name: name.value,
        group: group.value,
        attributes: attributes.map((field) => field.value),
        value: numberOf(value),
        gifted: gifted.value,
      }),
    };
  });
  return { element: fold(t("Spells and liturgies"), skills.element), read: () => ({ own_skills: skills.read() }) };
}
