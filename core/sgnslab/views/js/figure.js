// What a heatmap and a map share: a caption, a canvas with a camera, a status, keys and saving.

import { Camera } from "./camera.js";
import { button, element, write } from "./dom.js";
import { source } from "./files.js";
import { followGestures } from "./gestures.js";
import { CanvasPen } from "./pens.js";
import { jsonInScript, saveMenu } from "./saving.js";

/** @import {Box, Data} from "./types.js" */
/** @import {Gestures} from "./gestures.js" */
/** @import {Pen} from "./pens.js" */
/** @import {View} from "./view.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.6;
const PAUSE = 250; // milliseconds without a turn of the wheel or a key, after which the gesture has ended

export class Figure {
  camera = new Camera();
  cameraName = ""; // its part of the state, if it has one
  /** @type {string | undefined} */ #given; // the state's camera, when it was last read
  /** @type {string | undefined} */ #reported; // until the state has caught up with it
  #hasMoved = false;
  #timer = 0;
  status = "";
  /** @type {Box} */ box = { x: 0, y: 0, width: 1, height: 1 }; // of the plot, within the canvas

  /** @param {View} view @param {string} name */
  constructor(view, name) {
    const { words } = view.data;
    this.view = view;
    this.name = name;
    this.canvas = element("canvas", { tabindex: "0", role: "application" });
    this.plot = element("div", { class: "sl-plot" }); // the style sheet places it, and we draw there
    this.badge = element("span", { class: "sl-status" });
    this.caption = element("figcaption");
    this.note = element("p", { class: "sl-note" });
    this.zoomButtons = element(
      "span",
      {},
      button("+", words.zoom_in, () => this.#zoomBy(ZOOM_STEP)),
      button("−", words.zoom_out, () => this.#zoomBy(1 / ZOOM_STEP)),
      button(words.all, words.show_all, () => this.#zoomBy(0)),
    );
    this.tools = element("div", { class: "sl-tools" }, this.zoomButtons);
    this.plot.append(
      this.badge,
      this.tools,
      saveMenu(name, words.save, () => this.#sheet()),
    );
    this.stage = element("div", { class: "sl-stage" }, this.canvas, this.plot);
    this.element = element("figure", { "data-name": name }, this.caption, this.stage, this.note);
    this.canvas.onkeydown = (event) => this.#key(event);
    this.canvas.onfocus = () => this.step(0, 0);
    this.canvas.onblur = () => view.point({});
  }

  /** @param {Omit<Gestures, "zoom" | "leave">} own */
  listen(own) {
    /** @type {Gestures["zoom"]} */
    const zoom = (factor, x, y, dx, dy) => {
      const { box, camera } = this;
      camera.pan(dx / box.width, dy / box.height);
      this.view.point({});
      this.#reportSoon();
      return camera.zoomAt(factor, (x - box.x) / box.width, (y - box.y) / box.height);
    };
    const leave = () => this.view.point({});
    /** @type {Gestures["drop"]} */
    const drop = (completed) => {
      own.drop(completed);
      this.#report();
    };
    followGestures(this.canvas, { ...own, zoom, leave, drop }, () => this.camera.mostZoom > 1);
  }

  /** The state's camera, if it has changed other than by this figure's own report. */
  newCamera() {
    /** @type {number[]} */
    const given = this.view.state[this.cameraName] ?? [];
    if (String(given) === this.#given) return undefined;
    const isOwn = String(given) === this.#reported;
    [this.#given, this.#reported] = [String(given), undefined];
    if (!isOwn) this.#hasMoved = false;
    return isOwn ? undefined : given;
  }

  /** The camera as a change of state, or no change if the host does not keep it. */
  cameraChange() {
    this.#hasMoved = false;
    if (this.camera.mostZoom === 1 || !this.view.data.offers.includes(this.cameraName)) return {};
    const numbers = this.#rounded();
    this.#reported = String(numbers);
    return { [this.cameraName]: numbers };
  }

  #rounded() {
    return this.cameraNumbers().map((number) => Number(number.toFixed(4)));
  }

  #report() {
    if (!this.#hasMoved || !this.element.isConnected) return;
    const change = this.cameraChange();
    if (this.cameraName in change && this.#reported !== this.#given) this.view.change(change, true);
  }

  #reportSoon() {
    this.#hasMoved = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(), PAUSE);
  }

  /** A pen for this frame, or nothing if the figure has no room. */
  begin() {
    const { canvas, plot, view } = this;
    const { clientWidth: width, clientHeight: height } = this.stage;
    // Whole pixels, or the browser would blur the canvas to fit it.
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    if (!width || plot.offsetWidth < 10 || plot.offsetHeight < 10) return undefined;
    this.box = { x: plot.offsetLeft, y: plot.offsetTop, width: plot.offsetWidth, height: plot.offsetHeight };
    if (this.camera.advance()) view.redraw();
    const ratio = (devicePixelRatio * canvas.getBoundingClientRect().width) / width;
    return new CanvasPen(canvas, width, height, ratio, view.theme);
  }

  /** @param {string} status  why what is drawn is not, or not yet, the real thing */
  setStatus(status) {
    this.status = status;
    write(this.badge, status);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS && event.shiftKey) this.slide(-40 * ARROWS[key][0], -40 * ARROWS[key][1]);
    else if (key in ARROWS) this.step(ARROWS[key][0], ARROWS[key][1]);
    else if (key === "Enter" || key === " ") this.choose();
    else if (key === "+" || key === "=") this.#zoomBy(ZOOM_STEP);
    else if (key === "-") this.#zoomBy(1 / ZOOM_STEP);
    else if (key === "0") this.#zoomBy(0);
    else return;
    if (this.#hasMoved) this.#reportSoon();
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { camera } = this;
    camera.flyTo(camera.x, camera.y, camera.zoom * factor);
    this.view.point({});
    this.#reportSoon();
  }

  /** Move the picture by some pixels. @param {number} dx @param {number} dy */
  slide(dx, dy) {
    this.#hasMoved ||= Boolean(dx || dy);
    this.moveCamera(dx, dy);
    this.view.redraw();
  }

  /** The live copy holds no passage of the text. @returns {import("./saving.js").Sheet} */
  #sheet() {
    const { title, note, width, height } = this.forFile();
    const { data, state } = this.view;
    const others = { map: undefined, trace: undefined, pair: undefined, answers: undefined, places: undefined };
    const empty = { matrices: [], charts: [], notices: [], controls: [], offers: [], previews: [] };
    const alone = { ...data, ...others, ...empty, kind: "view", layout: "single", height: 680, ...this.ownData() };
    const shown = [alone, { ...state, [this.cameraName]: this.#rounded() }];
    return {
      title,
      about: this.view.about(),
      notes: [note, this.status],
      width,
      height,
      paint: (pen, box) => this.paintForFile(pen, box),
      script: () => `(${source})().mount.mount(document.body, () => {}).show(...${jsonInScript(shown)});`,
    };
  }

  // Each kind of figure has its own of the rest.

  /** @param {number} dx @param {number} dy */
  moveCamera(dx, dy) {
    this.camera.pan(dx / this.box.width, dy / this.box.height);
  }

  /** The camera as the state holds it. */
  cameraNumbers() {
    const numbers = this.camera.goal();
    return numbers[2] > 1 ? numbers : [];
  }

  /** Move the keyboard's cursor. @param {number} _dx @param {number} _dy */
  step(_dx, _dy) {}

  /** Choose what the cursor is on. */
  choose() {}

  forFile() {
    return { title: "", note: "", width: 0, height: 0 };
  }

  /** @param {Pen} _pen @param {Box} _box */
  paintForFile(_pen, _box) {}

  /** What a view needs to show this figure alone. @returns {Partial<Data>} */
  ownData() {
    return {};
  }
}
