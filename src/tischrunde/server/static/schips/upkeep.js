// A hero's books: energies, conditions, what is in effect, the pact, and the game master's corrections.

import { html } from "../dom.js";
import { button, checkbox, dialog, group, labelled, mapped, select, stepper, textField } from "../forms.js";
import { attempt } from "../requests.js";
import { t } from "../words.js";
import { realDiceSwitch } from "./checks.js";
import { acting, command, toast } from "./commands.js";
import { heroForm } from "./hero-form.js";
import { actions, chip, namesOf, panel } from "./pieces.js";
import { schipPicker } from "./questions.js";
import { kindsOf, schipOf, seat, sheetOf } from "./state.js";

export function upkeep(hero) {
  const { id } = hero;
  const boon = ({ source, name, text, own }) =>
    html(
      "div",
      { class: "beside entry" },
      html("div", {}, html("strong", {}, name), " ", html("small", {}, text)),
      (own || seat.master) && button(t("End it"), acting({ do: "dismiss-boon", hero: id, source })),
    );
  const schip = (kind) =>
    html(
      "div",
      { class: "beside entry" },
      chip(kind),
      html("div", {}, html("strong", {}, schipOf(kind).name), " ", html("small", {}, schipOf(kind).text)),
    );
  return [
    panel(t("Hero"), [
      actions(
        button(t("Energies and conditions"), () => adjust(hero), { class: "primary" }),
        button(t("Edit the sheet"), () => heroForm(id, sheetOf(id).data)),
        (seat.master || hero.energies.kap) && button(t("Give a blessing"), () => bless(id)),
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

/** Only what was changed is sent, so that nobody else's change is overwritten. */
function changesOf(fields) {
  const initial = mapped(fields, (field) => JSON.stringify(field.value));
  return () =>
    Object.fromEntries(
      Object.entries(fields)
        .map(([key, field]) => [key, field.value])
        .filter(([key, value]) => JSON.stringify(value) !== initial[key]),
    );
}

function adjust(hero) {
  const { energies, conditions, statuses, maxLevel } = seat.glossary;
  const parts = {
    energies: mapped(hero.energies, ([value, most], key) =>
      stepper(`${energies[key]} (${most})`, value, key === "lep" ? -99 : 0, most),
    ),
    conditions: mapped(conditions, (label, key) => stepper(label, hero.conditions[key] ?? 0, 0, maxLevel)),
    statuses: mapped(statuses, (label, key) => checkbox(label, hero.statuses.includes(key))),
  };
  const changes = mapped(parts, (fields) => changesOf(fields));
  dialog({
    title: t("Energies and conditions"),
    body: [
      group(t("Energies"), Object.values(parts.energies)),
      group(t("dsa::Conditions"), Object.values(parts.conditions)),
      Object.values(parts.statuses),
    ],
    action: t("form::Save"),
    submit: () => command({ do: "adjust-hero", hero: hero.id, ...mapped(changes, (read) => read()) }),
  });
}

function correct(hero) {
  const fields = {
    penalty: stepper(t("Regeneration penalty"), hero.penalty, 0, 99),
    marked: checkbox(t("Mark of the Damned"), hero.marked),
    dead: checkbox(t("dsa::Dead"), hero.dead),
    pool: schipPicker(hero.pool, hero.most, ["regular", ...kindsOf("god"), ...kindsOf("demon")]),
  };
  const changes = changesOf(fields);
  dialog({
    title: t("Correct {name}", hero),
    body: [
      html("small", {}, t("Corrections appear in the log. A penalty of 0 also ends the lockout.")),
      Object.values(fields),
    ],
    action: t("form::Save"),
    submit: () => command({ do: "correct-hero", hero: hero.id, ...changes() }),
  });
}

function bless(shown) {
  const target = select(Object.fromEntries(seat.view.party.map(({ id, name }) => [id, name])), shown);
  const [what, lep, bonus] = [
    textField(),
    stepper(t("Heals LP"), 0, 0, 99),
    stepper(t("Bonus on the next check"), 0, 0, 10),
  ];
  dialog({
    title: t("Give a blessing"),
    body: [labelled(t("On whom?"), target), labelled(t("Liturgy or blessing"), what), lep, bonus],
    action: t("dsa::Bless"),
    submit: () => command({ do: "bless", hero: target.value, what: what.value, lep: lep.value, bonus: bonus.value }),
  });
}

export function tempt(hero) {
  const about = html("small", {});
  const describe = () => Object.assign(about, { textContent: schipOf(entity.value).text });
  const entity = select(namesOf(kindsOf("demon")), "", { onchange: describe });
  const words = textField("", { maxlength: 500 });
  describe();
  dialog({
    title: t("Tempt {name}", hero),
    body: [
      labelled(t("Archdemon"), entity),
      about,
      labelled(t("What it whispers"), words),
      html("small", {}, t("Only this player and you see it.")),
    ],
    action: t("Tempt"),
    submit: () => command({ do: "tempt", hero: hero.id, entity: entity.value, words: words.value }),
  });
}

/** A line must not break between an option and its dashes. */
const withOptionsAsCode = (text) =>
  text.split(/(--\w+)/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

export async function showLink(hero) {
  const { name, address, qr, notice, problem } = await attempt(`${location.pathname}/links/${hero}`);
  if (problem) return toast(problem);
  const picture = new DOMParser().parseFromString(qr, "text/html").querySelector("svg");
  picture.ariaHidden = "true";
  const field = html("input", { readonly: true, value: address, "aria-label": name, onfocus: () => field.select() });
  // Enter in this field must not revoke the link.
  field.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  const renewed = await dialog({
    title: name,
    body: [
      html("p", {}, t("Whoever has this link plays the hero.")),
      picture,
      field,
      notice && html("p", { class: "notice" }, withOptionsAsCode(notice)),
      html("button", { class: "danger" }, t("Revoke and renew")),
    ],
    submit: () => command({ do: "renew-hero-link", hero }),
  });
  if (renewed) showLink(hero);
}
