// A figure as a file. Pictures are on white paper, and say what they show and at which settings.

import { button, element } from "./dom.js";
import { source } from "./files.js";
import { CanvasPen, SvgPen, widthOf } from "./pens.js";

/** @import {Figure} from "./figure.js" */
/** @import {Pen} from "./pens.js" */

const ON_PAPER = { ink: "#1B2433", paper: "#FFFFFF", font: "Helvetica, Arial, sans-serif" };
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

/** @template {Pen} P @param {Figure} figure @param {(width: number, height: number) => P} penFor */
function drawn(figure, penFor) {
  const { title, note, width, height } = figure.forFile();
  const lines = [figure.view.about(), note, figure.status].flatMap((text) => (text ? wrapped(text, width) : []));
  const top = 2 * MARGIN + LINE * (1 + lines.length);
  const whole = { x: 0, y: 0, width: width + 2 * MARGIN, height: top + height + MARGIN };
  const pen = penFor(whole.width, whole.height);
  pen.rect(whole, { fill: ON_PAPER.paper });
  pen.text(title, MARGIN, MARGIN + 8, { size: 18, bold: true, room: width });
  for (const [i, line] of lines.entries()) pen.text(line, MARGIN, MARGIN + 32 + LINE * i, { size: 13 });
  figure.paintForFile(pen, { x: MARGIN, y: top, width, height });
  return pen;
}

/** @type {Record<string, (figure: Figure) => Promise<Blob | null>>} */
const FORMATS = {
  async SVG(figure) {
    const { root } = drawn(figure, (width, height) => new SvgPen(width, height, ON_PAPER));
    return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
  },

  PNG(figure) {
    const canvas = element("canvas");
    drawn(figure, (width, height) => new CanvasPen(canvas, width, height, PNG_SCALE, ON_PAPER));
    return new Promise((resolve) => canvas.toBlob(resolve));
  },

  /** The live figure by itself. It holds no passage of the text. */
  async HTML(figure) {
    const { data, state } = figure.view;
    const alone = {
      ...data,
      kind: "view",
      matrices: [],
      charts: [],
      map: undefined,
      trace: undefined,
      pair: undefined,
      answers: undefined,
      places: undefined,
      notices: [],
      ...figure.ownData(),
    };
    Object.assign(alone, { layout: "single", height: 680, controls: [], offers: [], previews: [] });
    // With no "<" left in it, no word can end the script.
    const json = JSON.stringify([alone, state]).replaceAll("<", "\\u003c");
    const script = element("script", {}, `(${source})().mount.mount(document.body, () => {}).show(...${json});`);
    const body = element("body", {}, element("p", {}, figure.view.about()), script);
    body.style.cssText = `margin: 1em auto; max-width: 1000px; font-family: ${ON_PAPER.font}`;
    const head = `<!doctype html><meta charset="utf-8"><title>sgnslab</title>`;
    return new Blob([head, body.outerHTML], { type: "text/html" });
  },
};

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Figure} figure @param {Record<string, string>} words */
export function saveMenu(figure, words) {
  const buttons = Object.entries(FORMATS).map(([format, make]) =>
    button(format, `${words.save} as ${format}`, async () =>
      download(`${figure.name}.${format.toLowerCase()}`, (await make(figure)) ?? new Blob()),
    ),
  );
  return element("span", { class: "sl-save" }, ...buttons);
}
