// How a heatmap looks: its cells, words, marks and colour bar.

import { brief, clamp } from "./numbers.js";
import { widthOf } from "./pens.js";

/** @import {Box} from "./types.js" */
/** @import {Heatmap} from "./matrix.js" */
/** @import {Pen} from "./pens.js" */
/** @typedef {{row?: number, column?: number}} Mark  a row, a column, or with both a cell */

const NUMBERS_FROM = 30; // the pixels that a cell needs to show its number
const SAVE_ROOM = 66; // the height of the buttons that view.css puts above the colour bar

/**
 * @param {Pen} pen @param {Heatmap} heatmap @param {Box} box  a square
 * @param {{left: number, top: number}} room  for the words
 * @param {{chosen?: Mark, pointed: Mark[]}} marks
 */
export function drawMatrix(pen, heatmap, box, room, { chosen, pointed }) {
  const { block, bitmap, values } = heatmap;
  const { colors } = heatmap.view.data;
  const part = heatmap.part();
  const [across, down] = [box.width / part.width, box.height / part.height];
  /** @param {number} column */
  const xOf = (column) => box.x + (column - part.x) * across;
  /** @param {number} row */
  const yOf = (row) => box.y + (row - part.y) * down;

  /** @param {Mark} mark @param {string} stroke */
  function outline({ row, column }, stroke) {
    const [wide, tall] = [Math.max(across, 5), Math.max(down, 5)];
    const [x, width] = column === undefined ? [box.x, box.width] : [xOf(column + 0.5) - wide / 2, wide];
    const [y, height] = row === undefined ? [box.y, box.height] : [yOf(row + 0.5) - tall / 2, tall];
    pen.rect({ x, y, width, height }, { stroke: "white", width: 4 });
    pen.rect({ x, y, width, height }, { stroke, width: 2 });
  }

  if (heatmap.hasValues) pen.cells(bitmap.canvas, part, box);
  pen.rect(box, { stroke: colors.grey, alpha: 0.4 });
  pen.within({ x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 }, () => {
    const { whole } = heatmap.spec;
    const pitch = Math.min(across, down);
    const size = Math.min((whole ? 0.7 : 0.36) * pitch, 16);
    const hasNumbers = heatmap.hasValues && pitch >= NUMBERS_FROM / (whole ? 2 : 1);
    for (const row of hasNumbers ? indices(part.y, part.height) : []) {
      for (const column of indices(part.x, part.width)) {
        const at = row * block.width + column;
        const fill = bitmap.isDark(at) ? "white" : colors.ink;
        const text = Number.isNaN(values[at]) || (whole && !values[at]) ? "" : brief(values[at]);
        pen.text(text, xOf(column + 0.5), yOf(row + 0.5), { size, fill, align: "center" });
      }
    }
    for (const [row, column] of heatmap.spec.outlined ?? []) outline({ row, column }, colors.chosen);
    for (const mark of pointed) outline(mark, colors.ink);
    if (chosen) outline(chosen, colors.chosen);
  });

  // Where the cells are too small for every word, some are left out, but never a marked one.
  for (const axis of /** @type {const} */ (["row", "column"])) {
    const [words, first, length, pitch, space] =
      axis === "row"
        ? [block.words, part.y, part.height, down, room.left]
        : [block.contexts, part.x, part.width, across, room.top];
    const every = pitch >= 7 ? 1 : 2 ** Math.ceil(Math.log2(13 / pitch));
    const shown = space < 20 ? [] : indices(first, length).filter((i) => i < words.length);
    // The type shrinks before a word is cut.
    const longest = Math.max(...shown.map((i) => widthOf(pen.theme, words[i], { size: 1, bold: true })));
    const size = every > 1 ? 11 : clamp(pitch + 1, 8, clamp(Math.floor((space - 4) / longest), 11, 16));
    const marked = [chosen, ...pointed].flatMap((mark) => mark?.[axis] ?? []);
    for (const i of shown) {
      const bold = marked.includes(i);
      const crowded = every > 1 && (i % every || marked.some((m) => Math.abs(m - i) * pitch < 12));
      if ((crowded && !bold) || i + 0.5 < first || i + 0.5 > first + length) continue;
      const type = { size, bold, room: space - 4, fill: i === chosen?.[axis] ? colors.chosen : undefined };
      if (axis === "row") pen.text(words[i], box.x - 4, yOf(i + 0.5), { ...type, align: "end" });
      else pen.text(words[i], xOf(i + 0.5), box.y - 4, { ...type, turned: true });
    }
  }
  const lower = clamp(SAVE_ROOM - room.top, 0, box.height / 2);
  drawColorBar(pen, heatmap, { x: box.x + box.width + 6, y: box.y + lower, width: 7, height: box.height - lower });
}

/** @param {number} first @param {number} length */
function indices(first, length) {
  const start = Math.max(Math.floor(first), 0);
  return Array.from({ length: Math.ceil(first + length - 1e-6) - start }, (_, i) => start + i);
}

/** @param {Pen} pen @param {Heatmap} heatmap @param {Box} box */
function drawColorBar(pen, { bar, spec }, box) {
  const { low, high, log, ticks } = spec.scale;
  pen.cells(bar, { x: 0, y: 0, width: 1, height: bar.height }, box);
  for (const tick of ticks) {
    const y = box.y + clamp(((high - tick) / (high - low)) * box.height, 5, box.height - 5);
    pen.text(brief(log ? 10 ** tick : tick), box.x + box.width + 3, y, { size: 11 });
  }
}
