// A hero's books: energies, conditions, what is in effect, and the pact.

import { html } from "../dom.js";
import { button, checkbox, dialog, group, labelled, mapped, select, stepper, textField } from "../forms.js";
import { t } from "../words.js";
import { acting, command } from "./commands.js";
import { changesOf, counter, realDiceSwitch } from "./fields.js";
import { heroForm } from "./hero-form.js";
import { showLink } from "./link.js";
import { correct, tempt } from "./master.js";
import { actions, chip, panel } from "./pieces.js";
import { schipOf, seat, sheetOf } from "./state.js";

export function upkeep(hero) {
  const { id } = hero;
  const boon = ({ source, name, text, own }) =>
    html(
      "div",
      { class: "beside entry" },
      html("div", {}, html("strong", {}, name), html("small", {}, text)),
      (own || seat.master) && button(t("End it"), acting({ do: "dismiss-boon", hero: id, source })),
    );
  const schip = (kind) =>
    html(
      "div",
      { class: "beside entry" },
      chip(kind),
      html("div", {}, html("strong", {}, schipOf(kind).name), html("small", {}, schipOf(kind).text)),
    );
  return [
    panel(t("Hero"), [
      actions(
        button(t("Energies and conditions"), () => adjust(hero), { class: "primary" }),
        button(t("Edit the sheet"), () => heroForm(id, sheetOf(id).data)),
        (seat.master || hero.canBless) && button(t("Give a blessing"), () => bless(id)),
      ),
      realDiceSwitch(),
    ]),
    seat.master &&
      panel(
        t("Game master"),
        actions(
          button(t("Tempt"), () => tempt(hero)),
          button(t("Correct"), () => correct(hero)),
          button(t("End the situation"), acting({ do: "end-situation", hero: id })),
          button(t("Link and QR code"), () => showLink(id)),
          button(t("Remove"), acting({ do: "remove-hero", hero: id }), { class: "danger" }),
        ),
      ),
    hero.convert &&
      panel(
        hero.pact,
        hero.convert.refusal
          ? html("p", { class: "muted" }, hero.convert.refusal)
          : actions(
              button(
                [chip(hero.convert.to, "small"), t("Turn a regular Schip into the patron’s")],
                acting({ do: "convert-schip", hero: id }),
              ),
            ),
        "dark",
      ),
    hero.boons.length > 0 && panel(t("In effect"), hero.boons.map(boon)),
    hero.pool.length > 0 && panel(t("Schips held"), [...new Set(hero.pool)].map(schip)),
  ];
}

export function adjust(hero) {
  const { energies, conditions, statuses } = seat.glossary;
  const parts = {
    energies: mapped(hero.energies, ([value, least, most], key) =>
      stepper(`${energies[key]} (${most})`, value, least, most),
    ),
    conditions: mapped(conditions, (label, key) => counter("level", label, hero.conditions[key] ?? 0)),
    statuses: mapped(statuses, (label, key) => checkbox(label, hero.statuses.includes(key))),
  };
  const changes = mapped(parts, (fields) => changesOf(fields));
  dialog({
    title: t("Energies and conditions"),
    body: [
      group(t("Energies"), Object.values(parts.energies)),
      group(
        t("dsa::Conditions"),
        html("small", {}, t("Pain from lost LP is not added by itself. Set it here.")),
        Object.values(parts.conditions),
      ),
      Object.values(parts.statuses),
    ],
    action: t("form::Save"),
    submit: () => command({ do: "adjust-hero", hero: hero.id, ...mapped(changes, (read) => read()) }),
  });
}

function bless(shown) {
  const target = select(Object.fromEntries(seat.view.party.map(({ id, name }) => [id, name])), shown);
  const [what, lep, bonus] = [
    textField(),
    counter("healing", t("Heals LP"), 0),
    counter("blessing_bonus", t("Bonus on the next check"), 0),
  ];
  dialog({
    title: t("Give a blessing"),
    body: [labelled(t("On whom?"), target), labelled(t("Liturgy or blessing"), what), lep, bonus],
    action: t("dsa::Bless"),
    submit: () => command({ do: "bless", hero: target.value, what: what.value, lep: lep.value, bonus: bonus.value }),
  });
}
