// A seat at a Schips table: wires the socket to the parts of the page.

import { $, emit, html, redraw, showText } from "../dom.js";
import { dismiss, tell } from "../message.js";
import { t } from "../words.js";
import { checks } from "./checks.js";
import { addLines, clearLog, offerUndo } from "./chronicle.js";
import { connect } from "./commands.js";
import { offersCard } from "./offers.js";
import { fightLine, party } from "./party.js";
import { isAsked, questions } from "./questions.js";
import { omenCard, rollCard } from "./roll.js";
import { heroOf, seat, sheetOf } from "./state.js";
import { upkeep } from "./upkeep.js";
import { vitals } from "./vitals.js";

const main = $(".schips");
const NEWS = [
  "regenerated",
  "died",
  "regained",
  "lifted",
  "generated",
  "lent",
  "blessed",
  "corrected",
  "undone",
  "adventure",
  "request",
];

let catchingUp = true;
let drawn = {};
let attention = null;

connect({
  onMessage(message) {
    if (message.type === "welcome") welcome(message);
    else update(message);
  },
  onLost: showAlarm,
});

function welcome({ seat: own, master, glossary }) {
  Object.assign(seat, { master, glossary, shown: master ? seat.shown : own });
  catchingUp = true;
  clearLog();
  dismiss();
}

function update({ view, lines, struck }) {
  seat.view = { ...(catchingUp ? {} : seat.view), ...view };
  const { gone, trouble, name, party: members, undoable } = seat.view;
  showAlarm(gone ? t("This hero is no longer at the table.") : trouble);
  main.hidden = gone;
  if (gone) return;
  addLines(lines, struck);
  offerUndo(undoable ?? []);
  $("#campaign").textContent = name;
  if (seat.master && !members.some(({ id }) => id === seat.shown)) seat.shown = members[0]?.id;
  const news = lines.filter(
    ({ kind, hero }) => NEWS.includes(kind) && (seat.master ? kind === "request" : [null, seat.shown].includes(hero)),
  );
  if (news.length && !catchingUp && !$("#log").offsetParent) tell({ text: news.map(({ text }) => text).join(" ") });
  catchingUp = false;
  draw();
  if (view.lore) emit(document, "new-lore");
}

function draw() {
  const [hero, sheet, { fight }] = [heroOf(seat.shown), sheetOf(seat.shown), seat.view];
  redraw($("#table"), party());
  redraw($("#vitals"), hero && vitals(hero));
  redraw($("#hero"), hero && upkeep(hero));
  redraw(
    $("#now"),
    !hero &&
      html("p", { class: "empty" }, t("Once there is a hero at the table, you roll checks and spend Schips here.")),
    hero && [
      fight && html("p", { class: fight.turn === hero.id ? "caution" : "muted" }, fightLine(fight)),
      hero.omen && omenCard(hero),
      questions(hero),
      hero.roll && rollCard(hero),
      !hero.dead && offersCard(hero),
    ],
  );
  // Left alone unless it has changed, so that a search in it survives the others' rolls.
  const fighting = Boolean(fight);
  if (sheet !== drawn.sheet || fighting !== drawn.fighting)
    redraw($("#checks"), hero && checks(hero.id, sheet, fighting));
  drawn = { sheet, fighting };
  $('.tabs [data-tab="play"]').classList.toggle("waiting", Boolean(hero && isAsked(hero)));
  if (hero) callAttention(hero);
}

/** New dice or a new question bring the top of the page into view. */
function callAttention({ id, roll, omen, temptation, substitution, deal, camp }) {
  const parts = [roll?.dice, omen, temptation, substitution, deal?.kind, camp?.text].map((part) =>
    part ? id + JSON.stringify(part) : "",
  );
  if (parts.some((part, index) => part && part !== attention?.[index]) && (!seat.master || main.dataset.tab === "play"))
    showTab("play");
  attention = parts;
}

function showAlarm(text) {
  showText($("#connection"), text);
}

function showTab(name) {
  main.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button"))
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  scrollTo(0, 0);
  $("#play").scrollTo(0, 0);
}

showTab(main.dataset.tab);
for (const tab of document.querySelectorAll(".tabs button"))
  tab.addEventListener("click", () => showTab(tab.dataset.tab));
document.addEventListener("show-hero", ({ detail }) => {
  seat.shown = detail;
  showTab(main.dataset.tab === "hero" ? "hero" : "play");
  draw();
});
