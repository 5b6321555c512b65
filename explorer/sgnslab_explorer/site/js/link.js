// The address, which holds the whole state as "#/page?name=value". links.py declares its parameters.

import { joinWords, splitWords } from "../../../../core/sgnslab/views/js/lists.js";
import { fill } from "../../../../core/sgnslab/views/js/numbers.js";

/** @typedef {{kind: string, default: any, values: any[], low: number, high: number}} Parameter */
/** @typedef {{page: string, query: Record<string, string>, marks: Record<string, string>}} Turn */
/** @typedef {{title: string, keeps: string[] | null, turns: Turn[], pages: object}} Plan  see `talks.plan` */

/** Each kind's value for a text, or else undefined. @type {Record<string, (text: string, p: Parameter) => any>} */
const READERS = {
  choice: (text, { values }) => values.find((value) => String(value).toLowerCase() === text.toLowerCase()),
  integer: (text, p) => (Number.isInteger(Number(text)) ? READERS.number(text, p) : undefined),
  number: (text, p) => within(Number(text), Number(text), p),
  text: (text, p) => within(text, text.length, p),
  words(text, p) {
    const words = splitWords(text);
    return p.high === 1 ? [text.trim()] : within(words, words.length, p);
  },
  camera(text, { values }) {
    const numbers = text.trim().split(/\s+/).map(Number);
    return values.includes(numbers.length) && numbers.every(Number.isFinite) && numbers[2] > 0 ? numbers : undefined;
  },
};

/** @param {unknown} value @param {number} size @param {Parameter} parameter */
const within = (value, size, { low, high }) => (low <= size && size <= high ? value : undefined);

export class Link {
  /** @type {Set<string>} */ notices = new Set(); // of what it asks for and the site cannot show

  /** @param {string} hash @param {any} site */
  constructor(hash, site) {
    const [path, ...query] = hash.replace(/^#\/?/, "").split("?");
    this.site = site;
    this.page = path || "explore";
    this.query = new URLSearchParams(query.join("?"));
    if (!hash.startsWith("#/") && site.opens_talk) this.begin(site.opens_talk);
  }

  /** @param {string} page */
  to(page = this.page) {
    const query = String(this.query);
    return `#/${page === "explore" ? "" : page}${query && "?"}${query}`;
  }

  /** A parameter's value, or else its default. @param {string} name @param {Partial<Parameter>} own  how this site differs */
  get(name, own = {}) {
    const parameter = { ...this.site.parameters[name], ...own };
    const text = this.query.get(name);
    const value = text ? READERS[parameter.kind](text, parameter) : parameter.default;
    if (value !== undefined) return value;
    const shown = (parameter.kind !== "text" && String(parameter.default)) || this.site.words.usual;
    this.notice("not_valid", { name, text: text?.slice(0, 40), shown });
    return parameter.default;
  }

  /** The same, where the site has stored only some `values`. @param {string} name @param {any[]} values @param {unknown} usual */
  among(name, values, usual) {
    return this.get(name, { kind: "choice", values, default: usual });
  }

  /** @param {string} name @param {unknown} value  an empty one is left out */
  set(name, value) {
    const text = Array.isArray(value) ? joinWords(value) : String(value ?? "");
    if (text) this.query.set(name, text);
    else this.query.delete(name);
  }

  /** @param {string} name @param {Record<string, unknown>} values */
  notice(name, values = {}) {
    this.notices.add(this.say(name, values));
  }

  /** One of the site's sentences. @param {string} name @param {Record<string, unknown>} values */
  say(name, values = {}) {
    return fill(this.site.words[name], (key) => String(values[key]));
  }

  /** @returns {Plan} */
  get plan() {
    const name = this.get("talk");
    return this.site.talks[Object.hasOwn(this.site.talks, name) ? name : ""];
  }

  /** Which beat of the talk this is, from 1. */
  get beat() {
    /** @param {string[]} mark */
    const isMet = ([name, text]) => text === (name === "page" ? this.page : String(this.get(name)));
    return 1 + this.plan.turns.findIndex(({ marks }) => Object.entries(marks).every(isMet)) || 1;
  }

  /** @param {string} talk */
  begin(talk) {
    for (const [name, value] of Object.entries({ present: true, talk, beat: "" })) this.set(name, value);
    this.turnTo(this.beat);
  }

  /** @param {number} beat */
  turnTo(beat) {
    const { keeps, turns } = this.plan;
    const kept = [...this.query].filter(([name]) => keeps?.includes(name) ?? true);
    this.query = new URLSearchParams({ ...Object.fromEntries(kept), ...turns[beat - 1].query });
    this.page = turns[beat - 1].page;
  }
}
