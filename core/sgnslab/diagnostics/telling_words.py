"""Words that make a telling heatmap: a few tight topics, and frequent words for contrast."""

from collections.abc import Sequence

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import unit_rows
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.model import Model
from sgnslab.text.function_words import uninformative_among

TOPICS, FREQUENT = 5, 3
CANDIDATES, SEEDS = 1200, 400
FEWEST_COLUMNS, MOST_COLUMNS = 12, 2000  # that are shown, and that are considered
LONGEST = 11  # letters: one long label takes room from every row


def telling_words(counts: Counts, topic_size: int = 5) -> list[str]:
    """Up to 30 words, ordered so that blocks show. They depend on the counts alone, not on k."""
    words, cells = counts.words, Cells(counts, k=10, smoothing=1)
    if len(words) <= 30:
        x = cells.block(slice(None), _commonest(counts.n_c, MOST_COLUMNS, in_order=True)).responses
        profiles = x + np.diag(x.max(axis=1)) if counts.has_one_vocabulary else x
        return [words[w] for w in _chained(profiles)]

    is_text = counts.has_one_vocabulary and not counts.is_table
    frequent, rows, strength = (
        _ties_of_words(cells, topic_size) if is_text else _ties_of_labels(cells)
    )
    topics = [_topic(strength, seed, topic_size) for seed in range(min(SEEDS, len(rows)))]
    chosen: list[int] = []
    for _ in range(TOPICS):
        merits = [_merit(strength, topic, chosen) for topic in topics]
        if max(merits) > -np.inf:
            chosen += sorted(topics[int(np.argmax(merits))])
    return [words[w] for w in dict.fromkeys([*rows[chosen], *frequent])]


def telling_contexts(cells: Cells, words: Sequence[str]) -> list[str]:
    """The columns to go with some rows: the same words, or else ones that the rows share.

    A published site's `js/columns.js` makes the same choice.
    """
    counts, rows = cells.counts, cells.counts.index.rows(words)
    if counts.has_one_vocabulary:
        return [counts.words[w] for w in rows]
    seen = np.bincount(counts.matrix[rows].indices, minlength=len(counts.contexts))
    columns = _commonest(seen, MOST_COLUMNS, in_order=True)
    block = cells.block(rows, columns)
    strength = block.n_wc / (block.n_wc + 10 * block.negatives / cells.k + 2)
    # Each row in turn takes its strongest column, preferring one that other rows have too.
    merits = (strength + 0.01) * (strength.sum(axis=0) - strength + 0.05)
    chosen: list[int] = []
    for turn in range(min(max(len(rows), FEWEST_COLUMNS), len(columns))):
        chosen.append(int(np.argmax(merits[turn % len(rows)])))
        merits[:, chosen[-1]] = -1
    pull = strength[:, chosen] ** 4 + 1e-30  # each column then goes over its strongest rows
    middles = (np.arange(len(rows)) @ pull / pull.sum(axis=0)).round(6)
    return [counts.contexts[c] for c in columns[chosen][np.argsort(middles, kind="stable")]]


def _commonest(totals: Floats | Integers, n: int, *, in_order: bool = False) -> Integers:
    found = np.argsort(-totals, kind="stable")[:n]
    return np.sort(found) if in_order else found


def _ties_of_labels(cells: Cells) -> tuple[Integers, Integers, Floats]:
    """The commonest rows, the candidates, and the ties of those: direct, or by shared columns."""
    counts = cells.counts
    frequent, rows = np.split(_commonest(counts.n_w, FREQUENT + CANDIDATES), [FREQUENT])
    columns = rows if counts.has_one_vocabulary else _commonest(counts.n_c, MOST_COLUMNS)
    block = cells.block(rows, columns)
    strength = block.n_wc / (block.weights + 2)
    if counts.has_one_vocabulary:
        strength = strength + strength.T
    else:
        strength = strength @ strength.T
        lengths = np.sqrt(strength.diagonal())
        # A cosine, damped so that rows with a single column do not make the best topics.
        strength /= np.outer(lengths, lengths) + np.median(lengths) ** 2 + 1e-12
    np.fill_diagonal(strength, -np.inf)
    return frequent, rows, strength / (strength.max() or 1)


def _ties_of_words(cells: Cells, topic_size: int) -> tuple[Integers, Integers, Floats]:
    """The same for a text, whose candidates are short words with a subject."""
    words = cells.words
    rest = range(FREQUENT, min(len(words), 2 * CANDIDATES))
    is_uninformative = uninformative_among(words)
    plain = [w for w in rest if not is_uninformative(words[w]) and len(words[w]) <= LONGEST]
    rows = np.array(plain if len(plain) >= 2 * TOPICS * topic_size else rest)[:CANDIDATES]
    block = cells.block(rows, rows)
    # Two pseudo-negatives keep a pair seen once from looking like a strong one.
    strength = block.n_wc / (block.weights + 2)
    # Words with a subject recur near themselves; those of set phrases ("ending june") do not.
    strength *= np.sqrt(np.outer(*[np.minimum(strength.diagonal(), 0.4) + 0.1] * 2)) / 0.5
    stems = np.unique([words[w][:5].removesuffix("s") for w in rows], return_inverse=True)[1]
    strength[stems[:, None] == stems] = -np.inf  # no word twice, nor "tax" with "taxes"
    return np.arange(FREQUENT), rows, strength


def by_topic(model: Model, n_words: int) -> list[str]:
    """The commonest words, ordered by a hierarchical clustering so that similar ones adjoin."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    unit = unit_rows(model.word_vectors[:n_words].astype(np.float64))
    tree = linkage(unit_rows(unit - unit.mean(axis=0)), "ward", optimal_ordering=True)
    return [model.words[w] for w in leaves_list(tree)]


def _topic(strength: Floats, seed: int, size: int) -> list[int]:
    """Grow a group from one word, each time adding the word most strongly tied to all of it."""
    topic = [seed]
    while len(topic) < size:
        ties = strength[topic]
        topic.append(int(np.argmax(ties.mean(axis=0) + ties.min(axis=0))))
    return topic


def _merit(strength: Floats, topic: list[int], chosen: list[int]) -> float:
    """Strong ties within, weak ties to the words already chosen, and familiar words."""
    across = strength[np.ix_(topic, chosen)]
    if np.isinf(across).any():
        return -np.inf
    within = strength[np.ix_(topic, topic)]
    overlap = across.max(initial=0)
    return (
        within[np.isfinite(within)].sum() / len(topic) ** 2 - 0.3 * overlap - 0.1 * topic[0] / SEEDS
    )


def _chained(rows: Floats) -> list[int]:
    """Every row, each followed by the most similar one that is left."""
    profiles = unit_rows(rows)
    similarity = profiles @ profiles.T
    order = [0]
    while len(order) < len(similarity):
        similarity[:, order[-1]] = -np.inf
        order.append(int(np.argmax(similarity[order[-1]])))
    return order
