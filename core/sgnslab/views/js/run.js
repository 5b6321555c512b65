// One run of training in the playground: its vectors, its recent losses, and the two ways to step.

import { addUpdate, gradient, isOf, loss, moved, sampler } from "./training.js";

/** @import {Chosen, Problem, Rows, Vectors} from "./training.js" */

export const RATE = 0.03; // of word2vec's updates
const LONGEST_MOVE = 0.04; // of any vector in one step of descent, so that the eye can follow
const REMEMBERED = 600; // losses

/** A linear congruential generator (Park and Miller), so that a run can be repeated. @param {number} seed */
export function generator(seed) {
  let state = 48271 * seed + 12345;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** @param {number} size @param {() => number} random @returns {Vectors} */
export function randomVectors(size, random) {
  const rows = () => Array.from({ length: size }, () => [0, 1].map(() => 3 * random() - 1.5));
  return { W: rows(), C: rows() };
}

export class Run {
  /** @type {number[][]} */ losses = []; // each with its step
  /** @type {{total: Vectors, draws: number} | undefined} */ average; // of updates, with the vectors held still
  steps = 0;
  #rate = 0.05;

  /** @param {Rows} n  counts @param {number} seed */
  constructor(n, seed) {
    const random = generator(seed);
    this.vectors = randomVectors(n.length, random);
    this.n = n;
    this.sample = sampler(n, random);
    /** @type {ReturnType<typeof this.sample> | undefined} */
    this.next = undefined; // the draw that the next step will use
  }

  /** Go down the whole gradient, at a rate that lowers the loss. Returns the gain. @param {Problem} problem */
  descend(problem) {
    const [slope, before] = [gradient(problem, this.vectors), loss(problem, this.vectors)];
    const steepest = Math.max(...[...slope.W, ...slope.C].map((v) => Math.hypot(...v)));
    for (this.#rate = Math.min(1.2 * this.#rate, LONGEST_MOVE / steepest); this.#rate > 1e-6; this.#rate /= 2) {
      const tried = moved(this.vectors, -this.#rate, slope);
      const gain = before - loss(problem, tried);
      if (gain < 0) continue;
      this.#take(tried);
      return gain;
    }
    this.#rate = 0.01;
    return 0;
  }

  /** The draw that is next. With `chosen`, it is one of that vector's pairs. @param {number} k @param {Chosen} [chosen] */
  drawn(k, chosen) {
    const { next } = this;
    if (next?.contexts.length === k + 1 && (!chosen || isOf(chosen, next.w, next.contexts[0]))) return next;
    this.next = this.sample(k, chosen);
    return this.next;
  }

  /** Apply word2vec's update for the next draw. @param {number} k */
  nudge(k) {
    this.#take(moved(this.vectors, RATE, addUpdate(this.drawn(k), this.vectors, this.#zeros())));
    this.next = undefined;
  }

  /** Add to the average of word2vec's updates. @param {number} k @param {number} draws */
  addToAverage(k, draws) {
    this.average ??= { total: this.#zeros(), draws: 0 };
    for (let i = 0; i < draws; i++) addUpdate(this.sample(k), this.vectors, this.average.total);
    this.average.draws += draws;
  }

  /** Note the present loss, and return it. @param {Problem} problem */
  record(problem) {
    const now = loss(problem, this.vectors);
    const last = this.losses.at(-1);
    if (last?.[0] === this.steps && this.losses.at(-2)?.[0] === this.steps) this.losses.pop();
    if (last?.[0] !== this.steps || last[1] !== now || this.losses.at(-1) !== last) this.losses.push([this.steps, now]);
    if (this.losses.length > REMEMBERED) this.losses.shift();
    return now;
  }

  /** @param {Vectors} vectors */
  #take(vectors) {
    [this.vectors, this.average] = [vectors, undefined];
    this.steps++;
  }

  #zeros() {
    return { W: this.n.map(() => [0, 0]), C: this.n.map(() => [0, 0]) };
  }
}
