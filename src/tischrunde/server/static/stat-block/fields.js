// The fields of a stat block. One that is left alone has the figure of the monster that it is based on.

import { attackForms, distanceMenu } from "../builder/attacks.js";
import { chips, counter, described, hint, menu, number, press, toggle, toggled, words } from "../builder/controls.js";
import { on } from "../builder/patch.js";
import { html } from "../dom.js";
import { labelled } from "../forms.js";
import { t } from "../words.js";

const folded = (title, ...content) => html("details", {}, html("summary", {}, title), content);

export function statBlockFields(form) {
  const { block, choices, preview, change } = form;
  const set = (key) => (value) => change({ ...block, [key]: value });
  const current = (key) => block[key] ?? preview?.figures[key];
  const figure = (label, key) => labelled(label, number(block[key], set(key), { placeholder: preview?.figures[key] }));
  const distance = (label, key) => labelled(label, distanceMenu(choices, current(key) ?? 0, set(key)));
  const several = (label, key, options) => chips(label, options, block[key] ?? [], set(key));
  const score = ([id, name]) =>
    labelled(
      name,
      number(block.scores?.[id], (value) => set("scores")({ ...block.scores, [id]: value }), {
        placeholder: preview?.figures.scores[id],
      }),
    );
  const challenges = choices.challenges.map(([value, label]) =>
    html("option", { value, selected: value === current("challenge") }, label),
  );
  const traits = block.traits ?? [];
  const trait = (entry) =>
    toggle("option", described(entry), traits.includes(entry.id), () => set("traits")(toggled(traits, entry.id)));
  const threats = { ...choices.damageTypes, ...choices.weaponDamage };
  const listOf = (text) => text.split(",").flatMap((name) => name.trim() || []);
  return [
    html("div", { class: "pairs" }, [
      labelled(t("Name"), words(block.name, set("name"))),
      labelled(t("Based on"), menu({ "": "—", ...choices.monsters }, block.based_on ?? "", rebase(form))),
    ]),
    hint(t("Start from a monster to keep its attacks and traits. A grey figure stays unless you type over it.")),
    html("div", { class: "triples" }, [
      labelled(
        t("monster::Challenge"),
        on(html("select", {}, challenges), "change", ({ target }) => set("challenge")(Number(target.value))),
      ),
      figure(t("AC"), "ac"),
      figure(t("HP"), "hp"),
      distance(t("Speed"), "speed"),
      distance(t("Flight"), "fly"),
      distance(t("Darkvision"), "darkvision"),
      Object.entries(choices.abilities).map(score),
    ]),
    html("div", { class: "pairs" }, [
      labelled(t("Size"), menu(choices.sizes, current("size"), set("size"))),
      labelled(t("Creature type"), menu(choices.types, current("type"), set("type"))),
    ]),
    attacksPart(form),
    folded(t("Traits"), choices.traits.map(trait)),
    folded(t("Resistant to"), several("", "resistances", threats)),
    folded(t("Immune to"), several("", "immunities", { ...threats, ...choices.conditions })),
    folded(t("Vulnerable to"), several("", "vulnerabilities", choices.damageTypes)),
    labelled(
      t("What you will rule on yourself, separated by commas"),
      words(block.not_enforced?.join(", "), (text) => set("not_enforced")(listOf(text)), { maxlength: null }),
    ),
    preview && result(preview),
  ];
}

/** The figures of a blank block give way to those of the base, and a block without a base keeps the last ones. */
const rebase =
  ({ block, choices, preview, change }) =>
  (monster) => {
    const { name: _, ...blank } = choices.blank;
    const own = Object.entries(block).filter(([key, value]) => block.based_on || blank[key] !== value);
    const next = { ...Object.fromEntries(own), based_on: monster || undefined, multiattack: [] };
    if (!monster) for (const key of Object.keys(blank)) next[key] ??= preview?.figures[key] ?? blank[key];
    change(next);
  };

function attacksPart({ block, choices, preview, change }) {
  const [own, routine] = [block.attacks ?? [], block.multiattack ?? []];
  const setAll = (attacks) => {
    // The multiattack goes by names, so it follows an attack that is renamed or removed.
    const renamed = (name) => {
      const index = own.findIndex((attack) => attack.name.trim() === name);
      if (index < 0 || attacks.some((attack) => attack.name.trim() === name)) return [name];
      return attacks.length === own.length ? [attacks[index].name.trim()] : [];
    };
    change({ ...block, attacks, multiattack: routine.flatMap(renamed) });
  };
  const onHit = (attack, set) => [
    labelled(
      t("On a hit"),
      menu({ "": "—", ...choices.onHit }, attack.effect ?? "", (effect) => set("effect")(effect || undefined)),
    ),
    attack.effect && labelled(t("DC"), number(attack.dc, set("dc"), { placeholder: choices.usualDc })),
  ];
  const times = ({ id, name }) => {
    const count = routine.filter((other) => other === id).length;
    const step = (by) =>
      change({ ...block, multiattack: by > 0 ? [...routine, id] : routine.toSpliced(routine.indexOf(id), 1) });
    return html("div", { class: "line" }, [
      html("span", { class: "grow" }, name),
      counter(name, count, step, { down: count > 0 }),
    ]);
  };
  return html("section", {}, [
    attackForms(choices, own, setAll, onHit),
    press(t("Add an attack"), () => setAll([...own, choices.newAttack]), { class: "wide" }),
    folded(t("Multiattack"), [
      hint(t("How often it makes each attack in one action. With none set, it attacks as its base does, or once.")),
      preview?.attacks.map(times),
    ]),
  ]);
}

function result({ block, xp, attacks, traits, defences, unenforced }) {
  const line = (name, text) => text && described({ name, text });
  return html("section", { class: "result" }, [
    html("h3", {}, block.name, " ", html("small", {}, t("{xp} XP", { xp }))),
    attacks.map(described),
    traits.map(described),
    line(t("Resistant to"), defences.resistances),
    line(t("Immune to"), defences.immunities),
    line(t("Vulnerable to"), defences.vulnerabilities),
    line(t("Not enforced"), unenforced.join(", ")),
  ]);
}
