// What the character wears, holds and carries.

import { html } from "../dom.js";
import { labelled } from "../forms.js";
import { t } from "../words.js";
import { choose } from "./chooser.js";
import { card, counter, described, hint, menu, press, toggle, toggled } from "./controls.js";

const gearOf = (editor) => ({ holding: [], pack: {}, attuned: [], ...(editor.draft.build.gear ?? editor.view.gear) });

const shieldOf = (gear) => (gear.shield === true ? "shield" : gear.shield);

const belongingsOf = (gear) => [...new Set([gear.armor, shieldOf(gear), ...gear.holding, ...Object.keys(gear.pack)])];

function setGear(editor, values) {
  const gear = { ...gearOf(editor), ...values };
  gear.attuned = gear.attuned.filter((id) => belongingsOf(gear).includes(id));
  editor.change((next) => Object.assign(next.build, { gear }));
}

export function gearPanel(editor) {
  const { draft, view, choices } = editor;
  const gear = gearOf(editor);
  const slot = (label, sort, chosen, onChange) => {
    const items = Object.values(choices.items).filter((item) => item.slot === sort);
    const named = (wanted) => Object.fromEntries(items.filter(wanted).map(({ id, name }) => [id, name]));
    const trained = ({ id }) => view.trained.includes(id);
    const groups = [
      [t("Proficient"), named((item) => trained(item) && !item.magic)],
      [t("Proficient, magic"), named((item) => trained(item) && item.magic)],
      [t("Not proficient"), named((item) => !trained(item))],
    ].filter(([, options]) => Object.keys(options).length > 0);
    return labelled(label, menu({ "": "—", ...Object.fromEntries(groups) }, chosen || "", onChange));
  };
  const hold = (hand) => (weapon) => {
    const holding = Object.assign([...gear.holding], { [hand]: weapon }).filter(Boolean);
    setGear(editor, { holding });
  };
  const suggest = () => editor.change((next) => Object.assign(next.build, { gear: undefined }));
  const attunable = belongingsOf(gear)
    .map((id) => choices.items[id])
    .filter((item) => item?.attunement);
  const attune = ({ id, name }) =>
    toggle("chip", name, gear.attuned.includes(id), () => setGear(editor, { attuned: toggled(gear.attuned, id) }));
  return [
    card("worn", t("Held and worn"), draft.build.gear && !draft.build.unchecked && press(t("Suggest"), suggest), [
      html("div", { class: "pairs" }, [
        slot(t("Armour"), "armor", gear.armor, (armor) => setGear(editor, { armor: armor || null })),
        slot(t("Shield"), "shield", shieldOf(gear), (id) =>
          setGear(editor, { shield: id === "shield" || id || false }),
        ),
        slot(t("Weapon in hand"), "weapon", gear.holding[0], hold(0)),
        slot(t("Second weapon"), "weapon", gear.holding[1], hold(1)),
      ]),
      draft.build.figures?.ac && hint(t("The AC is set under Figures, so other armour does not change it.")),
      view.sheet?.cautions.map((caution) => html("p", { class: "caution" }, caution)),
    ]),
    card("pack", t("Pack"), null, [
      Object.keys(gear.pack).map((id) => packLine(editor, choices.items[id])),
      press(t("Add an item …"), () => openShop(editor), { class: "wide" }),
      hint(t("Gear costs nothing here. Agree with your table what is allowed.")),
    ]),
    attunable.length > 0 && card("attuned", t("Attuned"), null, html("div", { class: "chips" }, attunable.map(attune))),
  ];
}

function packLine(editor, item) {
  const { [item.id]: count = 0, ...others } = gearOf(editor).pack;
  const step = (by) => {
    const next = count + by * item.portion;
    setGear(editor, { pack: next > 0 ? { ...gearOf(editor).pack, [item.id]: next } : others });
  };
  return html("div", { class: "line", "data-key": item.id }, [
    described(item),
    counter(item.name, count, step, { down: count > 0 }),
  ]);
}

const openShop = (editor) =>
  choose(editor, {
    title: t("Pack"),
    entries: () => Object.values(editor.choices.items),
    row: (item) => packLine(editor, item),
  });
