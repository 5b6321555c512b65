// The word map, flat or solid: it zooms, flies to what was asked for, and has a lasso.

import { button, element, write } from "./dom.js";
import { Figure } from "./figure.js";
import { encloses, holds } from "./labels.js";
import { drawMap } from "./map_drawing.js";
import { drawKey } from "./map_key.js";
import { clamp } from "./numbers.js";
import { flattened, median, Positions, unitPoints } from "./positions.js";
import { Series } from "./previews.js";
import { halves, realPixels } from "./real_map.js";

/** @import {Box, Fit, Floats, Places, WordMap} from "./types.js" */
/** @import {Label} from "./map_drawing.js" */
/** @import {Pen} from "./pens.js" */
/** @import {View} from "./view.js" */

const GLIDE = 160; // milliseconds to follow a slider
const MOVE = 800; // and to go to a new layout
const REACH = 14; // pixels within which a dot is under the pointer
const MARGIN = 26;
const TURN = { yaw: 0.35, pitch: 0.25 }; // at which a solid map opens
const MOST_WORDS = 30; // that a lasso hands to the heatmaps
const TITLES = ["fitted_map", "real_map"];

/** Write a title at the top of a box, and return the rest. @param {Pen} pen @param {Box} box @param {string} title */
function titled(pen, box, title) {
  pen.text(title, box.x + box.width / 2, box.y + 14, { size: 16, bold: true, align: "center", room: box.width });
  return { ...box, y: box.y + 26, height: box.height - 26 };
}

export class MapFigure extends Figure {
  /** @type {Places | undefined} */ places;
  /** @type {Label[]} */ labels = [];
  /** @type {Map<string, number>} */ rows = new Map();
  /** @type {Floats} */ pixels = new Float32Array();
  /** @type {Floats} */ realPixels = new Float32Array();
  positions = new Positions();
  turn = TURN;
  #series = new Series(() => new Float32Array(), false);
  /** @type {number[][]} */ #lasso = [];
  #cursor = -1;
  #movedFor = "";
  /** @type {string | undefined} */ #asked; // the words that it last flew to
  /** @type {Fit | undefined} */ #flownFor;
  /** @type {string | undefined} */ #picked; // a word that was clicked, until another is asked for
  #question = "";

  /** @param {View} view */
  constructor(view) {
    super(view, "map");
    const { words } = view.data;
    this.cameraName = "map_camera";
    Object.assign(this.camera, { mostZoom: 200, slack: 0.5 });
    this.element.classList.add("sl-map");
    this.title = this.caption.appendChild(element("h3"));
    this.canvas.setAttribute("aria-label", words.map_keys);
    this.lassoButton = button(words.lasso, words.lasso_hint, () => this.#arm(!this.#isArmed()));
    this.useButton = button(words.use, words.use_hint, () => this.#use());
    this.tools.append(this.lassoButton, this.useButton);
    this.#arm(false);
    this.listen({
      point: (x, y) => this.#pointAt(this.#wordAt(x, y)),
      tap: (x, y) => {
        this.#cursor = this.#wordAt(x, y);
        this.choose();
      },
      drag: ({ x, y, dx, dy, shift }) => {
        const lassos = !this.lassoButton.hidden && (shift || this.#isArmed() || this.#lasso.length);
        if (lassos) this.#lasso.push([x, y]);
        else this.slide(dx, dy);
      },
      drop: (completed) => this.#closeLasso(completed),
    });
  }

  /** The last layout stays until another comes. @param {WordMap} map @param {Fit[]} previews */
  receive({ title, places }, previews) {
    write(this.title, title);
    if (places && places.series !== this.places?.series) {
      this.#series = new Series((fit) => unitPoints(fit, places.dims), false);
    }
    if (places && places.words !== this.places?.words) {
      this.rows = new Map(places.words.map((word, i) => [word, i]));
      this.#cursor = -1;
    }
    if (places || this.places?.series.startsWith(this.view.data.series)) {
      const size = (places ?? this.places)?.fit.points?.f4?.length;
      this.#series.receive(
        places?.fit,
        previews.filter((fit) => fit.points?.f4?.length === size),
      );
    }
    this.places = places ?? this.places;
    write(this.note, this.#captionText());
    const offered = this.view.data.offers.includes("words");
    this.lassoButton.hidden = !offered;
    this.useButton.hidden = !offered || !this.places?.focus.length;
  }

  update() {
    const { state, data, received } = this.view;
    const key = `${state.map_camera} ${state.word} ${state.analogy} ${state.k} ${state.dim} ${received}`;
    if (key === this.#movedFor) return;
    const isDragged = this.#movedFor.endsWith(` ${received}`);
    this.#movedFor = key;
    const found = this.#series.at(state, data.objective);
    const outdated = !data.map?.places && found.real;
    this.setStatus(outdated && !data.problem ? (data.waiting.map ?? "") : this.view.statusOf(found, "map"));
    // The caption's share of neighbours is that of the real map.
    this.note.style.visibility = this.status.startsWith(data.words.preview) ? "hidden" : "";
    if (!this.places || !found.values) return;
    this.positions.moveTo(this.places, found.values, isDragged ? GLIDE : MOVE);
    this.#aim(this.places, found.real);
  }

  /** The state's camera wins. Without one, the map goes to what was asked for. @param {Places} places @param {boolean} isReal */
  #aim(places, isReal) {
    const { state, data } = this.view;
    const given = this.newCamera();
    if (given) {
      const [x, y, zoom, yaw = TURN.yaw, pitch = TURN.pitch] = given;
      [this.turn, this.#asked, this.#picked] = [{ yaw, pitch }, undefined, undefined];
      if (given.length) this.camera.jumpTo(x, y, zoom);
    }
    const question = String(state.analogy) || state.word;
    if (question !== this.#question && question !== this.#picked) this.#picked = undefined;
    this.#question = question;
    if (data.map?.isOutdated) return;
    // What was asked for stays in view when the words move, unless the person has zoomed out.
    const asked = places.focus.map((i) => places.words[i]).join(" ");
    const moved = this.#flownFor !== places.fit && isReal && this.camera.zoom > 1;
    const stays = data.map?.still || state.map_camera.length || question === this.#picked;
    if (!stays && (asked !== this.#asked || (asked && moved))) this.#fly(places);
    if (isReal) this.#flownFor = places.fit;
    if (!data.waiting.map) this.#asked = asked;
  }

  /** An empty camera would fly to the word, so it serves only where there is none. @override */
  cameraNumbers() {
    const isPlain = this.turn.yaw === TURN.yaw && this.turn.pitch === TURN.pitch && !super.cameraNumbers().length;
    if (isPlain && !(this.#picked ?? this.places?.focus.length)) return [];
    return [...this.camera.goal(), ...(this.places?.dims === 3 ? [this.turn.yaw, this.turn.pitch] : [])];
  }

  draw() {
    const pen = this.begin();
    if (!pen || !this.places || this.view.data.problem) return;
    if (this.positions.advance()) this.view.redraw();
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this.tools;
    Object.assign(this, this.#paint(pen, this.box, [{ x, y, width, height }]));
    const { chosen } = this.view.data.colors;
    pen.line(this.#lasso, { fill: chosen, alpha: 0.15 });
    pen.line(this.#lasso, { stroke: chosen, width: 2 });
  }

  /** The real places, if this map shows them. */
  #real() {
    return this.view.data.map?.geography ? this.places?.real_points : undefined;
  }

  #captionText() {
    return [this.#real() && this.places?.fit.agreement, this.places?.caption].filter(Boolean).join(" ");
  }

  /** Draw the key, the map and any real one, and return where things are. @param {Pen} pen @param {Box} whole @param {Box[]} covered */
  #paint(pen, whole, covered) {
    const [{ places }, { data }, real] = [this, this.view, this.#real()];
    if (!places) return {};
    const top = drawKey(pen, whole, places, data);
    const rest = { ...whole, y: whole.y + top, height: whole.height - top };
    const [box, beside] = real ? halves(rest).map((half, i) => titled(pen, half, data.words[TITLES[i]])) : [rest];
    const lit = this.view.litWords().flatMap((word) => this.rows.get(word) ?? []);
    const look = { zoom: this.camera.zoom, lit, colors: data.colors, covered, share: real ? 0.5 : 1 };
    const [pixels, there] = [this.#pixelsIn(box), real ? realPixels(real, beside) : new Float32Array()];
    const labels = drawMap(pen, box, places, pixels, look);
    if (real) {
      pen.rect(halves(rest)[1], { stroke: data.colors.grey, alpha: 0.4, radius: 8 });
      drawMap(pen, beside, { ...places, arrows: [], related: [] }, there, { ...look, zoom: 1, share: 0.2 });
    }
    return { box, pixels, labels, realPixels: there };
  }

  /** @param {Floats} points */
  #flat(points) {
    return flattened(points, this.places?.dims === 3 ? this.turn : undefined);
  }

  /** @param {Box} box */
  #pixelsIn(box) {
    const [pixels, { x, y, zoom }] = [this.#flat(this.positions.now), this.camera];
    const [across, down] = [zoom * (box.width - 2 * MARGIN), zoom * (box.height - 2 * MARGIN)];
    for (let i = 0; i < pixels.length; i += 2) {
      pixels[i] = box.x + box.width / 2 + (pixels[i] - x) * across;
      pixels[i + 1] = box.y + box.height / 2 + (pixels[i + 1] - y) * down;
    }
    return pixels;
  }

  /** Go to a word and its nearer neighbours, or to an analogy's arrows. @param {Places} places */
  #fly({ words, focus, related, arrows }) {
    const [flat, { camera }] = [this.#flat(this.positions.goal), this];
    if (!focus.length) return camera.flyTo();
    /** @param {number} i @param {number} j */
    const apart = (i, j) => Math.max(...[0, 1].map((a) => Math.abs(flat[2 * i + a] - flat[2 * j + a])));
    if (!arrows.length) {
      const reach = median(related.map((i) => apart(i, focus[0]))) || 0.1;
      const zoom = words.length > 60 ? clamp(0.15 / reach, 2.3, 12) : 1;
      return camera.flyTo(flat[2 * focus[0]], flat[2 * focus[0] + 1], zoom);
    }
    /** @param {number[]} ends */
    const spread = (ends) => Math.max(...ends.flatMap((i) => ends.map((j) => apart(i, j))));
    // Two short arrows that lie far apart cannot both show, and the second holds the answer.
    const both = Math.max(...arrows.map(spread)) > 0.05 * spread(arrows.flat());
    const ends = both ? arrows.flat() : arrows[1];
    const [x, y] = [0, 1].map((axis) => {
      const values = ends.map((i) => flat[2 * i + axis]);
      return (Math.min(...values) + Math.max(...values)) / 2;
    });
    camera.flyTo(x, y, (both ? 0.6 : 0.3) / spread(ends));
  }

  /** The word whose label is at a place, or else whose dot is nearest; −1 if none. @param {number} x @param {number} y */
  #wordAt(x, y) {
    let [nearest, least] = [-1, REACH];
    const pixels = this.#real() && !holds(this.box, x, y) ? this.realPixels : this.pixels;
    for (let i = 0; i < pixels.length / 2; i++) {
      const distance = Math.hypot(pixels[2 * i] - x, pixels[2 * i + 1] - y);
      if (distance < least) [nearest, least] = [i, distance];
    }
    return this.labels.find(({ box }) => holds(box, x, y))?.word ?? nearest;
  }

  /** @param {number} i */
  #pointAt(i) {
    this.#cursor = i;
    this.view.point({ word: this.places?.words[i] });
  }

  /** A solid map turns, about the word asked for if that is in view. @override @param {number} dx @param {number} dy */
  moveCamera(dx, dy) {
    const { places, pixels, box, camera } = this;
    if (places?.dims !== 3) return super.moveCamera(dx, dy);
    const inView = [...places.focus, ...places.labels].find((i) => holds(box, pixels[2 * i], pixels[2 * i + 1]));
    const pivot = this.positions.now.slice(3 * (inView ?? 0), 3 * (inView ?? 0) + 3);
    const before = this.#flat(pivot);
    this.turn = { yaw: this.turn.yaw + dx / 150, pitch: clamp(this.turn.pitch + dy / 150, -1.5, 1.5) };
    const after = this.#flat(pivot);
    camera.pan((before[0] - after[0]) * camera.zoom, (before[1] - after[1]) * camera.zoom);
  }

  /** Go to the nearest labelled word in a direction. @override @param {number} dx @param {number} dy */
  step(dx, dy) {
    const { pixels, box } = this;
    const from = this.#cursor < 0 ? [box.width / 2, box.height / 2] : pixels.slice(2 * this.#cursor);
    let [best, least] = [this.#cursor, Infinity];
    for (const { word } of this.labels) {
      const [x, y] = [pixels[2 * word] - from[0], pixels[2 * word + 1] - from[1]];
      const cost = Math.hypot(x, y) + 2 * Math.abs(x * dy - y * dx);
      if ((x * dx + y * dy > 0 || !(dx || dy)) && cost < least) [best, least] = [word, cost];
    }
    this.#pointAt(best);
  }

  /** @override */
  choose() {
    const word = this.places?.words[this.#cursor] ?? "";
    if (word === this.view.state.word) return;
    // The word is under the hand already, so the camera stays, and a link must say so.
    this.#picked = word;
    this.view.change({ word, ...this.cameraChange() }, true);
  }

  #isArmed() {
    return this.lassoButton.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} armed */
  #arm(armed) {
    this.lassoButton.setAttribute("aria-pressed", String(armed));
    this.canvas.classList.toggle("sl-lasso", armed);
  }

  /** @param {boolean} completed */
  #closeLasso(completed) {
    const [path, { places, pixels }] = [this.#lasso.splice(0), this];
    this.view.redraw();
    if (!completed || !places || path.length < 3) return;
    this.#arm(false);
    const caught = places.labels.filter((i) => encloses(path, pixels[2 * i], pixels[2 * i + 1]));
    // Words of one colour go together, so that the heatmaps show blocks.
    const kept = caught
      .slice(0, MOST_WORDS)
      .sort((i, j) => places.groups[i] - places.groups[j] || pixels[2 * i] - pixels[2 * j]);
    if (kept.length) this.view.change({ words: kept.map((i) => places.words[i]) }, true);
  }

  #use() {
    if (!this.places) return;
    const { words, focus, related, arrows } = this.places;
    const chosen = new Set([...focus, ...arrows.flat(), ...related]);
    this.view.change({ words: [...chosen].map((i) => words[i]) }, true);
  }

  /** @override */
  forFile() {
    const note = this.#captionText();
    return { title: this.view.data.words.map, note, width: 960, height: 640 };
  }

  /** @override @param {Pen} pen @param {Box} box */
  paintForFile(pen, box) {
    this.#paint(pen, box, []);
  }

  /** @override */
  ownData() {
    return {
      map: { title: "", geography: Boolean(this.#real()), places: this.places, lit: this.view.litWords() },
      cells: undefined,
      fit: undefined,
    };
  }
}
