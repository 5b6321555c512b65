// A formula whose terms can be pointed at, and whose k follows the slider.

import { element, write } from "./dom.js";

/** @import {View} from "./view.js" */

/** @param {View} view @param {string} markup  MathML from Python, in which a term has the class sl-term-NAME */
export function formula(view, markup) {
  const holder = element("span", { class: "sl-formula" });
  holder.innerHTML = markup;
  for (const term of holder.querySelectorAll("[class^=sl-term-]")) {
    const name = term.classList[0].replace("sl-term-", "");
    term.setAttribute("tabindex", "0");
    for (const type of ["pointerenter", "focus"]) {
      term.addEventListener(type, () => view.pointAtTerm(name, term));
    }
    for (const type of ["pointerleave", "blur"]) {
      term.addEventListener(type, (event) => {
        // A finger leaves as soon as it is lifted, and the term is then still being read.
        if (!(event instanceof PointerEvent && event.pointerType === "touch")) view.point({});
      });
    }
  }
  return holder;
}

/** @param {Element} root @param {number} k */
export function showK(root, k) {
  for (const number of root.querySelectorAll(".sl-term-k mn")) write(number, String(k));
}
