// The host in a notebook. A drag stays in the browser, and its end goes to the kernel.

import { mount } from "./mount.js";

/** @import {State} from "./types.js" */

export const widget = {
  /** @param {{model: any, el: HTMLElement}} host */
  render({ model, el }) {
    /** @type {string[]} */
    const names = model.get("_names");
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

    // JupyterLab takes the arrow keys, unless the very element that has the focus says otherwise.
    el.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) target.dataset.lmSuppressShortcuts = "true";
    });

    function show() {
      const state = Object.fromEntries(names.map((name) => [name, model.get(name)]));
      view.show(model.get("_data"), /** @type {State} */ ({ ...state, ...dragged }));
    }

    for (const name of ["_data", ...names]) model.on(`change:${name}`, show);
    show();
    model.send("drawn");
    return () => view.remove();
  },
};
