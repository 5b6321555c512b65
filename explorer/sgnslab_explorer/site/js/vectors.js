// Questions that stored vectors can answer, as in _embedding.py. A test holds the two together.

import { unpack } from "../../../../core/sgnslab/views/js/numbers.js";

/** @import {Floats, Packed} from "../../../../core/sgnslab/views/js/types.js" */

/** @type {WeakMap<Packed, Floats>} */
const unpacked = new WeakMap();

/** @param {Packed} packed */
function floatsOf(packed) {
  const floats = unpacked.get(packed) ?? unpack(packed);
  unpacked.set(packed, floats);
  return floats;
}

/** Some rows of a matrix that has `size` rows. @param {Packed} packed @param {number} size @param {number[]} rows */
export function rowsOf(packed, size, rows) {
  const floats = floatsOf(packed);
  const width = floats.length / size;
  return rows.map((row) => [...floats.subarray(row * width, (row + 1) * width)]);
}

/** @param {number[]} v */
function unit(v) {
  const length = Math.hypot(...v) || 1;
  return v.map((value) => value / length);
}

/** Every word's direction. Columns past `dim` are biases, which cosines leave out. @param {Packed} W @param {number} size @param {number} dim */
export function directions(W, size, dim) {
  return rowsOf(W, size, [...Array(size).keys()]).map((v) => unit(v.slice(0, dim)));
}

/**
 * The other rows of `among` with their cosines, highest first: to one word, or to b − a + c.
 * @param {number[][]} units @param {number[]} asked @param {number[]} among
 */
export function nearest(units, asked, among) {
  const signs = asked.length === 1 ? [1] : [-1, 1, 1];
  const goal = unit(units[0].map((_, f) => asked.reduce((sum, row, i) => sum + signs[i] * units[row][f], 0)));
  return among
    .filter((row) => !asked.includes(row))
    .map((row) => ({ row, cosine: goal.reduce((sum, value, f) => sum + value * units[row][f], 0) }))
    .sort((a, b) => b.cosine - a.cosine);
}
