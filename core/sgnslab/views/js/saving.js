// A figure as a file. Pictures are on white paper, and say what they show and at which settings.

import { button, element } from "./dom.js";
import { CanvasPen, SvgPen, widthOf } from "./pens.js";

/** @import {Pen} from "./pens.js" */
/**
 * @typedef {object} Sheet  what a figure gives to be saved
 * @property {string} title
 * @property {string} about  the settings
 * @property {string[]} notes  which a picture needs and a live copy shows by itself
 * @property {number} width
 * @property {number} height
 * @property {(pen: Pen, box: import("./types.js").Box) => unknown} paint
 * @property {() => string} script  which adds a live copy to a page's body
 */

export const ON_PAPER = { ink: "#1B2433", paper: "#FFFFFF", font: "Helvetica, Arial, sans-serif" };
const MARGIN = 16;
const LINE = 18;
const PNG_SCALE = 3;

/** @param {string} text @param {number} room */
function wrapped(text, room) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (widthOf(ON_PAPER, longer, { size: 13 }) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @template {Pen} P @param {Sheet} sheet @param {(width: number, height: number) => P} penFor */
async function drawn({ title, about, notes, width, height, paint }, penFor) {
  const lines = [about, ...notes].flatMap((text) => (text ? wrapped(text, width) : []));
  const top = 2 * MARGIN + LINE * (1 + lines.length);
  const whole = { x: 0, y: 0, width: width + 2 * MARGIN, height: top + height + MARGIN };
  const pen = penFor(whole.width, whole.height);
  pen.rect(whole, { fill: ON_PAPER.paper });
  pen.text(title, MARGIN, MARGIN + 8, { size: 18, bold: true, room: width });
  for (const [i, line] of lines.entries()) pen.text(line, MARGIN, MARGIN + 32 + LINE * i, { size: 13 });
  await paint(pen, { x: MARGIN, y: top, width, height });
  return pen;
}

/** @type {Record<string, (sheet: Sheet) => Promise<Blob | null>>} */
const FORMATS = {
  async SVG(sheet) {
    const { root } = await drawn(sheet, (width, height) => new SvgPen(width, height, ON_PAPER));
    return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
  },

  async PNG(sheet) {
    const canvas = element("canvas");
    await drawn(sheet, (width, height) => new CanvasPen(canvas, width, height, PNG_SCALE, ON_PAPER));
    return new Promise((resolve) => canvas.toBlob(resolve));
  },

  async HTML({ title, about, script }) {
    const body = element(
      "body",
      {},
      element("h3", {}, title),
      element("p", {}, about),
      element("script", {}, script()),
    );
    body.style.cssText = `margin: 1em auto; max-width: 1000px; font-family: ${ON_PAPER.font}`;
    const head = `<!doctype html><meta charset="utf-8"><title>sgnslab</title>`;
    return new Blob([head, body.outerHTML], { type: "text/html" });
  },
};

/** With no "<" left in it, no word can end the script. @param {unknown} value */
export const jsonInScript = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name  of the file @param {string} label @param {() => Sheet | Promise<Sheet>} sheet */
export function saveMenu(name, label, sheet) {
  const buttons = Object.entries(FORMATS).map(([format, make]) =>
    button(format, `${label} as ${format}`, async () =>
      download(`${name}.${format.toLowerCase()}`, (await make(await sheet())) ?? new Blob()),
    ),
  );
  return element("span", { class: "sl-save" }, ...buttons);
}
