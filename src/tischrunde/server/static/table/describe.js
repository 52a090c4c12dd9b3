// Says in one line what is on a square.

import { isRoof, sameSquare, squareName } from "../map/squares.js";
import { lengthText, t } from "../words.js";

const LIGHTS = { dim: t("Dim light"), dark: t("Darkness") };

export function describe({ board, covered }, view, square, figures, portal) {
  const [x, y] = square;
  const here = (list) => list.filter((thing) => sameSquare(thing.square, square));
  const height = isRoof(square) ? covered.get(`${x},${y}`) : board.heights[y][x];
  const things = [
    ...figures.map((figure) =>
      [figure.name, figure.healthName, ...figure.conditions.map(({ name }) => name)].join(", "),
    ),
    ...here(view.lastSeen).map(({ name }) => t("{name} was last seen here", { name })),
    ...[...here(view.flags), ...here(view.dropped)].map(({ name }) => name),
    ...view.zones.filter((zone) => zone.squares.some((part) => sameSquare(part, square))).map(({ name }) => name),
    view.treasures.some((place) => sameSquare(place, square)) && t("Treasure"),
    portal?.name,
    board.legend[isRoof(square) ? "roof" : board.terrain[y][x]],
    height > 0 && t("{height} high", { height: lengthText(height) }),
    !isRoof(square) && LIGHTS[board.light[y][x]],
  ];
  return `${squareName(square)}: ${things.filter(Boolean).join(" · ")}`;
}
