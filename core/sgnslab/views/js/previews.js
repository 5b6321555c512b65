// Values between stored fits. Fits differ by a rotation, so θ and map positions are interpolated,
// and never the vectors.

/** @import {Fit, Floats, Objective, State} from "./types.js" */

/** The θ, or the map, at any k and dimension. */
export class Series {
  /** @type {Fit | undefined} */ real;
  /** @type {Fit[]} */ stored = [];
  /** @type {WeakMap<Fit, Floats>} */ #read = new WeakMap();
  /** @type {Floats} */ #mixed = new Float64Array();

  /** @param {(fit: Fit) => Floats} read @param {boolean} isTheta */
  constructor(read, isTheta) {
    this.read = read;
    this.isTheta = isTheta;
  }

  /** An older real fit stays until a newer comes. @param {Fit | undefined} real @param {Fit[]} stored */
  receive(real, stored) {
    [this.real, this.stored] = [real ?? this.real, stored];
  }

  /** @param {State} state @param {Objective} objective @returns {{values?: Floats, real: boolean}} */
  at({ k, dim }, objective) {
    /** @param {Fit} fit */
    const kOf = (fit) => (objective.uses_k ? fit.k : k);
    if (this.real && kOf(this.real) === k && this.real.dim === dim) {
      return { values: this.#valuesOf(this.real), real: true };
    }
    /** @param {Fit} fit */
    const distance = (fit) => Math.abs(Math.log(kOf(fit) / k)) + 3 * Math.abs(Math.log(fit.dim / dim));
    const fits = [...(this.real ? [this.real] : []), ...this.stored];
    if (!fits.length) return { real: false };
    fits.sort((a, b) => distance(a) - distance(b));
    const atThisDim = fits.filter((fit) => fit.dim === dim);
    const atThisK = fits.filter((fit) => objective.shifts || kOf(fit) === k);
    const [a, b, t] = around(atThisDim, kOf, k) ?? around(atThisK, (fit) => fit.dim, dim) ?? [fits[0], fits[0], 0];

    const [from, to] = [this.#valuesOf(a), this.#valuesOf(b)];
    // Log odds fall by log k. Between two values of k, the interpolation already has that.
    const logK = (1 - t) * Math.log(a.k) + t * Math.log(b.k);
    const shift = this.isTheta && objective.shifts ? logK - Math.log(k) : 0;
    if (this.#mixed.length !== from.length) this.#mixed = new Float64Array(from.length);
    const values = this.#mixed;
    for (let i = 0; i < from.length; i++) values[i] = from[i] + t * (to[i] - from[i]) + shift;
    return { values, real: false };
  }

  /** @param {Fit} fit */
  #valuesOf(fit) {
    const values = this.#read.get(fit) ?? this.read(fit);
    this.#read.set(fit, values);
    return values;
  }
}

/**
 * The nearest fits below and above `value`, and how far it lies between them on a log scale.
 * @param {Fit[]} fits @param {(fit: Fit) => number} of @param {number} value
 * @returns {[Fit, Fit, number] | undefined}
 */
function around(fits, of, value) {
  const [below] = fits.filter((fit) => of(fit) <= value).sort((a, b) => of(b) - of(a));
  const [above] = fits.filter((fit) => of(fit) >= value).sort((a, b) => of(a) - of(b));
  if (!below || !above) return undefined;
  return [below, above, Math.log(value / of(below)) / Math.log(of(above) / of(below)) || 0];
}
