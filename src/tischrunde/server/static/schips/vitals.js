// What is always in view of a hero: pool, energies, lockout, Makel, pact and regeneration penalty.

import { html } from "../dom.js";
import { button, dialog } from "../forms.js";
import { t } from "../words.js";
import { blanks, chip } from "./pieces.js";
import { schipOf, seat } from "./state.js";
import { adjust } from "./upkeep.js";

const mark = (kind, text) => html("li", { class: kind }, text);

/** A mark that says what it means when it is tapped. */
function explained(on, text, meaning) {
  const explain = () => dialog({ title: text, body: html("p", {}, meaning) });
  return mark(on ? "on" : "", button(text, explain));
}

export function marks(hero, { all, asked = false }) {
  const { conditions, statuses } = seat.glossary;
  const state = (on, yes, no, meaning) => (on || all) && explained(on, on ? yes : no, meaning);
  return html(
    "ul",
    { class: "marks" },
    asked && mark("note", t("is asked")),
    hero.dead && mark("on", t("dsa::Dead")),
    state(
      hero.lockedOut,
      t("Locked out of the gods"),
      t("No lockout"),
      t(
        "Whoever uses an archdemon’s Schip is locked out of gods’ Schips and blessings until Schips regenerate regularly.",
      ),
    ),
    state(
      hero.penalty,
      t("Regeneration −{penalty}", hero),
      t("No penalty"),
      t(
        "Each use of an archdemon’s Schip lowers all regeneration by 1 until Schips regenerate regularly. That can kill.",
      ),
    ),
    state(
      hero.makel,
      t("Mark of the Damned"),
      t("No Mark"),
      t("Whoever bears the Mark of the Damned can neither receive nor use a god’s Schip."),
    ),
    state(
      hero.pact,
      hero.pact,
      t("No pact"),
      t("With a demon pact, regular Schips can be turned into the patron’s on the “Hero” tab."),
    ),
    hero.blocked && mark("note", t("Schips blocked")),
    Object.entries(hero.conditions).map(([key, level]) => mark("note", `${conditions[key]} ${level}`)),
    hero.statuses.map((key) => mark("note", statuses[key])),
    hero.boons.map((boon) => mark("boon", boon.name)),
  );
}

export function energies(hero) {
  const bar = ([key, [value, , max]]) =>
    html(
      "span",
      { "data-energy": key },
      `${seat.glossary.energies[key]} ${value}/${max}`,
      html("progress", { value, max, "aria-hidden": "true" }),
    );
  const pencil = html("i", { "aria-hidden": "true" }, "±");
  return button([Object.entries(hero.energies).map(bar), pencil], () => adjust(hero), {
    class: "energies",
    title: t("Energies and conditions"),
  });
}

function held({ kind, refusal }) {
  const { name, text } = schipOf(kind);
  const body = () => [
    html("div", { class: "beside" }, chip(kind, "large"), html("div", {}, text)),
    refusal && html("p", { class: "problem" }, refusal),
  ];
  return button(chip(kind), () => dialog({ title: name, body: body() }), { class: `held ${refusal ? "barred" : ""}` });
}

export function vitals(hero) {
  const label = t("{count} of {most} Schips", { count: hero.pool.length, most: hero.most });
  const pool = html(
    "span",
    { class: "chips", role: "group", "aria-label": label },
    hero.purse.map(held),
    blanks(hero.most - hero.pool.length, "empty"),
  );
  return [
    html("div", { class: "beside" }, html("div", {}, html("h1", {}, hero.name)), pool),
    energies(hero),
    marks(hero, { all: true }),
  ];
}
