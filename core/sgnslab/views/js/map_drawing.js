// How a map looks: dots, the regions' names, as many labels as fit, chosen words and arrows.

import { holds, Space } from "./labels.js";
import { clamp } from "./numbers.js";
import { widthOf } from "./pens.js";
import { median } from "./positions.js";

/** @import {Box, Floats, Places} from "./types.js" */
/** @import {Pen} from "./pens.js" */
/** @typedef {{word: number, box: Box}} Label */

const REGIONS_UNTIL = 2.2; // the zoom at which words' own labels take over
const ROOM_A_LABEL = 4200; // square pixels
const MOST_LABELS = 170;

/**
 * @param {Pen} pen @param {Box} box @param {Places} places @param {Floats} pixels  x and y by word
 * @param {{zoom: number, lit: number[], colors: Record<string, string>, covered: Box[], share?: number}} look  `share` is of the usual number of labels
 * @returns {Label[]} where each word's label is
 */
export function drawMap(pen, box, places, pixels, { zoom, lit, colors, covered, share = 1 }) {
  const { words, focus, related, arrows } = places;
  const size = box.width < 600 ? 12 : 14;
  const space = new Space(box);
  /** @type {Label[]} */
  const labels = [];
  /** @type {(() => void)[]} */
  const onTop = [];
  /** @param {number} i */
  const at = (i) => [pixels[2 * i], pixels[2 * i + 1]];
  const inView = places.labels.filter((i) => holds(box, pixels[2 * i], pixels[2 * i + 1]));
  const marked = [...new Set([...focus, ...arrows.flat(), ...related])];
  for (const { x, y, width, height } of covered) space.take(x + width / 2, y + height / 2, width, height);

  /** A filled label on a line: neighbours crowd together, so theirs must stand off. @param {number} i @param {string} fill @param {Space} free */
  function callout(i, fill, free) {
    const [x, y] = at(i);
    if (!holds(box, x, y)) return;
    const type = { size: size + 1, bold: true, room: 200 };
    const width = Math.min(widthOf(pen.theme, words[i], type), type.room) + 10;
    const place = free.takeNear(x, y, width + 2, size + 9, 400);
    if (!place) return;
    const [u, v] = [place.x + place.width / 2, place.y + place.height / 2];
    pen.line([at(i), [u, v]], { stroke: colors.grey });
    labels.push({ word: i, box: place });
    onTop.push(() => {
      // A hollow dot has no place of its own, and stands beside its nearest words.
      const hollow = i >= words.length - places.beside.length;
      pen.dots(at(i), 4, hollow ? { fill: pen.theme.paper, stroke: fill, width: 2 } : { fill, stroke: "white" });
      pen.rect({ ...place, y: place.y + 1, height: place.height - 2 }, { fill, radius: 4 });
      pen.text(words[i], u, v, { ...type, fill: "white", align: "center" });
    });
  }

  /** @param {Places["regions"][number]} region */
  function name({ color, words: central }) {
    const type = { size, bold: true };
    /** @param {number[]} some */
    const textOf = (some) => some.map((i) => words[i]).join(" · ");
    /** @param {string} text */
    const measure = (text) => widthOf(pen.theme, text, type);
    const shown = central.slice(0, box.width < 600 ? 2 : 3);
    while (shown.length && measure(textOf(shown)) > box.width / 2) shown.pop();
    const text = textOf(shown);
    const [x, y] = [0, 1].map((axis) => median(central.map((i) => pixels[2 * i + axis])));
    const [width, height] = [measure(text) + 14, size + 8];
    const place =
      text && holds(box, x, y) && (space.take(x, y, width, height) ?? space.takeNear(x, y, width, height, 30));
    if (!place) return [];
    // Each word has its own part of the label, up to the dot that follows it.
    let left = 0;
    for (const [n, word] of shown.entries()) {
      const right = Math.min(7 + measure(textOf(shown.slice(0, n + 1))) + measure(" · ") / 2, width);
      labels.push({ word, box: { ...place, x: place.x + left, width: right - left } });
      left = right;
    }
    onTop.unshift(() => {
      pen.rect(place, { fill: pen.theme.paper, stroke: color, width: 2, radius: height / 2, alpha: 0.93 });
      pen.text(text, place.x + width / 2, place.y + height / 2, { ...type, align: "center" });
    });
    return shown;
  }

  pen.within(box, () => {
    drawDots(pen, box, places, pixels, inView, {
      faded: marked.length > 0,
      grey: places.key ? colors.no_value : colors.grey,
    });
    for (const i of marked) space.take(pixels[2 * i], pixels[2 * i + 1], 8, 8);
    for (const [from, to] of arrows) drawArrow(pen, at(from), at(to), colors.chosen, space);
    for (const i of marked) callout(i, focus.includes(i) ? colors.chosen : colors.related, space);
    const named =
      zoom < REGIONS_UNTIL && words.length > 60 && box.width > 280 && !places.key ? places.regions.flatMap(name) : [];

    const most = Math.min((box.width * box.height) / ROOM_A_LABEL, MOST_LABELS) * Math.min(zoom, 1.5) * share;
    const skipped = new Set([...marked, ...named]);
    let drawn = 0;
    for (const i of inView.slice(0, 900)) {
      if (drawn >= most && inView.length > 60) break;
      if (skipped.has(i)) continue;
      const [x, y] = at(i);
      const [width, height] = [Math.min(widthOf(pen.theme, words[i], { size }), 160) + 8, size + 2];
      const place =
        space.take(x, y - size * 0.8, width, height) ??
        (inView.length > 300 ? undefined : space.takeNear(x, y, width, height, 9));
      if (!place) continue;
      pen.text(words[i], place.x + width / 2, place.y + height / 2, { size, align: "center", room: 160 });
      labels.push({ word: i, box: place });
      drawn++;
    }
    for (const draw of onTop.splice(0)) draw();

    // What is pointed at goes over the rest, so that no other label has to move for it.
    const [fixed, free] = [labels.length, new Space(box)];
    for (const i of lit) callout(i, colors.pointed, free);
    for (const draw of onTop) draw();
    labels.length = fixed;
  });
  return labels;
}

/** @param {Pen} pen @param {Box} box @param {Places} places @param {Floats} pixels @param {number[]} inView @param {{faded: boolean, grey: string}} look */
function drawDots(pen, box, { groups, regions, key }, pixels, inView, { faded, grey }) {
  const radius = clamp(0.17 * Math.sqrt((box.width * box.height) / inView.length), 1.1, 5);
  const colors = [grey, ...regions.map((region) => region.color)];
  const byGroup = colors.map(() => /** @type {number[]} */ ([]));
  for (const i of inView) byGroup[groups[i] + 1].push(pixels[2 * i], pixels[2 * i + 1]);
  const alpha = (faded ? 0.4 : 0.6) + (key ? 0.3 : 0); // a key's colours must be recognised
  for (const [g, fill] of colors.entries()) pen.dots(byGroup[g], radius, { fill, alpha });
}

/** @param {Pen} pen @param {number[]} from @param {number[]} to @param {string} color @param {Space} space */
function drawArrow(pen, [x, y], [u, v], color, space) {
  const length = Math.hypot(u - x, v - y) || 1;
  const [dx, dy] = [(u - x) / length, (v - y) / length];
  /** @param {number} back @param {number} aside */
  const near = (back, aside) => [u - back * dx - aside * dy, v - back * dy + aside * dx];
  pen.line([[x, y], near(Math.min(14, length), 0)], { stroke: color, width: 2.5 });
  pen.line([near(5, 0), near(17, 5.5), near(17, -5.5)], { fill: color });
  for (let along = 0; along < Math.min(length, 2000); along += 7) space.take(x + along * dx, y + along * dy, 3, 3);
}
