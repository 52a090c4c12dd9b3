// Draws the map and what lies on it.

import { svg } from "../dom.js";
import { t } from "../words.js";
import { patches } from "./contours.js";
import { drawLight, drawMarks, drawPicture, drawSoil, drawThings } from "./ground.js";
import { drawPlateauLabels, drawRelief, heightLabel, labelPoint } from "./relief.js";
import { drawRoof } from "./roofs.js";
import { columnName, fillPath, linesPath, outlinePath } from "./squares.js";

export const sprite = (name, [x, y], size = 1, attributes = {}) =>
  svg("use", {
    href: `#${name}`,
    x: x + (1 - size) / 2,
    y: y + (1 - size) / 2,
    width: size,
    height: size,
    ...attributes,
  });

/** Seen from above, a roof square and the one beneath it are the same. */
export function region(squares, attributes) {
  const flat = [...new Map(squares.map(([x, y]) => [`${x},${y}`, [x, y]])).values()];
  return svg("g", attributes, [
    svg("path", { class: "fill", d: fillPath(flat) }),
    svg("path", { class: "edge", d: outlinePath(flat) }),
  ]);
}

export function drawHqArea(side, squares) {
  const hq = region(squares, { class: "hq", "data-side": side });
  hq.prepend(svg("path", { class: "casing", d: hq.lastChild.getAttribute("d") }));
  return hq;
}

function drawHq([side, squares]) {
  const hq = drawHqArea(side, squares);
  const x = squares.reduce((sum, square) => sum + square[0], 0) / squares.length + 0.5;
  const y = Math.min(...squares.map((square) => square[1])) + 1.4;
  hq.append(svg("text", { class: "hq-name", x, y }, t("HQ")));
  return hq;
}

export function drawGround(board, hqs) {
  const { width, height } = board;
  // An svg of its own clips what spills over the map's border.
  return svg("svg", { width, height }, [
    board.picture ? drawPicture(board) : drawSoil(board),
    drawRelief(board),
    svg("rect", { width, height, fill: "url(#grid-lines)" }),
    drawLight(board),
    Object.entries(hqs).map(drawHq),
    board.picture ? drawMarks(board) : drawThings(board),
  ]);
}

const TILE_SQUARES = 32;

/** A path for each part of the map, so that the browser can skip the parts that are out of view. */
function tiledPaths(lines) {
  const tiles = new Map();
  for (const line of lines) {
    const tile = String(line[0].map((value) => Math.floor(value / TILE_SQUARES)));
    if (!tiles.has(tile)) tiles.set(tile, []);
    tiles.get(tile).push(line);
  }
  return [...tiles.values()].map(linesPath);
}

function drawWallLabel({ pieces, height }) {
  const length = ([[x1, y1], [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1);
  const [[x1, y1], [x2, y2]] = pieces.reduce((a, b) => (length(b) > length(a) ? b : a));
  return heightLabel("wall", height, [(x1 + x2) / 2, (y1 + y2) / 2]);
}

const drawRoofLabel = ({ squares, height }) => heightLabel("roof", height, labelPoint(squares));

/** With all height labels, which stay readable in the fog this way. */
export function drawWalls(board) {
  const walls = tiledPaths(board.walls);
  const free = linesPath(board.freeWalls.flatMap(({ pieces }) => pieces));
  return svg("g", {}, [
    svg("path", { class: "free-wall-shadow", d: free, transform: "translate(.12 .15)" }),
    svg("path", { class: "free-wall", d: free }),
    svg("path", { class: "free-wall-top", d: free }),
    walls.map((d) => svg("path", { class: "wall", d })),
    walls.map((d) => svg("path", { class: "wall-top", d })),
    drawPlateauLabels(board),
    board.freeWalls.map(drawWallLabel),
    board.roofs.map(drawRoofLabel),
  ]);
}

export function drawCoordinates({ width, height }) {
  const label = (x, y, text) => svg("text", { x, y }, text);
  return svg("g", { class: "coordinates" }, [
    Array.from({ length: width }, (_, x) => label(x + 0.5, -0.22, columnName(x))),
    Array.from({ length: height }, (_, y) => label(-0.42, y + 0.62, String(y + 1))),
  ]);
}

/** Drawn along the x axis from 0 to 1, then laid onto its line. The look is a class, so that a change is animated. */
export function drawPortal({ line, window: isWindow }, look) {
  const [[x1, y1], [x2, y2]] = line;
  const length = Math.hypot(x2 - x1, y2 - y1);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const leaf = svg("g", { transform: `translate(${x1} ${y1}) rotate(${angle}) scale(${length} 1)` }, [
    svg("rect", { class: "sill", y: -0.06, width: 1, height: 0.12 }),
    svg("rect", { class: "leaf", x: 0.04, y: -0.1, width: 0.92, height: 0.2, rx: 0.03 }),
    svg("path", { class: "splinters", d: "M0-.1l.25.05-.1.06.12.08L0 .1zM1-.1l-.2.03.08.08-.15.06L1 .1z" }),
  ]);
  const lock = sprite("lock", [(x1 + x2 - 1) / 2, (y1 + y2 - 1) / 2], 0.42, { class: "lock" });
  return svg("g", { class: isWindow ? "portal window" : "portal door", "data-look": look }, leaf, lock);
}

export const drawFlag = (id) =>
  svg("g", { class: "flag", "data-side": id }, svg("use", { href: "#flag", width: 0.95, height: 0.95 }));

export function moveTo(element, [x, y]) {
  element.style.transform = `translate(${x}px, ${y}px) scale(${element.dataset.span ?? 1})`;
  return element;
}

export function drawHill(squares) {
  const hill = region(squares, { class: "hill" });
  for (const patch of patches(squares.map(([x, y]) => [x, y]))) {
    const middle = [0, 1].map((axis) => patch.reduce((sum, square) => sum + square[axis], 0) / patch.length);
    hill.append(sprite("crown", middle, Math.min(Math.sqrt(patch.length) * 0.6, 1.8), { class: "crown" }));
  }
  return hill;
}

/** With `hqs`, a roof shows whose HQ is on or under it. */
export function drawRoofs(board, hqs = {}) {
  const covered = new Set(board.roofs.flatMap(({ squares }) => squares.map(String)));
  const hidden = Object.entries(hqs).map(([side, area]) => [side, area.filter(([x, y]) => covered.has(`${x},${y}`))]);
  const roofs = [...board.roofs].sort((a, b) => a.height - b.height);
  return svg("g", { class: "roofs" }, [
    roofs.map((roof) => drawRoof(board, roof)),
    hidden.filter(([, area]) => area.length > 0).map(drawHq),
    roofs.map(drawRoofLabel),
  ]);
}
