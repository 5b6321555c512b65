// Back, Next and a menu, for the steps of the lesson or the beats of a talk; and the keys that turn.

import { applyLook, button, element, rootIn, write } from "./dom.js";

/** @import {Data, Report, State} from "./types.js" */
/** @import {Owner} from "./controls.js" */
/** @typedef {{value: number, label: string, title?: string, group?: string}} Item */
/** @typedef {{name: string, label: string, items: Item[]}} Pages */

/** @type {Record<string, string>} */
const TURNS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TYPING = "textarea, input:not([type=range], [type=radio], [type=checkbox]), [role=listbox], [role=dialog]";
const ARROWED = "input, select, [role=slider], [role=application], [role=radiogroup], [role=menu], [role=grid]";

export class Pager {
  /** @type {Pages | undefined} */ #pages;

  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    this.menu = element("select");
    this.menu.onchange = () => this.#go(this.menu.selectedIndex);
    // A turn starts from the state as the browser knows it, so that quick presses add up.
    this.back = Object.assign(
      button("", "", () => this.#go(this.place - 1)),
      { className: "sl-back" },
    );
    this.next = Object.assign(
      button("", "", () => this.#go(this.place + 1)),
      { className: "sl-next" },
    );
    this.element = element("nav", { class: "sl-pager" }, this.menu, this.back, this.next);
  }

  get place() {
    const pages = this.#pages;
    return pages?.items.findIndex(({ value }) => value === this.owner.state[pages.name]) ?? -1;
  }

  /** @param {number} place */
  #go(place) {
    const pages = this.#pages;
    if (pages?.items[place]) this.owner.change({ [pages.name]: pages.items[place].value }, true);
  }

  /** @param {Pages} pages @param {Record<string, string>} words */
  show(pages, words) {
    if (JSON.stringify(pages) !== JSON.stringify(this.#pages)) {
      this.menu.replaceChildren();
      this.menu.ariaLabel = pages.label;
      /** @type {HTMLElement} */
      let parent = this.menu;
      for (const [i, { label, group }] of pages.items.entries()) {
        if (group && group !== pages.items[i - 1]?.group)
          parent = this.menu.appendChild(element("optgroup", { label: group }));
        parent.append(element("option", {}, label));
      }
    }
    this.#pages = pages;
    this.menu.selectedIndex = this.place;
    for (const [each, text] of /** @type {const} */ ([
      [this.back, words.back],
      [this.next, words.next],
    ])) {
      write(each, text);
      each.ariaLabel = text;
    }
    this.back.disabled = this.place <= 0;
    this.next.disabled = this.place >= pages.items.length - 1;
  }
}

/** A pager by itself, as a talk has. */
export class PagerView {
  state = /** @type {State} */ ({});

  /** @param {Element} parent @param {Report} report */
  constructor(parent, report) {
    this.change = report;
    this.pager = new Pager(this);
    this.root = rootIn(parent, "sl-talk");
    this.root.append(this.pager.element);
  }

  /** @param {Data} data @param {State} state */
  show(data, state) {
    this.state = state;
    applyLook(this.root, data);
    this.pager.show(data.details, data.words);
  }

  remove() {
    this.root.remove();
  }
}

/** Let a keyboard or a clicker press the page's first pager. Call it once. */
export function turnWithKeys() {
  let isTabbing = false;
  /** @param {KeyboardEvent} event */
  function turn(event) {
    isTabbing ||= event.key === "Tab";
    const [way, target] = [TURNS[event.key], /** @type {Element} */ (event.target)];
    const pager = document.querySelector(".sl-talk") ?? document.querySelector(".sl-pager");
    if (!way || !pager || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // In a talk, a control has the keys only for someone who tabbed to it. A click never takes them.
    const isTalk = pager.matches(".sl-talk");
    const isArrow = event.key.startsWith("Arrow");
    if (target.closest(TYPING) && (!isTalk || (isArrow && (isTabbing || target.matches("textarea"))))) return;
    if (isArrow && target.closest(ARROWED) && (isTabbing || !isTalk)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) /** @type {HTMLElement} */ (pager.querySelector(`.sl-${way}`)).click();
  }
  /** In a slide's frame the keys go back to the slides, unless a box or a menu still needs them. @param {Event} event */
  function returnKeys({ type, target }) {
    const control = /** @type {HTMLElement} */ (target);
    if (isTabbing || !control.closest?.(".sl-root") || document.querySelector(".sl-talk")) return;
    if (type === "pointerup" && control.closest(`${TYPING}, select`)) return;
    setTimeout(() => {
      if (type === "change" && document.activeElement !== control && document.activeElement?.matches(TYPING)) return;
      /** @type {HTMLElement} */ (document.activeElement).blur();
      parent.focus();
    });
  }
  if (parent !== window) for (const type of ["pointerup", "change"]) addEventListener(type, returnKeys, true);
  addEventListener("keydown", turn, { capture: true });
  addEventListener(
    "pointerdown",
    () => {
      isTabbing = false;
    },
    { capture: true },
  );
}
