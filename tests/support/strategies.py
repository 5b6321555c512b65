"""Generated inputs for the property tests."""

from hypothesis import strategies as st

import sgnslab as sl

# The first document has two words at least, so there is always a pair to count.
words = st.sampled_from("abcdefgh")
documents = st.builds(
    lambda first, rest: [first, *rest],
    st.lists(words, min_size=2, max_size=30),
    st.lists(st.lists(words, max_size=30), max_size=4),
)
windows = st.integers(1, 7)
window_weights = st.sampled_from(["uniform", "dynamic", "harmonic"])
seeds = st.integers(0, 2**32 - 1)


@st.composite
def cells(draw):
    """Cells in which every word is in a pair, so that every weight is positive."""
    corpus = sl.Corpus.from_tokens([tokens for tokens in draw(documents) if len(tokens) > 1])
    counts = sl.count(corpus, window=draw(windows), window_weights=draw(window_weights))
    return sl.Cells(counts, k=draw(st.floats(0.1, 50)), smoothing=draw(st.sampled_from([0.75, 1])))
