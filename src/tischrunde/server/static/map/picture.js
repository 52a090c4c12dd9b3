// A scenario as a picture, before any match.

import { drawFlag, drawGround, drawHill, drawPortal, drawWalls, moveTo, sprite } from "./scenery.js";

export const drawSetting = ({ board, hqs, hill, flags }) => [
  drawGround(board, hqs),
  hill.length > 0 && drawHill(hill),
  drawWalls(board),
  board.portals.map((portal) => drawPortal(portal, "closed")),
  flags.map(({ id, square }) => moveTo(drawFlag(id), square)),
];

export const drawTreasures = (squares) => squares.map((square) => sprite("chest", square, 0.9));
