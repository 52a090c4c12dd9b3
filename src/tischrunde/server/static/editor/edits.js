// Changes to a sketch. Each gives a new one that shares all else with the old, which keeps undo and redrawing cheap.

import { patches, SIDES } from "../map/contours.js";
import { holds, isOn, keyOf, outside, sizeOf } from "./areas.js";
import { clipped, inBox, nearest, overlap, pieceNear, piecesOf, pointOn, without } from "./lines.js";

const REACH = 0.3;

export const blank = (name, [width, height], symbol) => ({
  name: { en: name, de: name },
  terrain: Array(height).fill(symbol.repeat(width)),
  heights: Array(height).fill("0".repeat(width)),
  light: "day",
  picture: null,
  ...Object.fromEntries(
    ["walls", "portals", "roofs", "lights", "hqs", "hill", "flags", "npcs", "treasures"].map((key) => [key, []]),
  ),
  teams: 2,
  variant: "capture",
  scenario: null,
});

/** `layer` is "terrain" or "heights". */
export function paint(sketch, layer, squares, symbol) {
  const rows = sketch[layer].map((row) => [...row]);
  for (const [x, y] of squares) rows[y][x] = symbol;
  return { ...sketch, [layer]: rows.map((row) => row.join("")) };
}

const cutWalls = (walls, gapsIn) =>
  walls.flatMap((wall) => {
    const gaps = gapsIn(wall);
    if (gaps.length === 0) return [wall];
    return without(wall.line, gaps).map((line) => ({ ...wall, line }));
  });

export const addWalls = (sketch, lines, height) => ({
  ...sketch,
  walls: [
    ...cutWalls(sketch.walls, (wall) => lines.filter((line) => overlap(wall.line, line))),
    ...lines.map((line) => (height ? { line, height } : { line })),
  ],
});

export const addPortal = (sketch, portal) => ({
  ...sketch,
  portals: [...sketch.portals.filter(({ line }) => !overlap(line, portal.line)), portal],
});

/** Takes the squares out of each part's area, and drops the parts that are left without any. */
function carved(parts, squares) {
  const stays = outside(squares);
  return parts
    .map((part) => (part.area.every(stays) ? part : { ...part, area: part.area.filter(stays) }))
    .filter(({ area }) => area.length > 0);
}

/** It becomes one with the roofs of its height that it touches. */
export function addRoof(sketch, squares, height) {
  const apart = outside(squares.flatMap(([x, y]) => SIDES.map(([dx, dy]) => [x + dx, y + dy])));
  const others = carved(sketch.roofs, squares);
  const joined = others.filter((roof) => roof.height === height && !roof.area.every(apart));
  const area = [...joined.flatMap((roof) => roof.area), ...squares];
  return { ...sketch, roofs: [...others.filter((roof) => !joined.includes(roof)), { area, height }] };
}

export function addLight(sketch, squares, level) {
  const others = carved(sketch.lights, squares);
  const area = [...(others.find((part) => part.level === level)?.area ?? []), ...squares];
  return { ...sketch, lights: [...others.filter((part) => part.level !== level), { area, level }] };
}

/** By day a room is bright but not sunlit, even if it has no roof. */
export function setIndoors(sketch, squares, indoors) {
  const isDay = sketch.light === "day";
  const painted = paint(sketch, "terrain", squares, indoors ? "_" : isDay ? "." : ",");
  const unlit = squares.filter(outside(sketch.lights.flatMap(({ area, level }) => (level === "bright" ? [] : area))));
  if (!isDay || unlit.length === 0) return painted;
  return indoors ? addLight(painted, unlit, "bright") : { ...painted, lights: carved(sketch.lights, unlit) };
}

/** An HQ that the squares overlap grows by them. Otherwise they are a new one, with its flag on `flag`. */
export function addHq(sketch, squares, flag, mostTeams) {
  const free = squares.filter(outside(sketch.hqs.flatMap(({ area }) => area)));
  const grown = sketch.hqs.find(({ area }) => !area.every(outside(squares)));
  if (grown) return replaced(sketch, "hqs", grown, { area: [...grown.area, ...free] });
  const hqs = [...sketch.hqs, { area: squares, flag }];
  return { ...sketch, hqs, teams: Math.min(Math.max(sketch.teams, hqs.length), mostTeams) };
}

export const replaced = (sketch, key, part, changes) => ({
  ...sketch,
  [key]: sketch[key].map((each) => (each === part ? { ...part, ...changes } : each)),
});

const withFlagInside = (hq) => (holds(hq.area, hq.flag) ? hq : { ...hq, flag: hq.area[hq.area.length >> 1] });

export const pieceSquares = ({ npcs, treasures, flags }) => [...[...npcs, ...treasures].map(({ at }) => at), ...flags];

/** What the eraser can take from squares, topmost first. `at` gives the squares of the thing that a tap hits. */
const LAYERS = {
  pieces: {
    at: (sketch, square) => holds(pieceSquares(sketch), square) && [square],
    clear: ({ npcs, treasures, flags }, squares) => {
      const stays = outside(squares);
      const left = (pieces) => pieces.filter(({ at }) => stays(at));
      return { npcs: left(npcs), treasures: left(treasures), flags: flags.filter(stays) };
    },
  },
  goals: {
    at: ({ hill, hqs }, square) =>
      [...patches(hill.map(([x, y]) => [x, y])), ...hqs.map(({ area }) => area)].find((area) => holds(area, square)),
    clear: ({ hill, hqs }, squares) => ({
      hill: hill.filter(outside(squares)),
      hqs: carved(hqs, squares).map(withFlagInside),
    }),
  },
  roofs: {
    at: ({ roofs }, square) => roofs.find(({ area }) => holds(area, square))?.area,
    clear: ({ roofs }, squares) => ({ roofs: carved(roofs, squares) }),
  },
  lights: {
    at: ({ lights }, square) => lights.flatMap(({ area }) => patches(area)).find((area) => holds(area, square)),
    clear: ({ lights }, squares) => ({ lights: carved(lights, squares) }),
  },
};

export const withoutPieces = (sketch, squares) => ({ ...sketch, ...LAYERS.pieces.clear(sketch, squares) });

const layersFor = (what) => Object.keys(LAYERS).filter((key) => what === "all" || what === key);

/** The topmost thing at the point, as a function that takes it from a sketch. */
export function eraserAt(sketch, point, what) {
  if (what === "all" || what === "walls") {
    const portal = nearest(sketch.portals, point, REACH);
    if (portal) return (next) => ({ ...next, portals: next.portals.filter((each) => each !== portal) });
    const wall = nearest(sketch.walls, point, REACH);
    const gap = wall && pieceNear(wall.line, point);
    if (gap)
      return (next) => ({ ...next, walls: cutWalls(next.walls, ({ line }) => (overlap(line, gap) ? [gap] : [])) });
  }
  for (const key of layersFor(what)) {
    const squares = LAYERS[key].at(sketch, point.map(Math.floor));
    if (squares) return (next) => ({ ...next, ...LAYERS[key].clear(next, squares) });
  }
  return (next) => next;
}

export function eraseBox(sketch, box, squares, what) {
  const isHit = (line) => inBox(box, pointOn(line, 0.5));
  const lines = (what === "all" || what === "walls") && {
    walls: cutWalls(sketch.walls, ({ line }) => (clipped(line, box) ? piecesOf(line).filter(isHit) : [])),
    portals: sketch.portals.filter(({ line }) => !isHit(line)),
  };
  return Object.assign({ ...sketch, ...lines }, ...layersFor(what).map((key) => LAYERS[key].clear(sketch, squares)));
}

/** Adds squares at each side, or takes them away. New squares get the commonest terrain of the old border. */
export function resize(sketch, { left, top, right, bottom }) {
  const [oldWidth, oldHeight] = sizeOf(sketch);
  const size = [oldWidth + left + right, oldHeight + top + bottom];
  const border = [
    ...sketch.terrain[0],
    ...sketch.terrain.at(-1),
    ...sketch.terrain.flatMap((row) => [row[0], row.at(-1)]),
  ];
  const count = (symbol) => border.filter((each) => each === symbol).length;
  const ground = [...new Set(border)].reduce((a, b) => (count(b) > count(a) ? b : a));
  const rows = (old, filler) =>
    Array.from({ length: size[1] }, (_, y) =>
      Array.from({ length: size[0] }, (_, x) => old[y - top]?.[x - left] ?? filler).join(""),
    );
  const next = {
    ...sketch,
    picture: null,
    notes: null,
    terrain: rows(sketch.terrain, ground),
    heights: rows(sketch.heights, "0"),
  };
  const moved = ([x, y, ...level]) => [x + left, y + top, ...level];
  const squares = (list) => list.map(moved).filter((square) => isOn(next, square));
  const areas = (parts) =>
    parts.map((part) => ({ ...part, area: squares(part.area) })).filter(({ area }) => area.length > 0);
  const lines = (parts) =>
    parts.map((part) => ({ ...part, line: clipped(part.line.map(moved), [[0, 0], size]) })).filter(({ line }) => line);
  const pieces = (list) => list.map((piece) => ({ ...piece, at: moved(piece.at) })).filter(({ at }) => isOn(next, at));
  return Object.assign(next, {
    walls: lines(sketch.walls),
    portals: lines(sketch.portals),
    roofs: areas(sketch.roofs),
    lights: areas(sketch.lights),
    hqs: areas(sketch.hqs).map((hq) => withFlagInside({ ...hq, flag: moved(hq.flag) })),
    hill: squares(sketch.hill),
    flags: squares(sketch.flags),
    npcs: pieces(sketch.npcs),
    treasures: pieces(sketch.treasures),
  });
}

/** With `onRoof`, those of the squares that have a roof become the squares on it. */
export function lifted(sketch, squares, onRoof) {
  const roofed = new Set(onRoof ? sketch.roofs.flatMap(({ area }) => area.map(keyOf)) : []);
  return squares.map((square) => (roofed.has(keyOf(square)) ? [...square, 1] : square));
}
