// The columns to go with some rows, as `telling_contexts` chooses them. A test holds the two together.

const FEWEST_COLUMNS = 12;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[][]} n_wc  whole rows @param {number[]} n_w  of those rows @param {number[]} noise */
export function tellingColumns(n_wc, n_w, noise) {
  const strength = n_wc.map((row, w) => row.map((n, c) => n / (n + 10 * n_w[w] * noise[c] + 2)));
  const totals = noise.map((_, c) => sum(strength.map((row) => row[c])));
  const merits = strength.map((row) => row.map((s, c) => (s + 0.01) * (totals[c] - s + 0.05)));
  const chosen = [];
  for (let turn = 0; turn < Math.min(Math.max(n_w.length, FEWEST_COLUMNS), noise.length); turn++) {
    const own = merits[turn % n_w.length];
    const column = own.indexOf(Math.max(...own));
    const pull = strength.map((row) => row[column] ** 4 + 1e-30);
    chosen.push({ column, middle: Number((sum(pull.map((p, w) => p * w)) / sum(pull)).toFixed(6)) });
    for (const row of merits) row[column] = -1;
  }
  return chosen.sort((a, b) => a.middle - b.middle).map(({ column }) => column);
}
