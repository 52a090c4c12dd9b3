// Turns sets of squares into natural shapes that still keep to the grid.

export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** From -1 to 1, and always the same for one point, so that a map looks alike for everyone. */
export const noise = (x, y) => (Math.sin(x * 127.1 + y * 311.7) * 43758.5453) % 1;

export const squaresWhere = (rows, test) =>
  rows.flatMap((row, y) => row.flatMap((value, x) => (test(value, x, y) ? [[x, y]] : [])));

/** Splits squares into the groups that share edges. */
export function patches(squares) {
  const left = new Map(squares.map((square) => [String(square), square]));
  const found = [];
  for (const [key, first] of left) {
    left.delete(key);
    const patch = [first];
    for (const [x, y] of patch) {
      for (const [dx, dy] of SIDES) if (left.delete(`${x + dx},${y + dy}`)) patch.push([x + dx, y + dy]);
    }
    found.push(patch);
  }
  return found;
}

/** The outlines as closed lists of grid points, one unit apart. Squares that touch at a corner are joined. */
function loops(squares) {
  const members = new Set(squares.map(String));
  const edges = new Map();
  for (const [x, y] of squares) {
    for (const [side, [dx, dy]] of SIDES.entries()) {
      const edge = [x + (1 + dx + dy) / 2, y + (1 + dy - dx) / 2, (side + 1) % 4];
      if (!members.has(`${x + dx},${y + dy}`)) edges.set(String(edge), edge);
    }
  }
  const found = [];
  for (let edge of edges.values()) {
    const loop = [];
    while (edge) {
      edges.delete(String(edge));
      const [x, y, heading] = edge;
      const end = [x + SIDES[heading][0], y + SIDES[heading][1]];
      loop.push([x, y]);
      edge = [3, 0, 1].map((turn) => edges.get(`${end},${(heading + turn) % 4}`)).find(Boolean);
    }
    found.push(loop);
  }
  return found;
}

/** `corner` draws the way round a grid point. On the map's border the shape runs straight on. */
function shape(squares, { width, height }, cut, wobble, corner) {
  const onBorder = ([x, y]) => x === 0 || y === 0 || x === width || y === height;
  const shake = ([x, y]) => [x + noise(x, y) * wobble, y + noise(y + 7, x) * wobble].map((value) => value.toFixed(2));
  const towards = (from, to) => shake(from.map((value, axis) => value + (to[axis] - value) * cut));
  const around = (point, index, loop) =>
    onBorder(point)
      ? point
      : corner(towards(point, loop.at(index - 1)), shake(point), towards(point, loop[(index + 1) % loop.length]));
  return loops(squares)
    .map((loop) => `M${loop.map(around).join("L")}z`)
    .join("");
}

export const softPath = (squares, board, wobble = 0.05) =>
  shape(squares, board, 0.42, wobble, (from, point, to) => `${from}Q${point} ${to}`);

export const craggyPath = (squares, board) => shape(squares, board, 0.27, 0.1, (from, _, to) => `${from}L${to}`);
