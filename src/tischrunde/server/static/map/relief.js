// Makes height readable: higher ground is lighter, a step is a line, a ledge is a cliff, and a plateau has a label.

import { svg } from "../dom.js";
import { language, lengthText } from "../words.js";
import { patches, SIDES, squaresWhere } from "./contours.js";
import { fillPath } from "./squares.js";

const STEP_FEET = 5;
const PLAIN = ["grass", "stone", "road", "floor"];

/** `kind` is "ground", "wall" or "roof". The point is the label's middle. */
export function heightLabel(kind, feet, [x, y]) {
  const text = lengthText(feet);
  const width = (language === "de" ? 0.6 : 0.46) + text.length * 0.165;
  return svg("g", { class: `height-label of-${kind}`, transform: `translate(${x - width / 2} ${y})` }, [
    svg("rect", { y: -0.21, width, height: 0.42, rx: 0.14 }),
    svg("use", { href: `#height-${kind}`, x: 0.07, y: -0.15, width: 0.28, height: 0.28 }),
    svg("text", { x: width / 2 + 0.16, y: 0.11 }, text),
  ]);
}

/** Between two plain squares if there are any, where figures hide the least of it. */
export function labelPoint(squares, isPlain = () => true) {
  const plain = squares.filter(isPlain);
  const members = new Set(plain.map(String));
  const pairs = plain.filter(([x, y]) => members.has(`${x + 1},${y}`));
  const choice = [pairs, plain, squares].find((list) => list.length > 0);
  const [x, y] = choice.reduce((a, b) => (b[1] > a[1] || (b[1] === a[1] && b[0] < a[0]) ? b : a));
  return [x + (choice === pairs ? 1 : 0.5), y + 0.6];
}

/** Every side of a square beyond which the ground is lower. */
function drops({ heights, terrain }) {
  return squaresWhere(heights, (feet, x, y) => feet > 0 && terrain[y][x] !== "rock").flatMap(([x, y]) =>
    SIDES.map(([dx, dy]) => ({ x, y, dx, dy, feet: heights[y][x] - heights[y + dy]?.[x + dx] })).filter(
      ({ dx, dy, feet }) => feet > 0 && terrain[y + dy][x + dx] !== "rock",
    ),
  );
}

/** A point `along` the edge from 0 to 1, and `out` from it on the lower side. */
const at = ({ x, y, dx, dy }, along, out) =>
  [x + 0.5 + dx * (0.5 + out) - dy * (along - 0.5), y + 0.5 + dy * (0.5 + out) + dx * (along - 0.5)].map((value) =>
    value.toFixed(2),
  );

const line = (out) => (edge) => `M${at(edge, 0, out)}L${at(edge, 1, out)}`;

// The sun stands in the north-west, as it does for the trees.
const band = (depth) => (edge) => {
  const out = edge.dx + edge.dy > 0 ? depth : depth * 0.7;
  return `M${at(edge, 0, 0)}L${at(edge, 0, out)} ${at(edge, 1, out)} ${at(edge, 1, 0)}z`;
};

const teeth = (edge) =>
  [0, 0.25, 0.5, 0.75].map((a) => `M${at(edge, a, 0)}L${at(edge, a + 0.125, 0.24)} ${at(edge, a + 0.25, 0)}z`).join("");

function drawStairs({ heights }, [x, y]) {
  const feet = (dx, dy) => {
    const other = heights[y + dy]?.[x + dx] - heights[y][x];
    return Math.abs(other) <= STEP_FEET ? other : 0;
  };
  const rises = SIDES.map(([dx, dy]) => 1.1 * feet(dx, dy) - feet(-dx, -dy));
  const transform = `rotate(${rises.indexOf(Math.max(...rises)) * 90} ${x + 0.5} ${y + 0.5})`;
  return svg("use", { href: "#terrain-stairs", x, y, width: 1, height: 1, transform });
}

const levels = (heights) => [...new Set(heights.flat())].filter((feet) => feet > 0);

export function drawRelief(board) {
  const edges = drops(board);
  const steps = edges.filter(({ feet }) => feet <= STEP_FEET);
  const ledges = edges.filter(({ feet }) => feet > STEP_FEET);
  const path = (name, list, draw) => list.length > 0 && svg("path", { class: name, d: list.map(draw).join("") });
  const shading = levels(board.heights).map((level) =>
    svg("path", { class: "upland", d: fillPath(squaresWhere(board.heights, (feet) => feet >= level)) }),
  );
  return svg("g", { class: "relief" }, [
    shading,
    squaresWhere(board.terrain, (name) => name === "stairs").map((square) => drawStairs(board, square)),
    path("shade", steps, band(0.16)),
    path("step", steps, line(0)),
    [0.7, 0.5, 0.32].map((depth) => path("shade", ledges, band(depth))),
    path("cliff", ledges, teeth),
    path("brink", ledges, line(-0.07)),
    path("ledge", ledges, line(0)),
  ]);
}

export function drawPlateauLabels({ heights, terrain, roofs }) {
  const covered = new Set(roofs.flatMap(({ squares }) => squares.map(String)));
  const isPlain = ([x, y]) => PLAIN.includes(terrain[y][x]) && !covered.has(`${x},${y}`);
  return levels(heights).flatMap((level) =>
    patches(squaresWhere(heights, (feet, x, y) => feet === level && !["rock", "stairs"].includes(terrain[y][x])))
      .filter((squares) => squares.length > 2 || level > STEP_FEET)
      .map((squares) => heightLabel("ground", level, labelPoint(squares, isPlain))),
  );
}
