// The address, which holds the whole state as "#/page?name=value". Its names are the app's.

import { fill } from "../../../../core/sgnslab/views/js/numbers.js";

// Where the slides of release 0.1.0 were.
const OLD_ANCHORS = ["#identity", "#matrices", "#map"];

export class Link {
  /** @type {string[]} */ notices = []; // of what it asks for and the site cannot show

  /** @param {string} hash @param {any} site */
  constructor(hash, site) {
    const [path, ...query] = hash.replace(/^#\/?/, "").split("?");
    this.site = site;
    this.page = path || "explore";
    this.query = new URLSearchParams(query.join("?"));
    if (!hash.startsWith("#/") && site.opening.talk) {
      this.query = new URLSearchParams(site.opening);
      this.turnTo(Math.max(OLD_ANCHORS.indexOf(hash), 0) + 1);
    }
  }

  /** @param {string} page @param {Record<string, string>} changes */
  to(page = this.page, changes = {}) {
    const query = String(new URLSearchParams({ ...Object.fromEntries(this.query), ...changes }));
    return `#/${page === "explore" ? "" : page}${query && "?"}${query}`;
  }

  /** @param {string} name @param {unknown} value  an empty one is left out */
  set(name, value) {
    const text = [value].flat().join(" ");
    if (text) this.query.set(name, text);
    else this.query.delete(name);
  }

  /** The one of `values` that the link names. @template T @param {string} name @param {T[]} values @param {T} usual */
  choice(name, values, usual) {
    const text = this.query.get(name);
    const found = values.find((value) => String(value).toLowerCase() === text?.toLowerCase());
    if (text !== null && found === undefined) this.notice("not_valid", { name, text: text.slice(0, 40), shown: usual });
    return found ?? usual;
  }

  /** @param {string} name */
  words(name) {
    return (this.query.get(name) ?? "").split(" ").filter(Boolean);
  }

  /** @param {string} name @param {Record<string, unknown>} values */
  notice(name, values = {}) {
    this.notices.push(this.say(name, values));
  }

  /** One of the site's sentences. @param {string} name @param {Record<string, unknown>} values */
  say(name, values = {}) {
    return fill(this.site.words[name], (key) => String(values[key]));
  }

  get talkName() {
    const name = this.query.get("talk") ?? "";
    return Object.hasOwn(this.site.talks, name) ? name : "";
  }

  /** Which beat of the talk this is, from 1. */
  get beat() {
    /** @type {{page: string, query: string[][]}[]} */
    const beats = this.site.talks[this.talkName].beats;
    if (this.talkName) return Math.min(Number(this.query.get("beat")) || 1, beats.length);
    const step = this.query.get("step") ?? "1";
    const at = beats.findIndex(({ page, query }) => page === this.page && (query[0]?.[1] ?? step) === step);
    return 1 + Math.max(at, 0);
  }

  /** The tour, which has no name, keeps the speaker's settings. Other talks bring their own. @param {number} number */
  turnTo(number) {
    const { page, query } = this.site.talks[this.talkName].beats[number - 1];
    if (this.talkName) {
      const kept = [...this.query].filter(([name]) => ["present", "talk", "theme"].includes(name));
      this.query = new URLSearchParams([...kept, ["beat", String(number)]]);
    }
    for (const [name, text] of query) this.query.set(name, text);
    this.page = page;
  }
}
