// One step of the lesson: prose, a control, a figure and a question. Python has worked out all of them.

import { Controls } from "./controls.js";
import { applyLook, button, element, rootIn, write } from "./dom.js";
import { Pager } from "./pager.js";

/** @import {Control, Data, Report, State} from "./types.js" */
/** @import {Mounted} from "./mount.js" */
/** @typedef {string[][]} Rich  pieces of text, each after its kind: "text", "strong" or "math" */

/**
 * @typedef {object} SceneData
 * @property {number} step
 * @property {Rich[]} prose  paragraphs
 * @property {Control[]} controls
 * @property {Record<string, any>} chosen  the values that it was worked out for
 * @property {Data} [view]
 * @property {State} state  of the view
 * @property {number} under  the pixels that the view needs besides its figures
 * @property {Rich[][]} [table]  rows of cells, in place of a view
 * @property {Rich} caption
 * @property {string} source  the text and the settings, in words
 * @property {string[]} sentences
 * @property {string[][]} terms  those that it uses, each with its definition
 * @property {{text: Rich, choices: string[], right: string, because: Rich}} [question]
 */

/** @param {Rich} pieces */
function nodesOf(pieces) {
  return pieces.map(([kind, text]) => {
    if (kind !== "math") return kind === "strong" ? element("strong", {}, text) : text;
    return Object.assign(element("span", { class: "sl-formula" }), { innerHTML: text });
  });
}

export class Scene {
  state = /** @type {State} */ ({});
  /** @type {SceneData | undefined} */ scene;
  /** @type {Mounted | undefined} */ #view;
  /** @type {Map<string, string>} */ #guesses = new Map(); // by question
  #drawn = "";

  /** @param {Element} parent @param {Report} report @param {(parent: Element, report: Report) => Mounted} mount */
  constructor(parent, report, mount) {
    this.change = report;
    this.mount = mount;
    this.pager = new Pager(this);
    // On a narrow screen the reader ends far below the first pager.
    this.lowerPager = new Pager(this);
    for (const each of [this.lowerPager.back, this.lowerPager.next]) {
      each.addEventListener("click", () => this.root.scrollIntoView());
    }
    this.controls = new Controls(this);
    this.chapter = element("p", { class: "sl-chapter" });
    this.title = element("h2");
    this.status = element("p", { class: "sl-status", role: "status" });
    this.problem = element("p", { class: "sl-problem", role: "alert" });
    this.prose = element("div", { class: "sl-prose" });
    this.sentences = element("ul", { class: "sl-passage sl-lines" });
    this.question = element("div", { class: "sl-question" });
    this.terms = element("details", { class: "sl-terms" });
    this.figure = element("div");
    this.caption = element("div", { class: "sl-caption" });
    const text = element(
      "div",
      { class: "sl-text" },
      this.prose,
      this.sentences,
      this.controls.element,
      this.question,
      this.terms,
    );
    this.body = element(
      "div",
      { class: "sl-body" },
      text,
      element("div", { class: "sl-shown" }, this.figure, this.caption),
    );
    this.root = rootIn(parent, "sl-scene");
    const heading = element(
      "header",
      {},
      element("div", {}, this.chapter, this.title),
      this.status,
      this.pager.element,
    );
    this.root.append(heading, this.problem, this.body, this.lowerPager.element);
    Object.assign(this.root, { scene: this }); // for tests and the curious
  }

  /** `details.scenes` holds the step at one value of its control, or at all. @param {Data} data @param {State} state */
  show(data, state) {
    const { pages, scenes } = /** @type {{pages: import("./pager.js").Pages, scenes: SceneData[]}} */ (data.details);
    this.state = state;
    applyLook(this.root, data);
    this.root.dataset.setting = data.details.setting;
    for (const pager of [this.pager, this.lowerPager]) pager.show(pages, data.words);
    const { group, title } = pages.items[this.pager.place];
    const chapter = pages.items.filter((item) => item.group === group);
    write(this.chapter, `${group} · ${chapter.findIndex(({ value }) => value === state.step) + 1}/${chapter.length}`);
    write(this.title, title ?? "");

    const ofStep = scenes.filter(({ step }) => step === state.step);
    const exact = ofStep.find(({ chosen }) => Object.keys(chosen).every((name) => chosen[name] === state[name]));
    // The last picture stays while the next is on its way, but not under another step's title.
    const scene = exact ?? (this.scene?.step === state.step ? this.scene : undefined);
    write(this.problem, data.problem ?? "");
    write(this.status, exact || data.problem ? "" : data.waiting.fit || data.words.working);
    this.body.hidden = !scene || Boolean(data.problem);
    if (scene && !data.problem) this.#draw(scene, data);
    this.controls.update();
  }

  remove() {
    this.#view?.remove();
    this.root.remove();
  }

  /** @param {SceneData} scene @param {Data} data */
  #draw(scene, data) {
    const height = Math.min(data.height, Math.max(this.root.offsetWidth, 560)) - scene.under;
    const key = JSON.stringify([scene, height]);
    if (key === this.#drawn) return;
    if (scene.step !== this.scene?.step || !scene.view) {
      this.#view?.remove();
      this.#view = undefined;
      this.figure.replaceChildren();
    }
    [this.scene, this.#drawn] = [scene, key];
    this.prose.replaceChildren(...scene.prose.map((pieces) => element("p", {}, ...nodesOf(pieces))));
    this.sentences.replaceChildren(...scene.sentences.map((line) => element("li", {}, line)));
    this.controls.receive(scene.controls);
    this.#ask(scene, data.words);
    const terms = scene.terms.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]);
    this.terms.replaceChildren(element("summary", {}, data.words.terms), element("dl", {}, ...terms));
    this.caption.replaceChildren(
      element("p", {}, ...nodesOf(scene.caption)),
      element("p", { class: "sl-source" }, scene.source),
    );
    if (scene.table) {
      const rows = scene.table.map((row) =>
        element("tr", {}, ...row.map((cell) => element("td", {}, ...nodesOf(cell)))),
      );
      this.figure.append(element("table", { class: "sl-table" }, ...rows));
    }
    if (!scene.view) return;
    this.#view ??= this.mount(this.figure, () => {});
    this.#view.show(
      { ...scene.view, height, words: data.words, colors: data.colors, about: scene.source },
      scene.state,
    );
  }

  /** The reason shows only once the reader has guessed. @param {SceneData} scene @param {Record<string, string>} words */
  #ask({ step, question, chosen, sentences }, words) {
    this.question.hidden = !question;
    if (!question) return;
    // Another word or text makes another question, even in the same words.
    const key = JSON.stringify([step, question.text, question.right, chosen.lesson_word, sentences]);
    const answer = element("p", { role: "status" });
    const reveal = () => {
      const guess = this.#guesses.get(key) ?? "";
      for (const each of buttons) each.ariaPressed = String(each.textContent === guess);
      if (!question.choices.includes(guess)) return;
      const verdict = guess === question.right ? words.right : `${words.wrong} ${question.right}.`;
      answer.replaceChildren(element("strong", {}, verdict), " ", ...nodesOf(question.because));
    };
    const buttons = question.choices.map((choice) =>
      button(choice, choice, () => {
        this.#guesses.set(key, choice);
        reveal();
      }),
    );
    const asked = element("p", {}, element("strong", {}, words.predict), " ", ...nodesOf(question.text));
    this.question.replaceChildren(asked, element("div", { role: "group" }, ...buttons), answer);
    reveal();
  }
}
