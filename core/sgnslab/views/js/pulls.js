// What moves the playground's chosen vector: as arrows, and written out in numbers.

import { element } from "./dom.js";
import { fill, precise, signed } from "./numbers.js";
import { RATE } from "./run.js";
import { added, dot, errors, gradient, pulls, scaled, sigmoid, sum } from "./training.js";

/** @import {Data} from "./types.js" */
/** @import {Run} from "./run.js" */
/** @import {Chosen, Draw, Problem} from "./training.js" */
/** @typedef {{name: string, how: string, pull: number[], color: string}} Term */
/** @typedef {{chosen: Chosen, title: string, terms: Term[], rows: Term[], total: Term}} Sum */
/** @typedef {{data: Data, run: Run, problem: Problem, names: {W: string[], C: string[]}}} Setting */

const LISTED = 3; // terms that have a row of their own

/** @param {number[]} v @param {number} decimals */
const spelled = (v, decimals = 2) => `(${v.map((value) => signed(value, decimals)).join(", ")})`;
/** @param {string} template @param {Record<string, string>} values */
const filled = (template, values) => fill(template, (name) => values[name]);

/** A pull has the colour that a residual of its sign has in the matrix. @param {number} residual @param {Data} data */
function colorOf(residual, { matrices }) {
  const { colors } = matrices[matrices.length - 1].scale;
  return colors[residual > 0 ? colors.length - 2 : 1];
}

/** The first few terms, and the rest as one. @param {Term[]} terms @param {Data} data */
function abridged(terms, { words }) {
  if (terms.length <= LISTED + 1) return terms;
  const rest = terms.slice(LISTED).map((term) => term.pull);
  const name = filled(words.the_rest, { n: String(rest.length) });
  return [...terms.slice(0, LISTED), { name, how: "", pull: added(rest), color: "" }];
}

/** One term for each cell, and one for the ridge. @param {Setting} setting @param {Chosen} chosen @returns {Sum} */
export function wholeGradient({ data, run: { vectors }, problem, names }, chosen) {
  const { words, colors } = data;
  const { side, i } = chosen;
  const other = side === "W" ? "C" : "W";
  const R = pulls(problem, vectors);
  const terms = vectors[other].map((u, j) => {
    const [w, c] = side === "W" ? [i, j] : [j, i];
    const [weight, x, chance] = [problem.weights[w][c], problem.x[w][c], sigmoid(dot(vectors[side][i], u))];
    const how = `${signed(weight, 2)} × (${signed(x, 2)} − ${signed(chance, 2)}) × ${spelled(u)}`;
    return { name: names[other][j], how, pull: scaled(R[w][c], u), color: colorOf(R[w][c], data) };
  });
  terms.sort((a, b) => Math.hypot(...b.pull) - Math.hypot(...a.pull));
  const v = vectors[side][i];
  const how = `−${problem.ridge} × ${spelled(v)}`;
  const ridge = { name: words.the_ridge, how, pull: scaled(-problem.ridge, v), color: colors.grey };
  const pull = added([...terms, ridge].map((term) => term.pull));
  return {
    chosen,
    title: filled(words[`pulls_on_${side}`], { word: names[side][i] }),
    terms: [...terms, ridge],
    rows: [...abridged(terms, data), ridge],
    total: { name: words.the_sum, how: "", pull, color: colors.chosen },
  };
}

/** word2vec's update for the next draw. @param {Setting} setting @param {Draw} draw @returns {Sum} */
export function oneDraw({ data, run, names }, draw) {
  const { words, colors } = data;
  const terms = errors(draw, run.vectors).map((error, i) => {
    const [c, label] = [draw.contexts[i], i ? 0 : 1];
    return {
      name: filled(i ? words.drawn_negative : words.drawn_real, { word: names.C[c] }),
      how: `(${label} − ${signed(label - error, 2)}) × ${spelled(run.vectors.C[c])}`,
      pull: scaled(error, run.vectors.C[c]),
      color: colorOf(error, data),
    };
  });
  const how = filled(words.at_rate, { rate: String(RATE) });
  return {
    chosen: { side: "W", i: draw.w },
    title: filled(words.next_update, { word: names.W[draw.w] }),
    terms,
    rows: abridged(terms, data),
    total: { name: words.the_sum, how, pull: added(terms.map((term) => term.pull)), color: colors.chosen },
  };
}

/** The mean of many updates, beside the whole gradient over |D|. @param {Setting} setting @param {Chosen} chosen @returns {Sum} */
export function meanOfDraws({ data: { words, colors }, run, problem, names }, chosen) {
  const { side, i } = chosen;
  const { total, draws } = run.average ?? { total: run.vectors, draws: Infinity };
  const [pairs, whole] = [sum(run.n.map(sum)), scaled(-1, gradient(problem, run.vectors)[side][i])];
  const how = `${spelled(whole)} / ${pairs}`;
  const terms = [{ name: words.over_pairs, how, pull: scaled(1 / pairs, whole), color: colors.grey }];
  const name = filled(words.mean_update, { draws: precise(draws) });
  return {
    chosen,
    title: filled(words.held_still, { word: names[side][i] }),
    terms,
    rows: terms,
    total: { name, how: "", pull: scaled(1 / draws, total[side][i]), color: colors.chosen },
  };
}

/** @param {Sum} written @param {number} decimals */
export function tableOf({ title, rows, total }, decimals) {
  const lines = [...rows, total].map((term) => {
    const key = element("i");
    key.style.background = term.color;
    const how = term.how.replace(/\([^)]*\)/g, (part) => part.replaceAll(" ", "\u00a0")); // never broken in brackets
    const cells = [how, spelled(term.pull, decimals)].map((text) => element("td", {}, text));
    const name = element("th", { scope: "row" }, key, term.name);
    return element("tr", { class: term === total ? "sl-total" : "" }, name, ...cells);
  });
  return element("table", {}, element("caption", {}, title), ...lines);
}
