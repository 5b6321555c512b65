// word2vec in two dimensions, trained in the browser on a few sentences, or on a table of yes and no.

import { button, element, prefersStillness, write } from "./dom.js";
import { fill, signed } from "./numbers.js";
import { Optimum } from "./optimum.js";
import { Player } from "./player.js";
import { meanOfDraws, oneDraw, tableOf, wholeGradient } from "./pulls.js";
import { Run } from "./run.js";
import { sentencesOf, vocabularyOf } from "./sentences.js";
import { added, counts, dot, misfit, responsesAndWeights, scaled, sigmoid, sum } from "./training.js";
import { View } from "./view.js";

/** @import {ChartMark, Data, Report, State} from "./types.js" */
/** @import {Sum} from "./pulls.js" */
/** @import {Chosen, Problem, Rows, Vectors} from "./training.js" */

const MOST_WORDS = 24;
const DRAWS_A_FRAME = 8;
const MOST_DRAWS = 500_000; // in an average
const LOW = 700; // pixels, under which two rows of heatmaps would be too small to read

/** The direction of a line through 0 with every word on one side and every context on the other, if there is one. @param {Vectors} vectors */
function partingLine({ W, C }) {
  const angles = [...W, ...C.map((v) => scaled(-1, v))].map(([x, y]) => Math.atan2(y, x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = Math.max(...gaps);
  if (widest < 1.02 * Math.PI) return undefined;
  const middle = angles[gaps.indexOf(widest)] + widest / 2;
  return [-Math.sin(middle), Math.cos(middle)];
}

export class Playground extends View {
  run = new Run([[0]], 1);
  names = { W: [""], C: [""] };
  /** @type {Chosen} */ chosen = { side: "W", i: 0 };
  /** @type {Rows | undefined} */ table; // of yes and no, as the visitor has left it
  loss = NaN; // with the ridge
  optimum = new Optimum(() => this.refresh());
  /** @type {Data | undefined} */ #sent;
  #countedFor = "";
  #warning = "";
  #seed = 1;
  #reach = 2; // of the plane
  #isAveraging = false;

  /** @param {Element} parent @param {Report} report */
  constructor(parent, report) {
    super(parent, report);
    this.root.classList.add("sl-playground");
    this.player = new Player(this, {
      step: () => {
        this.#step(1);
        if (this.isSampling && this.#hasPairs) this.chosen = { side: "W", i: this.run.drawn(this.state.k).w };
      },
      restart: () => this.#restart(),
      play: () => this.#play(),
    });
    this.averageButton = this.player.element.appendChild(button("", "", () => this.#average()));
    this.player.buttons[0].addEventListener("click", () => {
      this.#isAveraging = false;
    });
    this.sentences = element("textarea", { spellcheck: "false" });
    this.sentences.oninput = () => this.change({ text: this.sentences.value }, false);
    this.sentences.onblur = () => this.change({ text: this.sentences.value }, true);
    this.label = element("b");
    this.written = element("div", { class: "sl-pulls" });
    this.editor = element("label", { class: "sl-sentences" }, this.label, this.sentences);
    this.sides = this.root.appendChild(element("p", { class: "sl-sides" }));
  }

  /** The heatmaps' words come from the sentences, so the browser adds them to what Python sent. @override @param {Data} sent @param {State} state */
  show(sent, state) {
    if (sent === this.data) return super.show(sent, state);
    this.#sent = sent;
    const { table, editable } = sent.details;
    this.root.classList.toggle("sl-low", sent.height < LOW);
    this.extras = table ? [] : editable ? [this.written, this.editor] : [this.written];
    this.sides.hidden = !editable;
    if (table) this.names = { W: table.rows, C: table.columns };
    const cells = {
      words: this.names.W,
      contexts: this.names.C,
      n_wc: {},
      n_w: {},
      noise: {},
      given: {},
      example: [0, 0],
    };
    super.show({ ...sent, cells }, state);
  }

  /** @override */
  remove() {
    this.optimum.stop();
    super.remove();
  }

  /** A click on a cell flips it in a table, and otherwise chooses its word. @override @param {Partial<State>} changes @param {boolean} final */
  change(changes, final) {
    if (!changes.cell) return super.change(changes, final);
    const [w, c] = [this.names.W.indexOf(changes.cell[0]), this.names.C.indexOf(changes.cell[1])];
    this.chosen = { side: "W", i: w };
    if (this.table) {
      this.table[w][c] = 1 - this.table[w][c];
      this.player.play();
    }
    this.refresh();
  }

  get #hasPairs() {
    return Boolean(this.table) || sum(this.run.n.flat()) > 0;
  }

  get isSampling() {
    return this.state.update === "sampled";
  }

  /** word2vec's own way has no ridge, and its draws are what make the weights. @returns {Problem} */
  get problemNow() {
    const { k, ridge, weighted } = this.state;
    if (this.table) return { x: this.table, weights: this.table.map((row) => row.map(() => 1)), ridge };
    const { x, weights } = responsesAndWeights(this.run.n, k);
    if (this.isSampling) return { x, weights, ridge: 0 };
    const mean = sum(weights.flat()) / weights.length ** 2;
    return { x, weights: weighted ? weights : weights.map((row) => row.map(() => mean)), ridge };
  }

  /** @override */
  prepare() {
    this.#count();
    const { run, data, names, problemNow: problem } = this;
    const { words } = data;
    const hasPairs = this.#hasPairs;
    write(this.problem, hasPairs ? this.#warning : words.no_pairs);
    this.root.classList.toggle("sl-empty", !hasPairs);
    this.root.classList.toggle("sl-sampling", this.isSampling);
    for (const input of this.root.querySelectorAll("[data-control=ridge], [data-control=weighted]")) {
      input.toggleAttribute("inert", this.isSampling);
    }
    write(this.label, words.sentences);
    write(this.averageButton, words.average);
    Object.assign(this.averageButton, {
      hidden: !this.isSampling,
      title: words.average_hint,
      ariaLabel: words.average,
    });
    this.player.update();
    if (!hasPairs) return;

    const fitted = run.vectors.W.flatMap((v) => run.vectors.C.map((u) => sigmoid(dot(v, u))));
    const x = problem.x.flat();
    /** @type {Record<string, number[]>} */
    const values = { observed: x, rebuilt: fitted, missed: x.map((each, at) => each - fitted[at]) };
    if (!this.isSampling || this.#averagedAt !== this.state.k) run.average = undefined;
    const setting = { data, run, problem, names };
    let pulls = this.table ? undefined : wholeGradient(setting, this.chosen);
    if (run.average) pulls = meanOfDraws(setting, this.chosen);
    else if (this.isSampling) {
      // At rest the pair is one of the chosen vector's. In play, all pairs must be equally likely.
      pulls = oneDraw(setting, run.drawn(this.state.k, this.player.isPlaying ? undefined : this.chosen));
    }
    const { side, i } = pulls?.chosen ?? this.chosen;
    this.#marked = this.table ? [] : [side === "W" ? { row: i } : { column: i }];
    for (const heatmap of this.heatmaps) heatmap.spec = { ...heatmap.spec, values: values[heatmap.name] };
    if (pulls) this.written.replaceChildren(tableOf(pulls, run.average ? 4 : 2));
    this.#drawPlane(pulls);
    this.#drawLosses(problem);
  }

  /** @type {import("./matrix_drawing.js").Mark[]} */ #marked = [];
  #averagedAt = 0; // the k of the average

  /** @override */
  marks() {
    return [...this.#marked, ...super.marks()];
  }

  /** Begin again if the sentences or the window have changed. */
  #count() {
    const { state, data } = this;
    const { table, longest } = data.details;
    const key = JSON.stringify(table ? table.x : [state.text, state.window]);
    if (key === this.#countedFor || !this.#sent) return;
    this.#countedFor = key;
    this.table = table && structuredClone(table.x);
    if (this.table) {
      this.run = new Run(this.table, this.#seed);
      for (let i = 0; i < 1500; i++) this.run.descend(this.problemNow);
      return;
    }
    Object.assign(
      this.sentences,
      { maxLength: longest },
      this.sentences.value === state.text ? {} : { value: state.text },
    );
    const sentences = sentencesOf(state.text);
    const { words, all } = vocabularyOf(sentences, MOST_WORDS);
    this.#warning =
      all > MOST_WORDS ? fill(data.words.too_many, (name) => String(name === "all" ? all : MOST_WORDS)) : "";
    const n = counts(sentences, words, state.window);
    if (String(words) === String(this.names.W))
      this.run = Object.assign(new Run(n, this.#seed), { vectors: this.run.vectors });
    else {
      this.run = new Run(n, this.#seed);
      const wanted = words.includes(state.word) ? state.word : words[1];
      this.chosen = { side: "W", i: Math.max(words.indexOf(wanted), 0) };
    }
    if (words.length) this.names = { W: words, C: words };
    this.show(this.#sent, state);
  }

  #restart() {
    this.table &&= structuredClone(this.data.details.table.x);
    this.run = new Run(this.run.n, ++this.#seed);
  }

  /** A vector under the hand stays there. Returns the loss that was gained. @param {number} times */
  #step(times) {
    const { run } = this;
    const { held } = this.charts[0];
    const side = held?.grip === "W" ? "W" : "C";
    const place = held && run.vectors[side][held.i];
    if (!this.#hasPairs) return 0;
    let gain = 0;
    for (let i = 0; i < times; i++) {
      if (this.isSampling) run.nudge(this.state.k);
      else gain = run.descend(this.problemNow);
      if (held && place) run.vectors[side][held.i] = place;
    }
    return gain;
  }

  #play() {
    const { run, state } = this;
    if (!this.#hasPairs) return false;
    if (this.#isAveraging && this.isSampling) {
      run.addToAverage(state.k, Math.min(Math.ceil((run.average?.draws ?? 1) / 8), 60_000 / (state.k + 1)) | 0);
      this.#averagedAt = state.k;
      return (run.average?.draws ?? 0) < MOST_DRAWS;
    }
    // A table refits by itself after a click, and then rests.
    if (this.table) return this.#step(prefersStillness() ? 1500 : 4) > 1e-6;
    this.#step(this.isSampling ? DRAWS_A_FRAME : 1);
    return true;
  }

  #average() {
    this.run.average = undefined;
    this.#isAveraging = true;
    this.player.play();
  }

  /** @param {Sum | undefined} pulls */
  #drawPlane(pulls) {
    const [{ colors, words, charts }, [plane], { vectors }] = [this.data, this.charts, this.run];
    const farthest = Math.max(...[...vectors.W, ...vectors.C].flat().map(Math.abs));
    // The plane grows with the vectors, but never under the hand.
    if (!plane.held && (farthest > 0.92 * this.#reach || farthest < 0.4 * this.#reach)) {
      this.#reach = Math.max(1.2 * farthest, 2);
    }
    /** @type {ChartMark[]} */
    const marks = [
      { type: "dots", color: colors.context, hollow: true, width: 4, at: vectors.C, labels: this.names.C, grip: "C" },
      { type: "dots", color: "ink", at: vectors.W, labels: this.names.W, grip: "W" },
    ];
    const isNegative = dot(added(vectors.W), added(vectors.C)) < 0; // the mean θ
    const across = this.data.details.editable && isNegative ? partingLine(vectors) : undefined;
    if (across) {
      const at = [-this.#reach, this.#reach].map((end) => scaled(end, across));
      marks.push({ type: "line", color: colors.grey, dashed: true, at });
    }
    write(this.sides, words.two_sides);
    this.sides.style.visibility = across ? "" : "hidden"; // so that nothing moves when it appears
    let { title } = charts[0];
    if (pulls) {
      const { side, i } = pulls.chosen;
      const v = vectors[side][i];
      const longest = Math.max(...[...pulls.terms, pulls.total].map((term) => Math.hypot(...term.pull)), 1e-3);
      const times = 2 ** Math.floor(Math.log2((0.7 * this.#reach) / longest));
      /** @param {{pull: number[]}} term */
      const arrow = ({ pull }) => [...v, ...added([v, scaled(times, pull)])];
      marks.unshift(
        { type: "arrows", color: "", colors: pulls.terms.map((term) => term.color), at: pulls.terms.map(arrow) },
        { type: "arrows", color: colors.chosen, width: 3.5, at: [arrow(pulls.total)] },
      );
      marks[side === "W" ? 3 : 2].colors = vectors[side].map((_, j) =>
        j === i ? colors.chosen : side === "W" ? "ink" : colors.context,
      );
      title += fill(words.arrow_scale, () => (times < 1 ? `1/${1 / times}` : String(times)));
    }
    const axis = { range: [-this.#reach, this.#reach] };
    plane.spec = { ...charts[0], title, x: axis, y: axis, marks };
    plane.onGrip = (grip, i, to) => {
      this.chosen = { side: grip === "W" ? "W" : "C", i };
      if (to) [this.run.vectors[this.chosen.side][i], this.run.average] = [to, undefined];
      this.refresh();
    };
  }

  /** @param {Problem} problem */
  #drawLosses(problem) {
    const [{ charts, colors, words }, { run, optimum }] = [this.data, this];
    this.loss = run.record(problem);
    if (!charts[1]) return;
    optimum.update(problem, run.vectors);
    const { best } = optimum;
    /** The lesson gives a loss without the ridge, so the two are written apart. @param {string} template @param {number} total @param {number} loss */
    const inParts = (template, total, loss) =>
      fill(template, (name) => signed(name === "loss" ? loss : total - loss, 1));
    const steps = [run.losses[0][0], Math.max(run.steps, run.losses[0][0] + 20)];
    const values = run.losses.map(([, value]) => value);
    const [low, high] = [Math.min(...values, best?.loss ?? Infinity), Math.max(...values)];
    const margin = 0.06 * (high - low) + 0.01 * high;
    this.charts[1].spec = {
      ...charts[1],
      title: inParts(words.loss_now, this.loss, misfit(problem, run.vectors)),
      legend: [[best ? inParts(words.loss_best, best.loss, best.misfit) : "…", colors.grey]],
      x: { range: steps, label: words.steps },
      y: { range: [low - margin, high + margin] },
      marks: [
        { type: "line", color: colors.grey, dashed: true, at: best ? steps.map((step) => [step, best.loss]) : [] },
        { type: "line", color: "ink", width: 2, at: run.losses },
        { type: "dots", color: "ink", width: 3, at: run.losses.slice(-1) },
      ],
    };
  }
}
