// What the player should look over: after an import, and after gaining a level.

import { html } from "../dom.js";
import { t } from "../words.js";
import { card, described, grade, hint, press, removal } from "./controls.js";

export function reviewCard(editor) {
  const { warnings, build } = editor.draft;
  const unenforced = build.not_enforced ?? [];
  const { view, choices } = editor;
  const entries = [
    ...view.sheet.spells.map((id) => choices.spells[id]),
    ...view.sheet.gear.map(([id]) => choices.items[id]).filter((item) => item.magic),
  ];
  const ruled = entries.filter(({ grade }) => grade === "ruled");
  const known = (entry) => html("li", {}, html("span", { class: "grow" }, entry.name), grade(entry));
  const forget = (index) =>
    editor.change((next) => Object.assign(next.build, { not_enforced: unenforced.toSpliced(index, 1) }));
  const name = (text, index) =>
    html(
      "li",
      {},
      html("span", { class: "grow" }, text),
      removal(text, () => forget(index)),
    );
  return [
    warnings.length > 0 &&
      card(
        "warnings",
        t("Please check"),
        null,
        warnings.map((warning) => html("p", { class: "caution" }, warning)),
      ),
    unenforced.length + ruled.length > 0 &&
      card("unenforced", t("Not enforced"), html("span", { class: "tally" }, unenforced.length + ruled.length), [
        hint(t("These stay on the sheet, but the referee does not know their rules. A game master can rule on them.")),
        html("ul", { class: "unenforced" }, unenforced.map(name), ruled.map(known)),
      ]),
  ];
}

/** Leads from the rules' checks to figures that are set by hand, and back. */
export function handworkCard(editor, go) {
  const switchTo = (unchecked, step) => async () => {
    editor.change((next) => Object.assign(next, { unchecked }));
    await editor.settle();
    go(step);
  };
  if (!editor.draft.build.unchecked) {
    return card("handwork", t("House rules?"), null, [
      hint(t("You can set any figure by hand. The character is then no longer checked against the rules.")),
      press(t("Set figures by hand"), switchTo(true, "figures"), { class: "wide" }),
    ]);
  }
  return card("handwork", t("Not checked against the rules"), null, [
    hint(t("This character has figures that were imported or set by hand.")),
    editor.view.checkable && press(t("Drop them, and follow the rules"), switchTo(false, "basics"), { class: "wide" }),
  ]);
}

export function gainsCard({ view, choices }, before) {
  if (!before?.sheet || !view.sheet || view.sheet.level <= before.sheet.level) return null;
  const had = (id) => before.sheet.features.some((feature) => feature.id === id);
  const suggested = view.picks.flatMap((pick) => {
    const old = [...(before.picks.find(({ key }) => key === pick.key)?.chosen ?? [])];
    const added = pick.chosen.filter((id) => !old.includes(id) || !old.splice(old.indexOf(id), 1));
    const nameOf = (id) =>
      (pick.sort === "spell" ? choices.spells[id] : pick.options.find((one) => one.id === id)).name;
    return added.length > 0 ? [described({ name: pick.label, text: added.map(nameOf).join(", ") })] : [];
  });
  return card("gains", t("New at level {level}", view.sheet), null, [
    described({ name: `${t("HP")} ${before.sheet.hp} → ${view.sheet.hp}` }),
    view.sheet.features.filter(({ id }) => !had(id)).map(described),
    suggested,
    suggested.length > 0 && hint(t("The new picks are suggestions. You can change them in the other steps.")),
  ]);
}
