// A view with frames that Python has worked out, to play or to step through.

import { element } from "./dom.js";
import { Player } from "./player.js";
import { View } from "./view.js";

/** @import {ChartMark, Report} from "./types.js" */
/** @typedef {{marks?: ChartMark[][], matrix?: object, tokens?: string[][]}} Frame  marks to add to each chart */

export class Animation extends View {
  #waited = 0;

  /** @param {Element} parent @param {Report} report */
  constructor(parent, report) {
    super(parent, report);
    this.root.classList.add("sl-animation");
    this.tokens = element("p", { class: "sl-passage sl-tokens" });
    this.grid.before(this.tokens);
    this.player = new Player(this, {
      step: () => this.#go(this.#isAtEnd() ? 0 : this.state.frame + 1),
      restart: () => this.#go(0),
      play: (milliseconds) => {
        if (this.#isAtEnd()) this.#go(0);
        this.#waited += milliseconds;
        if (this.#waited >= this.data.details.milliseconds) this.#go(this.state.frame + 1);
        return !this.#isAtEnd();
      },
    });
  }

  #isAtEnd() {
    return this.state.frame >= this.data.details.frames.length - 1;
  }

  /** @param {number} frame */
  #go(frame) {
    this.#waited = 0;
    this.change({ frame }, true);
  }

  /** @override */
  prepare() {
    const { details, charts, matrices } = this.data;
    /** @type {Frame} */
    const frame = details.frames[Math.min(this.state.frame, details.frames.length - 1)];
    for (const [i, spec] of charts.entries()) {
      this.charts[i].spec = { ...spec, marks: [...(frame.marks?.[i] ?? []), ...spec.marks] };
    }
    if (frame.matrix) this.heatmaps[0].spec = { ...matrices[0], ...frame.matrix };
    const tokens = (frame.tokens ?? []).flatMap(([text, kind]) => [
      element("span", { class: `sl-${kind}` }, text),
      " ",
    ]);
    this.tokens.replaceChildren(...tokens);
    this.player.update();
  }
}
