// Squares are [column, row], or [column, row, 1] on a roof. On the board, one square is one unit.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const sameSquare = (a, b) => Array.isArray(a) && Array.isArray(b) && String(a) === String(b);

/** A large creature's `square` is the top left one of its space. */
export const standsOn = ({ square, span = 1 }, place) =>
  square[2] === place[2] && [0, 1].every((axis) => place[axis] >= square[axis] && place[axis] < square[axis] + span);

export const isRoof = (square) => square.length > 2;

export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = ([x, y, roof]) => `${columnName(x)}${y + 1}${roof ? "^" : ""}`;

/** Neighbours in a row become one rectangle, since a large map has too many squares to draw each. */
export function fillPath(squares) {
  const runs = [];
  for (const [x, y] of squares) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.length === x) last.length += 1;
    else runs.push({ x, y, length: 1 });
  }
  return runs.map(({ x, y, length }) => `M${x} ${y}h${length}v1h-${length}z`).join("");
}

/** The same for the squares of a board that pass a test. */
export function rowsPath({ width, height }, test) {
  const squares = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (test(x, y)) squares.push([x, y]);
  }
  return fillPath(squares);
}

export const linesPath = (lines) => lines.map(([from, to]) => `M${from}L${to}`).join("");

export function outlinePath(squares) {
  const members = new Set(squares.map(String));
  const edge = (x, y, path) => (members.has(`${x},${y}`) ? "" : path);
  return squares
    .flatMap(([x, y]) => [
      edge(x, y - 1, `M${x} ${y}h1`),
      edge(x, y + 1, `M${x} ${y + 1}h1`),
      edge(x - 1, y, `M${x} ${y}v1`),
      edge(x + 1, y, `M${x + 1} ${y}v1`),
    ])
    .join("");
}
