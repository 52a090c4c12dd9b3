// The heroes at the table and the fight; for the game master, with all that concerns the whole table.

import { emit, html } from "../dom.js";
import { button } from "../forms.js";
import { t } from "../words.js";
import { acting } from "./commands.js";
import { realDiceSwitch } from "./fields.js";
import { heroForm } from "./hero-form.js";
import { houseRules } from "./house-rules.js";
import { showLink } from "./link.js";
import { beginAdventure, beginNight, joinFight, regain, tempt } from "./master.js";
import { actions, blanks, chip, panel } from "./pieces.js";
import { isAsked } from "./questions.js";
import { heroOf, seat } from "./state.js";
import { energies, marks } from "./vitals.js";

export function party() {
  const { party: members, fight, bag } = seat.view;
  if (!seat.master) return [fight && fightCard(fight), panel(t("Heroes"), members.map(companion))];
  const tools = [
    button(t("Regain Schips"), regain),
    button(t("Regeneration phase"), beginNight),
    button(t("New adventure"), beginAdventure),
    button(fight ? t("Add to the fight") : t("Start a fight"), joinFight),
    button(t("House rules"), houseRules),
    html("a", { class: "button", href: `${location.pathname}/export`, download: true }, t("Export")),
  ];
  return [
    fight && fightCard(fight),
    panel(t("Heroes"), [
      members.map(({ id }) => member(heroOf(id))),
      !members.length &&
        html(
          "p",
          { class: "muted" },
          t("Add each hero, by hand or from Optolith. Each then gets a link and a QR code."),
        ),
      actions(button(t("Add a hero"), () => heroForm(null), { class: members.length ? null : "primary" })),
    ]),
    panel(t("Game master"), [
      html(
        "small",
        {},
        t("Special Schips come into play with a new adventure, when Schips are regained, or by a temptation."),
      ),
      html("div", { class: "tools" }, tools),
      realDiceSwitch(),
    ]),
    bag.length > 0 &&
      panel(
        t("Left in the pool"),
        html(
          "div",
          { class: "chips" },
          bag.map((kind) => chip(kind, "small")),
        ),
      ),
  ];
}

function companion({ name, count, most, locked_out: lockedOut, dead }) {
  const label = t("{count} of {most} Schips", { count, most });
  const pool = html(
    "span",
    { class: "chips", role: "img", "aria-label": label },
    blanks(count, "hidden", "small"),
    blanks(most - count, "empty", "small"),
  );
  const state = dead ? t("dsa::Dead") : lockedOut && t("Locked out of the gods");
  return html(
    "div",
    { class: "member" },
    html("div", { class: "beside" }, html("div", {}, name, " ", state && html("span", { class: "tag" }, state)), pool),
  );
}

function member(hero) {
  const { id } = hero;
  const pool = html(
    "span",
    { class: "chips" },
    hero.pool.map((kind) => chip(kind, "small")),
    blanks(hero.most - hero.pool.length, "empty", "small"),
  );
  return html(
    "div",
    { class: "member", role: "group", "aria-label": hero.name },
    html(
      "div",
      { class: "beside" },
      button(hero.name, () => emit(document, "show-hero", id), { "aria-pressed": String(id === seat.shown) }),
      pool,
    ),
    energies(hero),
    marks(hero, { all: false, asked: isAsked(hero) }),
    hero.requests.length > 0 && html("p", { class: "caution" }, hero.requests[0]),
    actions(
      hero.requests.length > 0 && button(t("Narrated"), acting({ do: "acknowledge", hero: id }), { class: "primary" }),
      hero.blocked && button(t("End the situation"), acting({ do: "end-situation", hero: id })),
      button(t("Tempt"), () => tempt(hero)),
      button(t("Link and QR code"), () => showLink(id)),
    ),
  );
}

export function fightLine({ round, turn, order }) {
  if (!seat.master && turn === seat.shown) return t("Combat round {round}: it is your turn", { round });
  const name = order.find(({ id }) => id === turn)?.name;
  return name
    ? t("Combat round {round}: {name} acts", { round, name })
    : t("Combat round {round} is about to start", { round });
}

function fightCard(fight) {
  const places = { first: t("acts first"), last: t("acts last") };
  const line = ({ id, name, initiative, place }) =>
    html(
      "li",
      { "aria-current": id === fight.turn && "step" },
      html("span", {}, name),
      place && html("span", { class: "tag" }, places[place]),
      html("b", {}, initiative),
      seat.master &&
        button("✕", acting({ do: "leave-fight", fighter: id }), { "aria-label": `${t("Remove")}: ${name}` }),
    );
  return panel(fightLine(fight), [
    html("ol", { class: "order" }, fight.order.map(line)),
    seat.master &&
      actions(
        button(fight.turn ? t("Next to act") : t("Begin the round"), acting({ do: "next-turn" }), { class: "primary" }),
        button(t("Next round"), acting({ do: "next-round" })),
        button(t("End the fight"), acting({ do: "end-fight" })),
      ),
  ]);
}
