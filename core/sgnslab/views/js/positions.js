// Where a map's words are: scaled to a unit box, and on their way from one layout to the next.

import { eased } from "./dom.js";
import { unpack } from "./numbers.js";

/** @import {Fit, Floats, Places} from "./types.js" */

/** A layout with each axis stretched to run from 0 to 1, so that it fills any room. @param {Fit} fit @param {number} dims */
export function unitPoints(fit, dims) {
  const points = unpack(fit.points ?? {});
  for (let axis = 0; axis < dims; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < points.length; i += dims) {
      [low, high] = [Math.min(low, points[i]), Math.max(high, points[i])];
    }
    for (let i = axis; i < points.length; i += dims) {
      points[i] = high - low > 1e-9 ? (points[i] - low) / (high - low) : 0.5;
    }
  }
  return points;
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export class Positions {
  /** @type {string[]} */ words = [];
  now = new Float32Array(); // x, y and z by word
  goal = new Float32Array();
  #from = new Float32Array();
  #since = 0;
  #duration = 1;

  /** Send the words toward a layout. @param {Places} places @param {Floats} points @param {number} milliseconds */
  moveTo({ words, beside, dims }, points, milliseconds) {
    const goal = new Float32Array(3 * words.length).fill(0.5);
    const placed = words.length - beside.length;
    for (let axis = 0; axis < dims; axis++) {
      for (let i = 0; i < placed; i++) goal[3 * i + axis] = points[dims * i + axis];
      beside.forEach((nearest, j) => {
        const apart = 0.008 * Math.sin(2.4 * j + 1.6 * axis + 1); // so that no two lie on one spot
        goal[3 * (placed + j) + axis] = median(nearest.map((i) => points[dims * i + axis])) + apart;
      });
    }
    if (words !== this.words) {
      const rows = new Map(this.words.map((word, i) => [word, i]));
      const now = goal.slice();
      words.forEach((word, i) => {
        const old = rows.get(word);
        if (old !== undefined) now.set(this.now.subarray(3 * old, 3 * old + 3), 3 * i);
      });
      [this.words, this.now] = [words, now];
    } else if (goal.every((value, i) => value === this.goal[i])) return;
    [this.#from, this.goal] = [this.now.slice(), goal];
    // It begins part of the way in, or a quick drag would start it again before it had moved.
    [this.#since, this.#duration] = [performance.now() - 40, milliseconds];
  }

  /** Bring the motion up to the present. Returns whether it goes on. */
  advance() {
    const [t, from, { now, goal }] = [eased(this.#since, this.#duration), this.#from, this];
    for (let i = 0; i < now.length; i++) now[i] = from[i] + t * (goal[i] - from[i]);
    return t < 1;
  }
}

/** Points as x and y in the unit square, y downward. A solid map is first turned. @param {Floats} points @param {{yaw: number, pitch: number}} [turn] */
export function flattened(points, turn) {
  const flat = new Float32Array((2 * points.length) / 3);
  const { yaw, pitch } = turn ?? { yaw: 0, pitch: 0 };
  const [cosYaw, sinYaw, cosPitch, sinPitch] = [yaw, pitch].flatMap((a) => [Math.cos(a), Math.sin(a)]);
  const scale = turn ? 0.85 : 1;
  for (let i = 0; i < flat.length / 2; i++) {
    const x = points[3 * i] - 0.5;
    const z = points[3 * i + 2] - 0.5;
    const depth = z * cosYaw - x * sinYaw;
    flat[2 * i] = 0.5 + scale * (x * cosYaw + z * sinYaw);
    flat[2 * i + 1] = 0.5 - scale * ((points[3 * i + 1] - 0.5) * cosPitch - depth * sinPitch);
  }
  return flat;
}
