// Whatever the server says that this character may pick: skills, styles, invocations, spells and the like.

import { html } from "../dom.js";
import { t } from "../words.js";
import { choose } from "./chooser.js";
import { card, counter, described, grade, hint, press, toggle, toggled } from "./controls.js";

const MOST_CHIPS = 20;
const MOST_DESCRIBED = 8;

export const picksOn = (editor, step) => editor.view.picks.filter((pick) => pick.step === step);

export const pickCards = (editor, step) => picksOn(editor, step).map((pick) => pickCard(editor, pick));

const chosenOf = (editor, pick) => editor.draft.picks[pick.key] ?? pick.chosen;

/** A pick without a `count` has no limit. */
const roomIn = (editor, pick) => (pick.count ?? Number.POSITIVE_INFINITY) - chosenOf(editor, pick).length;

export const isOpen = (editor, pick) => !pick.optional && roomIn(editor, pick) > 0;

const optionsOf = (editor, pick) =>
  pick.options.map((option) => (pick.sort === "spell" ? editor.choices.spells[option] : option));

const setPick = (editor, pick, values) => editor.change((next) => Object.assign(next.picks, { [pick.key]: values }));

function roomText(editor, pick) {
  const count = roomIn(editor, pick);
  return count > 0 ? t("Still to pick: {count}", { count }) : t("Untick one to make room.");
}

function tally(editor, pick) {
  const chosen = chosenOf(editor, pick).length;
  const text = pick.count ? t("{chosen} of {count}", { chosen, count: pick.count }) : chosen;
  return html("span", { class: isOpen(editor, pick) ? "tally open" : "tally" }, text);
}

function pickCard(editor, pick) {
  const options = optionsOf(editor, pick);
  const explained = options.some((option) => option.text);
  const suggest = () => editor.change((next) => delete next.picks[pick.key]);
  const own = pick.key in editor.draft.picks && !editor.draft.build.unchecked;
  const extras = [tally(editor, pick), own && !pick.optional && press(t("Suggest"), suggest)];
  let body;
  if (pick.repeats) body = options.map((option) => repeatable(editor, pick, option));
  else if (options.length > (explained ? MOST_DESCRIBED : MOST_CHIPS)) body = summary(editor, pick, options);
  else {
    const boxes = options.map((option) => box(editor, pick, option, explained));
    body = [
      pick.count > 1 && hint(roomText(editor, pick)),
      html("div", { class: explained ? "options" : "chips", role: "group", "aria-label": pick.label }, boxes),
      !explained && whyNot(editor, pick, options),
    ];
  }
  return card(pick.key, pick.label, extras, body);
}

/** Chips have no room for their reasons. */
function whyNot(editor, pick, options) {
  if (pick.count > 1 && roomIn(editor, pick) <= 0) return null;
  const namesFor = (why) => options.filter((option) => option.why === why).map(({ name }) => name);
  const reasons = new Set(options.map(({ why }) => why).filter(Boolean));
  return [...reasons].map((why) => hint(namesFor(why).length > 3 ? why : `${namesFor(why).join(", ")}: ${why}`));
}

function box(editor, pick, option, explained) {
  const chosen = chosenOf(editor, pick);
  const checked = chosen.includes(option.id);
  const single = pick.count === 1;
  const change = () => setPick(editor, pick, single && !checked ? [option.id] : toggled(chosen, option.id));
  const disabled = !checked && (option.barred || (!single && roomIn(editor, pick) <= 0));
  return toggle(explained ? "option" : "chip", explained ? described(option) : option.name, checked, change, {
    disabled,
  });
}

function repeatable(editor, pick, { id, name, barred }) {
  const chosen = chosenOf(editor, pick);
  const times = chosen.filter((other) => other === id).length;
  const step = (by) => setPick(editor, pick, by > 0 ? [...chosen, id] : chosen.toSpliced(chosen.lastIndexOf(id), 1));
  return html("div", { class: "line", "data-key": id }, [
    html("span", { class: "grow" }, name),
    counter(name, `+${times}`, step, { down: times > 0, up: !barred && roomIn(editor, pick) > 0 }),
  ]);
}

function summary(editor, pick, options) {
  const chosen = chosenOf(editor, pick);
  const picked = options.filter(({ id }) => chosen.includes(id));
  const drop = (option) =>
    press(
      [option.name, option.grade !== "enforced" && grade(option), html("span", { "aria-hidden": "true" }, "×")],
      () => setPick(editor, pick, toggled(chosen, option.id)),
      { class: "chip picked", "data-key": option.id, "aria-label": t("Remove {name}", option) },
    );
  return [
    html("div", { class: "chips" }, picked.map(drop)),
    press(t("Choose …"), () => openList(editor, pick), {
      class: isOpen(editor, pick) ? "wide primary" : "wide",
      "aria-label": t("Choose: {name}", { name: pick.label }),
    }),
  ];
}

function openList(editor, opened) {
  const current = () => editor.view.picks.find(({ key }) => key === opened.key) ?? opened;
  // What was chosen at first stays on top, so that no row moves under a finger.
  const first = chosenOf(editor, opened);
  const entries = () => {
    const options = optionsOf(editor, current());
    const top = options.filter(({ id }) => first.includes(id)).map((one) => ({ ...one, group: t("Chosen so far") }));
    const others = options.filter(({ id }) => !first.includes(id));
    return [...top, ...others.map((one) => ({ group: t("Others"), ...one }))];
  };
  const status = () => {
    const room = current().count > 1 && roomText(editor, current());
    const clear = press(t("Clear all"), () => setPick(editor, current(), []));
    return [tally(editor, current()), html("small", { class: "grow" }, room), clear];
  };
  choose(editor, { title: opened.label, entries, status, row: (option) => box(editor, current(), option, true) });
}
