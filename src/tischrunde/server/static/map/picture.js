// A scenario as a picture, before any match.

import { svg } from "../dom.js";
import { drawFlag, drawGround, drawHill, drawPortal, drawWalls, moveTo, sprite } from "./scenery.js";

export const drawSetting = ({ board, hqs, hill, flags }) => [
  drawGround(board, hqs),
  hill.length > 0 && drawHill(hill),
  drawWalls(board),
  board.portals.map((portal) => drawPortal(portal, "closed")),
  flags.map(({ id, square }) => moveTo(drawFlag(id), square)),
];

export const drawTreasures = (squares) => squares.map((square) => sprite("chest", square, 0.9));

export const drawNpc = ({ emblem }, [x, y], span) =>
  svg("g", { class: "npc", "data-side": "npcs" }, [
    svg("circle", { class: "disc", cx: x + span / 2, cy: y + span / 2, r: span / 2 - 0.04 }),
    sprite(emblem, [x + (span - 1) / 2, y + (span - 1) / 2], 0.6 * span, { class: "emblem" }),
  ]);

export const drawRoofMark = ([x, y]) => svg("path", { class: "roof-mark", d: `M${x} ${y + 0.15}l.5-.35l.5.35` });
