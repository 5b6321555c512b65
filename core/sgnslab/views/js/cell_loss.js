// One cell's loss, with its real pairs n, its negatives m, its θ and the ridge under the hand.

import { element, write } from "./dom.js";
import { clamp, fill, precise, signed } from "./numbers.js";
import { sigmoid, softplus } from "./training.js";
import { View } from "./view.js";

/** @import {ChartMark, Report} from "./types.js" */

const REACH = 8; // of the θ axis
const THETAS = Array.from({ length: 161 }, (_, i) => REACH * (i / 80 - 1));

/**
 * The θ of least loss. The shortest two vectors whose product is θ pay a ridge of λ|θ|, which acts
 * as if λ trials had changed sides.
 * @param {number} n @param {number} m @param {number} ridge
 */
export function bestTheta(n, m, ridge) {
  const moved = Math.sign(n - m) * Math.min(ridge, Math.abs(n - m) / 2);
  return Math.log((n - moved) / (m + moved));
}

export class CellLoss extends View {
  /** @param {Element} parent @param {Report} report */
  constructor(parent, report) {
    super(parent, report);
    this.says = this.root.appendChild(element("p", { class: "sl-says" }));
  }

  /** @override */
  prepare() {
    const { n, m, ridge, theta } = this.state;
    const { colors, words, charts } = this.data;
    /** @type {[string, string, (theta: number) => number][]} */
    const parts = [
      [words.cost_real, colors.real, (t) => n * softplus(-t)],
      [words.cost_negatives, colors.negative, (t) => m * softplus(t)],
    ];
    if (ridge) parts.push([words.cost_ridge, colors.ridge, (t) => ridge * Math.abs(t)]);
    /** @param {number} t */
    const loss = (t) => parts.reduce((sum, [, , cost]) => sum + cost(t), 0);
    const best = bestTheta(n, m, ridge);
    /** @type {ChartMark[]} */
    const marks = [
      ...parts.map(([, color, cost]) => ({ type: "line", color, width: 2, at: THETAS.map((t) => [t, cost(t)]) })),
      { type: "line", color: "ink", width: 3.5, at: THETAS.map((t) => [t, loss(t)]) },
      {
        type: "dots",
        color: "ink",
        hollow: true,
        at: best > -Infinity ? [[best, loss(best)]] : [],
        labels: [words.lowest],
      },
      {
        type: "dots",
        color: colors.chosen,
        width: 9,
        at: [[theta, Math.min(loss(theta), charts[0].y.range[1])]],
        labels: [`θ = ${signed(theta, 2)}`],
        grip: "theta",
      },
    ];
    const legend = [...parts.map(([name, color]) => [name, color]), [words.cost_all, "ink"]];
    this.charts[0].spec = { ...charts[0], x: { range: [-REACH, REACH], label: "θ" }, marks, legend };
    this.charts[0].onGrip = (_grip, _i, to) => to && this.change({ theta: clamp(to[0], -REACH, REACH) }, true);

    /** @type {Record<string, number>} */
    const numbers = { n, m, x: n / (n + m), best, theta, chance: sigmoid(theta), loss: loss(theta) };
    const verdict = ridge ? words.best_ridge : n ? words.best_seen : words.best_unseen;
    const shown = (/** @type {string} */ name) =>
      name === "n" || name === "m" ? precise(numbers[name]) : signed(numbers[name], name === "chance" ? 3 : 2);
    write(this.says, fill(`${words.at_theta} ${verdict}`, shown));
  }
}
