// Draws the terrain and the light that falls on it.

import { svg } from "../dom.js";
import { base } from "../words.js";
import { craggyPath, noise, SIDES, softPath, squaresWhere } from "./contours.js";
import { fillPath, outlinePath } from "./squares.js";

const DRY = ["stone", "grass", "road", "floor"];
const LIQUIDS = ["water", "lava", "deep-lava"];
const OWN_GROUND = { furniture: "floor", stairs: "stone", crops: "crops" };
const THINGS = ["rubble", "bush", "crates", "furniture", "well", "pillar", "tree"];
const TURNED = ["rubble", "bush"];

function commonest(names) {
  const counts = DRY.map((ground) => names.filter((name) => name === ground).length);
  return counts.some(Boolean) ? DRY[counts.indexOf(Math.max(...counts))] : null;
}

/** What each square would be with nothing on it: things and liquids lie on the ground around them. */
function bareGround(terrain) {
  const usual = commonest(terrain.flat()) ?? "grass";
  return terrain.map((row, y) =>
    row.map((name, x) => {
      if (DRY.includes(name)) return name;
      const around = SIDES.map(([dx, dy]) => terrain[y + dy]?.[x + dx]);
      const rooted = ["tree", "bush", "rock", ...LIQUIDS].includes(name);
      const natural = rooted ? around.filter((other) => other === "grass" || other === "stone") : around;
      return OWN_GROUND[name] ?? commonest(natural) ?? usual;
    }),
  );
}

const painted = (name, d) => d && svg("path", { class: `ground ${name}`, d, fill: `url(#ground-${name})` });

/** Where a floor borders on water or lava, it is a bridge. */
function drawBridgeBeams(terrain) {
  const beams = squaresWhere(terrain, (name) => name === "floor").flatMap(([x, y]) =>
    SIDES.filter(([dx, dy]) => LIQUIDS.includes(terrain[y + dy]?.[x + dx])).map(
      ([dx, dy]) => `M${x + Math.max(dx, 0)} ${y + Math.max(dy, 0)}${dx ? "v" : "h"}1`,
    ),
  );
  return beams.length > 0 && ["beam", "beam-top"].map((name) => svg("path", { class: name, d: beams.join("") }));
}

export function drawSoil(board) {
  const { width, height, terrain } = board;
  const bare = bareGround(terrain);
  const made = (ground) => squaresWhere(bare, (name) => name === ground);
  const filled = (...names) => squaresWhere(terrain, (name) => names.includes(name));
  // Liquid flows on under the rock at its edge, so that no strip of dry land shows there.
  const pool = (...names) => {
    const wet = (x, y) => names.includes(terrain[y]?.[x]);
    const flooded = (x, y) => SIDES.filter(([dx, dy]) => wet(x + dx, y + dy)).length > 1;
    const squares = squaresWhere(terrain, (name, x, y) => wet(x, y) || (name === "rock" && flooded(x, y)));
    return softPath(squares, board);
  };
  const lava = pool("lava", "deep-lava");
  const usual = made("grass").length > 0 ? "grass" : "stone";
  return [
    svg("rect", { width, height, fill: `url(#ground-${usual})` }),
    painted("road", softPath(made("road"), board)),
    usual === "grass" && painted("stone", fillPath(made("stone"))),
    painted("crops", fillPath(made("crops"))),
    painted("water", pool("water")),
    lava && [1.5, 1, 0.55].map((size) => svg("path", { class: "glow", d: lava, "stroke-width": size })),
    painted("lava", lava),
    painted("deep-lava", softPath(filled("deep-lava"), board)),
    painted("floor", fillPath(made("floor").filter(([x, y]) => !LIQUIDS.includes(terrain[y][x])))),
    drawBridgeBeams(terrain),
  ];
}

export function drawThings(board) {
  const rock = craggyPath(
    squaresWhere(board.terrain, (name) => name === "rock"),
    board,
  );
  const thing = (name) => (square) => {
    const [x, y] = square;
    const transform = TURNED.includes(name) && `rotate(${Math.round(noise(x, y) * 4) * 90} ${x + 0.5} ${y + 0.5})`;
    return svg("use", { href: `#terrain-${name}`, x, y, width: 1, height: 1, transform });
  };
  return [
    rock && [svg("path", { class: "rock-foot", d: rock }), painted("rock", rock)],
    THINGS.flatMap((name) => squaresWhere(board.terrain, (other) => other === name).map(thing(name))),
  ];
}

export const drawPicture = ({ picture, width, height }) =>
  svg("image", { href: `${base}/map-pictures/${picture}`, width, height, preserveAspectRatio: "none" });

/** Over a picture, only the terrain that changes the rules is marked, and lightly. */
export function drawMarks({ terrain }) {
  const squaresOf = (wanted) => squaresWhere(terrain, (name) => name === wanted);
  const area = (name, squares = squaresOf(name)) =>
    squares.length > 0 && [
      svg("path", {
        d: fillPath(squares),
        fill: `url(#ground-${name})`,
        "fill-opacity": name.endsWith("lava") ? 0.85 : 0.5,
      }),
      svg("path", { class: `ground ${name}`, d: outlinePath(squares), fill: "none", "stroke-opacity": 0.8 }),
    ];
  const thing = (name) => (square) =>
    svg("use", { href: `#terrain-${name}`, x: square[0] + 0.15, y: square[1] + 0.15, width: 0.7, height: 0.7 });
  return [
    ["crops", ...LIQUIDS].map((name) => area(name)),
    svg("path", { d: fillPath(squaresOf("rock")), fill: "#14100e", "fill-opacity": 0.4 }),
    svg(
      "g",
      { opacity: 0.85 },
      THINGS.map((name) => squaresOf(name).map(thing(name))),
    ),
  ];
}

/** Dotted and hatched, since flat shade is the fog of war. */
export const drawLight = (board) =>
  ["dim", "dark"].map((level) => {
    const squares = squaresWhere(board.light, (light) => light === level);
    return squares.length > 0 && svg("path", { d: softPath(squares, board, 0), fill: `url(#light-${level})` });
  });
