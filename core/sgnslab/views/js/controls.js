// Controls: a slider, which reports all the way through a drag; a row of buttons; a menu; a text box.

import { arrange, button, element, write } from "./dom.js";
import { AS_TYPED, joinWords, splitWords } from "./lists.js";

/** @import {Control, Report, State} from "./types.js" */
/** @typedef {{state: State, change: Report}} Owner */
/** @typedef {{element: HTMLElement, update: () => void}} Drawn */

/** @param {Control} spec @param {number} i */
const labelOf = ({ labels, values }, i) => labels?.[i] ?? String(values[i]);

/** @type {Record<string, (owner: Owner, spec: Control) => Drawn>} */
const KINDS = {
  slider(owner, spec) {
    const { name, label, hint, values } = spec;
    const output = element("b", { "aria-hidden": "true" });
    const input = element("input", { type: "range", min: "1", max: String(values.length), "aria-label": label });
    input.disabled = values.length < 2;
    /** @param {boolean} final */
    const report = (final) => owner.change({ [name]: values[input.valueAsNumber - 1] }, final);
    input.oninput = () => report(false);
    // A drag that ends where it began is no change, but it must still be ended.
    input.onchange = input.onpointerup = input.onpointercancel = () => report(true);
    const marks = (spec.marked ?? []).map((value) => {
      const mark = element("i", {}, String(value));
      mark.style.left = `${(100 * values.indexOf(value)) / (values.length - 1)}%`;
      return mark;
    });
    const parts = [element("span", {}, label), output, input, element("small", { "aria-hidden": "true" }, ...marks)];
    return {
      element: element("label", { class: "sl-slider", title: hint }, ...parts),
      update() {
        const value = owner.state[name];
        const place = values.indexOf(value);
        if (place >= 0 && input.valueAsNumber !== place + 1) input.valueAsNumber = place + 1;
        write(output, place < 0 ? String(value) : labelOf(spec, place));
        input.setAttribute("aria-valuetext", output.textContent);
      },
    };
  },

  choice(owner, spec) {
    const { name, label, hint, values } = spec;
    const buttons = values.map((value, i) =>
      button(labelOf(spec, i), labelOf(spec, i), () => owner.change({ [name]: value }, true)),
    );
    const row = element("div", { role: "group", "aria-label": label }, ...buttons);
    return {
      element: element("div", { class: "sl-choice", title: hint }, element("span", {}, label), row),
      update() {
        for (const [i, each] of buttons.entries()) {
          each.setAttribute("aria-pressed", String(values[i] === owner.state[name]));
        }
      },
    };
  },

  text(owner, { name, label, hint }) {
    const input = element("input", { type: "text", placeholder: hint, autocapitalize: "none", spellcheck: "false" });
    input.onchange = () => {
      // A box for one word takes all that is typed: a phrase, or a label with spaces.
      const one = input.value.trim().replace(/^"([^"]+)"$/, "$1");
      owner.change({ [name]: Array.isArray(owner.state[name]) ? splitWords(input.value, AS_TYPED) : one }, true);
    };
    let shown = "";
    return {
      element: element("label", { class: "sl-menu sl-box" }, element("span", {}, label), input),
      update() {
        const value = owner.state[name] ?? "";
        const text = Array.isArray(value) ? joinWords(value) : value;
        if (text !== shown) input.value = shown = text;
      },
    };
  },

  menu(owner, spec) {
    const { name, label, hint, values } = spec;
    const select = element("select", { "aria-label": label });
    select.append(...values.map((_, i) => element("option", {}, labelOf(spec, i))));
    select.onchange = () => owner.change({ [name]: values[select.selectedIndex] }, true);
    return {
      element: element("label", { class: "sl-menu", title: hint }, element("span", {}, label), select),
      update() {
        select.selectedIndex = values.indexOf(owner.state[name]);
      },
    };
  },
};

export class Controls {
  element = element("div", { class: "sl-controls" });
  /** @type {Map<string, Drawn>} */ #drawn = new Map();

  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** A control that has not changed is kept, so that a drag outlasts new data. @param {Control[]} specs */
  receive(specs) {
    const old = this.#drawn;
    this.#drawn = new Map();
    for (const spec of specs) {
      const key = JSON.stringify(spec);
      const drawn = old.get(key) ?? KINDS[spec.kind](this.owner, spec);
      drawn.element.dataset.control = spec.name;
      this.#drawn.set(key, drawn);
    }
    arrange(
      this.element,
      [...this.#drawn.values()].map((drawn) => drawn.element),
    );
  }

  update() {
    for (const drawn of this.#drawn.values()) drawn.update();
  }
}
