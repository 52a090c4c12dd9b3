// Attacks whose figures are typed in, for a character or a stat block.

import { html } from "../dom.js";
import { labelled } from "../forms.js";
import { lengthText, t } from "../words.js";
import { menu, number, removal, toggle, words } from "./controls.js";

export const distanceMenu = ({ distances }, feet, onChange) =>
  menu({ [feet]: lengthText(feet), ...distances }, String(feet), (to) => onChange(Number(to)));

/** `more(attack, set)` gives further fields. */
export function attackForms(choices, attacks, setAll, more) {
  const form = (attack, index) => {
    const set = (key) => (value) => setAll(attacks.with(index, { ...attack, [key]: value }));
    const [normal, far] = attack.range ?? [0, 0];
    const setRange = (near, most) => set("range")(near ? [near, Math.max(near, most)] : undefined);
    const distance = (label, feet, onChange) => labelled(label, distanceMenu(choices, feet, onChange));
    return html("div", { class: "own-attack", role: "group", "aria-label": attack.name }, [
      html("header", {}, [
        labelled(t("Name"), words(attack.name, set("name"))),
        removal(attack.name, () => setAll(attacks.toSpliced(index, 1))),
      ]),
      html("div", { class: "triples" }, [
        labelled(t("Attack bonus"), number(attack.to_hit, set("to_hit"), { inputmode: null })),
        labelled(t("Damage"), words(attack.damage, set("damage"), { autocapitalize: "off" })),
        labelled(t("Damage type"), menu(choices.damageTypes, attack.type, set("type"))),
        distance(t("Reach"), attack.reach ?? choices.newAttack.reach, set("reach")),
        distance(t("Range"), normal, (near) => setRange(near, far)),
        distance(t("Long range"), far, (most) => setRange(normal || most, most)),
        more(attack, set),
        toggle("check", t("Magical"), attack.magical, set("magical")),
      ]),
    ]);
  };
  return html("div", {}, attacks.map(form));
}
