// The board: shows a view and the marks of the action being planned, and reports taps as "pick" events.

import { emit, setChildren, svg } from "../dom.js";
import { Camera } from "../map/camera.js";
import {
  drawCoordinates,
  drawFlag,
  drawGround,
  drawHill,
  drawPortal,
  drawRoofs,
  drawWalls,
  moveTo,
  region,
  sprite,
} from "../map/scenery.js";
import { isRoof, rowsPath, sameSquare } from "../map/squares.js";
import { drawToken } from "../map/token.js";

const BUTTON_PIXELS = 44;
// Each level has its own things, fog and marks. The upper one can be hidden, to look into the houses.
const LEVEL_LAYERS = ["things", "fog", "marks"];
const TOP_LAYERS = ["ghosts", "bodies", "tokens", "flags", "pointers", "effects"];

const layersNamed = (names) => Object.fromEntries(names.map((name) => [name, svg("g", { class: name })]));

class GameBoard extends HTMLElement {
  #tokens = new Map();
  #squares = new Map();
  #flags = new Map();
  #flagSquares = new Map();
  #roofed = [];

  setUp({ board, hqs, hill, ownDoors }) {
    this.board = board;
    this.covered = new Map(
      board.roofs.flatMap(({ squares, height }) => squares.map((square) => [String(square), height])),
    );
    this.#roofed = new Uint8Array(board.width * board.height);
    for (const [x, y] of board.roofs.flatMap(({ squares }) => squares)) this.#roofed[y * board.width + x] = 1;
    this.layers = layersNamed(TOP_LAYERS);
    this.levels = [layersNamed(LEVEL_LAYERS), layersNamed(LEVEL_LAYERS)];
    this.portals = new Map(board.portals.map((portal) => [portal.id, drawPortal(portal, "closed")]));
    for (const id of ownDoors) this.portals.get(id).classList.add("own");
    const [below, above] = this.levels.map(({ things, fog, marks }, level) => {
      const squares = hill.filter((square) => isRoof(square) === Boolean(level));
      // Everyone must find the hill, so the fog does not dim it.
      return [things, fog, squares.length > 0 && drawHill(squares), marks];
    });
    const canvas = svg("svg", {}, [
      [drawGround(board, hqs), drawCoordinates(board), below, drawWalls(board), ...this.portals.values()],
      svg("g", { class: "upstairs" }, svg("g", { class: "covering" }, drawRoofs(board, hqs)), above),
      Object.values(this.layers),
    ]);
    this.replaceChildren(canvas);
    this.camera = new Camera(canvas, { ...board, covered: BUTTON_PIXELS }, (point) => this.#tap(point));
  }

  show(view) {
    const { ghosts, bodies, tokens, flags } = this.layers;
    this.showFog(view.sight);
    this.#fillLevels("things", (here) => [
      view.zones.map((zone) => region(zone.squares.filter(here), { class: `zone ${zone.look}` })),
      view.treasures.filter(here).map((square) => sprite("chest", square, 0.9)),
      view.dropped.filter(({ square }) => here(square)).map(({ square }) => sprite("dropped", square, 0.55)),
    ]);
    setChildren(
      ghosts,
      view.lastSeen.map((figure) => moveTo(drawToken(figure), figure.square)),
    );
    for (const layer of [bodies, tokens, flags]) layer.replaceChildren();
    for (const known of [this.#tokens, this.#squares, this.#flags, this.#flagSquares]) known.clear();
    for (const figure of view.figures) this.addToken(figure, figure.square);
    for (const flag of view.flags) this.placeFlag(flag.id, flag.square, flag.holder);
    for (const [index, { id }] of this.board.portals.entries()) this.setPortal(id, view.portals[index].look);
    this.setActive(view.result ? null : view.turn);
  }

  showFog(sight) {
    const { width, height } = this.board;
    const seen = (index) => (Number.parseInt(sight.at(-1 - (index >> 2)) ?? "0", 16) >> (index & 3)) & 1;
    const unseen = [
      (x, y) => !seen(y * width + x),
      (x, y) => this.#roofed[y * width + x] && !seen((height + y) * width + x),
    ];
    for (const [level, { fog }] of this.levels.entries()) {
      setChildren(fog, svg("path", { d: rowsPath(this.board, unseen[level]) }));
    }
  }

  get roofsShown() {
    return this.classList.contains("roofed");
  }

  showRoofs(shown) {
    this.classList.toggle("roofed", shown);
    emit(this, "roofs", shown);
  }

  /** The squares at a place on the board, the one on the level that is shown first. */
  squaresAt([x, y]) {
    if (!this.covered.has(`${x},${y}`)) return [[x, y]];
    return this.roofsShown
      ? [
          [x, y, 1],
          [x, y],
        ]
      : [
          [x, y],
          [x, y, 1],
        ];
  }

  addToken(figure, square) {
    this.removeToken(figure.id);
    this.layers.ghosts.querySelector(`[data-id="${figure.id}"]`)?.remove();
    this.#tokens.set(figure.id, drawToken(figure));
    this.moveToken(figure.id, square);
    this.layers[figure.health === "out" ? "bodies" : "tokens"].append(this.#tokens.get(figure.id));
  }

  moveToken(id, square) {
    if (!this.#tokens.has(id)) return;
    moveTo(this.#tokens.get(id), square).classList.toggle("indoors", this.covered.has(String(square)));
    this.#squares.set(id, square);
  }

  removeToken(id) {
    this.#tokens.get(id)?.remove();
    this.#tokens.delete(id);
    this.#squares.delete(id);
  }

  squareOf(id) {
    return this.#squares.get(id);
  }

  setActive(active) {
    for (const [id, token] of this.#tokens) token.classList.toggle("active", id === active);
  }

  setPortal(id, look) {
    this.portals.get(id).dataset.look = look;
  }

  placeFlag(id, square, holder) {
    if (!this.#flags.has(id)) this.#flags.set(id, this.layers.flags.appendChild(drawFlag(id)));
    const flag = this.#flags.get(id);
    flag.classList.toggle("carried", Boolean(holder));
    flag.classList.toggle("missing", !square);
    // Flags on one square must not hide each other.
    this.#flagSquares.set(id, square);
    const beneath = [...this.#flagSquares].filter(([other, its]) => other !== id && sameSquare(its, square));
    const shift = beneath.length * 0.2;
    flag.classList.toggle("indoors", this.covered.has(String(square)));
    if (square) moveTo(flag, [square[0] - shift, square[1] + shift / 2]);
  }

  /** The middle of a creature or of a door or window. */
  pointOf(id) {
    const line = this.board.portals.find((portal) => portal.id === id)?.line;
    return line
      ? [0, 1].map((axis) => (line[0][axis] + line[1][axis]) / 2)
      : this.squareOf(id)
          ?.slice(0, 2)
          .map((v) => v + this.#spanOf(id) / 2);
  }

  #spanOf(id) {
    return Number(this.#tokens.get(id)?.dataset.span ?? 1);
  }

  mark({ squares = [], targets = [], picked = [], cursor = null, from = null, path = [], area = [], threats = [] }) {
    const ring = (kind) => (id) => {
      const point = this.pointOf(id);
      return point && svg("circle", { class: `ring ${kind}`, cx: point[0], cy: point[1], r: 0.56 * this.#spanOf(id) });
    };
    const span = path.length > 0 ? this.#spanOf(from) : 1;
    const points = [this.squareOf(from), ...path].filter(Boolean).map(([x, y]) => `${x + span / 2},${y + span / 2}`);
    this.#fillLevels("marks", (here) => [
      region(squares.filter(here), { class: "choices" }),
      region(area.filter(here), { class: "area" }),
    ]);
    setChildren(
      this.layers.pointers,
      path.length > 0 && svg("polyline", { class: "path", points: points.join(" ") }),
      cursor && svg("rect", { class: "cursor", x: cursor[0], y: cursor[1], width: span, height: span, rx: 0.15 }),
      targets.map(ring("candidate")),
      picked.map(ring("picked")),
      threats.map(ring("threat")),
    );
  }

  /** Shows an element until its CSS animation ends. */
  flash(element) {
    element.addEventListener("animationend", () => element.remove());
    this.layers.effects.append(element);
  }

  #fillLevels(layer, draw) {
    for (const [level, layers] of this.levels.entries()) {
      setChildren(
        layers[layer],
        draw((square) => isRoof(square) === Boolean(level)),
      );
    }
  }

  #tap(point) {
    const square = point.map(Math.floor);
    if (!this.board.terrain[square[1]]?.[square[0]]) return;
    const distance = (id) => Math.hypot(...this.pointOf(id).map((value, axis) => value - point[axis]));
    const portal = [...this.portals.keys()].find((id) => distance(id) < 0.6);
    emit(this, "pick", {
      squares: this.squaresAt(square),
      portal,
      onPortal: Boolean(portal) && distance(portal) < 0.28,
    });
  }
}

customElements.define("game-board", GameBoard);
