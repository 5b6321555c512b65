// The real map, which stands beside the fitted one where the rows have coordinates.

import { unpack } from "./numbers.js";

/** @import {Box, Packed} from "./types.js" */

const MARGIN = 26;

/** A box as two: side by side, or one above the other where it is tall. @param {Box} box @returns {Box[]} */
export function halves(box) {
  const [side, start] = /** @type {["width", "x"] | ["height", "y"]} */ (
    box.width > box.height ? ["width", "x"] : ["height", "y"]
  );
  return [0, 1].map((i) => ({ ...box, [side]: box[side] / 2, [start]: box[start] + (i * box[side]) / 2 }));
}

/** The real places as pixels, at one scale for both axes. A word with none gets NaN. @param {Packed} packed @param {Box} box */
export function realPixels(packed, { x, y, width, height }) {
  const points = unpack(packed);
  const [east, north] = [0, 1].map((axis) => {
    const known = points.filter((value, i) => i % 2 === axis && !Number.isNaN(value));
    const [low, high] = [Math.min(...known), Math.max(...known)];
    return { middle: (low + high) / 2, span: high - low };
  });
  const scale = Math.min((width - 2 * MARGIN) / east.span, (height - 2 * MARGIN) / north.span);
  return points.map((value, i) =>
    i % 2 ? y + height / 2 - scale * (value - north.middle) : x + width / 2 + scale * (value - east.middle),
  );
}
