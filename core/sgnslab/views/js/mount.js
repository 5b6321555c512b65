// What a host calls: one place on a page, which holds whichever kind of view its data asks for.

import { Animation } from "./animation.js";
import { CellLoss } from "./cell_loss.js";
import { PagerView } from "./pager.js";
import { Playground } from "./playground.js";
import { Scene } from "./scene.js";
import { View } from "./view.js";

/** @import {Report, State} from "./types.js" */
/** @typedef {{show: (data: any, state: State) => void, remove: () => void}} Mounted */

/** @type {Record<string, new (parent: Element, report: Report, mount: (parent: Element, report: Report) => Mounted) => Mounted>} */
const KINDS = {
  view: View,
  animation: Animation,
  cell_loss: CellLoss,
  playground: Playground,
  scene: Scene,
  pager: PagerView,
};

/** @param {Element} parent @param {Report} report @returns {Mounted} */
export function mount(parent, report) {
  let kind = "";
  /** @type {Mounted | undefined} */
  let view;
  return {
    show(data, state) {
      if (!view || data.kind !== kind) {
        view?.remove();
        kind = data.kind;
        view = new KINDS[kind](parent, report, mount);
      }
      view.show(data, state);
    },
    remove: () => view?.remove(),
  };
}
