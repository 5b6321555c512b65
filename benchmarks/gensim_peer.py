"""gensim's skip-gram with negative sampling, on the same tokens and settings as one of our fits."""

from time import perf_counter
from typing import NamedTuple

import numpy as np
from gensim.models import Word2Vec

import sgnslab as sl

LONGEST_SENTENCE = 10_000  # gensim drops the rest without a word


class PeerFit(NamedTuple):
    """Rows follow the words asked for. `seconds` covers gensim's vocabulary scan and training."""

    word_vectors: np.ndarray
    context_vectors: np.ndarray
    seconds: float


def fit_gensim(
    corpus: sl.Corpus,
    words: list[str],
    *,
    window: int,
    subsample: float,
    k: int,
    dim: int,
    threads: int,
) -> PeerFit:
    """Train with gensim's defaults for everything not named, such as noise to the power 0.75."""
    sentences = _sentences(corpus, set(words))
    began = perf_counter()
    model = Word2Vec(
        sentences,
        sg=1,
        min_count=1,
        window=window,
        sample=subsample,
        negative=k,
        vector_size=dim,
        workers=threads,
        seed=0,
    )
    seconds = perf_counter() - began
    rows = [model.wv.key_to_index[word] for word in words]
    return PeerFit(model.wv.vectors[rows], model.syn1neg[rows], seconds)


def _sentences(corpus: sl.Corpus, vocabulary: set[str]) -> list[list[str]]:
    """Both programs drop rare words before cutting windows. gensim is not timed for doing so."""
    documents = ([word for word in words if word in vocabulary] for words in corpus.documents())
    return [
        words[first : first + LONGEST_SENTENCE]
        for words in documents
        for first in range(0, len(words), LONGEST_SENTENCE)
    ]
