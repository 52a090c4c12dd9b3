// Draws one roof as seen from above.

import { svg } from "../dom.js";
import { fillPath, outlinePath } from "./squares.js";

/** The slopes of a hipped roof, if the squares make a rectangle. */
function drawSlopes(squares) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = squares.map((square) => square[axis]);
    return [Math.min(...values), Math.max(...values) + 1];
  });
  if ((right - left) * (bottom - top) !== squares.length) return null;
  const inset = Math.min(right - left, bottom - top) / 2;
  const [a, b] = [`${left + inset},${top + inset}`, `${right - inset},${bottom - inset}`];
  const [ne, sw] = [`${right - inset},${top + inset}`, `${left + inset},${bottom - inset}`];
  const slopes = {
    north: `M${left},${top}H${right}L${ne} ${a}z`,
    east: `M${right},${top}V${bottom}L${b} ${ne}z`,
    south: `M${left},${bottom}H${right}L${b} ${sw}z`,
    west: `M${left},${top}V${bottom}L${sw} ${a}z`,
  };
  return Object.entries(slopes).map(([side, d]) => svg("path", { class: `slope ${side}`, d }));
}

/** A building with a stone floor is a tower with a deck. Any other is tiled, or thatched if it is low. */
export function drawRoof({ terrain, heights }, { squares, height }) {
  const isTower = squares.filter(([x, y]) => terrain[y][x] === "stone").length > squares.length / 2;
  const isLow = squares.some(([x, y]) => height - heights[y][x] <= 10);
  const cover = isTower ? "ground-floor" : isLow ? "roof-thatch" : "roof-tiles";
  const [area, outline] = [fillPath(squares), outlinePath(squares)];
  return svg("g", { class: isTower ? "roof tower" : "roof" }, [
    svg("path", { class: "roof-shadow", d: area, transform: "translate(.35 .4)" }),
    svg("path", { d: area, fill: `url(#${cover})` }),
    isTower ? svg("path", { class: "upland", d: area }) : drawSlopes(squares),
    svg("path", { d: area, fill: "url(#grid-lines)" }),
    svg("path", { class: "eaves", d: outline }),
    svg("path", { class: isTower ? "battlements" : "eaves-top", d: outline }),
  ]);
}
