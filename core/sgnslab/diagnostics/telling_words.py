"""Words that make a telling heatmap: a few tight topics, and frequent words for contrast."""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._embedding import unit_rows
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.model import Model
from sgnslab.text.function_words import uninformative_among

TOPICS, FREQUENT = 5, 3
CANDIDATES, SEEDS = 1200, 400
LONGEST = 11  # letters: one long label takes room from every row


def telling_words(counts: Counts, topic_size: int = 5) -> list[str]:
    """Up to 30 words, ordered so that blocks show. They depend on the counts alone, not on k."""
    words, cells = counts.words, Cells(counts, k=10, smoothing=1)
    if len(words) <= 30:
        return [words[w] for w in _chained(cells.block(slice(None)).responses)]

    frequent = list(range(FREQUENT))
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

    topics = [_topic(strength, seed, topic_size) for seed in range(min(SEEDS, len(rows)))]
    chosen: list[int] = []
    for _ in range(TOPICS):
        merits = [_merit(strength, topic, chosen) for topic in topics]
        if max(merits) > -np.inf:
            chosen += sorted(topics[int(np.argmax(merits))])
    return [words[w] for w in dict.fromkeys([*rows[chosen], *frequent])]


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


def _chained(responses: Floats) -> list[int]:
    """Every row, each followed by the most similar one that is left."""
    profiles = unit_rows(responses + np.diag(responses.max(axis=1)))
    similarity = profiles @ profiles.T
    order = [0]
    while len(order) < len(similarity):
        similarity[:, order[-1]] = -np.inf
        order.append(int(np.argmax(similarity[order[-1]])))
    return order
