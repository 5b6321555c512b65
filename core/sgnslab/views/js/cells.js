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

/** The cells of some words with each other. */
export class Block {
  /** @param {Cells} cells @param {Objective} objective */
  constructor(cells, objective) {
    const size = cells.words.length;
    const triangle = unpack(cells.n_wc);
    this.size = size;
    this.words = cells.words;
    this.contexts = cells.contexts ?? cells.words;
    this.rows = new Map(cells.words.map((word, row) => [word, row]));
    this.n_w = unpack(cells.n_w);
    this.noise = unpack(cells.noise);
    this.n_wc = new Float64Array(size * size);
    for (let w = 0, p = 0; w < size; w++) {
      for (let c = 0; c <= w; c++) this.n_wc[w * size + c] = this.n_wc[c * size + w] = triangle[p++];
    }
    const given = Object.entries(cells.given).map(([name, packed]) => [name, unpack(packed)]);
    this.formulas = formulasOf(objective, Object.fromEntries(given));
  }

  /** Write a quantity for every cell. @param {string} quantity @param {number} k @param {Floats | undefined} theta @param {Floats} out */
  compute(quantity, k, theta, out) {
    const { size, n_wc, noise } = this;
    const formula = this.formulas[quantity];
    for (let w = 0, at = 0; w < size; w++) {
      const k_n_w = k * this.n_w[w];
      for (let c = 0; c < size; c++, at++) {
        out[at] = formula(n_wc[at], k_n_w * noise[c], theta ? theta[at] : NaN, at);
      }
    }
  }

  /** The row and column of a word and a context, if both are here. @param {string[]} pair */
  find(pair) {
    const [w, c] = pair.map((word) => this.rows.get(word));
    return w === undefined || c === undefined ? undefined : [w, c];
  }
}

/** θ = W Cᵀ, row by row. @param {Fit} fit @param {number} size */
export function product(fit, size) {
  const [W, C] = [unpack(fit.W ?? {}), unpack(fit.C ?? {})];
  const dim = W.length / size;
  const theta = new Float64Array(size * size);
  for (let w = 0; w < size; w++) {
    for (let c = 0; c < size; c++) {
      let sum = 0;
      for (let f = 0; f < dim; f++) sum += W[w * dim + f] * C[c * dim + f];
      theta[w * size + c] = sum;
    }
  }
  return theta;
}
