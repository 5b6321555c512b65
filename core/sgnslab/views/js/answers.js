// The list beside a map: a word's nearest words, or the answers to an analogy.

import { button, element } from "./dom.js";
import { fill, signed } from "./numbers.js";
import { download } from "./saving.js";

/** @import {Answers} from "./types.js" */
/** @import {View} from "./view.js" */

/** @param {View} view @param {Answers} answers */
export function answerList(view, { asked, rows, contexts, note, csv }) {
  const { words } = view.data;
  const title = fill(asked.length === 1 ? words.nearest : words.answers, (name) => asked["abc".indexOf(name)]);
  const items = rows.map(({ word, cosine }) => {
    const name = button(word, word, () => view.change({ word }, true));
    return element("li", {}, name, element("i", { style: `width: ${100 * Math.max(cosine, 0)}%` }), signed(cosine, 2));
  });
  const save = csv ? [button("CSV", words.save_list, () => download("nearest.csv", new Blob([csv])))] : [];
  const parts = [element("h2", {}, title), element("ol", {}, ...items), element("p", { class: "sl-note" }, note)];
  const columns = (contexts ?? []).map(({ word, theta }) =>
    element("li", { class: "sl-column" }, element("span", {}, word), signed(theta, 2)),
  );
  const top = columns.length ? [element("h2", {}, words.top_contexts), element("ol", {}, ...columns)] : [];
  return element("aside", { class: "sl-answers" }, ...parts, ...save, ...top);
}
