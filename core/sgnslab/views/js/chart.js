// A chart of lines, dots, bars and arrows. Dots that have a grip can be dragged.

import { drawChart } from "./chart_drawing.js";
import { element, write } from "./dom.js";
import { Figure } from "./figure.js";
import { holds } from "./labels.js";

/** @import {Box, ChartSpec} from "./types.js" */
/** @import {Dot} from "./chart_drawing.js" */
/** @import {Pen} from "./pens.js" */
/** @import {View} from "./view.js" */

const REACH = 16; // pixels within which a dot is under the pointer
const KEY_STEP = 8; // and by which an arrow key moves one

export class Chart extends Figure {
  /** @type {ReturnType<typeof drawChart> | undefined} */ drawn;
  /** @type {Dot | undefined} */ held; // by the pointer
  /** @type {Dot | undefined} */ #cursor; // the last one taken, which the keys move
  /** A dot was taken, or moved to a place. @type {(grip: string, i: number, to?: number[]) => void} */
  onGrip = () => {};

  /** @param {View} view @param {ChartSpec} spec */
  constructor(view, spec) {
    super(view, spec.name);
    this.spec = spec;
    this.title = this.caption.appendChild(element("h3"));
    this.zoomButtons.hidden = true;
    this.element.classList.add("sl-chart");
    this.listen({
      point: (x, y) => {
        const dot = this.#dotAt(x, y, false);
        this.canvas.style.cursor = this.#dotAt(x, y, true) ? "grab" : "default";
        view.point(dot?.label ? { tip: { text: () => dot.label, over: this.canvas, at: [dot.x, dot.y] } } : {});
      },
      tap: (x, y) => this.#take(this.#dotAt(x, y, true)),
      drag: ({ x, y, dx, dy }) => {
        if (!this.#isDragged) this.held = this.#take(this.#dotAt(x - dx, y - dy, true));
        this.#isDragged = true;
        if (this.held) this.#move(this.held, x, y);
      },
      drop: () => {
        [this.held, this.#isDragged] = [undefined, false];
      },
    });
    // A finger on a grip drags it, and anywhere else scrolls the page.
    /** @param {TouchEvent} event */
    const touch = ({ touches: [{ clientX, clientY }] }) => {
      const { left, top } = this.canvas.getBoundingClientRect();
      return this.#dotAt(clientX - left, clientY - top, true);
    };
    this.canvas.addEventListener("touchstart", (event) => touch(event) && event.preventDefault(), { passive: false });
  }

  #isDragged = false;

  draw() {
    const { name, title, marks, x, y } = this.spec;
    write(this.title, title);
    this.element.dataset.name = this.name = name;
    const hasGrips = marks.some((mark) => mark.grip);
    const label = [title, y.label, x.label, hasGrips && this.view.data.words.chart_keys].filter(Boolean).join(". ");
    this.canvas.setAttribute("aria-label", label);
    this.canvas.role = hasGrips ? "application" : "img";
    const pen = this.begin();
    if (pen) this.drawn = drawChart(pen, this.box, this.spec, this.view.data.colors);
  }

  /** @param {number} x @param {number} y @param {boolean} gripped */
  #dotAt(x, y, gripped) {
    const dots = (this.drawn?.dots ?? []).filter((dot) => !gripped || dot.grip);
    /** @param {Dot} dot */
    const distance = (dot) => Math.hypot(dot.x - x, dot.y - y);
    const [nearest] = dots.filter((dot) => distance(dot) < REACH).sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) < 6) return nearest;
    return dots.find((dot) => dot.box && holds(dot.box, x, y)) ?? nearest;
  }

  /** @param {Dot | undefined} dot */
  #take(dot) {
    if (dot) this.onGrip(dot.grip, dot.i);
    this.#cursor = dot ?? this.#cursor;
    return dot;
  }

  /** @param {Dot} dot @param {number} x @param {number} y */
  #move(dot, x, y) {
    this.onGrip(dot.grip, dot.i, this.drawn?.valuesAt(x, y));
  }

  /** The dots with a grip as they are now, and which of them the keys move. */
  #grips() {
    const dots = (this.drawn?.dots ?? []).filter((dot) => dot.grip);
    const at = dots.findIndex(({ grip, i }) => grip === this.#cursor?.grip && i === this.#cursor.i);
    return { dots, at: Math.max(at, 0) };
  }

  /** @override @param {number} dx @param {number} dy */
  step(dx, dy) {
    const { dots, at } = this.#grips();
    const dot = this.#take(dots[at]);
    if (dot && (dx || dy)) this.#move(dot, dot.x + KEY_STEP * dx, dot.y + KEY_STEP * dy);
  }

  /** @override */
  choose() {
    const { dots, at } = this.#grips();
    this.view.point({ word: this.#take(dots[(at + 1) % dots.length])?.label });
  }

  /** @override */
  forFile() {
    return { title: this.spec.title, note: "", width: 720, height: 520 };
  }

  /** @override @param {Pen} pen @param {Box} box */
  paintForFile(pen, box) {
    drawChart(pen, box, this.spec, this.view.data.colors);
  }

  /** @override */
  ownData() {
    return { charts: [{ ...this.spec, marks: this.spec.marks.map((mark) => ({ ...mark, grip: "" })) }] };
  }
}
