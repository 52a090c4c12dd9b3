// Draws the sketch as the table will. Each layer is drawn anew only when one of its parts has changed.

import { setChildren, svg } from "../dom.js";
import { squaresWhere } from "../map/contours.js";
import { drawNpc, drawRoofMark, drawTreasures } from "../map/picture.js";
import {
  drawCoordinates,
  drawFlag,
  drawGround,
  drawHill,
  drawHqArea,
  drawPortal,
  drawRoofs,
  drawWalls,
  moveTo,
  region,
} from "../map/scenery.js";
import { linesPath } from "../map/squares.js";
import { sizeOf } from "./areas.js";
import { resize } from "./edits.js";
import { addTo, bucketsOf, overlap, pointOn, without } from "./lines.js";
import { Overview } from "./overview.js";

const MOST_DETAILED = 4000;
/** A multiple of the ground patterns' sizes, so that they stay put. */
const TILE = 6;
const SETTLE_MILLISECONDS = 150;

function boardOf(sketch, { terrains, squareFeet }) {
  const [width, height] = sizeOf(sketch);
  const heights = sketch.heights.map((row) => [...row].map((digit) => digit * squareFeet));
  const light = sketch.terrain.map(() => Array(width).fill(sketch.light));
  for (const { area, level } of sketch.lights) for (const [x, y] of area) light[y][x] = level;
  const roofs = sketch.roofs.map(({ area, height: levels }) => ({
    squares: area,
    height: area.reduce((top, [x, y]) => Math.max(top, heights[y][x]), 0) + levels * squareFeet,
  }));
  const terrain = sketch.terrain.map((row) => [...row].map((symbol) => terrains[symbol].name));
  return { width, height, picture: sketch.picture, terrain, heights, light, roofs, walls: [], freeWalls: [] };
}

/** Each wall with the `pieces` that doors and windows leave of it. */
function openWalls({ walls, portals }, squareFeet) {
  const gaps = new Map();
  for (const { line } of portals) for (const bucket of bucketsOf(line)) addTo(gaps, bucket, line);
  return walls.map(({ line, height }) => {
    const buckets = bucketsOf(line);
    const own = buckets.flatMap((bucket) => gaps.get(bucket)?.filter((gap) => overlap(line, gap)) ?? []);
    return { pieces: without(line, own), height: height * squareFeet, bucket: buckets[0] };
  });
}

/** In many short paths, since a browser goes through all of a path for any part of it that it shows. */
function drawAllWalls(sketch, board, { squareFeet }) {
  const [walls, tiles, free] = [openWalls(sketch, squareFeet), new Map(), []];
  for (const { pieces, height, bucket } of walls) {
    const last = free.at(-1);
    if (!height) addTo(tiles, bucket, linesPath(pieces));
    else if (last?.height === height && String(last.pieces.at(-1)[1]) === String(pieces[0]?.[0]))
      last.pieces.push(...pieces);
    else if (pieces.length > 0) free.push({ pieces, height });
  }
  const paths = (name) => [...tiles.values()].map((parts) => svg("path", { class: name, d: parts.join("") }));
  return [
    svg("g", { class: sketch.picture && "over-picture" }, paths("wall"), paths("wall-top")),
    drawWalls({ ...board, freeWalls: free }),
  ];
}

const lookOf = ({ open, locked }) => (open ? "open" : locked ? "locked" : "closed");

function drawGoals({ hqs, hill, flags }, sides, firstFlag = 0) {
  const drawHq = ({ area, flag }, index) => {
    const side = sides[index] ?? "spare";
    return [drawHqArea(side, area), moveTo(drawFlag(side), flag)];
  };
  const drawNeutral = ([x, y], index) => [
    moveTo(drawFlag("neutral"), [x, y]),
    svg("text", { class: "number", x: x + 0.7, y: y + 0.9 }, String(firstFlag + index + 1)),
  ];
  const upstairs = [...hqs.map(({ flag }) => flag), ...flags, ...hill].filter((square) => square.length > 2);
  return [hill.length > 0 && drawHill(hill), hqs.map(drawHq), flags.map(drawNeutral), upstairs.map(drawRoofMark)];
}

export const drawMark = ({ squares = [], lines = [] }, name) =>
  svg("g", { class: name }, [
    squares.length > 0 && region(squares, {}),
    lines.length > 0 && svg("path", { class: "marked-line", d: linesPath(lines) }),
  ]);

function drawFlaw({ squares, lines }) {
  const [cx, cy] = lines.length > 0 ? pointOn(lines[0], 0.5) : (squares[0] ?? []).map((value) => value + 0.5);
  return (
    cx !== undefined && [drawMark({ squares, lines }, "flaw"), svg("circle", { class: "flaw-ring", cx, cy, r: 1.1 })]
  );
}

/** As things are now, so that a tap that changes a guess shows. */
function drawGuess({ terrain, portals }, guess) {
  const squares = (symbol) => ({
    squares: squaresWhere(
      terrain.map((row) => [...row]),
      (each) => each === symbol,
    ),
  });
  const lines = (test) => ({ lines: portals.filter(test).map(({ line }) => line) });
  const now = {
    indoors: () => squares("_"),
    rock: () => squares("#"),
    locked: () => lines(({ locked }) => locked),
    unlocked: () => lines(({ kind, locked, open }) => kind !== "window" && !locked && !open),
    open: () => lines(({ kind, open }) => kind !== "window" && open),
    windows: () => lines(({ kind }) => kind === "window"),
  };
  return drawMark(now[guess.kind]?.() ?? guess, "guess");
}

function drawSight({ eye: [x, y], rows }) {
  const hidden = rows.flatMap((row, top) =>
    [...row.matchAll(/#+/g)].map(({ 0: run, index }) => `M${index} ${top}h${run.length}v1h${-run.length}z`),
  );
  return [
    svg("path", { class: "unseen-squares", d: hidden.join("") }),
    svg("circle", { class: "eye", cx: x + 0.5, cy: y + 0.5, r: 0.3 }),
  ];
}

function drawAxes([width, height], mirror) {
  const upright = ["across", "fourfold"].includes(mirror) ? `M${width / 2} 0v${height}` : "";
  const level = ["down", "fourfold"].includes(mirror) ? `M0 ${height / 2}h${width}` : "";
  return [
    svg("path", { class: "axis", d: upright + level }),
    mirror !== "none" && svg("circle", { class: "axis", cx: width / 2, cy: height / 2, r: 0.3 }),
  ];
}

const lazily = (make) => {
  let made = null;
  return () => {
    made ??= make();
    return made;
  };
};

export class Scene {
  #layers = new Map();
  #again = () => {};
  #timer = 0;

  constructor(element, choices) {
    Object.assign(this, { element, choices, overview: new Overview(element) });
    const moved = () => {
      this.overview.follow();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#again(), SETTLE_MILLISECONDS);
    };
    new MutationObserver(moved).observe(element, { attributeFilter: ["viewBox"] });
  }

  /** `view` has what is shown besides the sketch: `withRoofs`, `mirror`, `sight` and `highlight`. */
  show(work, view) {
    this.#again = () => this.show(work, view);
    const { sketch, findings, isChecked } = work;
    const { terrain, heights, light, lights, picture, roofs, walls, portals, hqs, hill, flags, npcs, treasures } =
      sketch;
    const size = sizeOf(sketch);
    const isLarge = size[0] * size[1] > MOST_DETAILED;
    const margins = isLarge ? this.#margins(size) : { left: 0, top: 0 };
    const shown = lazily(() => (isLarge ? { ...resize(sketch, margins), picture } : sketch));
    const board = lazily(() => boardOf(shown(), this.choices));
    const detail = (name, parts, draw) =>
      this.#layer(
        name,
        [...parts, JSON.stringify(margins)],
        () => margins && svg("g", { transform: `translate(${-margins.left} ${-margins.top})` }, draw()),
      );
    this.overview.show(isLarge ? sketch : null);
    const own = sketch.scenario?.teams.map(({ id }) => id) ?? [];
    const sides = [...new Set([...own, ...Object.keys(this.choices.teams)])];
    const current = isChecked ? findings : { flaws: [] };
    const monsters = { ...findings.verdict?.ownMonsters, ...this.choices.monsters };
    const spans = new Map(findings.verdict?.npcs.map((at, index) => [String(at), findings.verdict.spans[index]]));
    const { placed } = findings;

    detail("ground", [terrain, heights, light, lights, picture], () => {
      const ground = drawGround(board(), {});
      const whole = { x: margins.left, y: margins.top, width: size[0], height: size[1] };
      for (const [name, value] of Object.entries(whole)) ground.querySelector("image")?.setAttribute(name, value);
      return ground;
    });
    this.#layer("coordinates", size, () => drawCoordinates({ width: size[0], height: size[1] }));
    this.#layer("goals", [hqs, hill, flags, String(sides)], () => drawGoals(sketch, sides));
    this.#layer("placed", [placed], () => placed && drawGoals(placed, sides.slice(hqs.length), flags.length));
    detail("walls", [walls, portals, heights, roofs, picture], () => drawAllWalls(shown(), board(), this.choices));
    detail("portals", [portals], () =>
      shown().portals.map((portal) =>
        drawPortal({ line: portal.line, window: portal.kind === "window" }, lookOf(portal)),
      ),
    );
    detail("roofs", [view.withRoofs && roofs, view.withRoofs && heights], () => view.withRoofs && drawRoofs(board()));
    this.#layer("pieces", [npcs, treasures, findings], () => [
      drawTreasures(treasures.map(({ at }) => at)),
      npcs.map(({ monster, at }) => drawNpc(monsters[monster] ?? { emblem: "bandit" }, at, spans.get(String(at)) ?? 1)),
      [...treasures, ...npcs].filter(({ at }) => at.length > 2).map(({ at }) => drawRoofMark(at)),
    ]);
    this.#layer("sight", [view.sight], () => view.sight && drawSight(view.sight));
    this.#layer("flaws", [current], () => [
      current.flaws.map(drawFlaw),
      current.marked?.map((square) => drawMark({ squares: [square] }, current.verdict.refusal ? "flaw" : "doubt")),
    ]);
    const { highlight } = view;
    this.#layer("highlight", [highlight, terrain, portals], () => highlight && drawGuess(sketch, highlight));
    this.#layer("axes", [...size, view.mirror], () => drawAxes(size, view.mirror));
  }

  /** What to cut off at each side to be left with the tiles in view. Null if those are too many to draw in detail. */
  #margins(size) {
    const { x, y, width, height } = this.element.viewBox.baseVal;
    const [left, top] = [x, y].map((start) => Math.max(Math.floor(start / TILE) * TILE, 0));
    const [right, bottom] = [x + width, y + height].map((end, axis) =>
      Math.min(Math.ceil(end / TILE) * TILE, size[axis]),
    );
    if (right <= left || bottom <= top || (right - left) * (bottom - top) > MOST_DETAILED) return null;
    return { left: -left, top: -top, right: right - size[0], bottom: bottom - size[1] };
  }

  #layer(name, parts, draw) {
    if (!this.#layers.has(name)) {
      this.#layers.set(name, { group: this.element.appendChild(svg("g", { "data-layer": name })), parts: null });
    }
    const layer = this.#layers.get(name);
    if (layer.parts?.every((part, index) => part === parts[index])) return;
    layer.parts = parts;
    setChildren(layer.group, draw());
  }
}
