// The key to a map that a column colours: a bar for numbers, or a legend for categories.

import { widthOf } from "./pens.js";

/** @import {Box, Data, Places} from "./types.js" */
/** @import {Pen} from "./pens.js" */

const TYPE = { size: 13, room: 150 };
const LINE = 20;
const BAR = 128;

/** Draw it along the top of a box, and return the height that it took. @param {Pen} pen @param {Box} box @param {Places} places @param {Data} data */
export function drawKey(pen, box, { key, regions, groups }, { words, colors }) {
  if (!key) return 0;
  let [x, y] = [box.x + 10, box.y + 16];
  /** @param {string} text */
  const measure = (text, bold = false) => Math.min(widthOf(pen.theme, text, { ...TYPE, bold }), TYPE.room);
  /** Where the next item begins, on a new line if need be. @param {number} width */
  function next(width) {
    if (x + width > box.x + box.width - 6 && x > box.x + 10) [x, y] = [box.x + 10, y + LINE];
    x += width + 14;
    return x - width - 14;
  }

  pen.text(key.title, next(measure(key.title, true)), y, { ...TYPE, bold: true });
  if (key.is_scale) {
    const [low, high] = key.labels;
    const start = next(measure(low) + BAR + measure(high) + 12) + measure(low) + 6;
    const step = BAR / regions.length;
    pen.text(low, start - 6, y, { ...TYPE, align: "end" });
    for (const [i, { color }] of regions.entries()) {
      pen.rect({ x: start + i * step, y: y - 5, width: step + 1, height: 10 }, { fill: color });
    }
    pen.text(high, start + BAR + 6, y, TYPE);
  }
  const entries = key.is_scale ? [] : key.labels.map((label, i) => [label, regions[i].color]);
  for (const [label, fill] of groups.includes(-1) ? [...entries, [words.blank, colors.no_value]] : entries) {
    const left = next(14 + measure(label));
    pen.dots([left + 5, y], 5, { fill });
    pen.text(label, left + 14, y, TYPE);
  }
  return y + LINE / 2 - box.y;
}
