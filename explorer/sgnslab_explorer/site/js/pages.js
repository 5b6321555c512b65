// The site's pages. Each turns the link into a view's data and state, with whichever parts have come.

import { Board } from "./board.js";

/** @import {Link} from "./link.js" */
/** @import {Parts} from "./parts.js" */
/**
 * @typedef {object} Page
 * @property {any} data
 * @property {any} state
 * @property {number} [under]  the pixels that the view needs besides its figures
 * @property {string} [heading]
 * @property {string} [lead]
 * @property {Board["answers"]} [answers]
 * @property {(name: string) => string} [nameInLink]  for a part of the state
 */

/** @type {Record<string, (parts: Parts, link: Link) => Page>} */
export const PAGES = {
  explore(parts, link) {
    const { words, choosable } = parts.site;
    const isTalk = link.query.get("present") === "true";
    const board = new Board(parts, link).withHeatmaps();
    const { data, state, objective } = board;
    const names = data.matrices.map((/** @type {{quantity: string}} */ each) => each.quantity);
    const only = link.choice("only", names, "");
    if (only) Object.assign(data, { layout: "traced", matrices: [data.matrices[names.indexOf(only)]] });
    else board.withMap(words.map_title, true).data.layout = "explore";
    if (choosable > objective.cells.words.length && !isTalk)
      board.withBox("words", words.own_words, words.own_words_hint);
    const lead = state.objective === "sgns" ? (isTalk ? "" : words.opening) : link.say("rival", objective);
    return { data, state, under: 62, heading: isTalk ? "" : words.claim, lead };
  },

  map(parts, link) {
    const { words } = parts.site;
    const board = new Board(parts, link).withMap("", false);
    const { data, state, answers } = board
      .withBox("word", words.find)
      .withBox("analogy", words.analogy, words.analogy_hint);
    const offers = data.offers.filter((/** @type {string} */ name) => name !== "words");
    return { data: { ...data, layout: "single", offers }, state, under: 62, answers };
  },

  learn(parts, link) {
    const { lesson, steps } = parts.site;
    const step = link.choice("step", steps, steps[0]);
    const scenes = parts.need(`step-${step}`) ?? [];
    /** @type {Record<string, unknown>} */
    const state = { step };
    for (const { name, values } of scenes[0]?.controls ?? [])
      state[name] = link.choice(name, values, scenes[0].chosen[name]);
    const setting = link.query.get("present") === "true" ? "talk" : "site";
    const data = {
      ...lesson,
      details: { ...lesson.details, scenes, setting },
      waiting: { fit: parts.site.words.loading },
    };
    return { data, state, under: setting === "talk" ? 70 : 130 };
  },

  playground({ site }, link) {
    const { view, state: start } = site.playground;
    /** @param {string} name */
    const nameInLink = (name) => (name === "text" ? name : `lesson_${name}`);
    const state = { ...start, text: (link.query.get("text") ?? start.text).slice(0, view.details.longest) };
    for (const { name, values } of view.controls) state[name] = link.choice(nameInLink(name), values, start[name]);
    return { data: view, state, under: 50, lead: site.words.playground, nameInLink };
  },
};
