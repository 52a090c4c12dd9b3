// The squares that a stroke covers, and lists of squares.

import { SIDES } from "../map/contours.js";
import { boxOf, crosses, distance, piecesOf, pointOn } from "./lines.js";

export const sizeOf = ({ terrain }) => [terrain[0].length, terrain.length];

export const isOn = (sketch, [x, y]) => sketch.terrain[y]?.[x] !== undefined;

/** The same for a square and the roof above it. */
export const keyOf = ([x, y]) => y * 1000 + x;

export const unique = (squares) => [...new Map(squares.map((square) => [keyOf(square), square])).values()];

export const holds = (area, square) => area.some((each) => keyOf(each) === keyOf(square));

export function outside(squares) {
  const keys = new Set(squares.map(keyOf));
  return (square) => !keys.has(keyOf(square));
}

export const squareAt = (sketch, point) =>
  sizeOf(sketch).map((size, axis) => Math.min(Math.max(Math.floor(point[axis]), 0), size - 1));

export function block(a, b) {
  const [[left, top], [right, bottom]] = boxOf(a, b);
  const squares = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) squares.push([x, y]);
  return squares;
}

export const around = (sketch, [x, y], radius) =>
  block([x - radius, y - radius], [x + radius, y + radius]).filter((square) => isOn(sketch, square));

export function brushed(sketch, points, radius) {
  const samples = points.flatMap((point, index) => {
    const line = [points[index - 1] ?? point, point];
    const count = Math.ceil(distance(...line) * 3) || 1;
    return Array.from({ length: count }, (_, step) => squareAt(sketch, pointOn(line, (step + 1) / count)));
  });
  return unique(unique(samples).flatMap((square) => around(sketch, square, radius)));
}

/** The squares that hang together with the first and are `alike`, up to walls, doors and windows. */
export function flooded(sketch, first, alike) {
  const barred = new Set();
  const between = (a, b) => keyOf(a) * 2 + keyOf(b) * 2 + Math.abs(a[0] - b[0]);
  const centre = ([x, y]) => [x + 0.5001, y + 0.5003]; // A diagonal wall runs through the very centres.
  for (const { line } of [...sketch.walls, ...sketch.portals]) {
    for (const piece of piecesOf(line)) {
      const [least, most] = boxOf(...piece, 0.51).map((corner) => corner.map(Math.floor));
      for (const [x, y] of block(least, most)) {
        for (const next of [
          [x + 1, y],
          [x, y + 1],
        ]) {
          if (crosses([centre([x, y]), centre(next)], piece)) barred.add(between([x, y], next));
        }
      }
    }
  }
  const [found, seen] = [[first], new Set([keyOf(first)])];
  for (const square of found) {
    for (const [dx, dy] of SIDES) {
      const next = [square[0] + dx, square[1] + dy];
      if (seen.has(keyOf(next)) || !isOn(sketch, next) || barred.has(between(square, next)) || !alike(next)) continue;
      seen.add(keyOf(next));
      found.push(next);
    }
  }
  return found;
}
