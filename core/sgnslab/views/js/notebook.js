// A notebook as a host. The state is the widget's attributes, and parts come as its messages.

import { mount } from "./mount.js";

/** @import {Report, State} from "./types.js" */

export const widget = {
  /** @param {{model: any, el: HTMLElement}} host */
  render({ model, el }) {
    /** @type {string[]} */
    const names = model.get("_names");
    /** @type {Report} */
    function report(changes, final) {
      if (!final) return;
      for (const [name, value] of Object.entries(changes)) model.set(name, value);
      model.save_changes();
      show();
    }
    const view = mount(el, report, (requests) => model.send(requests));

    // JupyterLab takes the arrow keys, unless the very element that has the focus says otherwise.
    el.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) target.dataset.lmSuppressShortcuts = "true";
    });

    function show() {
      const state = Object.fromEntries(names.map((name) => [name, model.get(name)]));
      view.show(model.get("_data"), /** @type {State} */ (state));
    }

    model.on("msg:custom", view.receive);
    for (const name of names) model.on(`change:${name}`, show);
    show();
    return () => view.remove();
  },
};
