// The board with the turn order, the sheet and the log: what a seat's page and the replay share.

import "./board.js";
import "./log-panel.js";
import "./order-bar.js";
import "./sheet-panel.js";
import { $, html, setChildren, showText } from "../dom.js";
import { squareName, standsOn } from "../map/squares.js";
import { t } from "../words.js";
import { describe } from "./describe.js";
import { Playback } from "./playback.js";
import { openPrimer } from "./primer.js";

export class Stage {
  view = null;
  /** Whose creatures the page starts with. */
  team = null;
  inspected = null;
  #captionTimer = 0;
  #sheets = {};

  constructor() {
    [this.board, this.sheet, this.log, this.order] = ["game-board", "sheet-panel", "log-panel", "order-bar"].map($);
    const { board } = this;
    this.playback = new Playback(board, (event) => {
      this.log.add([event]);
      if (event.kind === "turn") this.order.setActive(event.actor);
      if (event.text && !this.playback.skipping) this.showCaption(event.text);
    });
    board.addEventListener("roofs", ({ detail }) => $("#roofs").setAttribute("aria-pressed", detail));
    this.order.addEventListener("pick", ({ detail }) => {
      this.focusOn(detail, { always: true });
      this.showTab("sheet");
    });
    $("#roofs").addEventListener("click", () => board.showRoofs(!board.roofsShown));
    $("#zoom-in").addEventListener("click", () => board.camera.zoom(1.35));
    $("#zoom-out").addEventListener("click", () => board.camera.zoom(1 / 1.35));
    $("#zoom-fit").addEventListener("click", () => board.camera.fit());
    for (const tab of document.querySelectorAll(".tabs button"))
      tab.addEventListener("click", () => this.showTab(tab.dataset.tab));
  }

  setUp(setting) {
    if (!this.board.board) this.board.setUp(setting);
    $("#roofs").hidden = !setting.board.roofs.length;
    showText($("#goal"), setting.goal).onclick = () => openPrimer(setting.primer);
    this.showProblem(null);
  }

  figureOf(id) {
    return this.view.figures.find((figure) => figure.id === id) ?? this.view.order.find((entry) => entry.id === id);
  }

  get firstOwn() {
    return this.view.figures.find((figure) => figure.side === this.team) ?? this.view.figures[0] ?? this.view.order[0];
  }

  figuresOn(squares) {
    return squares.flatMap((square) => this.view.figures.filter((figure) => standsOn(figure, square)));
  }

  portalOf(id) {
    return this.view.portals[this.board.board.portals.findIndex((portal) => portal.id === id)];
  }

  /** Of a creature, a door or a window. */
  nameOf(id) {
    return (
      this.figureOf(id)?.name ?? `${this.portalOf(id).name} (${squareName(this.board.pointOf(id).map(Math.floor))})`
    );
  }

  /** Takes the sheets that have changed. */
  learn(sheets) {
    Object.assign(this.#sheets, sheets);
  }

  show({ view, sheets }) {
    this.learn(sheets);
    for (const figure of view.figures) figure.sheet = figure.own ? this.#sheets[figure.id] : null;
    this.view = view;
    this.board.show(view);
    this.order.show(view.order, view.turn);
    const figure = this.figureOf(this.inspected) ?? this.firstOwn;
    if (figure) this.sheet.show(figure);
    $("#round").textContent = view.round ? t("Round {number}", { number: view.round }) : "";
    const lines = view.result ? [{ team: view.result.winner, text: view.result.text }] : view.progress;
    setChildren(
      $("#progress"),
      lines.map((line) => html("p", { "data-side": line.team }, line.text)),
    );
  }

  showLog(events) {
    showText($("#caption"), null);
    this.log.replaceChildren();
    this.log.add(events);
    this.log.scrollToEnd();
  }

  focusOn(id, how) {
    this.inspected = id;
    this.sheet.show(this.figureOf(id));
    if (this.board.squareOf(id)) this.board.camera.follow(this.board.squareOf(id), how);
  }

  /** Says what is at a place on the board, and shows the sheet of whoever is there. */
  inspect({ squares, portal }, advice) {
    const figures = this.figuresOn(squares);
    if (figures.length) this.focusOn((figures.find(({ health }) => health !== "out") ?? figures[0]).id);
    const place = describe(this.board, this.view, squares[0], figures, portal && this.portalOf(portal));
    this.showCaption(advice ? `${place}. ${advice}` : place);
  }

  showCaption(text) {
    if (!text) return;
    showText($("#caption"), text);
    clearTimeout(this.#captionTimer);
    this.#captionTimer = setTimeout(() => showText($("#caption"), null), 3500);
  }

  showProblem(text) {
    showText($("#connection"), text);
  }

  showTab(name) {
    $(".table").dataset.tab = name;
    for (const tab of document.querySelectorAll(".tabs button"))
      tab.setAttribute("aria-pressed", tab.dataset.tab === name);
    $(`.tabs [data-tab="${name}"]`).classList.remove("unread");
    if (name === "log") this.log.scrollToEnd();
  }
}
