"""Word similarity: do cosines put pairs of words in the order that people did?"""

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import Embedding
from sgnslab._kernels.tiles import tiles
from sgnslab.evaluation.score import Score, times_drawn
from sgnslab.evaluation.word_tests import Pairs, first_rows

TILE_CELLS = 4_000_000  # cosines held at once


def similarity(model: Embedding, test: Pairs, seed: int = 0) -> Score:
    """Spearman's correlation of cosines with ratings, over pairs whose words the model has."""
    rows = test.rows(first_rows(model.words))
    usable = (rows >= 0).all(axis=1)
    n, total = int(usable.sum()), len(rows)
    if n == 0:
        return Score.missing(f"None of the {total:,} pairs has both words in the vocabulary.")
    ratings, cosines = test.ratings[usable], _cosines(model, rows[usable])
    used = f"{n:,} of {total:,} pairs"
    if n < 3 or np.ptp(ratings) == 0 or np.ptp(cosines) == 0:
        why = "a correlation needs three, whose ratings and cosines vary"
        return Score(np.nan, n / total, f"{used}: {why}.").unless_few(n, total, "pairs")
    [value] = _spearman(ratings, cosines, np.ones((1, n), np.int64))
    resampled = _spearman(ratings, cosines, times_drawn(n, seed))
    return Score(float(value), n / total, f"Spearman on {used}", resampled).unless_few(
        n, total, "pairs"
    )


def _cosines(model: Embedding, pairs: Integers) -> Floats:
    found = [
        model.cosines(pairs[tile, 0])[np.arange(tile.stop - tile.start), pairs[tile, 1]]
        for tile in tiles(len(pairs), max(1, TILE_CELLS // len(model.words)))
    ]
    return np.concatenate(found).round(12)  # so that (a, b) ties with (b, a)


def _spearman(x: Floats, y: Floats, times: Integers) -> Floats:
    """One correlation for each row of `times`, which says how often each item counts."""
    a, b = _centred_ranks(x, times), _centred_ranks(y, times)
    spread = np.sqrt((times * a * a).sum(axis=1) * (times * b * b).sum(axis=1))
    return (times * a * b).sum(axis=1) / np.where(spread > 0, spread, np.nan)


def _centred_ranks(values: Floats, times: Integers) -> Floats:
    """Ranks less their mean. Equal values share the middle of their ranks."""
    order = np.argsort(values)
    below = np.pad(times[:, order].cumsum(axis=1), [(0, 0), (1, 0)])
    first, end = (np.searchsorted(values[order], values, side) for side in ("left", "right"))
    return (below[:, first] + below[:, end] - below[:, -1:]) / 2
