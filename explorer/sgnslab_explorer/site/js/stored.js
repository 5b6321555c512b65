// The site as a host of boards. It has no Python to ask, so it makes each part of provider.py from
// the stored ones: it takes rows of counts and vectors, and finds nearest words.

import { Block, product } from "../../../../core/sgnslab/views/js/cells.js";
import { tellingColumns } from "./columns.js";
import { directions, nearest, rowsOf } from "./vectors.js";

/** @import {Link} from "./link.js" */
/** @import {Parts} from "./parts.js" */
/** @import {Cells, Fit, Request, State} from "../../../../core/sgnslab/views/js/types.js" */
/** @typedef {Fit & {caption: string, beside: number[][], vectors: string, notices: string[]}} StoredFit */

const TOP_CONTEXTS = 5;

/** A label without its case, or a phrase however it is joined. @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[\s_]+/g, " ");

/** Thrown while a file is on its way. */
class Loading extends Error {}

/** @type {WeakMap<Cells, Block>} */
const blocks = new WeakMap(); // the stored counts, unpacked

export class Stored {
  /** @param {Parts} parts @param {Link} link @param {string} name  of the objective @param {number} only  a heatmap's place, or −1 @param {string} color */
  constructor(parts, link, name, only, color) {
    this.parts = parts;
    this.link = link;
    this.name = name;
    this.only = only;
    this.site = parts.site;
    this.places = { ...parts.site.places, ...parts.site.colors[color] };
    this.objective = parts.site.objectives[name];
    this.choosable = this.site.vocabulary.slice(0, this.site.choosable);
    /** @type {string[]} */
    this.contexts = this.site.contexts ?? this.choosable; // that have vectors
    this.columns = this.contexts.slice(0, this.site.columns); // and those of them that have counts
  }

  /** Those of the parts that can be made by now, by their requests' keys. @param {Request[]} requests */
  replies(requests) {
    const made = requests.flatMap((request) => {
      try {
        return [[request.key, /** @type {any} */ (this)[request.part](request)]];
      } catch (error) {
        if (error instanceof Loading) return [];
        throw error;
      }
    });
    return Object.fromEntries(made);
  }

  /** @param {State} state */
  heatmaps({ words }) {
    const { known, notices } = this.#spelled(words, this.choosable, "not_chosen");
    const part = { ...this.objective.heatmaps, notices };
    if (known.length)
      Object.assign(part, { cells: this.#cells(known, this.#columnsFor(known)), matrices: this.objective.wide });
    return this.only < 0 ? part : { ...part, matrices: [part.matrices[this.only]] };
  }

  /** @param {State} state */
  fit(state) {
    const fit = this.#nearestFit(state);
    return { fit: this.#forWords(fit, state.words), notices: fit.notices };
  }

  /** @param {State} state */
  pair(state) {
    const row = this.#spelled(state.cell.slice(0, 1), this.choosable, "not_chosen");
    const column = this.#spelled(state.cell.slice(1), this.columns, "no_column");
    const words = [...row.known, ...column.known];
    if (words.length !== 2) return { notices: [...row.notices, ...column.notices] };
    const part = { state: { cell: words } };
    const pairs = this.#need("pairs");
    const [own, turned] = [words, words.toReversed()].map((each) => pairs[each.join(" ")]);
    /** @type {Record<string, string>} */
    const other = own ? {} : { word: "context", context: "word" };
    const passages = ((own ?? turned)?.passages ?? []).map((/** @type {{tokens: string[][]}} */ passage) => ({
      ...passage,
      tokens: passage.tokens.map(([token, kind]) => [token, other[kind] ?? kind]),
    }));
    const pair = { lines: (own ?? turned)?.lines ?? [], passages, words };
    const chosen = this.#spelled(state.words, this.choosable).known;
    const shown = chosen.length ? { words: chosen, contexts: this.#columnsFor(chosen) } : this.objective.heatmaps.cells;
    if (shown.words.includes(words[0]) && (shown.contexts ?? shown.words).includes(words[1])) return { ...part, pair };
    const { n_wc, n_w, noise } = this.#cells(row.known, column.known);
    const [theta] = product(this.#factors(this.#nearestFit(state), row.known, column.known), { height: 1, width: 1 });
    return { ...part, pair: { ...pair, n_wc: n_wc.list[0], n_w: n_w.list[0], noise: noise.list[0], theta } };
  }

  /** @param {State} state */
  map(state) {
    const [{ vocabulary, words: wording }, base] = [this.site, this.places];
    const fit = this.#nearestFit(state);
    const typed = state.analogy.length ? state.analogy : state.word ? [state.word] : [];
    const { known, notices } = this.#spelled(typed, vocabulary, "not_searched", false);
    if (state.analogy.length && typed.length !== 3) notices.push(wording.count_analogy);
    const asked = notices.length ? [] : known;
    const traced = this.site.contexts ? state.cell.slice(0, 1) : state.cell;
    const also = this.#spelled([...state.words, ...traced], this.choosable).known;
    const places = { ...base, fit, caption: fit.caption, beside: fit.beside };
    const part = { about: this.objective.heatmaps.about, notices: [...notices, ...fit.notices], places };
    if (!asked.length && also.every((word) => base.words.includes(word))) return part;

    const units = directions(this.#need(fit.vectors).W, vocabulary.length, fit.dim);
    const rows = asked.map((word) => vocabulary.indexOf(word));
    const zero = rows.findIndex((row) => !units[row].some(Boolean));
    if (zero >= 0) part.notices.push(this.link.say("no_vector", { a: asked[zero] }));
    const best = zero >= 0 || !rows.length ? [] : nearest(units, rows, [...units.keys()]).slice(0, 10);
    const listed = best.map(({ row, cosine }) => ({ word: vocabulary[row], cosine }));
    const found = listed.slice(0, asked.length === 1 ? 10 : 1).map(({ word }) => word);

    // Words that the map lacks stand beside their nearest words.
    /** @type {number[]} */
    const onMap = base.words
      .slice(0, base.words.length - fit.beside.length)
      .map((/** @type {string} */ w) => vocabulary.indexOf(w));
    const more = [...new Set([...asked, ...found, ...also])].filter((word) => !base.words.includes(word));
    const beside = more.map((word) => nearest(units, [vocabulary.indexOf(word)], onMap).slice(0, 3));
    places.words = [...base.words, ...more];
    places.beside = [...fit.beside, ...beside.map((near) => near.map(({ row }) => onMap.indexOf(row)))];
    places.groups = [...base.groups, ...more.map(() => -1)];
    /** @param {string[]} words */
    const at = (words) => words.map((word) => places.words.indexOf(word));
    places.labels = [...base.labels, ...at(more)];
    places.focus = at(asked);
    if (asked.length === 1) places.related = at(found);
    else if (found.length) places.arrows = [at(asked.slice(0, 2)), at([asked[2], found[0]])];
    const note = fit.k !== state.k && this.objective.uses_k ? this.link.say("stored_at", fit) : "";
    if (!listed.length || this.link.page !== "map") return part;
    const contexts = this.site.contexts && asked.length === 1 ? this.#topContexts(fit, asked) : [];
    return { ...part, answers: { asked, rows: listed, contexts, note } };
  }

  /** As `Model.top_contexts`, which passes over a column with no vector. @param {StoredFit} fit @param {string[]} word */
  #topContexts(fit, word) {
    const { contexts } = this;
    const thetas = product(this.#factors(fit, word, contexts), { height: 1, width: contexts.length });
    const units = directions(this.#need(fit.vectors).C, contexts.length, fit.dim);
    const all = contexts.map((word, c) => ({ word, theta: thetas[c] })).filter((_, c) => units[c].some(Boolean));
    return all.sort((a, b) => b.theta - a.theta).slice(0, TOP_CONTEXTS);
  }

  /** @param {State} state */
  k_previews({ dim, words }) {
    const fits = this.#fits().filter((fit) => fit.dim === dim);
    return { previews: fits.map((fit) => this.#forWords(fit, words)) };
  }

  /** Every stored fit for the opening words. Chosen words need each fit's vectors, so they get fewer. @param {State} state */
  dim_previews({ words }) {
    const fits = this.#fits().filter((fit) => !words.length || fit.k === this.site.start.k);
    return { previews: fits.map((fit) => this.#forWords(fit, words)) };
  }

  /** @param {string} name */
  #need(name) {
    const part = this.parts.need(name);
    if (part === undefined) throw new Loading();
    return part;
  }

  /** @returns {StoredFit[]} */
  #fits() {
    return this.#need(`fits-${this.name}`);
  }

  /** @param {State} state @returns {StoredFit} */
  #nearestFit({ k, dim }) {
    const { start, first } = this.site;
    if (this.name === start.objective && k === start.k && dim === start.dim) return first;
    /** @param {Fit} fit */
    const distance = (fit) => Math.abs(Math.log(fit.k / k)) + 99 * Math.abs(fit.dim - dim);
    return this.#fits().toSorted((a, b) => distance(a) - distance(b))[0];
  }

  /** A fit with the vectors of the chosen words, if there are any. @param {StoredFit} fit @param {string[]} words */
  #forWords(fit, words) {
    const { known } = this.#spelled(words, this.choosable);
    return known.length ? this.#factors(fit, known, this.#columnsFor(known)) : fit;
  }

  /** @param {StoredFit} fit @param {string[]} words @param {string[]} contexts */
  #factors(fit, words, contexts) {
    const { W, C } = this.#need(fit.vectors);
    /** @param {import("../../../../core/sgnslab/views/js/types.js").Packed} all @param {string[]} labels @param {string[]} some */
    const taken = (all, labels, some) => ({
      list: rowsOf(
        all,
        labels.length,
        some.map((each) => labels.indexOf(each)),
      ).flat(),
    });
    return { ...fit, W: taken(W, this.site.vocabulary, words), C: taken(C, this.contexts, contexts) };
  }

  /** @param {string[]} words */
  #columnsFor(words) {
    if (!this.site.contexts) return words;
    const { n_wc, n_w, noise } = this.#cells(words, this.columns);
    return tellingColumns(rowsOf(n_wc, words.length, [...words.keys()]), n_w.list, noise.list).map(
      (c) => this.columns[c],
    );
  }

  /** @param {string[]} words @param {string[]} contexts */
  #cells(words, contexts) {
    const counts = this.#need("counts");
    const block = blocks.get(counts) ?? new Block(counts, this.objective.heatmaps.objective);
    blocks.set(counts, block);
    const rows = words.flatMap((word) => block.rows.get(word) ?? []);
    const columns = contexts.flatMap((context) => block.columns.get(context) ?? []);
    return {
      words,
      contexts,
      has_two_vocabularies: block.hasTwoVocabularies,
      n_wc: { list: rows.flatMap((w) => columns.map((c) => block.n_wc[w * block.width + c])) },
      n_w: { list: rows.map((w) => block.n_w[w]) },
      noise: { list: columns.map((c) => block.noise[c]) },
      given: {},
      example: [0, Math.min(1, columns.length - 1)],
    };
  }

  /** Those of the words that are `among` some, as the site spells them. @param {string[]} typed @param {string[]} among */
  #spelled(typed, among, complaint = "", once = true) {
    const spelled = typed.map((word) => {
      const plain = word.replace(/[’ʼ]/g, "'");
      const spellings = [word, plain, plain.toLowerCase().normalize("NFC"), plain.toLowerCase().normalize("NFKC")];
      return (
        spellings.find((each) => among.includes(each)) ?? among.find((each) => folded(each) === folded(plain)) ?? word
      );
    });
    const known = spelled.filter((word) => among.includes(word));
    const lacking = spelled.filter((word) => !among.includes(word)).map((word) => `“${word}”`);
    const values = { n: among.length.toLocaleString("en"), words: lacking.join(", ") };
    const notices = complaint && lacking.length ? [this.link.say(complaint, values)] : [];
    return { known: once ? [...new Set(known)] : known, notices };
  }
}
