// What the table is asking a hero's player.

import { html } from "../dom.js";
import { button, dialog } from "../forms.js";
import { t } from "../words.js";
import { acting, command } from "./commands.js";
import { schipPicker, steadyBox } from "./fields.js";
import { actions, chip, panel } from "./pieces.js";
import { schipOf, seat } from "./state.js";

const PRIMARY = { class: "primary" };

export const isAsked = (hero) =>
  Boolean(hero.substitution || hero.temptation || hero.deal || hero.camp || hero.roll?.kind === "night");

export const questions = (hero) => [
  hero.substitution && substitution(hero),
  hero.temptation && temptation(hero),
  hero.deal && deal(hero),
  hero.camp && night(hero),
];

function substitution({ id, substitution: { original, options } }) {
  const spend = (kind, schip) =>
    button(
      [chip(kind, "small"), t("Spend: {schip}", { schip: schipOf(kind).name })],
      acting({ do: "substitute-schip", hero: id, schip }),
    );
  const text = t("You may keep your {schip} and spend another in its place. The effect stays the same.", {
    schip: schipOf(original).name,
  });
  return panel(
    t("Which Schip is spent?"),
    [
      html("p", {}, text),
      actions(
        options.map((kind) => spend(kind, kind)),
        spend(original, null),
      ),
    ],
    "question",
  );
}

function temptation({ id, name: hero, temptation: { entity, words, refusal } }) {
  const answer = (accept) => acting({ do: "answer-temptation", hero: id, accept });
  const { entity: name, text } = schipOf(entity);
  const question = t(
    "Give one regular Schip for this one? Using it locks you out of the gods and lowers your regeneration.",
  );
  const body = [
    html(
      "div",
      { class: "beside" },
      chip(entity, "large"),
      html("div", {}, words && html("blockquote", {}, words), text),
    ),
    seat.master
      ? html("small", {}, t("The question is on the player’s device. You can also answer in their place."))
      : [html("p", {}, question), html("small", {}, t("Only you and the game master see this."))],
    refusal && html("p", { class: "problem" }, refusal),
    actions(
      button(t("Withstand"), answer(false)),
      button(t("Give in"), answer(true), { class: "danger", disabled: Boolean(refusal) }),
      seat.master && button(t("Withdraw"), acting({ do: "tempt", hero: id, entity: null })),
    ),
  ];
  const title = seat.master
    ? t("{entity} tempts {name}", { entity: name, name: hero })
    : t("{entity} tempts you", { entity: name });
  return panel(title, body, "dark");
}

function deal({ id, deal: { kind, left, options } }) {
  const take = (schip) => acting({ do: "draw-schip", hero: id, schip });
  const offer = (schip) => {
    const count = options.filter((other) => other === schip).length;
    const words = html("span", {}, `${count} × ${schipOf(schip).name}`, html("small", {}, schipOf(schip).text));
    return button([chip(schip), words], take(schip), { class: "way" });
  };
  const choices = {
    draw: () => actions(button(t("Draw one blind"), take(null), PRIMARY)),
    pick: () => html("div", { class: "ways" }, [...new Set(options)].map(offer)),
    choose: () => actions(button(t("Choose your mix"), () => chooseMix(id, left, options), PRIMARY)),
  };
  return panel(
    t("Schips for the adventure"),
    [html("p", {}, t("Still to take: {count}", { count: left })), choices[kind]()],
    "question",
  );
}

function chooseMix(hero, most, options) {
  const picker = schipPicker([], most, options);
  const filled = () => Array.from({ length: most }, (_, index) => picker.value[index] ?? "regular");
  dialog({
    title: t("Choose your mix"),
    body: [html("small", {}, t("Places that you leave empty get regular Schips.")), picker],
    action: t("Take these"),
    submit: () => command({ do: "choose-mix", hero, schips: filled() }),
  });
}

function night({ id, penalty, camp }) {
  const boxes = camp.steady.map((key) => steadyBox(key));
  const roll = () => acting({ do: "regenerate", hero: id, steady: camp.steady.filter((_, at) => boxes[at].value) })();
  const body = [
    html("p", {}, camp.text, penalty > 0 && ` ${t("The archdemons take {penalty} from each energy.", { penalty })}`),
    camp.warning && html("p", { class: "problem" }, camp.warning),
    boxes,
    actions(button(t("Roll regeneration"), roll, PRIMARY)),
  ];
  return panel(t("Regeneration phase"), body, penalty ? "dark" : "question");
}
