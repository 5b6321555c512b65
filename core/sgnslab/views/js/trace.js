// One cell as a sum, from the passages where its pair occurs to its fitted value.

import { formulasOf, OF_FIT } from "./cells.js";
import { button, element, write } from "./dom.js";
import { fill, fixed, precise } from "./numbers.js";

/** @import {Line, Pair, Trace} from "./types.js" */
/** @import {View} from "./view.js" */

export class TracePanel {
  element = element("section", { class: "sl-trace" });
  /** @type {{line: Line, text: HTMLElement, value: HTMLElement}[]} */ #rows = [];
  /** @type {unknown[]} */ #builtFor = [];
  // A passage that the panel's edge would slice shows once it is scrolled into view.
  #edge = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio, boundingClientRect, rootBounds } of entries) {
        const couldFit = boundingClientRect.height < (rootBounds?.height ?? 0);
        target.classList.toggle("sl-sliced", couldFit && intersectionRatio < 0.97);
      }
    },
    { root: this.element, threshold: [0, 0.97] },
  );

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  /** On a phone, the trace goes under the figure that was tapped. @param {HTMLElement} figure */
  openBeside(figure) {
    if (innerWidth < 700) this.element.style.order = getComputedStyle(figure).order;
    requestAnimationFrame(() => this.element.scrollIntoView({ block: "nearest" }));
  }

  update() {
    const { state, data, block, theta } = this.view;
    const sent = data.pair;
    const pair = sent?.words.join(" ") === state.cell.join(" ") ? sent : undefined;
    const cell = block?.find(state.cell);
    this.element.hidden = !pair && !cell;
    if (this.element.hidden || !data.trace) return;
    const key = [state.cell.join(" "), data.trace, pair];
    if (key.some((part, i) => part !== this.#builtFor[i])) this.#build(data.trace, pair);
    this.#builtFor = key;

    // Python's numbers come a moment after a click. Until then the heatmap's own serve.
    const [w, c] = cell ?? [0, 0];
    const at = cell ? w * (block?.width ?? 0) + c : -1;
    const n = pair?.n_wc ?? block?.n_wc[at] ?? NaN;
    const [n_w, noise] = [pair?.n_w ?? block?.n_w[w] ?? NaN, pair?.noise ?? block?.noise[c] ?? NaN];
    const fitted = theta.values?.[at] ?? (theta.real ? (pair?.theta ?? NaN) : NaN);
    const formulas = block?.formulas ?? formulasOf(data.objective);
    /** @type {Record<string, number>} */
    const own = { k: state.k, n_w, noise };
    /** @param {string} name */
    const numberOf = (name) => own[name] ?? formulas[name](n, state.k * n_w * noise, fitted, at);

    const terms = this.#rows
      .filter(({ line }) => line.sign)
      .map(({ line }) => line.value ?? numberOf(line.quantity ?? ""));
    const decimals = decimalsFor(terms, n, state.k * n_w * noise);
    for (const { line, text, value } of this.#rows) {
      const number = line.value ?? numberOf(line.quantity ?? "");
      const isPreview = OF_FIT.includes(line.quantity ?? "") && !theta.real;
      write(text, fill(line.text, (name) => precise(numberOf(name))) + (isPreview ? data.words.previewed : ""));
      write(
        value,
        line.sign ? `${line.sign.trim()} ${fixed(number, line.sign === " " ? 0 : decimals)}` : precise(number),
      );
    }
  }

  /** @param {Trace} trace @param {Pair | undefined} pair */
  #build(trace, pair) {
    const { view } = this;
    const [word, context] = view.state.cell;
    const heading = element(
      "header",
      {},
      element(
        "h3",
        {},
        fill(view.data.words.pair, (name) => (name === "word" ? word : context)),
      ),
    );
    if (trace.closable) heading.append(button("×", view.data.words.close, () => view.change({ cell: [] }, true)));
    this.#rows = [...(pair?.lines ?? []), ...trace.lines].map((line) => ({
      line,
      text: element("th", { scope: "row" }),
      value: element("td"),
    }));
    const rows = this.#rows.map(({ line, text, value }) =>
      element("tr", { class: line.sign === "=" ? "sl-total" : "" }, text, value),
    );
    const passages = (pair?.passages ?? []).map(({ tokens, source }) => {
      const parts = tokens.flatMap(([token, kind]) => [element("span", { class: `sl-${kind}` }, token), " "]);
      return element("p", { class: "sl-passage" }, ...parts, element("cite", {}, source));
    });
    this.element.replaceChildren(heading, element("table", {}, ...rows), ...passages);
    this.#edge.disconnect();
    for (const passage of passages) this.#edge.observe(passage);
  }
}

/** Enough decimals to give the count and the negatives three digits each. @param {number[]} terms @param {number[]} main */
function decimalsFor(terms, ...main) {
  if (terms.every(Number.isInteger)) return 0;
  const least = Math.min(...main.filter((value) => value > 0));
  return Math.min(Math.max(2 - Math.floor(Math.log10(least)), 1), 6);
}
