// A seat's page: wires the socket to the board and the panels.

import { $ } from "../dom.js";
import { ARROWS } from "../map/squares.js";
import "./action-panel.js";
import "./chat-panel.js";
import { Connection } from "../connection.js";
import { html, redraw, svg } from "../dom.js";
import { button } from "../forms.js";
import { isRoof, sameSquare } from "../map/squares.js";
import { base, t } from "../words.js";
import { setClock } from "./clock.js";
import { openCompany, openSettings, showCompany } from "./company.js";
import { Plan } from "./plan.js";
import { Pointer } from "./pointer.js";
import { rewind, rule } from "./rulings.js";
import { announce, showAsked, withdrawAnnouncement } from "./signal.js";
import { Stage } from "./stage.js";

const stage = new Stage();
const { board, playback } = stage;
const [actions, chat] = ["action-panel", "chat-panel"].map($);
const pointer = new Pointer(stage, () => markPlan());
const { hosted } = $("main").dataset;

const updates = [];
let seat = null;
let status = null;
let latest = null;
let plan = null;
let playing = false;
let catchingUp = true;
let announced = null;

const handlers = {
  welcome(message) {
    [seat, status, latest, catchingUp, updates.length] = [message, null, null, true, 0];
    playback.skipping = playing;
    stage.team = seat.team;
    stage.setUp(seat);
    dropPlan(t("Waiting for the table …"));
    Object.assign($("#seat"), { textContent: seat.name, hidden: false }).dataset.side = seat.team ?? "";
    $("#ping").hidden = seat.role === "spectator";
    $("#company").hidden = false;
  },
  table(message) {
    const before = status;
    status = message;
    if (!before) chat.setUp(channels(), (text, to) => tell({ do: "say", text, to }));
    showCompany(status, tell);
    const fogged = seat.role === "spectator" && !status.settings.spectators_see_all;
    actions.footnote =
      fogged && t("Spectators see only what all teams know. After the match, the replay shows everything.");
    if (seat.role === "master") showToolbar();
    const halts = ({ started, paused, trouble }) => String([started, paused, trouble]);
    // Someone who joins or leaves must not disturb a plan in the making.
    if (latest && !playing && (!plan || halts(before) !== halts(status))) showPanel();
  },
  update(message) {
    setClock(message.seconds);
    updates.push(message);
    if (!playing) playUpdates();
  },
  chat({ lines, old }) {
    chat.add(lines);
    for (const { kind, from, text, square } of old ? [] : lines) {
      if (kind === "ping") showPing(square);
      if (chat.offsetParent) continue;
      stage.showCaption(from ? `${from}: ${text}` : text);
      if (kind === "say") $('.tabs [data-tab="chat"]').classList.add("unread");
    }
  },
};

const connection = new Connection({
  onMessage: (message) => handlers[message.type]?.(message),
  onLost(reason) {
    stage.showProblem(reason);
    if (plan) dropPlan(t("Waiting for the table …"));
  },
});

/** Sends a request to the table, and gives the reason if it is refused. */
const ask = async (answer) => (await connection.sendOnce({ answer }, () => status?.number ?? 0, "table")).reason;

/** Settles the open question. No update says so until there is other news. */
async function settle(message) {
  const asked = latest;
  const reply = await connection.send({ type: "answer", ...message });
  if (reply.type === "accepted" && asked === latest) {
    Object.assign(latest, { decision: null, die: null });
    if (!playing) showPanel();
  }
  return reply;
}

const settleBy = async (answer) => stage.showCaption((await settle({ answer })).reason);

async function tell(answer) {
  const refusal = await ask(answer);
  stage.showCaption(refusal);
  return refusal;
}

function channels() {
  const teams = Object.fromEntries(status.teams.map(({ id, name }) => [id, name]));
  if (seat.role === "master") return { table: t("Everyone"), ...teams };
  return { ...(seat.team && { [seat.team]: t("Team") }), table: t("Everyone") };
}

async function playUpdates() {
  playing = true;
  while (updates.length) {
    const [update, fromStart] = [updates.shift(), catchingUp];
    catchingUp = false;
    if (fromStart) stage.showLog(update.events);
    else {
      dropPlan(t("The match goes on …"), () => Object.assign(playback, { skipping: true }));
      if (stage.figureOf(stage.view.turn)?.side === seat.team) board.showFog(update.view.sight);
      // A running clock is no time for a show.
      playback.skipping ||= updates.some(({ seconds }) => seconds !== null);
      await playback.play(update.events);
    }
    // A page that is catching up without a show draws only the last position.
    if (fromStart || !playback.instant || !updates.length) stage.show(update);
    else stage.learn(update.sheets);
    latest = update;
    if (fromStart) stage.log.scrollToEnd();
    if (fromStart && stage.firstOwn) stage.focusOn(stage.firstOwn.id, { always: true, smooth: false });
  }
  playing = playback.skipping = false;
  if (!catchingUp) showPanel();
}

function showPanel() {
  const { decision, die, view } = latest;
  const seated = seat.role !== "spectator";
  const offer = (label, answer) => button(label, () => tell(answer), { class: "primary" });
  dropPlan(waitingText(latest.waitingFor ?? view.turn));
  if (status.trouble)
    actions.showNotice("trouble", status.trouble, seated && offer(t("Try again"), { do: "try-again" }));
  else if (view.result) showResult(view.result);
  else if (!status.started) {
    const characters = status.teams.flatMap((team) => team.characters);
    const counts = { taken: characters.filter(({ player }) => player).length, all: characters.length };
    const text = t("Waiting for players: {taken} of {all} characters are taken.", counts);
    actions.showNotice("lobby", text, seated && offer(t("Start now, with bots for the rest"), { do: "start-match" }));
  } else if (die) {
    actions.showDie(die, (face) => settleBy({ do: "die", creature: die.creature, roll: die.roll, face }));
    callOn(`die ${die.creature} ${view.round}`, die.question);
  } else if (status.paused && !decision?.outlastsPause) {
    actions.showNotice(
      "paused",
      status.ruling ?? t("The match is paused."),
      seat.role === "master" && offer(t("Go on"), { do: "pause", paused: false }),
    );
    if (status.ruling && seat.role === "master") callOn(`ruling ${view.round} ${status.ruling}`, t("Make a ruling"));
  } else if (decision) beginPlan(decision);
}

function waitingText(turn) {
  const team = status.teams.find(({ characters }) => characters.some(({ id }) => id === turn));
  const character = team?.characters.find(({ id }) => id === turn);
  return character?.player && !character.mine && !character.standIn
    ? t("Waiting for {player} ({name}) …", character)
    : t("Waiting for the table …");
}

function showResult(result) {
  withdrawAnnouncement();
  const link = (href, label, kind = "") => html("a", { class: `button ${kind}`, href }, label);
  const rematch = status.rematch
    ? link(`${location.pathname}/rematch`, t("On to the rematch"), "primary")
    : hosted &&
      html("form", { method: "post", action: `${hosted}/rematch` }, html("button", {}, t("Rematch, sides swapped")));
  actions.showResult(result, seat.team, [
    link(`${location.pathname}/replay`, t("Summary and replay"), status.rematch ? "" : "primary"),
    rematch,
    hosted && link(`${base}/`, t("To the start page")),
  ]);
  if ($(".table").dataset.tab !== "chat") stage.showTab("actions");
}

/** Signals once for each `occasion`, not for every step of a turn. */
function callOn(occasion, text) {
  showAsked(true);
  if (occasion !== announced) announce(text);
  announced = occasion;
  if (!chat.contains(document.activeElement)) stage.showTab("actions");
}

function beginPlan(decision) {
  const actor = stage.figureOf(decision.creature);
  if (stage.inspected !== actor.id) stage.focusOn(actor.id, { always: true, smooth: !playback.instant });
  board.showRoofs(isRoof(actor.square));
  plan = new Plan(decision, {
    send: (message) => (message.type === "answer" ? settle(message) : connection.send(message)),
    onChange(current) {
      // A reply can come after the table has moved on.
      if (current.dropped) return;
      actions.showPlan(current, actor, (id) => stage.nameOf(id));
      markPlan(current);
      if (current.onRoofs !== undefined) board.showRoofs(current.onRoofs);
    },
  });
  const { round, turn } = latest.view;
  callOn(`${round} ${turn} ${actor.id}`, turn === actor.id ? t("Your turn: {name}", actor) : decision.question);
}

function markPlan(current = plan) {
  if (!pointer.asking) board.mark(current && !current.sent ? current.marks : {});
}

function dropPlan(text, onSkip) {
  if (plan) plan.dropped = true;
  plan = null;
  showAsked(false);
  markPlan();
  actions.showWaiting(text, onSkip);
}

function showToolbar() {
  const pickTurn = async () => {
    const { turns, reason } = await connection.send({ type: "preview", answer: { do: "rewind" } });
    turns ? rewind(turns, ask) : stage.showCaption(reason);
  };
  $(".toolbar").hidden = false;
  redraw($(".toolbar"), [
    button(t("Pause"), () => tell({ do: "pause", paused: !status.paused }), { "aria-pressed": String(status.paused) }),
    button(t("Ruling"), () => rule({ forms: seat.rulings, stage, pointer, ask })),
    button(t("Rewind"), pickTurn),
    button(t("Settings"), () => openSettings(status.settings, ask)),
  ]);
}

function showPing(square) {
  board.flash(svg("circle", { class: "ping", cx: square[0] + 0.5, cy: square[1] + 0.5, r: 0.6 }));
  if (!plan) board.camera.follow(square);
}

async function ping() {
  if (pointer.asking) return pointer.settle(null);
  $("#ping").setAttribute("aria-pressed", "true");
  const square = await pointer.ask(t("Pick a square."));
  $("#ping").setAttribute("aria-pressed", "false");
  if (square) tell({ do: "ping", square });
}

function aimByKey(direction) {
  const from = plan.picks[0] ?? board.squareOf(plan.decision.creature);
  // Squares that cannot be picked are jumped over.
  const line = Array.from({ length: 12 }, (_, n) => direction.map((step, axis) => from[axis] + step * (n + 1)));
  const next = line
    .flatMap((place) => board.squaresAt(place))
    .find((square) => plan.offer.aim.choices.some((choice) => sameSquare(choice, square)));
  if (!next) return;
  plan.pick(next);
  board.camera.follow(next);
}

/** Why a tap neither moved nor attacked. */
function adviceOn(figures) {
  if (!figures.length)
    return plan.isMove && t("Too far, or the way is blocked. To open a door, stand next to it and tap it.");
  const { side } = stage.figureOf(plan.decision.creature);
  const enemy = figures.some((figure) => figure.side !== side && figure.health !== "out");
  const mayAttack = plan.offer === plan.usual && plan.decision.left?.actions > 0;
  return enemy && mayAttack && t("No weapon can hit from here. Move closer, or pick another action.");
}

board.addEventListener("pick", ({ detail }) => {
  const figures = stage.figuresOn(detail.squares);
  if (pointer.asking) pointer.settle(detail.squares[0]);
  else if (plan && !plan.sent && plan.tap(detail, figures)) stage.showTab("actions");
  else stage.inspect(detail, plan && adviceOn(figures));
});

board.addEventListener("keydown", (event) => {
  const direction = ARROWS[event.key];
  if (!direction && event.key !== "Enter") return;
  event.preventDefault();
  if (pointer.asking || (direction && plan?.offer?.aim?.field !== "square")) pointer.press(event);
  else if (direction) aimByKey(direction);
  else plan?.confirm();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog")) return;
  pointer.asking ? pointer.settle(null) : plan?.reset();
});
actions.addEventListener("policy", ({ detail }) => settleBy({ do: "set-policy", ...detail }));
$("#ping").addEventListener("click", ping);
$("#company").addEventListener("click", () => openCompany(hosted));
