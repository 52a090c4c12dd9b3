// Figures that are set by hand, as for an imported character. One that is left empty follows from the rules.

import { html } from "../dom.js";
import { labelled } from "../forms.js";
import { t } from "../words.js";
import { attackForms, distanceMenu } from "./attacks.js";
import { choose } from "./chooser.js";
import { card, chips, described, hint, menu, number, press, toggle } from "./controls.js";

const figuresOf = (editor) => editor.draft.build.figures ?? {};

const setFigures = (editor, values) =>
  editor.change((next) => Object.assign(next.build, { figures: { ...next.build.figures, ...values } }));

/** What is set by hand, or else what the rules give. */
const currentOf = (editor, key) => figuresOf(editor)[key] ?? editor.view.figures[key];

export function figuresPanel(editor) {
  const { choices, view } = editor;
  const figures = figuresOf(editor);
  const set = (key) => (value) => setFigures(editor, { [key]: value });
  const figure = (label, key) => labelled(label, number(figures[key], set(key), { placeholder: view.figures[key] }));
  const distance = (label, key) => labelled(label, distanceMenu(choices, currentOf(editor, key), set(key)));
  const several = (label, key, options) => chips(label, options, currentOf(editor, key) ?? [], set(key));
  const score = ([id, name]) =>
    labelled(
      name,
      number(figures.scores?.[id], (value) => set("scores")({ ...figures.scores, [id]: value }), {
        placeholder: view.figures.scores[id],
      }),
    );
  return [
    card("vitals", t("Figures"), null, [
      hint(t("A grey figure follows from the rules. Type over it to correct it.")),
      html("div", { class: "triples" }, [
        figure(t("HP"), "max_hp"),
        figure(t("AC"), "ac"),
        figure(t("Attacks"), "attacks"),
        Object.entries(choices.abilities).map(score),
        distance(t("Speed"), "speed"),
        distance(t("Darkvision"), "darkvision"),
        toggle("check", t("Small"), currentOf(editor, "small"), set("small")),
      ]),
      several(t("Saving throws"), "saves", choices.abilities),
    ]),
    attacksCard(editor),
    skillsCard(editor),
    slotsCard(editor),
    featuresCard(editor),
    html("details", { class: "card", "data-key": "more" }, [
      html("summary", {}, t("Proficiencies and defences")),
      several(t("Armour and weapons"), "training", { ...choices.training, ...view.figures.trainingNames }),
      several(t("Further resistances"), "resistances", choices.damageTypes),
      several(t("Further immunities"), "immunities", { ...choices.damageTypes, ...view.figures.immunityNames }),
      several(t("Further vulnerabilities"), "vulnerabilities", choices.damageTypes),
    ]),
  ];
}

function attacksCard(editor) {
  const { choices, view } = editor;
  const own = figuresOf(editor).own_attacks ?? [];
  const setAll = (list) => setFigures(editor, { own_attacks: list });
  const add = (attack) => setAll([...own, attack]);
  const line = (attack) =>
    html("div", { class: "line", "data-key": attack.id }, [
      described(attack),
      attack.figures && press(t("Correct"), () => add(attack.figures), { "aria-label": t("Correct: {name}", attack) }),
    ]);
  const finesse = (attack, set) => toggle("check", t("Finesse"), attack.finesse, set("finesse"));
  return card("attacks", t("Attacks"), null, [
    html("div", {}, view.sheet.attacks.map(line)),
    hint(t("A corrected attack stands beside the weapon’s. Take the weapon out under Gear if you want only yours.")),
    attackForms(choices, own, setAll, finesse),
    press(t("Add an attack"), () => add(choices.newAttack), { class: "wide" }),
  ]);
}

function skillsCard(editor) {
  const skills = currentOf(editor, "skills");
  const grades = { 0: "—", 1: t("Proficient"), 2: t("Expertise") };
  const line = ({ id, name, bonus }) =>
    html("label", { class: "line skill" }, [
      html("span", { class: "grow" }, name),
      menu(grades, String(skills[id] ?? 0), (to) => setFigures(editor, { skills: { ...skills, [id]: Number(to) } })),
      html("b", {}, bonus),
    ]);
  return html("details", { class: "card", "data-key": "skills" }, [
    html("summary", {}, t("Skills")),
    editor.view.sheet?.skills.map(line),
  ]);
}

function slotsCard(editor) {
  const { choices } = editor;
  const field = (label, key, length, index) => {
    const list = Array.from({ length }, (_, place) => currentOf(editor, key)[place] ?? 0);
    const set = (value) => setFigures(editor, { [key]: list.with(index, value ?? 0) });
    return labelled(label, number(list[index] || null, set, { placeholder: 0 }));
  };
  const setAbility = (ability) => setFigures(editor, { spell_ability: ability, spell_abilities: undefined });
  return html("details", { class: "card", "data-key": "slots" }, [
    html("summary", {}, t("Spell slots")),
    html("div", { class: "triples" }, [
      choices.spellLevels.map((name, index) => field(name, "slots", choices.spellLevels.length, index)),
    ]),
    html("div", { class: "pairs" }, [
      field(t("Pact Magic slots"), "pact_slots", 2, 0),
      field(t("Their level"), "pact_slots", 2, 1),
      labelled(t("Spellcasting ability"), menu(choices.abilities, currentOf(editor, "spell_ability"), setAbility)),
    ]),
  ]);
}

function featuresCard(editor) {
  const has = (id) => {
    const { features = [], without = [] } = figuresOf(editor);
    return !without.includes(id) && (features.includes(id) || editor.view.figures.inborn.includes(id));
  };
  const set = (id) => (wanted) => {
    const others = (key) => (figuresOf(editor)[key] ?? []).filter((other) => other !== id);
    const inborn = editor.view.figures.inborn.includes(id);
    setFigures(editor, {
      features: wanted && !inborn ? [...others("features"), id] : others("features"),
      without: !wanted && inborn ? [...others("without"), id] : others("without"),
    });
  };
  const open = () => {
    const all = editor.choices.features;
    const entries = [
      ...all.filter(({ id }) => has(id)).map((one) => ({ ...one, group: t("Chosen so far") })),
      ...all.filter(({ id }) => !has(id)).map((one) => ({ ...one, group: t("Others") })),
    ];
    const row = (feature) => toggle("option", described(feature), has(feature.id), set(feature.id));
    choose(editor, { title: t("Features"), entries: () => entries, row });
  };
  return html("details", { class: "card", "data-key": "features" }, [
    html("summary", {}, t("Features")),
    press(t("Add or remove features …"), open, { class: "wide" }),
  ]);
}
