// Explore and the map, put together from stored fits as the app puts them together from its jobs.

import { directions, floatsOf, nearest, rowsOf } from "./vectors.js";

/** @import {Link} from "./link.js" */
/** @import {Parts} from "./parts.js" */
/** @import {Control, Fit, State} from "../../../../core/sgnslab/views/js/types.js" */
/** @typedef {Fit & {caption: string, vectors: string, poor: boolean}} Stored */

const MOST_WORDS = 60;

export class Board {
  /** @type {{title: string, rows: {word: string, cosine: number}[]} | undefined} */ answers;

  /** @param {Parts} parts @param {Link} link */
  constructor(parts, link) {
    const { site } = parts;
    const { start, objectives, sliders, words } = site;
    const name = link.choice("objective", Object.keys(objectives), start.objective);
    const objective = objectives[name];
    const k = link.choice("k", sliders.k.values, start.k);
    const dim = link.choice("dim", objective.dims, objective.dims.includes(start.dim) ? start.dim : objective.dims[0]);
    /** @type {Stored[]} */
    this.fits = parts.need(`fits-${name}`) ?? (name === start.objective ? [site.first] : []);
    /** @param {Fit} fit */
    const distance = (fit) => Math.abs(Math.log(fit.k / k)) + 99 * Math.abs(fit.dim - dim);
    /** @type {Stored | undefined} */
    this.fit = this.fits.toSorted((a, b) => distance(a) - distance(b))[0];
    if (this.fit?.poor) link.notice("poor");
    this.parts = parts;
    this.link = link;
    this.objective = objective;
    /** @type {State} */
    this.state = { k, dim, objective: name, cell: [], word: "", words: [], analogy: [] };
    const marked = objective.objective.uses_k ? objective.ks : [];
    /** @type {Control[]} */
    const controls = [
      { ...sliders.k, marked, hint: sliders.k.hint + (marked.length ? words.marked_hint : "") },
      { ...sliders.dim, values: objective.dims, marked: objective.dims },
      {
        kind: "menu",
        name: "objective",
        label: words.objective,
        hint: objective.summary,
        values: Object.keys(objectives),
        labels: Object.values(objectives).map((each) => each.title),
      },
    ];
    this.data = {
      ...site.view,
      about: objective.about,
      basis: name,
      objective: objective.objective,
      controls: controls.filter(({ values }) => values.length > 1),
      offers: Object.keys(this.state),
      waiting: { fit: words.loading, map: this.fit ? "" : words.loading },
      previews: this.fits,
    };
  }

  /** @param {string} name @param {string} label @param {string} hint */
  withBox(name, label, hint = "") {
    this.data.controls.push({ kind: "text", name, label, hint, values: [] });
    return this;
  }

  withHeatmaps() {
    const { parts, link, objective, state, data, fit } = this;
    const choosable = parts.site.vocabulary.slice(0, parts.site.choosable);
    state.words = [...new Set(link.words("words", choosable, "not_chosen").words)].slice(0, MOST_WORDS);
    const cell = link.words("cell", choosable, "not_chosen").words;
    state.cell = cell.length === 2 ? cell : [];
    Object.assign(data, { cells: objective.cells, matrices: objective.matrices, fit, trace: objective.trace });
    if (state.cell.length) data.trace = { ...data.trace, pair: this.#pair(state.cell) };
    const isOutside = state.cell.some((word) => !objective.cells.words.includes(word));
    const words = state.words.length || !isOutside ? state.words : [...new Set([...objective.cells.words, ...cell])];
    const counts = words.length && parts.need("counts");
    if (counts)
      this.#useWords(
        words.map((word) => choosable.indexOf(word)),
        counts,
      );
    return this;
  }

  /** @param {number[]} rows @param {any} counts  the cells of every word that can be chosen */
  #useWords(rows, counts) {
    const { parts, data, fit } = this;
    const [triangle, size] = [floatsOf(counts.n_wc), counts.words.length];
    /** @param {number} w @param {number} c */
    const n = (w, c) => triangle[(Math.max(w, c) * (Math.max(w, c) + 1)) / 2 + Math.min(w, c)];
    data.matrices = this.objective.wide;
    data.cells = {
      words: rows.map((row) => counts.words[row]),
      n_wc: { list: rows.flatMap((w, i) => rows.slice(0, i + 1).map((c) => n(w, c))) },
      n_w: { list: rowsOf(counts.n_w, size, rows).flat() },
      noise: { list: rowsOf(counts.noise, size, rows).flat() },
      given: {},
      example: [0, Math.min(1, rows.length - 1)],
    };
    // Only the fits that one slider can reach from here are worth loading.
    data.previews = this.fits.map((each) => {
      const vectors = (each.dim === fit?.dim || each.k === fit?.k) && parts.need(each.vectors);
      const W = vectors && { list: rowsOf(vectors.W, parts.site.vocabulary.length, rows).flat() };
      return { ...each, W, C: vectors && { list: rowsOf(vectors.C, size, rows).flat() } };
    });
    data.fit = data.previews.find((/** @type {Stored} */ each) => each.vectors === fit?.vectors && each.W);
  }

  /** How a pair's occurrences become its count, with passages, if the site has them. @param {string[]} words */
  #pair(words) {
    const pairs = this.parts.need("pairs") ?? {};
    const [own, turned] = [words, words.toReversed()].map((each) => pairs[each.join(" ")]);
    if (own || !turned) return own && { ...own, words };
    /** @type {Record<string, string>} */
    const other = { word: "context", context: "word" };
    const passages = turned.passages.map((/** @type {{tokens: string[][]}} */ passage) => ({
      ...passage,
      tokens: passage.tokens.map(([token, kind]) => [token, other[kind] ?? kind]),
    }));
    return { ...turned, passages, words };
  }

  /** A `brief` map has a short caption, and takes no analogy. @param {string} title @param {boolean} brief */
  withMap(title, brief) {
    const { parts, link, fit, data, state } = this;
    const { vocabulary, places: base } = parts.site;
    const name = !brief && link.query.has("analogy") ? "analogy" : "word";
    const { words: typed, isWhole } = link.words(name, vocabulary, "not_searched");
    const isRight = typed.length === (name === "word" ? 1 : 3) && isWhole;
    if (typed.length && isWhole && !isRight) link.notice(`count_${name}`);
    const asked = isRight ? typed : [];
    Object.assign(state, name === "word" ? { word: asked[0] ?? "" } : { analogy: asked });
    data.map = { title };
    if (!fit) return this;
    const lacks = [...asked, ...state.words].some((word) => !base.words.includes(word));
    const vectors = (lacks || asked.length) && parts.need(fit.vectors);
    const places = { ...base, fit, basis: data.basis, caption: brief ? fit.caption.split(". ")[0] : fit.caption };
    data.map.places = places;
    if (!vectors) {
      if (asked.length) data.waiting.map = parts.site.words.loading;
      return this;
    }
    const units = directions(vectors.W, vocabulary.length, fit.dim);
    const found = asked.length ? this.#answer(units, asked) : [];
    if (found.length && fit.k !== state.k && data.objective.uses_k) places.caption += link.say("stored_at", fit);

    // Words that the map lacks stand beside their nearest words.
    const onMap = base.words
      .slice(0, base.words.length - base.beside.length)
      .map((/** @type {string} */ w) => vocabulary.indexOf(w));
    const more = [...new Set([...asked, ...found, ...state.words])].filter((word) => !base.words.includes(word));
    const beside = more.map((word) => nearest(units, [vocabulary.indexOf(word)], onMap).slice(0, 3));
    places.words = [...base.words, ...more];
    places.beside = [...base.beside, ...beside.map((near) => near.map(({ row }) => onMap.indexOf(row)))];
    places.groups = [...base.groups, ...more.map(() => -1)];
    /** @param {string[]} words */
    const rows = (words) => words.map((word) => places.words.indexOf(word));
    places.labels = [...base.labels, ...rows(more)];
    places.focus = rows(asked);
    if (name === "word") places.related = rows(found);
    else if (found.length) places.arrows = [rows(asked.slice(0, 2)), rows([asked[2], found[0]])];
    return this;
  }

  /** The words to mark: ten neighbours, or an analogy's one answer. @param {number[][]} units @param {string[]} asked */
  #answer(units, asked) {
    const { vocabulary } = this.parts.site;
    const rows = asked.map((word) => vocabulary.indexOf(word));
    const zero = rows.findIndex((row) => !units[row].some(Boolean));
    if (zero >= 0) this.link.notice("no_vector", { a: asked[zero] });
    const found = zero >= 0 ? [] : nearest(units, rows, [...units.keys()]).slice(0, 10);
    const [a, b, c] = asked;
    const title = this.link.say(b ? "answers" : "nearest", { a, b, c });
    this.answers = { title, rows: found.map(({ row, cosine }) => ({ word: vocabulary[row], cosine })) };
    return this.answers.rows.slice(0, b ? 1 : 10).map(({ word }) => word);
  }
}
