// The board: shows a view and the marks of the action being planned, and reports taps as "pick" events.

import { Camera } from "./camera.js";
import { emit, setChildren, svg } from "./dom.js";
import { drawCoordinates, drawFlag, drawGround, drawPortal, drawWalls, moveTo, region, sprite } from "./scenery.js";
import { fillPath } from "./squares.js";

const LAYERS = ["things", "fog", "marks", "walls", "ghosts", "bodies", "tokens", "flags", "pointers", "effects"];
const HEALTH_BAR = { unhurt: 1, hurt: 0.7, bloodied: 0.35, down: 0, out: 0 };

function drawToken({ id, name, side, kind, health, sheet, conditions = [] }) {
  const share = sheet ? sheet.hp / sheet.maxHp : HEALTH_BAR[health];
  const number = name.match(/ (\d+)$/)?.[1];
  const prone = conditions.some((condition) => condition.id === "prone");
  const faint = conditions.some((condition) => ["invisible", "hidden", "gaseous-form"].includes(condition.id));
  const classes = ["token", health, prone && "prone", faint && "faint"].filter(Boolean).join(" ");
  return svg("g", { class: classes, "data-id": id, "data-side": side }, [
    svg("title", {}, name),
    svg("circle", { class: "halo", cx: 0.5, cy: 0.5, r: 0.58 }),
    svg("circle", { class: "disc", cx: 0.5, cy: 0.5, r: 0.43 }),
    svg("g", { class: "emblem" }, sprite(kind, [0, 0], 0.56)),
    share > 0 && [
      svg("rect", { class: "bar", x: 0.1, y: 0.88, width: 0.8, height: 0.13, rx: 0.05 }),
      svg("rect", { class: "level", x: 0.12, y: 0.9, width: 0.76 * share, height: 0.09, rx: 0.04 }),
    ],
    number && health !== "out" && svg("text", { class: "number", x: 0.86, y: 0.8 }, number),
    share > 0 && conditions.length > 0 && svg("text", { class: "affected", x: 0.12, y: 0.3 }, "!"),
  ]);
}

export class GameBoard extends HTMLElement {
  #tokens = new Map();
  #squares = new Map();
  #flags = new Map();

  setUp({ board, hqs, ownDoors }) {
    this.board = board;
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    this.portals = new Map(board.portals.map((portal) => [portal.id, drawPortal(portal, "closed")]));
    for (const id of ownDoors) this.portals.get(id).classList.add("own");
    this.layers.walls.append(drawWalls(board), ...this.portals.values());
    const canvas = svg("svg", {}, drawGround(board, hqs), drawCoordinates(board), Object.values(this.layers));
    this.replaceChildren(canvas);
    this.camera = new Camera(canvas, board, (point) => this.#tap(point));
  }

  show(view) {
    const { things, ghosts, bodies, tokens, flags } = this.layers;
    this.showFog(view.sight);
    setChildren(
      things,
      view.zones.map((zone) => region(zone.squares, { class: `zone ${zone.kind}` })),
      view.treasures.map((square) => sprite("chest", square, 0.9)),
      view.dropped.map(({ square }) => sprite("dropped", square, 0.55)),
    );
    setChildren(
      ghosts,
      view.lastSeen.map((figure) => moveTo(drawToken(figure), figure.square)),
    );
    for (const layer of [bodies, tokens, flags]) layer.replaceChildren();
    for (const known of [this.#tokens, this.#squares, this.#flags]) known.clear();
    for (const figure of view.figures) this.addToken(figure, figure.square);
    for (const flag of view.flags) this.placeFlag(flag.id, flag.square, flag.holder);
    for (const [index, { id }] of this.board.portals.entries()) this.setPortal(id, view.portals[index].look);
    this.setActive(view.result ? null : view.turn);
  }

  showFog(sight) {
    const { width, height } = this.board;
    const bits = [...BigInt(`0x${sight}`).toString(2)].reverse();
    const all = Array.from({ length: width * height }, (_, index) => [index % width, Math.floor(index / width)]);
    setChildren(this.layers.fog, svg("path", { d: fillPath(all.filter((_, index) => bits[index] !== "1")) }));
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
    moveTo(this.#tokens.get(id), square);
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
    const shift = [...this.#flags.keys()].indexOf(id) * 0.14;
    if (square) moveTo(flag, [square[0] - shift, square[1] + shift / 2]);
  }

  /** The middle of a creature or of a door or window. */
  pointOf(id) {
    const line = this.board.portals.find((portal) => portal.id === id)?.line;
    return line ? [0, 1].map((axis) => (line[0][axis] + line[1][axis]) / 2) : this.squareOf(id)?.map((v) => v + 0.5);
  }

  mark({ squares = [], targets = [], picked = [], cursor = null, from = null, path = [], area = [], threats = [] }) {
    const ring = (kind) => (id) => {
      const point = this.pointOf(id);
      return point && svg("circle", { class: `ring ${kind}`, cx: point[0], cy: point[1], r: 0.56 });
    };
    const points = [this.squareOf(from), ...path].filter(Boolean).map(([x, y]) => `${x + 0.5},${y + 0.5}`);
    setChildren(this.layers.marks, region(squares, { class: "choices" }), region(area, { class: "area" }));
    setChildren(
      this.layers.pointers,
      path.length > 0 && svg("polyline", { class: "path", points: points.join(" ") }),
      cursor && svg("rect", { class: "cursor", x: cursor[0], y: cursor[1], width: 1, height: 1, rx: 0.15 }),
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

  #tap(point) {
    const square = point.map(Math.floor);
    if (!this.board.terrain[square[1]]?.[square[0]]) return;
    const distance = (id) => Math.hypot(...this.pointOf(id).map((value, axis) => value - point[axis]));
    const portal = [...this.portals.keys()].find((id) => distance(id) < 0.6);
    emit(this, "pick", { square, portal, onPortal: Boolean(portal) && distance(portal) < 0.28 });
  }
}

customElements.define("game-board", GameBoard);
