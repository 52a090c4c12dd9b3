// What each tool makes of a stroke, which is a list of points with `isTap`.
//
// `mark` gives the squares or lines that one stroke covers, and `apply` gets the marks of a stroke and its mirror images.
// `grid` says where the keyboard's cursor stands: on "corners", on "halves", or by default in the middle of squares.

import { t } from "../words.js";
import { around, block, brushed, flooded, holds, outside, sizeOf, squareAt, unique } from "./areas.js";
import * as edits from "./edits.js";
import { boxOf, distance, edgeNear, gapNear, inBox, nearest, sidesOf } from "./lines.js";

const MAGNET = 0.25;

export const settings = {
  tool: "wall",
  mirror: "none",
  wallShape: "line",
  free: false,
  wallHeight: 2,
  door: "outer",
  locked: true,
  open: false,
  terrain: ":",
  shape: "small",
  areaShape: "box",
  height: 1,
  roofHeight: 3,
  level: "dark",
  monster: "bandit",
  onRoof: false,
  erase: "all",
  /** The page sets it to the server's limit. */
  mostTeams: 2,
};

/** The stroke itself comes first. */
export function mirrored(sketch, stroke) {
  const [width, height] = sizeOf(sketch);
  const across = ([x, y]) => [width - x, y];
  const down = ([x, y]) => [x, height - y];
  const opposite = (point) => across(down(point));
  const turned = ([x, y]) => [width - y, x];
  const images = {
    none: [],
    across: [across],
    down: [down],
    point: [opposite],
    fourfold: [opposite, across, down],
    turned: width === height ? [opposite, turned, (point) => opposite(turned(point))] : [opposite],
  }[settings.mirror];
  return [stroke, ...images.map((image) => ({ ...stroke, points: stroke.points.map(image) }))];
}

const ends = ({ points }) => [points[0], points.at(-1)];
const squaresOf = (marks) => unique(marks.flatMap(({ squares }) => squares));
const each = (edit) => (sketch, marks) => marks.reduce(edit, sketch);
const one = (sketch, stroke) => ({
  squares: edits.lifted(sketch, [squareAt(sketch, stroke.points.at(-1))], settings.onRoof),
});
const boxed = (sketch, stroke) => block(...ends(stroke).map((point) => squareAt(sketch, point)));

/** A free point still clings to the end of a wall, so that rooms close. */
function snapped(sketch, point) {
  if (!settings.free) return point.map(Math.round);
  const end = sketch.walls.find(({ line }) => line.some((other) => distance(other, point) < MAGNET))?.line;
  return end?.find((other) => distance(other, point) < MAGNET) ?? point.map((value) => Math.round(value * 100) / 100);
}

const isLine = (sketch) => (line) =>
  distance(...line) > 0.05 && line.every((end) => inBox([[0, 0], sizeOf(sketch)], end));

function markWall(sketch, stroke) {
  const line = ends(stroke).map((point) => snapped(sketch, point));
  const isRoom = settings.wallShape === "room" && line[0].every((value, axis) => value !== line[1][axis]);
  const lines = stroke.isTap ? [edgeNear(stroke.points[0])] : isRoom ? sidesOf(boxOf(...line)) : [line];
  return { lines: lines.filter(isLine(sketch)) };
}

function markPortal(sketch, stroke) {
  const [point] = stroke.points;
  const dragged = ends(stroke).map((end) => end.map(Math.round));
  if (distance(...ends(stroke)) > 0.7 && isLine(sketch)(dragged)) return { lines: [dragged] };
  const wall = nearest(sketch.walls, point, 0.45);
  const line = nearest(sketch.portals, point, 0.3)?.line ?? (wall ? gapNear(wall.line, point) : edgeNear(point));
  return { lines: [line].filter(isLine(sketch)) };
}

const addPortals = (portal) =>
  each((sketch, { lines }) => lines.reduce((next, line) => edits.addPortal(next, { line, ...portal() }), sketch));

/** `layer` is the one whose squares a fill compares. */
const markArea = (setting, layer) => (sketch, stroke, isFinal) => {
  const [shape, first] = [settings[setting], squareAt(sketch, stroke.points.at(-1))];
  if (shape === "box") return { squares: boxed(sketch, stroke) };
  if (shape !== "fill") return { squares: brushed(sketch, stroke.points, shape === "large" ? 1 : 0) };
  const symbol = ([x, y]) => sketch[layer][y][x];
  return { squares: isFinal ? flooded(sketch, first, (square) => symbol(square) === symbol(first)) : [first] };
};

/** A tap on a piece takes it away. */
const placing = (key, make) => ({
  mark: one,
  apply(sketch, marks) {
    const squares = squaresOf(marks);
    const cleared = edits.withoutPieces(sketch, squares);
    const taken = edits.pieceSquares(sketch);
    return holds(taken, marks[0].squares[0]) ? cleared : { ...cleared, [key]: [...cleared[key], ...squares.map(make)] };
  },
});

function markHq(sketch, stroke) {
  const [from, to] = ends(stroke).map((point) => squareAt(sketch, point));
  const middle = from.map((value, axis) => value + Math.trunc((to[axis] - value) / 2));
  const moves = stroke.isTap && sketch.hqs.some(({ area }) => holds(area, from));
  const area = moves ? [from] : stroke.isTap ? around(sketch, from, 1) : block(from, to);
  const [flag, ...squares] = edits.lifted(sketch, [middle, ...area], settings.onRoof);
  return { squares, flag, moves };
}

function applyHq(sketch, { squares, flag, moves }) {
  if (!moves) return edits.addHq(sketch, squares, flag, settings.mostTeams);
  const hq = sketch.hqs.find(({ area }) => holds(area, flag));
  return edits.replaced(sketch, "hqs", hq, { flag: hq.area.find((square) => holds([square], flag)) });
}

/** A door is locked or unlocked, a window becomes a door, and a room is indoors or not. */
function markSwitch(sketch, stroke, isFinal) {
  const point = stroke.points.at(-1);
  const portal = nearest(sketch.portals, point, 0.4);
  if (portal) return { lines: [portal.line], portal };
  const first = squareAt(sketch, point);
  const symbol = sketch.terrain[first[1]][first[0]];
  if (!"_.,:#".includes(symbol)) return {};
  const squares = isFinal ? flooded(sketch, first, ([x, y]) => sketch.terrain[y][x] === symbol) : [first];
  return { squares, indoors: symbol !== "_" };
}

function applySwitch(sketch, { portal, squares, indoors }) {
  if (!portal) return squares ? edits.setIndoors(sketch, squares, indoors) : sketch;
  const locked = portal.kind !== "window" && !portal.locked;
  return edits.replaced(sketch, "portals", portal, { kind: locked ? "outer" : "inner", locked });
}

function markErased(sketch, stroke) {
  if (stroke.isTap) return { erase: edits.eraserAt(sketch, stroke.points[0], settings.erase) };
  const box = boxOf(...ends(stroke), 0.25);
  const squares = boxed(sketch, stroke).filter(([x, y]) => inBox(box, [x + 0.5, y + 0.5]));
  return { lines: sidesOf(box), squares, erase: (next) => edits.eraseBox(next, box, squares, settings.erase) };
}

const wallTool = (height) => ({
  grid: "corners",
  mark: markWall,
  apply: each((sketch, { lines }) => edits.addWalls(sketch, lines, height())),
});

export const TOOLS = {
  move: {
    label: t("tool::Move"),
    key: "v",
    hint: t("Drag to move the map. With any tool, two fingers or the right mouse button do so too."),
  },
  wall: {
    label: t("tool::Wall"),
    key: "w",
    hint: t("Drag from corner to corner, or tap the side of a square."),
    ...wallTool(() => null),
  },
  freeWall: {
    label: t("Free wall"),
    key: "m",
    hint: t("It stands free and can be climbed. Drag from corner to corner."),
    ...wallTool(() => settings.wallHeight),
  },
  door: {
    label: t("tool::Door"),
    key: "d",
    hint: t("Tap a wall, or a door to change it. Drag for a wide one."),
    grid: "halves",
    mark: markPortal,
    apply: addPortals(() => ({ kind: settings.door, locked: settings.locked, open: settings.open })),
  },
  window: {
    label: t("tool::Window"),
    key: "f",
    hint: t("Tap a wall. The side with floor is the inside."),
    grid: "halves",
    mark: markPortal,
    apply: addPortals(() => ({ kind: "window", locked: false, open: settings.open })),
  },
  terrain: {
    label: t("tool::Terrain"),
    key: "t",
    mark: markArea("shape", "terrain"),
    apply: (sketch, marks) => edits.paint(sketch, "terrain", squaresOf(marks), settings.terrain),
  },
  height: {
    label: t("tool::Height"),
    key: "h",
    hint: t("One level up is a step. More must be climbed."),
    mark: markArea("shape", "heights"),
    apply: (sketch, marks) => edits.paint(sketch, "heights", squaresOf(marks), String(settings.height)),
  },
  roof: {
    label: t("Roof"),
    key: "r",
    hint: t("Its height counts from the highest ground beneath it."),
    mark: markArea("areaShape", "terrain"),
    apply: each((sketch, { squares }) => edits.addRoof(sketch, squares, settings.roofHeight)),
  },
  light: {
    label: t("tool::Light"),
    key: "l",
    hint: t("Paint where the light differs from that of the whole map."),
    mark: markArea("areaShape", "terrain"),
    apply: (sketch, marks) => edits.addLight(sketch, squaresOf(marks), settings.level),
  },
  hq: {
    label: t("HQ"),
    key: "q",
    hint: t("Drag over its squares. A tap inside an HQ moves its flag."),
    mark: markHq,
    apply: (sketch, marks) => marks.filter(({ moves }) => moves === marks[0].moves).reduce(applyHq, sketch),
  },
  hill: {
    label: t("tool::Hill"),
    key: "k",
    hint: t("Drag over the squares that King of the Hill is about."),
    mark: (sketch, stroke) => ({ squares: edits.lifted(sketch, boxed(sketch, stroke), settings.onRoof) }),
    apply: (sketch, marks) => ({
      ...sketch,
      hill: [...sketch.hill.filter(outside(squaresOf(marks))), ...squaresOf(marks)],
    }),
  },
  flag: {
    label: t("tool::Neutral flag"),
    key: "g",
    hint: t("Tap a square to place it, or a piece to remove it."),
    ...placing("flags", (square) => square),
  },
  npc: {
    label: t("tool::NPC"),
    key: "n",
    hint: t("Tap a square to place it, or a piece to remove it."),
    ...placing("npcs", (at) => ({ monster: settings.monster, at })),
  },
  treasure: {
    label: t("Treasure"),
    key: "c",
    hint: t("Tap a square to place it, or a piece to remove it."),
    ...placing("treasures", (at) => ({ at })),
  },
  switch: {
    label: t("tool::Switch"),
    key: "x",
    hint: t("Tap a door to lock or unlock it, a window to make it a door, or a room to make it indoors or outdoors."),
    grid: "halves",
    mark: markSwitch,
    apply: each(applySwitch),
  },
  eraser: {
    label: t("Eraser"),
    key: "e",
    hint: t("Tap a thing, or drag a frame round several. Terrain is painted over instead."),
    grid: "halves",
    mark: markErased,
    apply: each((sketch, { erase }) => erase(sketch)),
  },
  sight: {
    label: t("tool::Sight"),
    key: "s",
    hint: t("Tap a square to see what is in line of sight from there, with the doors as they are at the start."),
    mark: one,
  },
};
