// The host in a notebook. A drag stays in the browser, and its end goes to the kernel.

import { mount } from "./view.js";

/** @import {State} from "./types.js" */

const NAMES = ["k", "dim", "cell", "word", "words"];

export const widget = {
  /** @param {{model: any, el: HTMLElement}} host */
  render({ model, el }) {
    /** @type {Partial<State>} */
    let dragged = {};
    const view = mount(el, (changes, final) => {
      dragged = final ? {} : changes;
      if (final) {
        for (const [name, value] of Object.entries(changes)) model.set(name, value);
        model.save_changes();
      }
      show();
    });

    el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys

    function show() {
      const state = Object.fromEntries(NAMES.map((name) => [name, model.get(name)]));
      view.show(model.get("_data"), /** @type {State} */ ({ ...state, ...dragged }));
    }

    for (const name of ["_data", ...NAMES]) model.on(`change:${name}`, show);
    show();
    model.send("drawn");
    return () => view.remove();
  },
};
