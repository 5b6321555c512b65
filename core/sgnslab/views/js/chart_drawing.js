// How a chart looks: its legend, its axes and its marks.

import { isDark } from "./colors.js";
import { Space } from "./labels.js";
import { clamp, tick } from "./numbers.js";
import { widthOf } from "./pens.js";

/** @import {Axis, Box, ChartMark, ChartSpec} from "./types.js" */
/** @import {Pen} from "./pens.js" */
/** @typedef {{x: number, y: number, i: number, grip: string, label: string, box?: Box}} Dot */

const SIZE = 13; // of the type
const LEAST_SIZE = 8;

/** About `count` round numbers within a range. @param {number[]} range @param {number} count @returns {[number, string][]} */
function ticksOf([a, b], count) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const least = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 || 0 }, (_, i) => (first + i) * step);
  return values.map((value) => [value, tick(value, step)]);
}

/** Type that is made smaller where the text would not fit. @param {Pen} pen @param {string} text @param {number} room @param {boolean} bold */
function fitting(pen, text, room, bold = false) {
  const size = (SIZE * room) / widthOf(pen.theme, text, { size: SIZE, bold });
  return { size: clamp(size, LEAST_SIZE, SIZE), bold };
}

/** @param {Pen} pen @param {Box} box @param {string[][]} legend @returns {number} its height */
function drawLegend(pen, box, legend) {
  let [x, y] = [box.x + 4, box.y + 10];
  for (const [name, color] of legend) {
    const width = widthOf(pen.theme, name, { size: SIZE }) + 30;
    if (x > box.x + 4 && x + width > box.x + box.width) [x, y] = [box.x + 4, y + 18];
    pen.rect({ x, y: y - 5, width: 11, height: 11 }, { fill: color === "ink" ? pen.theme.ink : color, radius: 2 });
    pen.text(name, x + 16, y, { size: SIZE });
    x += width;
  }
  return legend.length ? y - box.y + 14 : 4;
}

/** @param {Pen} pen @param {number[]} from @param {number[]} to @param {string} color @param {number} width */
function drawArrow(pen, [x, y], [u, v], color, width) {
  const length = Math.hypot(u - x, v - y);
  if (length < 1) return;
  const [dx, dy, head] = [(u - x) / length, (v - y) / length, Math.min(5 + 2.5 * width, length)];
  /** @param {number} back @param {number} aside */
  const near = (back, aside) => [u - back * dx - aside * dy, v - back * dy + aside * dx];
  pen.line([[x, y], near(0.8 * head, 0)], { stroke: color, width });
  pen.line([[u, v], near(head, 0.4 * head), near(head, -0.4 * head)], { fill: color });
}

/** The plot's own box, inside the room for its axes, and the axes' ranges. @param {Pen} pen @param {Box} box @param {ChartSpec} spec @param {number} top */
function frameOf(pen, box, { x, y, equal }, top) {
  const names = y.names ?? ticksOf(y.range, box.height / 60);
  const widest = Math.max(20, ...names.map(([, name]) => widthOf(pen.theme, name, { size: SIZE, bold: true })));
  const left = Math.min(widest, 0.4 * box.width) + 8 + (y.label ? 20 : 0);
  const [above, below] = x.names ? [top + 20, 4] : [top, x.label ? 40 : 22];
  const plot = { x: box.x + left, y: box.y + above, width: box.width - left - 10, height: box.height - above - below };
  const unit = Math.max((x.range[1] - x.range[0]) / plot.width, (y.range[1] - y.range[0]) / plot.height);
  /** @param {Axis} axis @param {number} pixels */
  const rangeOf = ({ range: [low, high] }, pixels) =>
    equal ? [(low + high - unit * pixels) / 2, (low + high + unit * pixels) / 2] : [low, high];
  return { plot, left, across: rangeOf(x, plot.width), up: rangeOf(y, plot.height) };
}

/** @param {Pen} pen @param {Box} box @param {ChartSpec} spec @param {Record<string, string>} colors */
export function drawChart(pen, box, spec, colors) {
  const { plot, left, across, up } = frameOf(pen, box, spec, drawLegend(pen, box, spec.legend ?? []));
  const [right, bottom] = [plot.x + plot.width, plot.y + plot.height];
  /** @param {number} x */
  const xOf = (x) => plot.x + ((x - across[0]) / (across[1] - across[0])) * plot.width;
  /** @param {number} y */
  const yOf = (y) => bottom - ((y - up[0]) / (up[1] - up[0])) * plot.height;
  /** @param {number[]} point */
  const placeOf = ([x, y]) => [xOf(x), yOf(y)];
  /** @param {ChartMark} mark @param {number} i */
  const colorOf = (mark, i) => (mark.colors?.[i] ?? mark.color).replace("ink", pen.theme.ink);
  /** @param {number[]} from @param {number[]} to @param {number} value */
  const rule = (from, to, value) => pen.line([from, to], { stroke: colors.grey, alpha: value ? 0.2 : 0.6 });

  for (const [x, text] of spec.x.names ?? ticksOf(across, plot.width / 70)) {
    if (!spec.x.names) rule([xOf(x), plot.y], [xOf(x), bottom], x);
    const room = (plot.width + 10) / (spec.x.names?.length ?? 1);
    const type = spec.x.names ? { ...fitting(pen, text, room - 2, true), room } : { size: SIZE };
    pen.text(text, xOf(x), spec.x.names ? plot.y - 10 : bottom + 12, { ...type, align: "center" });
  }
  for (const [y, text] of spec.y.names ?? ticksOf(up, plot.height / (spec.equal ? 70 : 45))) {
    if (!spec.y.names) rule([plot.x, yOf(y)], [right, yOf(y)], y);
    pen.text(text, plot.x - 6, yOf(y), { ...fitting(pen, text, left - 7), align: "end", room: left - 6 });
  }
  pen.text(spec.x.label ?? "", plot.x + plot.width / 2, bottom + 31, { size: SIZE, align: "center", room: plot.width });
  const yLabel = { size: SIZE, turned: true, room: box.height };
  pen.text(spec.y.label ?? "", box.x + 8, plot.y + plot.height / 2, { ...yLabel, align: "center" });

  /** @type {Dot[]} */
  const dots = [];
  const space = new Space(plot);
  /** @type {[Dot, string][]} */
  const labelled = [];
  /** @type {Record<string, (mark: ChartMark) => void>} */
  const drawers = {
    line: (mark) =>
      pen.line(mark.at.map(placeOf), { stroke: colorOf(mark, 0), width: mark.width ?? 2.5, dashed: mark.dashed }),
    arrows(mark) {
      for (const [i, ends] of mark.at.entries()) {
        drawArrow(pen, placeOf(ends), placeOf(ends.slice(2)), colorOf(mark, i), mark.width ?? 1.5);
      }
    },
    bars(mark) {
      const height = Math.min(Math.abs(yOf(1) - yOf(0)) - 3, 40);
      for (const [i, [row, from, to]] of mark.at.entries()) {
        const [x, y, width, fill] = [xOf(from), yOf(row), xOf(to) - xOf(from), colorOf(mark, i)];
        pen.rect({ x, y: y - height / 2, width, height }, { fill });
        const text = mark.labels?.[i] ?? "";
        // A label goes after its bar, unless it belongs inside or would leave the plot.
        const inside = { ...fitting(pen, text, width - 1), fill: isDark(fill) ? "white" : colors.ink };
        const after = fitting(pen, text, right - x - width + 5);
        if (mark.hollow || inside.size > after.size) pen.text(text, x + width / 2, y, { ...inside, align: "center" });
        else pen.text(text, x + width + 5, y, after);
      }
    },
    dots(mark) {
      for (const [i, [x, y]] of mark.at.map(placeOf).entries()) {
        const [color, radius] = [colorOf(mark, i), mark.radii?.[i] ?? mark.width ?? 5];
        const solid = { fill: color, alpha: mark.radii || radius < 3 ? 0.55 : 1 };
        pen.dots([x, y], radius, mark.hollow ? { fill: pen.theme.paper, stroke: color, width: 2 } : solid);
        const dot = { x, y, i, grip: mark.grip ?? "", label: mark.labels?.[i] ?? "" };
        if (!dot.grip && !dot.label) continue;
        space.take(x, y, radius > 6 ? 2 * radius : 6, radius > 6 ? 2 * radius : 6);
        dots.push(dot);
        labelled.unshift([dot, color]);
      }
    },
  };
  pen.within({ ...plot, x: plot.x - 8, y: plot.y - 8, width: plot.width + 18, height: plot.height + 16 }, () => {
    for (const mark of spec.marks) drawers[mark.type](mark);
    // What was drawn last is on top, and is labelled first. A label with no room near its dot is left out.
    for (const [dot, fill] of labelled.filter(([{ label }]) => label)) {
      const type = { size: SIZE, halo: true, room: plot.width / 2, fill: fill === colors.grey ? undefined : fill };
      const width = Math.min(widthOf(pen.theme, dot.label, type), type.room) + 4;
      dot.box = space.takeNear(dot.x, dot.y, width, SIZE, 30);
      if (dot.box) pen.text(dot.label, dot.box.x + 2, dot.box.y + SIZE / 2, type);
    }
  });

  /** @param {number} x @param {number} y */
  const valuesAt = (x, y) => [
    across[0] + clamp((x - plot.x) / plot.width, 0, 1) * (across[1] - across[0]),
    up[0] + clamp((bottom - y) / plot.height, 0, 1) * (up[1] - up[0]),
  ];
  return { dots, valuesAt };
}
