// The one assembler of a board. It works out which parts the state needs, asks its host for those
// that it lacks, and shows a view of whichever have come. boards.py declares the parts.

import { View } from "./view.js";

/** @import {Ask, Data, Report, Request, State} from "./types.js" */

const MOST_KEPT = 60; // parts

export class Board {
  /** @type {Map<string, any>} */ #parts = new Map(); // by their requests' keys, the oldest first
  /** @type {Record<string, {request: Request, part: any}>} */ #last = {}; // of each name that was shown
  /** @type {Request[]} */ #wanted = [];
  /** @type {Data | undefined} */ #data;
  #spec = /** @type {Data} */ ({});
  #state = /** @type {State} */ ({});
  #settled = /** @type {State} */ ({}); // the state as the last gesture left it
  #spelled = {};
  #isAsking = false;

  /** @param {Element} parent @param {Report} report @param {unknown} _mount @param {Ask} ask */
  constructor(parent, report, _mount, ask) {
    this.view = new View(parent, report);
    this.ask = ask;
  }

  /** @param {Data} spec @param {State} state */
  show(spec, state) {
    this.#state = state;
    if (state.isDragged && this.#data) return this.view.show(this.#data, { ...state, ...this.#spelled });
    [this.#spec, this.#settled] = [spec, state];
    this.#update();
  }

  /** @param {Record<string, any>} replies  parts, by their requests' keys */
  receive(replies) {
    const fresh = Object.keys(replies).filter((key) => replies[key] && !this.#parts.has(key));
    for (const key of fresh) this.#parts.set(key, replies[key]);
    if (fresh.length && this.#spec.details) this.#update();
  }

  remove() {
    this.view.remove();
  }

  #update() {
    const before = this.#wanted.map(({ key }) => key).join();
    this.#wanted = this.#requests();
    const keys = this.#wanted.map(({ key }) => key);
    for (const key of this.#parts.keys()) {
      if (this.#parts.size > MOST_KEPT && !keys.includes(key)) this.#parts.delete(key);
    }
    const lacking = this.#wanted.filter(({ key }) => !this.#parts.has(key));
    this.#draw();
    this.view.root.ariaBusy = String(lacking.some(({ part }) => !isPreviews(part) && part !== "draft_map"));
    if (keys.join() === before || !(lacking.length || this.#isAsking)) return;
    this.#isAsking = lacking.length > 0;
    this.ask(lacking);
  }

  /** A draft is needed only until a real map has been shown. Previews come after all else. */
  #requests() {
    const { series, details } = this.#spec;
    /** @type {Request[]} */
    const all = Object.entries(details.parts).map(([part, names]) => {
      const request = {
        part,
        series,
        ...Object.fromEntries(names.map((/** @type {string} */ name) => [name, this.#settled[name]])),
      };
      return { ...request, key: JSON.stringify(request) };
    });
    const isHere = (/** @type {Request} */ { key }) => this.#parts.has(key);
    const main = all.filter(({ part }) => !isPreviews(part) && part !== "draft_map");
    const hasMap = this.#last.map || main.some((each) => each.part === "map" && isHere(each));
    return all.filter((each) => {
      if (each.part === "draft_map") return !hasMap;
      return !isPreviews(each.part) || isHere(each) || main.every(isHere);
    });
  }

  /** Each wanted part; or else the last of its name, if that is of the same series and words. */
  #shown() {
    /** @type {Record<string, any>} */
    const shown = {};
    for (const request of this.#wanted) {
      const part = this.#parts.get(request.key);
      if (part) this.#last[request.part] = { request, part };
    }
    for (const [name, { request, part }] of Object.entries(this.#last)) {
      const hasSameWords = "places" in part || String(request.words) === String(this.#settled.words);
      const isCurrent = this.#wanted.some(({ key }) => key === request.key);
      if (request.series !== this.#spec.series || !hasSameWords || (part.problem && !isCurrent)) continue;
      // What was said of an earlier state no longer holds.
      shown[name] = isCurrent ? part : { ...part, notices: [], state: {} };
    }
    if (shown.map) delete shown.draft_map;
    return shown;
  }

  #draw() {
    const [spec, shown] = [this.#spec, this.#shown()];
    const needs = (/** @type {string} */ name) => name in spec.details.parts && !shown[name];
    // The last heatmaps stay until the next come.
    if (!needs("heatmaps") || !this.#data) {
      const parts = Object.values(shown);
      const data = Object.assign({}, spec, ...parts);
      const places = data.places && { ...data.places, series: `${spec.series} ${data.places.series}` };
      const isOutdated = !this.#wanted.some(({ part, key }) => part.endsWith("map") && this.#parts.has(key));
      this.#spelled = Object.assign({}, ...parts.map((part) => part.state));
      this.#data = Object.assign(data, {
        map: spec.map && { ...spec.map, places, isOutdated },
        previews: parts.flatMap((part) => part.previews ?? []),
        notices: [...new Set(parts.flatMap((part) => part.notices ?? []))],
        waiting: { fit: spec.words.fitting, map: needs("map") ? spec.words.mapping : "" },
      });
    }
    this.view.show(/** @type {Data} */ (this.#data), { ...this.#state, ...this.#spelled });
  }
}

/** @param {string} part */
const isPreviews = (part) => part.endsWith("previews");
