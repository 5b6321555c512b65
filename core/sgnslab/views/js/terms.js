// Pointing at a term anywhere on the page shows its definition. The page's own elements are left as
// they are, because a host such as Streamlit owns them: the browser's highlights mark the terms.

import { element } from "./dom.js";

/** @typedef {{terms: {pattern: string, name: string, meaning: string}[], symbols: Record<string, string>}} Glossary */

const PROSE = "p, li, h1, h2, h3, label, td, th, caption";
const NOT_PROSE = ".sl-passage, .sl-pulls, .sl-terms, button, a, textarea, select, style, math, [role=option]";
const STYLE = `::highlight(sl-term) { text-decoration: underline dotted #8A919E; text-underline-offset: 3px; }
.sl-definition { position: fixed; z-index: 1000100; max-width: min(22em, 90vw); padding: 0.4em 0.7em; border-radius: 6px;
  background: #1B2433; box-shadow: 0 0 0 1px #8A919E; color: white; font-size: calc(14px * var(--zoom, 1)); pointer-events: none; }`;

/** Call it once. @param {Glossary} glossary */
export function explainTerms({ terms, symbols }) {
  // Words between quotation marks are the text's own, and never a term.
  const pattern = new RegExp(`“[^”]*”|${terms.map((term) => `(?<![\\w-])(${term.pattern})(?![\\w-])`).join("|")}`, "g");
  const tip = element("div", { class: "sl-definition", role: "tooltip", hidden: "" });
  document.body.append(element("style", {}, STYLE), tip);

  /** @param {Node} node */
  function* termsIn(node) {
    const parent = node.parentElement;
    if (node.nodeType !== Node.TEXT_NODE || !parent?.closest(PROSE) || parent.closest(NOT_PROSE)) return;
    for (const found of (node.textContent ?? "").matchAll(pattern)) {
      const term = terms[found.findLastIndex(Boolean) - 1];
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      if (term) yield { term, range };
    }
  }

  /** Only a term's first use is underlined, to keep the page calm. */
  function underline() {
    const first = new Map();
    for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
      for (const { term, range } of termsIn(walker.currentNode)) if (!first.has(term)) first.set(term, range);
    }
    CSS.highlights?.set("sl-term", new Highlight(...first.values()));
  }

  /** @param {PointerEvent} event */
  function point({ target, clientX: x, clientY: y }) {
    if (!(target instanceof Element)) return;
    /** @param {DOMRect} box */
    const isUnder = (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const found = [...target.childNodes].flatMap((node) => [...termsIn(node)]);
    const term = found.find(({ range }) => [...range.getClientRects()].some(isUnder))?.term;
    // A view explains the symbols of its own formulas, with their numbers.
    const symbol = target.closest("[class^=sl-term-]:not(.sl-view *)")?.classList[0].replace("sl-term-", "");
    const text = term ? `${term.name}: ${term.meaning}` : symbols[symbol ?? ""];
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    tip.style.fontFamily = getComputedStyle(target).fontFamily;
    tip.style.left = `${Math.max(Math.min(x, innerWidth - tip.offsetWidth - 8), 4)}px`;
    tip.style.top = `${y + 18 + tip.offsetHeight < innerHeight ? y + 18 : y - tip.offsetHeight - 12}px`;
  }

  let timer = 0;
  new MutationObserver(() => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      underline();
    }, 400);
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"]))
    addEventListener(type, point, { passive: true });
  addEventListener("keydown", () => tip.toggleAttribute("hidden", true), { capture: true });
}
