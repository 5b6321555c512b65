// The site's pages. Each turns the link into a view's data and state, with whichever parts have come.

import { Stored } from "./stored.js";

/** @import {Link} from "./link.js" */
/** @import {Parts} from "./parts.js" */
/**
 * @typedef {object} Page
 * @property {any} data
 * @property {any} state
 * @property {Stored} [stored]  which gives a board its parts
 * @property {number} [under]  the pixels that the view needs besides its figures
 * @property {string} [heading]
 * @property {string} [lead]
 * @property {string} [footer]
 * @property {Record<string, string>} [names]  in the link, of the parts of the state
 */

const LISTS = ["words", "cell", "analogy", "map_camera", "matrix_camera"];

/** A board with its controls. @param {Parts} parts @param {Link} link @param {string} kind @param {any[]} boxes */
function board(parts, link, kind, boxes, only = -1) {
  const { start, objectives, controls, words, boards, footer, choosable } = parts.site;
  const name = link.among("objective", Object.keys(objectives), start.objective);
  const { dims, ks, uses_k, summary, heatmaps } = objectives[name];
  const colors = Object.keys(parts.site.colors);
  const color = link.among("map_color", colors, parts.site.color);
  const state = {
    objective: name,
    map_color: color,
    k: link.among("k", controls.k.values, start.k),
    dim: link.among("dim", dims, dims.includes(start.dim) ? start.dim : dims[0]),
    word: link.get("word").join(""),
    ...Object.fromEntries(LISTS.map((each) => [each, link.get(each)])),
  };
  const labels = Object.values(objectives).map((/** @type {any} */ each) => each.title);
  const chosen = [
    { ...controls.k, marked: uses_k ? ks : [], hint: controls.k.hint + (uses_k ? words.marked_hint : "") },
    { ...controls.dim, values: dims, marked: dims },
    { kind: "menu", name: "objective", label: words.objective, hint: summary, values: Object.keys(objectives), labels },
    { kind: "menu", name: "map_color", label: words.color, hint: "", values: kind === "map" ? colors : [] },
  ].filter(({ values }) => values.length > 1);
  const canChoose = choosable > heatmaps.cells.words.length;
  const own = [...chosen, ...boxes.filter((box) => canChoose || box.name !== "words")];
  const data = {
    ...boards[kind],
    words: dims.length > 1 ? words : { ...words, invitation: words.invitation_for_k },
    series: `${kind} ${name} ${only} ${color}`,
    objective: { uses_k, shifts: false },
    controls: own,
    offers: [...boards[kind].offers, ...own.map((each) => each.name)].filter((each) => canChoose || each !== "words"),
  };
  return { data, state, stored: new Stored(parts, link, name, only, color), under: 62, footer };
}

/** @type {Record<string, (parts: Parts, link: Link) => Page>} */
export const PAGES = {
  explore(parts, link) {
    const { words, objectives, parameters } = parts.site;
    const isTalk = link.get("present");
    const only = parameters.only.values.indexOf(link.get("only"));
    const box = { kind: "text", name: "words", label: words.own_words, hint: words.own_words_hint, values: [] };
    const page = board(parts, link, only < 0 ? "explore" : "only", isTalk ? [] : [box], only);
    const { objective } = page.state;
    const lead = objective === "sgns" ? (isTalk ? "" : words.opening) : link.say("rival", objectives[objective]);
    return { ...page, heading: isTalk ? "" : words.claim, lead };
  },

  map: (parts, link) => board(parts, link, "map", parts.site.search),

  learn(parts, link) {
    const { lesson, steps } = parts.site;
    const step = link.among("step", steps, steps[0]);
    const scenes = parts.need(`step-${step}`) ?? [];
    /** @type {Record<string, unknown>} */
    const state = { step };
    for (const { name, values } of scenes[0]?.controls ?? [])
      state[name] = link.among(name, values, scenes[0].chosen[name]);
    const setting = link.get("present") ? "talk" : "site";
    const data = {
      ...lesson,
      details: { ...lesson.details, scenes, setting },
      waiting: { fit: parts.site.words.fitting },
    };
    return { data, state, under: setting === "talk" ? 70 : 130 };
  },

  playground({ site }, link) {
    const { view, names } = site.playground;
    const state = Object.fromEntries(Object.keys(names).map((name) => [name, link.get(names[name])]));
    return { data: view, state, under: 50, lead: site.words.playground, names };
  },
};
