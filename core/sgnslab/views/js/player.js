// Play, Step and Restart, for a view that moves by itself.

import { button, element, write } from "./dom.js";

/** @import {View} from "./view.js" */

export class Player {
  isPlaying = false;
  #frame = 0;

  /**
   * @param {View} view
   * @param {{step: () => void, restart: () => void, play: (milliseconds: number) => boolean}} on
   *   `play` is given the time since its last call, and returns whether there is more to come
   */
  constructor(view, on) {
    this.view = view;
    this.on = on;
    /** @param {() => void} action */
    const stopping = (action) => () => {
      this.pause();
      action();
      view.refresh();
    };
    this.buttons = [
      button("", "", () => (this.isPlaying ? this.pause() : this.play())),
      button("", "", stopping(on.step)),
      button("", "", stopping(on.restart)),
    ];
    this.element = element("div", { class: "sl-player" }, ...this.buttons);
    view.controls.element.before(this.element);
  }

  play() {
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      if (!this.view.root.isConnected || !this.on.play(now - last)) this.pause();
      else this.#frame = requestAnimationFrame(advance);
      last = now;
      this.view.refresh();
    };
    this.pause();
    this.isPlaying = true;
    advance();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = false;
    this.view.refresh();
  }

  update() {
    const { words } = this.view.data;
    for (const [i, text] of [this.isPlaying ? words.pause : words.play, words.step, words.restart].entries()) {
      write(this.buttons[i], text);
      this.buttons[i].ariaLabel = text;
    }
  }
}
