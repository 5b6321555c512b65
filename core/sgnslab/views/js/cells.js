// The arithmetic of single cells, as in cells.py and objectives/. A test holds the two together.

import { unpack } from "./numbers.js";

/** @import {Cells, Fit, Floats, Objective} from "./types.js" */
/** @typedef {(n: number, m: number, theta: number, at: number) => number} Formula  of real pairs and negatives */

/** @type {Record<string, Formula>} */
const OF_CELLS = {
  counts: (n) => n,
  negatives: (_, m) => m,
  trials: (n, m) => n + m,
  responses: (n, m) => (n > 0 ? n / (n + m) : 0),
  pmi: (n, m) => (n > 0 ? Math.log(n / m) : -Infinity),
  sppmi: (n, m) => (n > m ? Math.log(n / m) : 0),
  log_counts: (n) => Math.log(n),
  equal: () => 1,
};
export const OF_FIT = ["fitted", "predicted", "residuals"];

/**
 * Every quantity's formula under an objective.
 * @param {Objective} objective @param {Record<string, Floats>} given
 * @returns {Record<string, Formula>}
 */
export function formulasOf(objective, given = {}) {
  /** @type {Record<string, Formula>} */
  const all = { ...OF_CELLS, capped: (n) => Math.min(1, n / objective.x_max) ** 0.75 };
  all.weights = given.weights ? (_n, _m, _t, at) => given.weights[at] : all[objective.weighting];
  all.target = given.target ? (_n, _m, _t, at) => given.target[at] : all[objective.target];
  all.fitted = (_n, _m, theta) => theta;
  all.predicted = objective.link === "sigmoid" ? (_n, _m, theta) => 1 / (1 + Math.exp(-theta)) : all.fitted;
  const [observed, predicted] = [objective.link ? all.responses : all.target, all.predicted];
  all.residuals = (n, m, theta, at) => observed(n, m, theta, at) - predicted(n, m, theta, at);
  return all;
}

/** The cells of some words with some contexts. */
export class Block {
  /** @param {Cells} cells @param {Objective} objective */
  constructor(cells, objective) {
    this.words = cells.words;
    this.contexts = cells.contexts ?? cells.words;
    this.height = this.words.length;
    this.width = this.contexts.length;
    this.hasTwoVocabularies = Boolean(cells.has_two_vocabularies);
    this.rows = new Map(this.words.map((word, row) => [word, row]));
    this.columns = new Map(this.contexts.map((context, column) => [context, column]));
    this.n_w = unpack(cells.n_w);
    this.noise = unpack(cells.noise);
    this.n_wc = inFull(unpack(cells.n_wc), this.height, this.width);
    const given = Object.entries(cells.given).map(([name, packed]) => [name, unpack(packed)]);
    this.formulas = formulasOf(objective, Object.fromEntries(given));
  }

  /** Write a quantity for every cell. @param {string} quantity @param {number} k @param {Floats | undefined} theta @param {Floats} out */
  compute(quantity, k, theta, out) {
    const { height, width, n_wc, noise } = this;
    const formula = this.formulas[quantity];
    for (let w = 0, at = 0; w < height; w++) {
      const k_n_w = k * this.n_w[w];
      for (let c = 0; c < width; c++, at++) {
        out[at] = formula(n_wc[at], k_n_w * noise[c], theta ? theta[at] : NaN, at);
      }
    }
  }

  /** The row and column of a word and a context, if both are here. @param {string[]} pair */
  find([word, context]) {
    const [w, c] = [this.rows.get(word), this.columns.get(context)];
    return w === undefined || c === undefined ? undefined : [w, c];
  }
}

/** Symmetric counts travel as their lower triangle. @param {Floats} sent @param {number} height @param {number} width */
function inFull(sent, height, width) {
  if (sent.length === height * width) return sent;
  const whole = new Float64Array(height * width);
  for (let w = 0, p = 0; w < height; w++) {
    for (let c = 0; c <= w; c++) whole[w * width + c] = whole[c * width + w] = sent[p++];
  }
  return whole;
}

/** θ = W Cᵀ, row by row. @param {Fit} fit @param {{height: number, width: number}} shape */
export function product(fit, { height, width } = { height: 0, width: 0 }) {
  const [W, C] = [unpack(fit.W ?? {}), unpack(fit.C ?? {})];
  const dim = W.length / height;
  const theta = new Float64Array(height * width);
  for (let w = 0; w < height; w++) {
    for (let c = 0; c < width; c++) {
      let sum = 0;
      for (let f = 0; f < dim; f++) sum += W[w * dim + f] * C[c * dim + f];
      theta[w * width + c] = sum;
    }
  }
  return theta;
}
