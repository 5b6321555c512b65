"""Generated text whose speakers have habits of their own, so its tokens are not independent."""

import numpy as np
import pandas as pd

import sgnslab as sl

TOPICS, TOPIC_WORDS, RUN = 10, 12, 8
WORDS = [f"t{topic}w{word}" for topic in range(TOPICS) for word in range(TOPIC_WORDS)]
HALVES = "a" * 15 + "b" * 15
ONE_A_TOPIC = np.arange(0, len(WORDS), TOPIC_WORDS)
TESTED = [WORDS[w] for w in ONE_A_TOPIC]


def speeches(groups, seed, *, runs=150):
    """Tokens of shape (speakers, documents, tokens). A run of tokens mixes two topics."""
    rng = np.random.default_rng(seed)
    shape = len(groups), 4, runs, RUN
    # A speaker tends to join each topic to the same few others.
    habits = rng.dirichlet(np.full(TOPICS, 0.7), (len(groups), TOPICS)).cumsum(axis=2)
    main = rng.integers(TOPICS, size=shape[:3])
    own = habits[np.arange(len(groups))[:, None, None], main]
    second = (own < rng.random((*main.shape, 1))).sum(axis=3)
    topics = np.where(rng.random(shape) < 0.7, main[..., None], second[..., None])
    return (topics * TOPIC_WORDS + rng.integers(TOPIC_WORDS, size=shape)).reshape(*shape[:2], -1)


def cells_of(tokens, groups, seed=0):
    """A token of −1 is left out. Speakers differ up to fourfold in how much they say."""
    lengths = np.random.default_rng(seed).uniform(0.25, 1, len(groups)) * tokens.shape[2]
    documents = [
        text[text >= 0][: int(n)]
        for texts, n in zip(tokens, lengths, strict=True)
        for text in texts
    ]
    offsets = np.cumsum([0, *map(len, documents)])
    speakers = np.repeat(range(len(groups)), 4)
    metadata = pd.DataFrame({"speaker": speakers, "group": np.array(list(groups))[speakers]})
    corpus = sl.Corpus(WORDS, np.concatenate(documents).astype(np.int32), offsets, metadata)
    return sl.Cells(sl.count(corpus, vocabulary=WORDS, subsample=None, window=3))


def compared(model, groups, seed, change=lambda tokens, rng: None, cluster=None, **size):
    """`change` alters the tokens of group b."""
    tokens = speeches(groups, seed, **size)
    change(tokens[groups.index("b") :], np.random.default_rng([seed, 1]))
    cells = cells_of(tokens, groups, seed)
    return sl.shifts(cells, model, by="group", cluster=cluster, words=TESTED, seed=seed)


def ten_times_rarer(tokens, rng):
    tokens[np.isin(tokens, ONE_A_TOPIC) & (rng.random(tokens.shape) < 0.9)] = -1


# Each speaker's group, and the options of `compared`. In none do the groups differ in meaning.
DESIGNS = {
    "equal": (HALVES, {}),
    "unequal": ("a" * 26 + "b" * 4, {}),
    "two in one": ("a" * 12 + "b" * 2, {}),
    "rarer": (HALVES, {"change": ten_times_rarer}),
    "six": ("aaabbb", {}),
    "eight": ("aaaabbbb", {}),
    "four groups": ("aaabbbbbbcccccccccddddd", {}),
    "merged": ("abab" * 80, {"runs": 8}),
}


def p_values(model, design, deals):
    groups, options = DESIGNS[design]
    tables = (compared(model, groups, seed, **options) for seed in range(1, deals + 1))
    return pd.concat(tables)["p_value"]
