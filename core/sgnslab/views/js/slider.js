// A slider for k or the dimension. It reports all the way through a drag.

import { element, write } from "./dom.js";

/** @import {Slider} from "./types.js" */
/** @import {View} from "./view.js" */

export class SliderControl {
  /** @param {View} view @param {Slider} spec */
  constructor(view, spec) {
    const { name, label, hint, values } = spec;
    this.view = view;
    this.spec = spec;
    this.output = element("b", { "aria-hidden": "true" });
    this.input = element("input", { type: "range", min: "1", max: String(values.length), "aria-label": label });
    this.input.disabled = values.length < 2;
    /** @param {boolean} final */
    const report = (final) => view.change({ [name]: values[this.input.valueAsNumber - 1] }, final);
    this.input.oninput = () => report(false);
    // A drag that ends where it began is no change, but it must still be ended.
    this.input.onchange = this.input.onpointerup = this.input.onpointercancel = () => report(true);
    this.element = element(
      "label",
      { class: "sl-slider", title: hint },
      element("span", {}, label),
      this.output,
      this.input,
    );
  }

  update() {
    const { name, values } = this.spec;
    const value = this.view.state[name];
    const place = values.indexOf(value);
    if (place >= 0 && this.input.valueAsNumber !== place + 1) this.input.valueAsNumber = place + 1;
    this.input.setAttribute("aria-valuetext", String(value));
    this.input.style.setProperty("--sl-filled", String(place / (values.length - 1) || 0));
    write(this.output, String(value));
  }
}
