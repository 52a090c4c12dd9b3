// What a Schip could do now and what it would buy; and for all else, why not.

import { html, setChildren } from "../dom.js";
import { button, dialog, group, labelled, stepper } from "../forms.js";
import { t } from "../words.js";
import { command, complain } from "./commands.js";
import { amounts, prose } from "./fields.js";
import { chip, die, oddsChart, panel } from "./pieces.js";
import { schipOf } from "./state.js";

let refusalsOpen = false;

const payText = (schips) => schips.map((kind) => schipOf(kind).name).join(" + ") || t("Once more, for free");

export function offersCard(hero) {
  const legal = hero.offers.filter((offer) => !offer.refusal);
  const refused = hero.offers.filter((offer) => offer.refusal);
  // While a roll is open, the reasons that concern it or a special Schip matter most, so they are not folded away.
  const [shown, folded] = [true, false].map((urgent) =>
    refused.filter((offer) => urgent === Boolean(hero.roll && offer.entity)),
  );
  const reasons = (offers) =>
    html(
      "ul",
      { class: "refusals" },
      offers.map((offer) => html("li", {}, offer.name, html("small", {}, offer.refusal))),
    );
  const ontoggle = ({ target }) => {
    refusalsOpen = target.open;
  };
  const body = [
    legal.map((offer) => offerRow(hero, offer)),
    shown.length > 0 && html("div", { class: "offer muted" }, reasons(shown)),
    folded.length > 0 &&
      html(
        "details",
        { open: refusalsOpen, ontoggle },
        html("summary", {}, t("Not possible now ({count})", { count: folded.length })),
        reasons(folded),
      ),
  ];
  return panel(t("Use a Schip"), body, "offers");
}

function offerRow(hero, offer) {
  const way = (payment) => {
    const odds = payment.odds[payment.best];
    const note = payment.refusal ?? odds?.summary;
    const words = html("span", {}, payment.warning && "⚠ ", payText(payment.schips), note && html("small", {}, note));
    const onclick = () => (payment.refusal ? complain(payment.refusal) : spendDialog(hero, offer, payment));
    return button([payment.schips.map((kind) => chip(kind, "small")), words], onclick, {
      class: "way",
      "aria-disabled": String(Boolean(payment.refusal)),
    });
  };
  const brief = offer.payments.every((payment) => !payment.refusal && !payment.odds.length);
  return html(
    "div",
    { class: "offer", role: "group", "aria-label": offer.name },
    html("strong", {}, offer.name),
    html("small", {}, offer.text),
    html("div", { class: `ways ${brief ? "brief" : ""}` }, offer.payments.map(way)),
  );
}

function spendDialog(hero, offer, payment) {
  let aim = payment.best;
  const chart = html("div", {});
  const choose = (index) => {
    aim = index;
    setChildren(chart, payment.odds[aim] && oddsChart(payment.odds[aim]));
  };
  const option = ({ name, faces }, index) =>
    html(
      "label",
      { class: "option" },
      html("input", { type: "radio", name: "aim", checked: index === aim, onchange: () => choose(index) }),
      html(
        "span",
        { class: "faces" },
        faces.map((face) => die(face, "mini")),
      ),
      html("span", {}, name, payment.odds[index] && html("small", {}, payment.odds[index].summary)),
      payment.odds.length > 1 && index === payment.best && html("span", { class: "tag" }, t("best")),
    );
  const [shares, shed] = [offer.shares, offer.shed].map(sharingField);
  const note = prose();
  const options = offer.aims.map(option);
  choose(aim);
  dialog({
    title: offer.name,
    body: [
      html(
        "div",
        { class: "beside" },
        payment.schips.map((kind) => chip(kind)),
        html("div", {}, offer.text),
      ),
      payment.price && html("p", { class: "caution" }, payment.price),
      payment.warning && html("p", { class: "problem" }, payment.warning),
      chart,
      payment.risk && html("small", {}, payment.risk),
      (options.length > 1 || offer.aims[0].name) &&
        group(
          offer.aims[0].name ? t("On whom?") : t("Which dice?"),
          options[aim],
          options.filter((_, index) => index !== aim),
        ),
      offer.shares && group(t("Hand out up to {total}", offer.shares), shares),
      offer.shed && group(t("Lose up to {total} levels", offer.shed), shed),
      offer.tellsMaster && labelled(t("A word for the game master"), note),
    ],
    action: payment.warning ? t("Do it anyway") : t("Use it"),
    submit() {
      const { target, dice } = offer.aims[aim];
      const spend = { do: "spend-schip", hero: hero.id, use: offer.use, pay: payment.schips, target, dice };
      return command(
        { ...spend, shares: shares.value, shed: shed.value, note: note.value },
        { confirmed: Boolean(payment.warning) },
      );
    },
  });
}

const sharingField = (sharing) =>
  amounts(Object.fromEntries((sharing?.slots ?? []).map(({ key, name, most }) => [key, stepper(name, 0, 0, most)])));
