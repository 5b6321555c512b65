// A live view: heatmaps, charts, a map, a trace and controls that share one state and one pointer.
// It knows nothing of its host. It is given data and a state, and reports changes of state.

import { answerList } from "./answers.js";
import { Block, OF_FIT, product } from "./cells.js";
import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { applyLook, arrange, button, element, paperBehind, readableInk, rootIn, write } from "./dom.js";
import { showK } from "./formula.js";
import { MapFigure } from "./map.js";
import { Heatmap } from "./matrix.js";
import { clamp, fill, precise } from "./numbers.js";
import { Series } from "./previews.js";
import { TracePanel } from "./trace.js";

/** @import {Data, Floats, Report, State} from "./types.js" */
/** @import {Mark} from "./matrix_drawing.js" */
/** @typedef {{text: () => string, over: Element, at?: number[]}} Tip */
/** @typedef {{cell?: number[], word?: string, marks?: Mark[], tip?: Tip}} Pointed */

// The parts of the matrix that a formula's term speaks of. Any other term speaks of the cell.
/** @type {Record<string, (keyof Mark)[]>} */
const PARTS = { n_w: ["row"], v_w: ["row"], noise: ["column"], v_c: ["column"], k: [], sigma: [] };

const NOTHING_CHOSEN = { cell: [], word: "", words: [], analogy: [], map_camera: [], matrix_camera: [] };

export class View {
  data = /** @type {Data} */ ({});
  state = /** @type {State} */ ({});
  received = 0; // counts the times that new data came
  theme = { ink: "", paper: "", font: "" };
  /** @type {Block | undefined} */ block;
  /** @type {{values?: Floats, real: boolean}} */ theta = { real: false };
  /** @type {Heatmap[]} */ heatmaps = [];
  /** @type {Chart[]} */ charts = [];
  /** @type {HTMLElement[]} */ extras = []; // what a special kind of view puts after its figures
  /** @type {Partial<State>} */ #own = {};
  /** @type {MapFigure | undefined} */ map;
  /** @type {TracePanel | undefined} */ trace;
  /** @type {HTMLElement | undefined} */ #answers;
  /** @type {Pointed} */ #pointed = {};
  #fits = new Series(() => new Float32Array(), true);
  #frame = 0;
  #isStale = true;

  /** @param {Element} parent @param {Report} report */
  constructor(parent, report) {
    this.report = report;
    this.problem = element("p", { class: "sl-problem", role: "alert" });
    this.notice = element("p", { class: "sl-notice", role: "status" });
    this.controls = new Controls(this);
    this.guide = element("div", { class: "sl-guide" });
    this.grid = element("div");
    this.tip = element("div", { class: "sl-tip", "aria-hidden": "true" });
    this.spoken = element("div", { class: "sl-spoken", "aria-live": "polite" });
    this.root = rootIn(parent, "sl-view");
    this.root.append(this.controls.element, this.problem, this.notice, this.grid, this.tip, this.spoken);
    Object.assign(this.root, { view: this }); // for tests and the curious
    // The style sheet gives the colour a transition, so that a change of theme can be heard.
    this.root.ontransitionend = () => this.refresh();
    this.observer = new ResizeObserver(() => this.refresh());
    this.observer.observe(this.root);
    document.fonts.ready.then(() => this.redraw());
  }

  /** @param {Data} data @param {State} state */
  show(data, state) {
    if (data !== this.data) this.#receive(data);
    this.state = { ...NOTHING_CHOSEN, ...state, ...this.#own };
    this.refresh();
  }

  remove() {
    this.observer.disconnect();
    cancelAnimationFrame(this.#frame);
    this.root.remove();
  }

  /** @param {Partial<State>} changes @param {boolean} final */
  change(changes, final) {
    const names = Object.keys(changes);
    if (names.every((name) => name in this.#own)) {
      Object.assign(this.#own, changes);
      this.show(this.data, this.state);
    } else if (names.every((name) => this.data.offers.includes(name))) {
      this.report({ ...this.#displacedBy(changes), ...changes }, final);
    }
  }

  /** A new question replaces the other kind and the camera, and a trace goes with its words. @param {Partial<State>} changes */
  #displacedBy({ word, analogy, words }) {
    const losesCell = words && !this.state.cell.every((each) => words.includes(each));
    // Search boxes that stand apart from their map do not know its camera.
    const mayHaveCamera = this.state.map_camera.length || this.data.offers.includes("analogy");
    return {
      ...(word !== undefined && this.state.analogy.length && { analogy: [] }),
      ...(analogy && this.state.word && { word: "" }),
      ...((word !== undefined || analogy) && mayHaveCamera && { map_camera: [] }),
      ...(losesCell && { cell: [] }),
    };
  }

  /** A special kind of view works out its figures here, before each update. */
  prepare() {}

  /** @param {Pointed} pointed */
  point(pointed) {
    this.#pointed = pointed;
    if (this.root.querySelector(":focus-visible")) write(this.spoken, pointed.tip?.text() ?? pointed.word ?? "");
    this.redraw();
  }

  /** @param {string} term @param {Element} over */
  pointAtTerm(term, over) {
    const { block, data } = this;
    if (!block || !data.cells) return;
    const [row, column] = block.find(this.state.cell) ?? data.cells.example;
    const parts = PARTS[term] ?? ["row", "column"];
    const mark = Object.fromEntries(parts.map((part) => [part, { row, column }[part]]));
    const text = () => {
      const numbers = {
        k: this.state.k,
        n_wc: block.n_wc[row * block.width + column],
        n_w: block.n_w[row],
        noise: block.noise[column],
      };
      /** @type {Record<string, string>} */
      const names = { word: block.words[row], context: block.contexts[column] };
      return fill(
        data.words[`term_${term}`],
        (name) => names[name] ?? precise(numbers[/** @type {keyof typeof numbers} */ (name)]),
      );
    };
    this.point({ marks: parts.length ? [mark] : [], tip: { text, over } });
  }

  /** What the pointer lights in every heatmap. @returns {Mark[]} */
  marks() {
    const { cell, word, marks } = this.#pointed;
    const row = this.block?.rows.get(word ?? "");
    if (cell) return [{ row: cell[0], column: cell[1] }];
    return marks ?? (row === undefined ? [] : this.#asRowAndColumn({ row }, { column: row }));
  }

  /** A column stands for a word of the map only if there is one vocabulary. @template T @param {T[]} both */
  #asRowAndColumn(...both) {
    return this.block?.hasTwoVocabularies ? both.slice(0, 1) : both;
  }

  /** What it lights on the map; or else the chosen cell's words, or a word that has just been picked. */
  litWords() {
    const { word } = this.#pointed;
    const rows = this.marks().flatMap(({ row, column }) => this.#asRowAndColumn(row, column).flatMap((i) => i ?? []));
    const words = word ? [word] : rows.map((row) => this.block?.words[row] ?? "");
    return [
      ...new Set(
        words.length ? words : this.trace ? this.#asRowAndColumn(...this.state.cell) : (this.data.map?.lit ?? []),
      ),
    ];
  }

  /** @param {{values?: Floats, real: boolean}} found @param {"fit" | "map"} part */
  statusOf({ values, real }, part) {
    return real || this.data.problem ? "" : values ? this.data.words.preview : (this.data.waiting[part] ?? "");
  }

  about() {
    const { k, dim } = this.state;
    return fill(this.data.about, (name) => (name === "k" ? String(k) : `${dim} dimension${dim === 1 ? "" : "s"}`));
  }

  /** Draw again, with the same numbers. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#isStale) this.#update();
      for (const figure of [...this.heatmaps, ...this.charts, this.map]) figure?.draw();
      this.#placeTip();
    });
  }

  /** Work out the numbers again, and draw them. */
  refresh() {
    this.#isStale = true;
    if (this.received) this.redraw();
  }

  /** Rebuild only what has changed, so that a drag, a zoom or the focus outlasts new data. @param {Data} sent */
  #receive(sent) {
    const old = this.data;
    const data = /** @type {Data} */ (reusing(old, sent));
    this.data = Object.assign(sent, data);
    this.received++;
    write(this.problem, data.problem ?? "");
    write(this.notice, (data.notices ?? []).join(" "));
    this.grid.className = `sl-grid sl-${data.layout}`;
    applyLook(this.root, data);
    if (data.own !== old.own) this.#own = { ...data.own };

    this.controls.receive(data.controls);
    const newCells = data.cells !== old.cells || data.objective !== old.objective;
    if (newCells) [this.block, this.#pointed] = [data.cells && new Block(data.cells, data.objective), {}];
    const { block } = this;
    if (newCells || data.series !== old.series) this.#fits = new Series((fit) => product(fit, block), true);
    this.#fits.receive(
      data.fit,
      data.previews.filter((fit) => fit.W),
    );
    if (newCells || data.matrices !== old.matrices) {
      this.heatmaps = block ? data.matrices.map((spec) => new Heatmap(this, spec, block)) : [];
      const notes = data.matrices.map(({ title, note }) => element("p", {}, element("b", {}, `${title}. `), note));
      const reset = button(data.words.reset, data.words.reset, () => this.change({ words: [] }, true));
      this.guide.replaceChildren(...notes, element("p", { class: "sl-invitation" }, data.words.invitation), reset);
    }
    this.map = data.map && (this.map ?? new MapFigure(this));
    if (data.map) this.map?.receive(data.map, data.previews);
    this.trace = data.trace && (this.trace ?? new TracePanel(this));
    this.charts = data.charts.map((spec, i) => Object.assign(this.charts[i] ?? new Chart(this, spec), { spec }));
    if (data.answers !== old.answers) this.#answers = data.answers && answerList(this, data.answers);
    const figures = [...this.heatmaps, this.trace, this.trace && { element: this.guide }, this.map, ...this.charts];
    const after = this.#answers ? [this.#answers] : this.extras;
    arrange(this.grid, [...figures.flatMap((part) => part?.element ?? []), ...after]);
  }

  #update() {
    const { data, state, root } = this;
    this.#isStale = false;
    this.prepare();
    const paper = paperBehind(root);
    this.theme = { ink: readableInk(root, paper), paper, font: getComputedStyle(root).fontFamily };
    root.style.setProperty("--sl-paper", this.theme.paper);
    const needsTheta = data.matrices.some(({ quantity }) => OF_FIT.includes(quantity)) || data.fit?.W;
    this.theta = needsTheta
      ? this.#fits.at(state, data.objective)
      : { real: data.fit?.k === state.k && data.fit.dim === state.dim };
    this.grid.classList.toggle("sl-own-words", state.words?.length > 0);
    showK(root, state.k);
    for (const part of [this.controls, ...this.heatmaps, this.map, this.trace]) part?.update();
  }

  #placeTip() {
    const [{ tip }, { root }] = [this.#pointed, this];
    this.tip.hidden = !tip;
    if (!tip) return;
    write(this.tip, tip.text());
    const [frame, over] = [root.getBoundingClientRect(), tip.over.getBoundingClientRect()];
    const scale = root.offsetWidth / frame.width;
    const [x, y] = tip.at ?? [0, over.height * scale];
    const left = clamp((over.left - frame.left) * scale + x + 14, 0, root.offsetWidth - this.tip.offsetWidth);
    const top = Math.min((over.top - frame.top) * scale + y + 14, root.offsetHeight - this.tip.offsetHeight);
    this.tip.style.translate = `${left}px ${top}px`;
  }
}

/** `fresh`, with each part that equals a part of `old` replaced by that very object. @param {any} old @param {any} fresh @returns {any} */
function reusing(old, fresh) {
  if (old === fresh || !old || !fresh || typeof fresh !== "object") return fresh;
  const names = Object.keys(fresh);
  const made = Array.isArray(fresh) ? /** @type {any} */ ([]) : {};
  for (const name of names) made[name] = reusing(old[name], fresh[name]);
  return names.length === Object.keys(old).length && names.every((name) => made[name] === old[name]) ? old : made;
}
