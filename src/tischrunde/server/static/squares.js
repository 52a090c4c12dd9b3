// Squares are [column, row]. On the board, one square is one unit.

export const sameSquare = (a, b) => Array.isArray(a) && Array.isArray(b) && a[0] === b[0] && a[1] === b[1];

export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

export const fillPath = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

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
