// What a host calls: one place on a page, which holds whichever kind of view its data asks for.

import { Animation } from "./animation.js";
import { Board } from "./board.js";
import { CellLoss } from "./cell_loss.js";
import { PagerView } from "./pager.js";
import { Playground } from "./playground.js";
import { Scene } from "./scene.js";
import { View } from "./view.js";

/** @import {Ask, Report, State} from "./types.js" */
/** @typedef {{show: (data: any, state: State) => void, remove: () => void, receive?: (replies: any) => void}} Mounted */

/** @type {Record<string, new (parent: Element, report: Report, mount: (parent: Element, report: Report) => Mounted, ask: Ask) => Mounted>} */
const KINDS = {
  view: View,
  animation: Animation,
  board: Board,
  cell_loss: CellLoss,
  playground: Playground,
  scene: Scene,
  pager: PagerView,
};

/**
 * A drag shows at once. The host hears of each step of it, and need act only on the final one.
 * @param {Element} parent @param {Report} report @param {Ask} ask  for a board's parts, which go to `receive`
 * @returns {Required<Mounted>}
 */
export function mount(parent, report, ask = () => {}) {
  /** @type {Mounted | undefined} */
  let view;
  let shown = { data: { kind: "" }, state: /** @type {State} */ ({}) };
  let dragged = {};
  let early = {}; // parts that came before their board

  /** @type {Report} */
  function change(changes, final) {
    dragged = final ? {} : { ...changes, isDragged: true };
    if (!final) view?.show(shown.data, { ...shown.state, ...dragged });
    report(changes, final);
  }

  return {
    show(data, state) {
      if (!view || data.kind !== shown.data.kind) {
        view?.remove();
        view = new KINDS[data.kind](parent, change, mount, ask);
        view.receive?.(early);
      }
      shown = { data, state };
      view.show(data, { ...state, ...dragged });
    },
    receive(replies) {
      early = replies;
      view?.receive?.(replies);
    },
    remove: () => view?.remove(),
  };
}
