import { setChildren } from "./dom.js";
import { drawFlag, drawGround, drawPortal, drawWalls, moveTo, sprite } from "./scenery.js";

for (const picture of document.querySelectorAll("[data-picture]")) {
  const { board, hqs, flags, treasures } = JSON.parse(picture.dataset.picture);
  picture.setAttribute("viewBox", `0 0 ${board.width} ${board.height}`);
  setChildren(
    picture,
    drawGround(board, hqs),
    drawWalls(board),
    board.portals.map((portal) => drawPortal(portal, "closed")),
    treasures.map((square) => sprite("chest", square, 0.9)),
    flags.map(({ id, square }) => moveTo(drawFlag(id), square)),
  );
}
