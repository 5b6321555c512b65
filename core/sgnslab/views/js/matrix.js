// A heatmap of one quantity, which follows k and can be pointed at, chosen in, and zoomed.

import { OF_FIT } from "./cells.js";
import { Bitmap, colorBar } from "./colors.js";
import { element, write } from "./dom.js";
import { Figure } from "./figure.js";
import { formula } from "./formula.js";
import { drawMatrix } from "./matrix_drawing.js";
import { clamp, fill, precise } from "./numbers.js";

/** @import {Block} from "./cells.js" */
/** @import {Box, Matrix} from "./types.js" */
/** @import {Pen} from "./pens.js" */
/** @import {View} from "./view.js" */

const ZOOMS_FROM = 61; // words
const FEWEST_IN_VIEW = 10;

export class Heatmap extends Figure {
  hasValues = false;
  /** @type {unknown} */ #computedFor;
  #cursor = [0, 0];

  /** @param {View} view @param {Matrix} spec @param {Block} block */
  constructor(view, spec, block) {
    super(view, spec.quantity);
    const size = Math.max(block.height, block.width);
    this.spec = spec;
    this.block = block;
    this.values = new Float64Array(block.height * block.width);
    this.bitmap = new Bitmap(block.width, block.height, spec.scale, view.data.colors.no_value);
    this.bar = colorBar(spec.scale);
    this.cameraName = "matrix_camera";
    this.camera.mostZoom = size < ZOOMS_FROM ? 1 : size / FEWEST_IN_VIEW;
    this.zoomButtons.hidden = size < ZOOMS_FROM;
    this.element.classList.add("sl-matrix");
    if (spec.title) this.caption.append(element("h3", {}, spec.title));
    if (spec.formula) this.caption.append(formula(view, spec.formula));
    this.canvas.setAttribute("aria-label", `${spec.scale.label}. ${view.data.words.matrix_keys}`);
    write(this.note, spec.note);
    this.listen({
      point: (x, y) => this.#pointAt(this.#cellAt(x, y)),
      tap: (x, y) => {
        const cell = this.#cellAt(x, y);
        this.#pointAt(cell);
        if (cell) this.choose();
      },
      drag: ({ dx, dy }) => this.slide(dx, dy),
      drop: () => {},
    });
  }

  /** Bring the numbers up to the view's state. */
  update() {
    const { state, theta, received } = this.view;
    const given = this.newCamera();
    if (given) this.camera.jumpTo(...given);
    const needsFit = OF_FIT.includes(this.name) && !this.spec.values;
    const key = this.spec.values ?? (needsFit ? `${state.k} ${state.dim} ${received}` : `${state.k}`);
    if (needsFit) this.setStatus(this.view.statusOf(theta, "fit"));
    if (key === this.#computedFor) return;
    this.#computedFor = key;
    this.hasValues = !needsFit || Boolean(theta.values && !this.view.data.problem);
    if (this.spec.values) this.values.set(this.spec.values.map((value) => value ?? NaN));
    else this.block.compute(this.name, state.k, needsFit ? theta.values : undefined, this.values);
    this.bitmap.paint(this.values);
  }

  draw() {
    const pen = this.begin();
    if (!pen) return;
    const room = { left: this.box.x, top: this.box.y };
    drawMatrix(pen, this, this.box, room, { chosen: this.#chosen(), pointed: this.view.marks() });
  }

  /** The rows and columns in view. @returns {Box} */
  part() {
    const [{ x, y, zoom }, { block }] = [this.camera, this];
    const [width, height] = [block.width / zoom, block.height / zoom];
    return { x: x * block.width - width / 2, y: y * block.height - height / 2, width, height };
  }

  /** The middle of a cell, in the canvas's pixels. @param {number} row @param {number} column */
  centerOf(row, column) {
    const [part, { x, y, width, height }] = [this.part(), this.box];
    return [x + ((column + 0.5 - part.x) * width) / part.width, y + ((row + 0.5 - part.y) * height) / part.height];
  }

  #chosen() {
    const cell = this.block.find(this.view.state.cell);
    return cell && { row: cell[0], column: cell[1] };
  }

  /** @param {number} x @param {number} y */
  #cellAt(x, y) {
    const [part, { box }] = [this.part(), this];
    const [u, v] = [(x - box.x) / box.width, (y - box.y) / box.height];
    if (Math.min(u, v) < 0 || Math.max(u, v) >= 1) return undefined;
    return [Math.floor(part.y + v * part.height), Math.floor(part.x + u * part.width)];
  }

  /** @param {number[] | undefined} cell */
  #pointAt(cell) {
    if (!cell) return this.view.point({});
    const [row, column] = cell;
    const { view, block } = this;
    this.#cursor = cell;
    const text = () => {
      const value = precise(this.values[row * block.width + column]);
      const pair = { word: block.words[row], context: block.contexts[column], label: this.spec.scale.label, value };
      const unseen = block.n_wc[row * block.width + column] === 0 ? view.data.words.never_seen : "";
      return fill(view.data.words.cell, (name) => pair[/** @type {keyof typeof pair} */ (name)]) + unseen;
    };
    view.point({ cell, tip: { text, over: this.canvas, at: this.centerOf(row, column) } });
  }

  /** @override @param {number} dx @param {number} dy */
  step(dx, dy) {
    const { height, width } = this.block;
    const from = dx || dy ? this.#cursor : (this.block.find(this.view.state.cell) ?? this.#cursor);
    const [row, column] = [clamp(from[0] + dy, 0, height - 1), clamp(from[1] + dx, 0, width - 1)];
    const [[x, y], { box }] = [this.centerOf(row, column), this];
    this.slide(clamp(x, box.x + 8, box.x + box.width - 8) - x, clamp(y, box.y + 8, box.y + box.height - 8) - y);
    this.#pointAt([row, column]);
  }

  /** @override */
  choose() {
    const cell = [this.block.words[this.#cursor[0]], this.block.contexts[this.#cursor[1]]];
    this.view.change({ cell }, true);
    this.view.trace?.openBeside(this.element);
  }

  /** @override */
  forFile() {
    const { scale, note } = this.spec;
    const title = scale.label[0].toUpperCase() + scale.label.slice(1);
    const notes = [this.view.data.words.axes, note, this.camera.zoom > 1 ? this.#partInWords() : ""];
    return { title, note: notes.join(" ").trim(), width: 750, height: 700 };
  }

  /** The rows and columns whose middles are in view, counted from 1. */
  #partInWords() {
    const { x, y, width, height } = this.part();
    /** @param {number} first @param {number} length */
    const span = (first, length) => `${precise(Math.round(first) + 1)} to ${precise(Math.round(first + length))}`;
    return fill(this.view.data.words.zoomed, (name) => (name === "rows" ? span(y, height) : span(x, width)));
  }

  /** @override @param {Pen} pen @param {Box} box */
  paintForFile(pen, { x, y, height }) {
    const square = { x: x + 130, y: y + 130, width: height - 130, height: height - 130 };
    drawMatrix(pen, this, square, { left: 130, top: 130 }, { chosen: this.#chosen(), pointed: [] });
  }

  /** @override */
  ownData() {
    return { matrices: [this.spec] };
  }
}
