// Plays the events of an update on the board and into the log, one after the other.

import { svg } from "../dom.js";
import { region } from "../map/scenery.js";
import { t } from "../words.js";

const STEP_MS = 130;
const LINE_MS = 420;
const PAUSES = {
  step: STEP_MS,
  moved: 60,
  turn: 350,
  attack: 650,
  damage: 650,
  discovered: 150,
  initiative: 120,
  appear: 80,
};

export class Playback {
  /** Set to show the rest of what is queued at once. */
  skipping = false;

  constructor(board, onEvent) {
    Object.assign(this, { board, onEvent });
  }

  get instant() {
    return this.skipping || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  async play(events) {
    for (const event of events) {
      this.onEvent(event);
      if (this.instant) continue;
      this.#animate(event);
      const pause = PAUSES[event.kind] ?? (event.text ? LINE_MS : this.#movesUnseenFlag(event) ? STEP_MS : 0);
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  #movesUnseenFlag(event) {
    return event.kind === "flag-seen" && event.holder && !this.board.squareOf(this.active);
  }

  #animate(event) {
    const { board } = this;
    switch (event.kind) {
      case "turn":
        this.active = event.actor;
        board.setActive(event.actor);
        if (board.squareOf(event.actor)) board.camera.follow(board.squareOf(event.actor));
        break;
      case "step":
        board.moveToken(event.actor, event.square);
        board.camera.follow(event.square);
        break;
      case "appear":
        board.addToken(event.who, event.square);
        board.setActive(this.active);
        break;
      case "taken-back":
      case "teleported":
        if (event.square) board.moveToken(event.actor, event.square);
        break;
      case "vanish":
        board.removeToken(event.actor);
        break;
      case "portal-seen":
        board.setPortal(event.portal, event.look);
        break;
      case "flag-seen":
        board.placeFlag(event.flag, event.square, event.holder);
        break;
      case "area":
        board.flash(region(event.squares, { class: "area burst" }));
        break;
      case "attack":
      case "smash":
        this.#strike(event);
        break;
      case "damage":
        this.#float(event.target, `−${event.amount}`, "harm");
        break;
      case "healed":
        this.#float(event.target, `+${event.amount}`, "help");
        break;
    }
  }

  #strike({ actor, target, portal, hit }) {
    const [from, to] = [this.board.pointOf(actor), this.board.pointOf(target ?? portal)];
    if (from && to) this.board.flash(svg("path", { class: "strike", d: `M${from}L${to}`, pathLength: 1 }));
    if (!hit) this.#float(target ?? portal, t("miss"), "miss");
  }

  #float(id, text, kind) {
    const point = this.board.pointOf(id);
    if (!point) return;
    this.board.camera.follow(point.map(Math.floor));
    this.board.flash(svg("text", { class: `floating ${kind}`, x: point[0], y: point[1] - 0.3 }, text));
  }
}
