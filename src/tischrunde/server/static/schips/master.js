// The game master's dialogs.

import { html } from "../dom.js";
import { button, checkbox, dialog, labelled, long, numberOf, select, textField } from "../forms.js";
import { t } from "../words.js";
import { command } from "./commands.js";
import { changesOf, counter, figure, namesOf, prose, schipPicker, schipSelect, several } from "./fields.js";
import { kindsOf, schipOf, seat } from "./state.js";

function whom(leaveOut = []) {
  const heroes = seat.view.party.filter(({ id, dead }) => !dead && !leaveOut.includes(id));
  const names = Object.fromEntries(heroes.map(({ id, name }) => [id, name]));
  return Object.assign(several(t("Heroes"), names, Object.keys(names)), { hidden: !heroes.length });
}

export function tempt(hero) {
  const helpful = seat.view.tempters[hero.id];
  const others = namesOf(kindsOf("demon").filter((kind) => !helpful.includes(kind)));
  const options = helpful.length
    ? { [t("Would help with the open roll")]: namesOf(helpful), [t("Archdemons")]: others }
    : others;
  const [about, words] = [html("small", {}), prose()];
  const describe = () => Object.assign(about, { textContent: schipOf(entity.value).text });
  const entity = select(options, "", { onchange: describe });
  describe();
  dialog({
    title: t("Tempt {name}", hero),
    body: [
      labelled(t("Archdemon"), entity),
      about,
      labelled(t("What it whispers"), words),
      html("small", {}, t("Only this player and you see it.")),
    ],
    action: t("action::Tempt"),
    submit: () => command({ do: "tempt", hero: hero.id, entity: entity.value, words: words.value }),
  });
}

export function correct(hero) {
  const fields = {
    penalty: counter("penalty", t("Regeneration penalty"), hero.penalty),
    marked: checkbox(t("Mark of the Damned"), hero.marked),
    dead: checkbox(t("dsa::Dead"), hero.dead),
    pool: schipPicker(hero.pool, hero.most),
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

export function regain() {
  const [heroes, schip] = [whom(), schipSelect()];
  const count = select({ 1: t("one Schip"), 2: t("{count} Schips", { count: 2 }), all: t("up to the maximum") });
  const generated = checkbox(t("An ability generates them, so lockout and penalty stay"));
  dialog({
    title: t("Regain Schips"),
    body: [
      html("small", {}, t("Regaining even one Schip regularly ends the archdemons’ lockout and penalty.")),
      heroes,
      labelled(t("How many"), count),
      labelled(t("Kind"), schip),
      generated,
    ],
    action: t("Hand out"),
    submit: () =>
      command({
        do: "regain-schips",
        heroes: heroes.value,
        count: Number(count.value) || null,
        schip: schip.value,
        generated: generated.value,
      }),
  });
}

export function beginNight() {
  const [heroes, surroundings] = [whom(), select(seat.glossary.surroundings)];
  const [modifier, rollNow] = [counter("modifier", t("The camp’s modifier"), 0), checkbox(t("Roll for everyone now"))];
  dialog({
    title: t("Regeneration phase"),
    body: [heroes, labelled(t("Surroundings"), surroundings), modifier, rollNow],
    action: t("Begin"),
    submit: () =>
      command({
        do: "begin-night",
        heroes: heroes.value,
        surroundings: surroundings.value,
        modifier: modifier.value,
        roll_now: rollNow.value,
      }),
  });
}

export function beginAdventure() {
  const bag = schipPicker([], Infinity);
  const show = () => Object.assign(bag, { hidden: !["draw", "pick"].includes(deal.value) });
  const deal = select(seat.glossary.deals, "regular", { onchange: show });
  const counts = () =>
    Object.fromEntries(bag.value.map((kind) => [kind, bag.value.filter((other) => other === kind).length]));
  show();
  dialog({
    title: t("New adventure"),
    body: [
      html("small", {}, t("All Schips regenerate, which ends every lockout and penalty.")),
      labelled(t("Which Schips?"), deal),
      bag,
    ],
    action: t("Begin"),
    submit: () => command({ do: "begin-adventure", deal: deal.value, bag: counts() }),
  });
}

export function joinFight() {
  const heroes = whom(seat.view.fight?.order.map(({ id }) => id));
  const [npcs, rows] = [[], html("div", {})];
  const add = () => {
    const [name, initiative] = [textField(), figure("rating", seat.glossary.blank.initiative, { required: true })];
    npcs.push({ name, initiative });
    rows.append(
      html("div", { class: "row entry" }, long(t("Opponent"), name), labelled(t("Base initiative"), initiative)),
    );
  };
  const named = () =>
    npcs
      .filter(({ name }) => name.value.trim())
      .map(({ name, initiative }) => ({ name: name.value, initiative: numberOf(initiative) }));
  add();
  dialog({
    title: seat.view.fight ? t("Add to the fight") : t("Start a fight"),
    body: [heroes, rows, button(t("Another opponent"), add)],
    action: t("Roll initiative"),
    submit: () => command({ do: "join-fight", heroes: heroes.value, npcs: named() }),
  });
}
