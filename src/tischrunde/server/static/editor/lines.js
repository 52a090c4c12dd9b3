// Points and lines, in squares. A line is a pair of points.

const TOLERANCE = 1e-7;
const BUCKET = 16;
const SLANTED_GAP = 1.5;

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const pointOn = ([a, b], share) => a.map((value, axis) => value + (b[axis] - value) * share);

const side = ([a, b], point) => (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);

const along = ([a, b], point) =>
  ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / distance(a, b) ** 2;

export const crosses = (first, second) =>
  side(second, first[0]) * side(second, first[1]) < 0 && side(first, second[0]) * side(first, second[1]) <= TOLERANCE;

/** The one of the `parts`, each with a `line`, that is nearest to the point and within `reach`. */
export function nearest(parts, point, reach) {
  let [best, least] = [null, reach];
  for (const part of parts) {
    const away = distance(point, pointOn(part.line, Math.min(Math.max(along(part.line, point), 0), 1)));
    if (away < least) [best, least] = [part, away];
  }
  return best;
}

/** Equal pieces of about a square each. */
export function piecesOf(line) {
  const [a, b] = line;
  const count = Math.max(Math.round(Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1]))), 1);
  const end = (index) => (index === count ? b : a.map((value, axis) => value + ((b[axis] - value) * index) / count));
  return Array.from({ length: count }, (_, index) => [end(index), end(index + 1)]);
}

export const pieceNear = (line, point) =>
  nearest(
    piecesOf(line).map((piece) => ({ line: piece })),
    point,
    Infinity,
  ).line;

/** A stretch for a door or window. On a slant it is wider, so that a step fits through at any angle. */
export function gapNear(line, point) {
  const [a, b] = line;
  if (a[0] === b[0] || a[1] === b[1]) return pieceNear(line, point);
  const half = SLANTED_GAP / 2 / distance(a, b);
  if (half >= 0.5) return line;
  const middle = Math.min(Math.max(along(line, point), half), 1 - half);
  return [pointOn(line, middle - half), pointOn(line, middle + half)];
}

/** The side of a square that is nearest to the point. */
export function edgeNear([x, y]) {
  const upright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
  const from = upright ? [Math.round(x), Math.floor(y)] : [Math.floor(x), Math.round(y)];
  return [from, upright ? [from[0], from[1] + 1] : [from[0] + 1, from[1]]];
}

/** The stretch of the line, from 0 to 1, that the gap lies on, with its ends. Null if there is none. */
export function overlap(line, gap) {
  if (Math.abs(side(line, gap[0])) > TOLERANCE || Math.abs(side(line, gap[1])) > TOLERANCE) return null;
  const [opens, closes] = gap.map((point) => ({ share: along(line, point), point })).sort((a, b) => a.share - b.share);
  return closes.share > TOLERANCE && opens.share < 1 - TOLERANCE ? { opens, closes } : null;
}

/** What is left of the line. It is the very same line if no gap lies on it. */
export function without(line, gaps) {
  return gaps.reduce(
    (pieces, gap) =>
      pieces.flatMap((piece) => {
        const cut = overlap(piece, gap);
        if (!cut) return [piece];
        return [
          cut.opens.share > TOLERANCE && [piece[0], cut.opens.point],
          cut.closes.share < 1 - TOLERANCE && [cut.closes.point, piece[1]],
        ].filter(Boolean);
      }),
    [line],
  );
}

/** The part of the line inside the box, which is given by its least and its greatest corner. Null if there is none. */
export function clipped(line, [least, most]) {
  let [from, to] = [0, 1];
  for (const axis of [0, 1]) {
    const [start, run] = [line[0][axis], line[1][axis] - line[0][axis]];
    if (run === 0 && (start < least[axis] || start > most[axis])) return null;
    if (run === 0) continue;
    const shares = [(least[axis] - start) / run, (most[axis] - start) / run];
    [from, to] = [Math.max(from, Math.min(...shares)), Math.min(to, Math.max(...shares))];
  }
  const inside = (point) => point.map((value, axis) => Math.min(Math.max(value, least[axis]), most[axis]));
  return to - from > TOLERANCE ? [inside(pointOn(line, from)), inside(pointOn(line, to))] : null;
}

export const boxOf = (a, b, padding = 0) => [
  [Math.min(a[0], b[0]) - padding, Math.min(a[1], b[1]) - padding],
  [Math.max(a[0], b[0]) + padding, Math.max(a[1], b[1]) + padding],
];

export const inBox = ([least, most], point) =>
  [0, 1].every((axis) => point[axis] >= least[axis] && point[axis] <= most[axis]);

export function sidesOf([[left, top], [right, bottom]]) {
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return corners.map((corner, index) => [corner, corners[(index + 1) % 4]]);
}

/** Numbers for the large tiles that a line may touch, so that many lines need not all be compared with each other. */
export function bucketsOf(line) {
  const [[left, top], [right, bottom]] = boxOf(...line, 0.01).map((corner) =>
    corner.map((v) => Math.floor(v / BUCKET)),
  );
  const buckets = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) buckets.push(y * 100 + x);
  return buckets;
}

export function addTo(lists, key, value) {
  if (lists.has(key)) lists.get(key).push(value);
  else lists.set(key, [value]);
}
