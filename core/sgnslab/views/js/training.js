// word2vec in two dimensions: paper.py again, for the browser. A test holds the two together.
// A matrix is a list of rows, with a row for each word w and a column for each context c.

/** @typedef {number[][]} Rows */
/** @typedef {{x: Rows, weights: Rows, ridge: number}} Problem */
/** @typedef {{W: Rows, C: Rows}} Vectors */
/** @typedef {{side: "W" | "C", i: number}} Chosen  one of them */

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} u @param {number[]} v */
export const dot = (u, v) => u[0] * v[0] + u[1] * v[1];
/** @param {number} by @param {number[]} v */
export const scaled = (by, v) => [by * v[0], by * v[1]];
/** @param {Rows} vectors */
export const added = (vectors) => [0, 1].map((f) => sum(vectors.map((v) => v[f])));
/** @param {number} theta */
export const sigmoid = (theta) => 1 / (1 + Math.exp(-theta));
/** log(1 + exp θ), written so that it cannot overflow. @param {number} theta */
export const softplus = (theta) => Math.max(theta, 0) + Math.log1p(Math.exp(-Math.abs(theta)));

/** n_wc: how often c is at most `window` places from w. @param {string[][]} sentences @param {string[]} words @param {number} window */
export function counts(sentences, words, window) {
  const n = words.map(() => words.map(() => 0));
  for (const sentence of sentences) {
    const text = sentence.map((word) => words.indexOf(word)).filter((row) => row >= 0);
    for (const [i, w] of text.entries()) {
      for (const [j, c] of text.entries()) if (j !== i && Math.abs(j - i) <= window) n[w][c]++;
    }
  }
  return n;
}

/** weight_wc = n_wc + k n_w P(c), and x_wc = n_wc / weight_wc. @param {Rows} n @param {number} k */
export function responsesAndWeights(n, k) {
  const n_w = n.map(sum);
  const weights = n.map((row, w) => row.map((n_wc, c) => n_wc + (k * n_w[w] * n_w[c]) / sum(n_w)));
  return { x: n.map((row, w) => row.map((n_wc, c) => n_wc / (weights[w][c] || 1))), weights };
}

/** Σ weight_wc [log(1 + exp θ_wc) − x_wc θ_wc], which is word2vec's own loss. @param {Problem} problem @param {Vectors} vectors */
export function misfit({ x, weights }, { W, C }) {
  return sum(W.map((v, w) => sum(C.map((u, c) => weights[w][c] * (softplus(dot(v, u)) - x[w][c] * dot(v, u))))));
}

/** L = misfit + λ/2 (|W|² + |C|²). @param {Problem} problem @param {Vectors} vectors */
export function loss(problem, { W, C }) {
  return misfit(problem, { W, C }) + (problem.ridge / 2) * sum([...W, ...C].map((v) => dot(v, v)));
}

/** weight_wc (x_wc − σ(θ_wc)): how hard each cell pulls its two vectors together. @param {Problem} problem @param {Vectors} vectors */
export function pulls({ x, weights }, { W, C }) {
  return W.map((v, w) => C.map((u, c) => weights[w][c] * (x[w][c] - sigmoid(dot(v, u)))));
}

/** ∂L/∂v_w = λ v_w − Σ_c pull_wc v_c, and the same for v_c. @param {Problem} problem @param {Vectors} vectors @returns {Vectors} */
export function gradient(problem, { W, C }) {
  const R = pulls(problem, { W, C });
  return {
    W: W.map((v, w) => added([scaled(problem.ridge, v), ...C.map((u, c) => scaled(-R[w][c], u))])),
    C: C.map((u, c) => added([scaled(problem.ridge, u), ...W.map((v, w) => scaled(-R[w][c], v))])),
  };
}

/** The vectors after a move of `by` times `change`. @param {Vectors} vectors @param {number} by @param {Vectors} change */
export function moved({ W, C }, by, change) {
  /** @param {Rows} rows @param {Rows} along */
  const move = (rows, along) => rows.map((v, i) => added([v, scaled(by, along[i])]));
  return { W: move(W, change.W), C: move(C, change.C) };
}

/** Where gradient descent with Adam ends. @param {Problem} problem @param {Vectors} start @param {number} steps @returns {Vectors} */
export function fit(problem, start, steps) {
  const { W, C } = structuredClone(start);
  const both = [...W, ...C];
  const [mean, square] = [both.map(() => [0, 0]), both.map(() => [0, 0])];
  for (let t = 1; t <= steps; t++) {
    const slope = gradient(problem, { W, C });
    const rate = 0.1 * Math.sin((Math.PI * t) / steps);
    for (const [i, g] of [...slope.W, ...slope.C].entries()) {
      for (const f of [0, 1]) {
        mean[i][f] = 0.9 * mean[i][f] + 0.1 * g[f];
        square[i][f] = 0.99 * square[i][f] + 0.01 * g[f] ** 2;
        both[i][f] -= (rate * mean[i][f]) / (Math.sqrt(square[i][f]) + 1e-8);
      }
    }
  }
  return { W, C };
}

/** @typedef {{w: number, contexts: number[]}} Draw  a real pair's context, and then k negatives */

/**
 * A function that draws as word2vec does, from all real pairs or from those of one vector.
 * @param {Rows} n @param {() => number} random @returns {(k: number, chosen?: Chosen) => Draw}
 */
export function sampler(n, random) {
  const pairs = n.flatMap((row, w) => row.flatMap((n_wc, c) => Array(n_wc).fill([w, c])));
  const pair = (among = pairs) => among[Math.floor(random() * among.length)];
  // The context of a random pair is c with chance P(c).
  return (k, chosen) => {
    const [w, c] = (chosen && pair(pairs.filter(([w, c]) => isOf(chosen, w, c)))) ?? pair();
    return { w, contexts: [c, ...Array.from({ length: k }, () => pair()[1])] };
  };
}

/** Whether a pair has the chosen vector in it. @param {Chosen} chosen @param {number} w @param {number} c */
export const isOf = ({ side, i }, w, c) => i === (side === "W" ? w : c);

/** label − σ(θ) for each context of a draw, where the label is 1 for the real pair. @param {Draw} draw @param {Vectors} vectors */
export function errors({ w, contexts }, { W, C }) {
  return contexts.map((c, i) => (i === 0 ? 1 : 0) - sigmoid(dot(W[w], C[c])));
}

/** word2vec's update for one draw, before the rate. Its mean is −∂L/∂v / |D|, with no ridge. @param {Draw} draw @param {Vectors} vectors @param {Vectors} total  to which it is added */
export function addUpdate(draw, { W, C }, total) {
  const { w, contexts } = draw;
  for (const [i, error] of errors(draw, { W, C }).entries()) {
    for (const f of [0, 1]) {
      total.W[w][f] += error * C[contexts[i]][f];
      total.C[contexts[i]][f] += error * W[w][f];
    }
  }
  return total;
}
