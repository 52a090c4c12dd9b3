// Shows what is left of the turn, the offers, and the card on which the player confirms one.

import { emit, html, portrait, setChildren } from "../dom.js";
import { button } from "../forms.js";
import { squareName } from "../map/squares.js";
import { t } from "../words.js";
import { clockFace } from "./clock.js";
import { hint } from "./hints.js";

const GROUPS = {
  objective: t("Objective"),
  door: t("Doors and windows"),
  attack: t("Attacks"),
  move: t("Movement"),
  spell: t("Spells"),
  feature: t("Features"),
  item: t("Items"),
  other: t("Other actions"),
};
const TABS = {
  spell: { title: t("Spells"), groups: ["spell"] },
  attack: { title: t("Attacks"), groups: ["attack"] },
  feature: { title: t("Features"), groups: ["feature"] },
  other: { title: t("More"), groups: ["objective", "door", "move", "item", "other"] },
};
const MOST_WITHOUT_TABS = 12;
const MOST_IN_ONE_COLUMN = 6;
const COSTS = {
  action: t("Action"),
  "quick-action": t("Action"),
  attack: t("Attack"),
  bonus: t("Bonus action"),
  reaction: t("Reaction"),
  object: t("Object interaction"),
  movement: t("Movement"),
  free: t("Free"),
};

const costMark = (cost) => html("i", { class: "cost", "data-cost": cost, role: "img", "aria-label": COSTS[cost] });

/** Offers with the same label are variants of one thing. */
function families(offers) {
  const byLabel = new Map();
  for (const offer of offers) byLabel.set(offer.label, [...(byLabel.get(offer.label) ?? []), offer]);
  return [...byLabel.values()];
}

class ActionPanel extends HTMLElement {
  /** The tab that each creature had open last. */
  #tabs = new Map();
  /** On a phone, a tab that was just tapped opens over the board until anything else happens. */
  #opening = false;
  /** Shown beneath whatever the seat waits for. */
  footnote = null;

  showWaiting(text, onSkip) {
    this.#fill("waiting", [
      html("p", { class: "waiting" }, text),
      onSkip && button(t("Skip the animation"), onSkip, { class: "skip" }),
      this.footnote && html("p", { class: "tip" }, this.footnote),
    ]);
  }

  /** A state of the table that asks no decision, with what can be done about it. */
  showNotice(state, text, ...controls) {
    this.#fill(state, html("div", { class: "notice-card" }, html("p", { class: "waiting" }, text), controls));
  }

  showResult({ winner, text }, team, links) {
    const heading =
      winner === null ? t("No winner") : !team ? t("The match is over") : winner === team ? t("Victory!") : t("Defeat");
    this.#fill(
      "over",
      html("div", { class: "result", "data-side": winner }, html("h2", {}, heading), html("p", {}, text), links),
    );
  }

  showDie({ question, sides, soFar }, roll) {
    const keys = Array.from({ length: sides }, (_, index) => button(index + 1, () => roll(index + 1)));
    this.#fill("die", [
      html("header", {}, html("h2", {}, question), clockFace()),
      html(
        "div",
        { class: "offers" },
        soFar.map((line) => html("p", { class: "hint" }, line)),
        html("div", { class: "pad" }, keys),
        button(t("Let the table roll"), () => roll(null), { class: "choice" }),
      ),
    ]);
  }

  showPlan(plan, actor, nameOf) {
    const { decision } = plan;
    if (plan.sent) return this.showWaiting(t("Waiting for the table …"));
    const scrolled = this.dataset.decision === String(decision.number) ? this.querySelector(".offers")?.scrollTop : 0;
    const isTurn = decision.topic === "turn";
    const { tabs, list } = isTurn ? this.#groups(plan) : { list: [this.#choices(plan), this.#standing(plan)] };
    this.dataset.decision = decision.number;
    this.#fill(decision.topic, [
      html(
        "header",
        {},
        portrait(actor),
        html("h2", {}, decision.question),
        clockFace(),
        isTurn && this.#endTurn(plan),
      ),
      isTurn && this.#budget(decision.left),
      tabs && html("nav", { class: "kinds" }, tabs),
      html("div", { class: tabs ? "offers tabbed" : "offers" }, list),
      plan.offer && this.#card(plan, nameOf),
    ]);
    this.querySelector(".offers").scrollTop = scrolled ?? 0;
  }

  #fill(state, children) {
    const focused = this.contains(document.activeElement) && document.activeElement.textContent;
    this.dataset.state = state;
    this.classList.toggle("browsing", this.#opening);
    this.#opening = false;
    setChildren(this, children);
    // While the table is asked, no button is left. The keyboard waits on the panel, and goes on from there.
    const same = [...this.querySelectorAll("button")].find((control) => control.textContent === focused);
    if (focused) (same ?? this).focus({ preventScroll: true });
  }

  #endTurn(plan) {
    const offer = plan.decision.offers.find(({ group }) => group === "end");
    const unspent = plan.decision.left.actions > 0;
    const onclick = () => (unspent && plan.offer !== offer ? plan.select(offer) : plan.submit(offer.answer));
    return button(offer.label, onclick, { class: unspent ? "end-turn" : "end-turn primary" });
  }

  #budget(left) {
    const chip = (cost, label, has) =>
      html("li", { class: has ? "" : "spent" }, costMark(cost), has ? label : html("s", {}, label));
    return html("ul", { class: "budget", "aria-label": t("Left this turn") }, [
      chip("movement", left.movementName, left.movement),
      chip("action", left.actions > 1 ? `${COSTS.action} × ${left.actions}` : COSTS.action, left.actions),
      chip("bonus", t("Bonus"), left.bonus),
      chip("object", t("Object"), left.object),
      chip("reaction", COSTS.reaction, left.reaction),
    ]);
  }

  /** Everything at once while that is a short list. A long one gets a tab for each kind of thing. */
  #groups(plan) {
    const groups = Object.keys(GROUPS)
      .map((group) => ({ group, members: families(plan.decision.offers.filter((offer) => offer.group === group)) }))
      .filter(({ members }) => members.length);
    const usable = ({ members }) => members.flat().some(({ refusal }) => !refusal);
    const near = ({ refusal, remedies, group }) => !refusal || (group === "objective" && remedies.length > 0);
    const pressing = ({ members }) => members.flat().some((offer) => near(offer) && offer.answer.do !== "rest");
    // What can be done now comes first, but a rest does not push the attacks off a small screen.
    groups.sort((a, b) => pressing(b) - pressing(a) || usable(b) - usable(a));
    const draw = ({ group, members }) =>
      html("section", { "data-group": group }, html("h3", {}, GROUPS[group]), this.#buttons(plan, members));
    const powers = groups.filter(({ group }) => group === "spell" || group === "feature");
    if (powers.flatMap(({ members }) => members).length <= MOST_WITHOUT_TABS) return { list: groups.map(draw) };

    const inTab = (tab) => groups.filter(({ group }) => TABS[tab].groups.includes(group));
    const names = Object.keys(TABS).filter((tab) => inTab(tab).length);
    const { creature } = plan.decision;
    const open = names.includes(this.#tabs.get(creature)) ? this.#tabs.get(creature) : names[0];
    const pick = (tab) => () => {
      this.#opening = !(tab === open && this.classList.contains("browsing"));
      this.#tabs.set(creature, tab);
      this.querySelector(".offers").scrollTop = 0;
      plan.reset();
    };
    const tabs = names.map((tab) =>
      button(TABS[tab].title, pick(tab), {
        class: inTab(tab).some(usable) ? "" : "refused",
        "aria-pressed": String(tab === open),
      }),
    );
    // A flag or a door within reach must not hide behind a tab.
    const urgent = groups.filter((each) => ["objective", "door"].includes(each.group) && pressing(each));
    return { tabs, list: [...new Set([...urgent, ...inTab(open)])].map(draw) };
  }

  #buttons(plan, members) {
    return members.map((family, index) => {
      const offer = family.find(({ refusal }) => !refusal) ?? family[0];
      const divided = offer.section && members.some(([other]) => other.section !== offer.section);
      return [
        divided && offer.section !== members[index - 1]?.[0].section && html("h4", {}, offer.section),
        button([costMark(offer.cost), offer.label], () => plan.select(offer), {
          class: offer.refusal ? "offer refused" : "offer",
          "data-do": offer.answer.do,
          "aria-pressed": String(family.includes(plan.offer)),
        }),
      ];
    });
  }

  #choices(plan) {
    const { offers } = plan.decision;
    const many = offers.length > MOST_IN_ONE_COLUMN;
    const buttons = offers.map((offer, index) => {
      const needsCard = offer.aim || offer.refusal || offer.answer.option === "concede";
      const label = [offer.label, offer.variant && ` (${offer.variant})`, offer.hint && html("small", {}, offer.hint)];
      const control = button(label, () => (needsCard ? plan.select(offer) : plan.submit(offer.answer)), {
        class: offer.refusal ? "choice refused" : index === 0 && !offer.aim && !many ? "choice primary" : "choice",
      });
      control.classList.toggle("way-out", !offer.aim && !offer.answer.option && offer.answer.do === "choose");
      return control;
    });
    return html("div", { class: many ? "choices many" : "choices" }, buttons);
  }

  #standing({ decision: { creature, policy: key } }) {
    const settle = (policy) => () => emit(this, "policy", { creature, key, policy });
    if (!key) return null;
    return [
      html(
        "div",
        { class: "standing" },
        button(t("Always, from now on"), settle("always")),
        button(t("Never, from now on"), settle("never")),
      ),
      hint("policy"),
    ];
  }

  #card(plan, nameOf) {
    const { offer, picks, preview } = plan;
    const onSquares = offer.aim?.field === "square";
    if (plan.untouched && plan.decision.topic === "turn")
      return hint("move", "primer", "door", "refused", "fog", "end-turn");
    const family = plan.decision.offers.filter(({ label, group }) => label === offer.label && group === offer.group);
    const variants = family
      .filter(({ variant }) => variant)
      .map((other) =>
        button(other.variant, () => plan.select(other, picks), {
          class: other.refusal ? "chip refused" : "chip",
          "aria-pressed": String(other === offer),
        }),
      );
    const targets = (onSquares ? [] : (offer.aim?.choices ?? [])).map((id) => {
      const times = picks.filter((pick) => pick === id).length;
      const onclick = () => (offer.aim.most === 1 ? plan.select(offer, [id]) : plan.pick(id));
      return button(nameOf(id) + (times > 1 ? ` × ${times}` : ""), onclick, {
        class: "chip target",
        "aria-pressed": String(times > 0),
      });
    });
    const remedies = offer.remedies
      .map((index) => plan.decision.offers[index])
      .map((other) =>
        button([costMark(other.cost), `${other.label}: ${other.variant}`], () => plan.remedy(other), { class: "chip" }),
      );
    const unspent = offer.group === "end" && t("You have not used your action yet.");
    const lines = (kind, texts) => texts.filter(Boolean).map((text) => html("p", { class: kind }, text));
    // Once it is aimed, what will happen matters more than what it is. So do two rows of choices, on a phone.
    const hintComesLast = preview || (variants.length > 0 && targets.length > 0);
    return html("div", { class: "plan" }, [
      html("div", { class: "plan-text" }, [
        html(
          "h3",
          {},
          offer.label,
          onSquares && picks.length > 0 && ` → ${squareName(picks[0])}`,
          offer.cost && html("small", {}, COSTS[offer.cost]),
        ),
        !hintComesLast && lines("hint", [offer.hint]),
        variants.length > 0 && html("div", { class: "chips" }, variants),
        lines("note", [this.#instruction(offer.aim, picks)]),
        targets.length > 0 && html("div", { class: "chips" }, targets),
        lines("refusal", [offer.refusal, preview?.refusal]),
        remedies.length > 0 && html("div", { class: "chips" }, remedies),
        lines("warning", [...(preview?.warnings ?? []), unspent]),
        lines("note", preview?.notes ?? []),
        hintComesLast && lines("hint", [offer.hint]),
      ]),
      html("div", { class: "plan-buttons" }, [
        button(t("Cancel"), () => plan.reset(), { class: "cancel" }),
        button(t("Confirm"), () => plan.confirm(), { class: "confirm primary", disabled: !plan.ready }),
      ]),
    ]);
  }

  #instruction(aim, picks) {
    if (aim?.most > 1) return t("Pick up to {most} targets.", { most: aim.most });
    if (!aim || picks.length) return null;
    return aim.field === "square" ? t("Tap a lit square on the board.") : t("Pick a target.");
  }
}

customElements.define("action-panel", ActionPanel);
