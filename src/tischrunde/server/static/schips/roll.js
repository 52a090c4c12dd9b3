// The roll that lies on the table, and the two special dice.

import { html } from "../dom.js";
import { button } from "../forms.js";
import { t } from "../words.js";
import { acting } from "./commands.js";
import { actions, die, panel, specialDie } from "./pieces.js";
import { schipOf } from "./state.js";

const lastShown = {};

/** Dice tumble when they are new, and not with every update. */
function tray(slot, content, dice) {
  const key = JSON.stringify(content);
  const fresh = lastShown[slot] !== key;
  lastShown[slot] = key;
  return html("div", { class: `dice ${fresh ? "fresh" : ""}` }, dice);
}

export function omenCard({ id, omen, roll }) {
  const dice = omen.faces.map((face, index) => specialDie(omen.entity, index, face));
  const body = [
    html("div", { class: "beside" }, tray("omen", omen, dice), html("div", {}, omen.text)),
    !roll && actions(button(t("Done"), acting({ do: "accept-roll", hero: id }))),
  ];
  const { name, side } = schipOf(omen.entity);
  return panel(name, body, side === "demon" ? "dark omen" : "omen");
}

export function rollCard({ id, roll }) {
  const gift = ({ die: index, odds, best }) =>
    button(
      [
        die(roll.dice[index], "mini"),
        html("span", {}, odds.summary),
        best && html("span", { class: "tag" }, t("best")),
      ],
      acting({ do: "use-gift", hero: id, die: index }),
      { class: `way ${best ? "best" : ""}` },
    );
  const body = [
    tray(
      "roll",
      roll.dice,
      roll.dice.map((each) => die(each)),
    ),
    html("p", { class: "verdict", "data-succeeded": String(roll.succeeded) }, roll.verdict),
    html("p", { class: "centred" }, html("small", {}, roll.detail)),
    roll.gifts.length > 0 &&
      html(
        "div",
        { class: "offer" },
        html("strong", {}, t("dsa::Aptitude")),
        html("small", {}, t("Tap a die to reroll it for free. The better result counts.")),
        html("div", { class: "ways" }, roll.gifts.map(gift)),
      ),
    actions(
      roll.damage &&
        button(t("Roll damage"), acting({ do: "damage-roll", hero: id, weapon: roll.damage }), { class: "primary" }),
      button(t("Let it stand"), acting({ do: "accept-roll", hero: id })),
    ),
  ];
  return panel(roll.title, body, roll.gifts.length ? "roll question" : "roll");
}
