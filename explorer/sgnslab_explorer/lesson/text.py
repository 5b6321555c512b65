"""What a step is given: a text, the controls' values, and the fits that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
import regex

from sgnslab import paper
from sgnslab._arrays import Floats, Integers
from sgnslab._phrasing import counted
from sgnslab.cells import Block, Cells
from sgnslab.counts import Counts, count
from sgnslab.diagnostics.telling_words import telling_words
from sgnslab.documents.fitting import fit_documents
from sgnslab.documents.model import DocumentModel
from sgnslab.errors import InputError
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.samples import load_sample, sample_texts
from sgnslab.text.corpus import Corpus
from sgnslab.text.function_words import uninformative_among
from sgnslab.text.tokenizer import UNSPACED, Tokenizer
from sgnslab.views.playgrounds import LARGEST_WINDOW, START

SENTENCES = "\n".join(sample_texts("tiny"))
MOST_WORDS, SMALL_DIM, SMALL_RIDGE = 18, 4, 0.1
_NO_SPACES = regex.compile(f"(?:{UNSPACED.pattern}){{5}}")


@dataclass(frozen=True)
class Choices:
    """The values of the steps' controls. In a link, each name comes after "lesson_"."""

    k: int = START["k"]
    window: int = START["window"]
    word: str = ""
    dim: int = 2
    pca: str = "PCA"
    vectors: str = "fitted"
    start: int = 1
    method: str = "SGNS"
    labels: str = "animals"
    analogy: int = 1
    system: str = "word2vec"


class Text:
    """A corpus, counted as in the paper. It keeps each count and fit that it has made."""

    def __init__(self, corpus: Corpus, title: str, sentences: str = "") -> None:
        self.corpus, self.title, self.sentences = corpus, title, sentences
        self.counts, self.fit = cache(self._count), cache(self._fit)

    @classmethod
    def typed(cls, sentences: str = SENTENCES) -> "Text":
        """A sentence on each line. Where words have no spaces, each character is one."""
        tokenize = Tokenizer(characters=bool(_NO_SPACES.search(sentences)))
        lines = [tokens for line in sentences.splitlines() if len(tokens := tokenize(line)) > 1]
        if len({word for line in lines for word in line}) < 4:
            raise InputError(
                "The lesson needs at least four different words, in lines of two words or more. "
                "Add some to the sentences."
            )
        return cls(Corpus.from_tokens(lines), counted(len(lines), "sentence"), sentences)

    def cells(self, window: int, k: int) -> Cells:
        return Cells(self.counts(window), k=k, smoothing=1)

    def documents(self, window: int, k: int) -> DocumentModel:
        return fit_documents(self.cells(window, k), dim=self.dim, max_steps=15)

    def checkpoint(self) -> None:
        """Long work calls this as it goes, so that a host can stop it."""

    @property
    def dim(self) -> int | None:
        return SMALL_DIM if self.sentences else None

    @cached_property
    def words(self) -> list[str]:
        """Few enough for a small figure: all in the text's order, or three topics and one more."""
        counts = self.counts(LARGEST_WINDOW)  # so that they hold still as the window moves
        if len(counts.words) > MOST_WORDS:
            return list(dict.fromkeys([*telling_words(counts, 4)[:12], counts.words[0]]))
        in_order = [word for word in self.corpus.spellings if word in set(counts.words)]
        return sorted(in_order, key=uninformative_among(counts.words), reverse=True)

    def _count(self, window: int) -> Counts:
        return count(self.corpus, window=window, window_weights="uniform", subsample=None)

    def _fit(self, window: int, k: int, **method: Any) -> Model:
        options = dict(method.pop("options", ()))
        return fit(self.cells(window, k), dim=self.dim, options=options, **method)


@cache
def planted() -> Text:
    """For what a few sentences are too short to show."""
    return Text(load_sample("planted"), "Generated text with planted topics and analogies")


@dataclass(frozen=True)
class Lesson:
    text: Text
    chosen: Choices = field(default_factory=Choices)

    @cached_property
    def cells(self) -> Cells:
        return self.text.cells(self.chosen.window, self.chosen.k)

    @cached_property
    def model(self) -> Model:
        return self.text.fit(self.chosen.window, self.chosen.k)

    @property
    def words(self) -> list[str]:
        return self.text.words

    @cached_property
    def word(self) -> str:
        """The one that the reader follows: their choice, or else the first that says something."""
        counts = self.cells.counts
        first = [word for word in self.text.corpus.spellings[:50] if word in self.words]
        known = [word for word in [self.chosen.word] if word in counts.index]
        telling = sorted([*first, *self.words], key=uninformative_among(counts.words))
        wanted = [*known, *telling, *counts.words[:1]]
        return counts.words[next(w for w in self.rows(wanted) if counts.n_w[w])]

    @cached_property
    def shown(self) -> Block:
        """The cells of the few words with each other."""
        return self.cells.block(self.rows(self.words), self.rows(self.words))

    def on_the_rest(self, shown: Sequence[str]) -> str:
        """A sentence to end a caption with, if its figure leaves some of the text's words out."""
        size = len(self.cells.words)
        return f" Only {len(shown)} of the text's {size:,} words are shown." * (len(shown) < size)

    def rows(self, words: Sequence[str]) -> Integers:
        return self.cells.counts.index.rows(words)

    def row_of(self, word: str, contexts: Sequence[str] | None = None) -> Block:
        """One word's cells, flat."""
        block = self.cells.block(self.rows([word]), self.rows(contexts) if contexts else None)
        return Block(block.n_wc[0], block.negatives[0])

    def partner(self) -> str:
        """The context that the followed word meets most beyond chance, leaving flukes aside."""
        row, (w,) = self.row_of(self.word), self.rows([self.word])
        strength = row.n_wc / (row.n_wc + row.negatives / self.chosen.k + 2)
        strength[w] = min(strength[w], 1e-9)
        is_uninformative = uninformative_among(self.cells.words)
        strength *= [0.5 if is_uninformative(word) else 1 for word in self.cells.words]
        return self.cells.words[int(np.argmax(strength))]

    def fit_shown(self, dim: int, *, weighted: bool) -> tuple[Floats, Floats]:
        """W and C for the shown cells alone. Without weights, each has the mean weight."""
        x, weights = self.shown.responses, self.shown.weights
        weights = weights if weighted else np.full_like(weights, weights.mean())
        return _best_fit(x.tobytes(), weights.tobytes(), len(x), dim)


@lru_cache(maxsize=64)
def _best_fit(x_bytes: bytes, weight_bytes: bytes, size: int, dim: int) -> tuple[Floats, Floats]:
    x, weights = (np.frombuffer(each).reshape(size, size) for each in (x_bytes, weight_bytes))
    fits = [paper.fit(x, weights, dim=dim, ridge=SMALL_RIDGE, seed=s, steps=1000) for s in (0, 1)]
    return min(fits, key=lambda both: paper.loss(x, weights, *both, ridge=SMALL_RIDGE))
