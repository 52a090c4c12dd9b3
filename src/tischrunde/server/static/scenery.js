// Draws the map and what lies on it.

import { svg } from "./dom.js";
import { columnName, fillPath, outlinePath } from "./squares.js";
import { t } from "./words.js";

const GROUNDS = ["road", "crops", "water", "floor"];
const GROUND_UNDER = { furniture: "floor", well: "road" };

export const sprite = (name, [x, y], size = 1, attributes = {}) =>
  svg("use", {
    href: `#${name}`,
    x: x + (1 - size) / 2,
    y: y + (1 - size) / 2,
    width: size,
    height: size,
    ...attributes,
  });

export const region = (squares, attributes) =>
  svg("g", attributes, [
    svg("path", { class: "fill", d: fillPath(squares) }),
    svg("path", { class: "edge", d: outlinePath(squares) }),
  ]);

function drawHq([side, squares]) {
  const hq = region(squares, { class: "hq", "data-side": side });
  const x = squares.reduce((sum, square) => sum + square[0], 0) / squares.length + 0.5;
  const y = Math.min(...squares.map((square) => square[1])) + 1.4;
  hq.append(svg("text", { class: "hq-name", x, y }, t("HQ")));
  return hq;
}

export function drawGround({ width, height, terrain }, hqs) {
  const cells = terrain.flatMap((row, y) => row.map((name, x) => ({ name, square: [x, y] })));
  const ground = (name) => {
    const squares = cells.filter((cell) => (GROUND_UNDER[cell.name] ?? cell.name) === name).map((cell) => cell.square);
    const paint = `url(#ground-${name})`;
    return svg("path", { class: `ground ${name}`, d: fillPath(squares), fill: paint, stroke: paint });
  };
  const things = cells.filter(({ name }) => name !== "grass" && !GROUNDS.includes(name));
  return svg("g", {}, [
    svg("rect", { width, height, fill: "url(#ground-grass)" }),
    GROUNDS.map(ground),
    Object.entries(hqs).map(drawHq),
    svg("rect", { width, height, fill: "url(#grid-lines)" }),
    things.map(({ name, square }) => sprite(`terrain-${name}`, square)),
  ]);
}

export function drawWalls({ walls }) {
  const d = walls.map(([from, to]) => `M${from}L${to}`).join("");
  return svg("g", {}, [svg("path", { class: "wall", d }), svg("path", { class: "wall-top", d })]);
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
  element.style.transform = `translate(${x}px, ${y}px)`;
  return element;
}
