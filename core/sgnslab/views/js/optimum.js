// The lowest loss that the playground can find, to draw beside the visitor's own run.

import { generator, randomVectors } from "./run.js";
import { fit, loss, misfit } from "./training.js";

/** @import {Problem, Vectors} from "./training.js" */

const STARTS = 6; // the loss can have several valleys
const STEPS = 400;
const PAUSE = 100; // milliseconds before each start, so that a slider stays smooth

export class Optimum {
  /** @type {{loss: number, misfit: number} | undefined} */ best;
  #soughtFor = "";
  #timer = 0;

  /** @param {() => void} onFound */
  constructor(onFound) {
    this.onFound = onFound;
  }

  /** Search again if the problem is new. The visitor's `vectors` may beat the search. @param {Problem} problem @param {Vectors} vectors */
  update(problem, vectors) {
    const key = JSON.stringify(problem);
    if (key !== this.#soughtFor) {
      this.stop();
      [this.#soughtFor, this.best] = [key, undefined];
      this.#search(problem, 1);
    }
    if (this.best) this.#keepIfBest(problem, vectors);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {Problem} problem @param {number} seed */
  #search(problem, seed) {
    this.#timer = setTimeout(() => {
      const vectors = randomVectors(problem.x.length, generator(seed));
      this.#keepIfBest(problem, fit(problem, vectors, STEPS));
      this.onFound();
      if (seed < STARTS) this.#search(problem, seed + 1);
    }, PAUSE);
  }

  /** @param {Problem} problem @param {Vectors} vectors */
  #keepIfBest(problem, vectors) {
    const found = loss(problem, vectors);
    if (found < (this.best?.loss ?? Infinity)) this.best = { loss: found, misfit: misfit(problem, vectors) };
  }
}
