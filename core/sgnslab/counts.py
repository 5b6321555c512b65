"""n_wc: how often row w was paired with column c. In text, c falls in the window of word w."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab import _limits, _tables
from sgnslab._arrays import Floats, Integers
from sgnslab._checks import Checks, checked, one_of, positive_number, whole_number
from sgnslab._display import CORNER, card
from sgnslab._kernels import windows
from sgnslab._kernels.tiles import even_shares
from sgnslab._messages import naming
from sgnslab.cluster.blocks import RowBlocks
from sgnslab.cluster.connection import connect
from sgnslab.cluster.shards import Shards
from sgnslab.errors import InputError
from sgnslab.observations import Observations
from sgnslab.text.corpus import Corpus
from sgnslab.text.tokenizer import refuse_dropped
from sgnslab.text.vocabulary import Label, Labelled, frequent_words, given_words, word_list

MAX_WINDOW = 1000


def _threshold(name: str, value: object) -> object:
    if value is None or value == "auto":
        return value
    return positive_number(f'{name}, unless None or "auto",', value, most=1)


CHECKS: Checks = {
    "window": partial(whole_number, most=MAX_WINDOW),
    "window_weights": partial(one_of, choices=windows.WINDOW_WEIGHTS),
    "max_vocab": whole_number,
    "min_count": whole_number,
    "subsample": _threshold,
    "threads": whole_number,
}


@dataclass(frozen=True, eq=False, repr=False)
class Counts(Labelled):
    """The matrix of pairs, with a row for each word and a column for each context."""

    words: list[str]
    stored: sparse.csr_array | RowBlocks  # n_wc, here or on a cluster
    frequencies: Integers  # each word's tokens before subsampling, or a table's row sums
    text: Corpus | None  # None if workers read it from files, or the counts are a table's
    settings: dict[str, Any]
    own_contexts: list[str] | None = None  # None if the columns are the words
    row_facts: pd.DataFrame | None = None  # see `metadata`
    made_from: Observations | None = None  # the baskets or edges, if the pairs came from those

    def __post_init__(self) -> None:
        size = len(self.words)
        if not isinstance(self.stored, RowBlocks):
            vars(self)["stored"] = _checked_matrix(self.stored, self.shape)
        if np.shape(self.frequencies) != (size,):
            raise InputError(f"frequencies must hold a number for each of the {size:,} words.")
        vars(self)["frequencies"] = np.asarray(self.frequencies)

    @classmethod
    def from_pairs(
        cls,
        rows: Iterable[Label],
        columns: Iterable[Label],
        counts: Iterable[float] | None = None,
        *,
        names: tuple[str, str] | None = None,
    ) -> "Counts":
        """Count the pairs (rows[i], columns[i]), each once or counts[i] times. Repeats add up.

        Rows and columns are ordered by falling total. `names` says what each is called.
        """
        headings = getattr(rows, "name", None), getattr(columns, "name", None)
        called = _tables.side_names(names, *headings)
        return cls._of_table(*_tables.of_pairs(rows, columns, counts), called)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        words: Iterable[Label] | None = None,
        contexts: Iterable[Label] | None = None,
        names: tuple[str, str] | None = None,
    ) -> "Counts":
        """Take a DataFrame, an array or a sparse matrix of counts, in its own order."""
        is_frame = isinstance(matrix, pd.DataFrame)
        headings = (matrix.index.name, matrix.columns.name) if is_frame else (None, None)
        called = _tables.side_names(names, *headings)
        return cls._of_table(*_tables.of_matrix(matrix, words, contexts), called)

    @classmethod
    def _of_table(
        cls, words: list[str], contexts: list[str], n_wc: sparse.csr_array, names: list[str]
    ) -> "Counts":
        own = None if contexts == words else contexts
        return cls(words, n_wc, n_wc.sum(axis=1), None, {"names": names}, own)

    @cached_property
    def metadata(self) -> pd.DataFrame:
        """Facts about the rows, by which a map may be coloured. It often has no columns."""
        facts = pd.DataFrame(index=self.words) if self.row_facts is None else self.row_facts
        return facts.rename_axis(self.names[0])

    def with_metadata(self, table: pd.DataFrame) -> "Counts":
        """These counts with `table`, whose index holds the rows' labels, as their `metadata`."""
        return replace(self, row_facts=_tables.by_label(table, self.words))

    @property
    def has_text(self) -> bool:
        return self.text is not None

    @property
    def max_dim(self) -> int:
        """The smaller side: this many dimensions can fit every cell."""
        return min(self.shape)

    def __repr__(self) -> str:
        return f"Counts({self.size_in_words}, {self.stored.nnz:,} seen cells)"

    def _repr_html_(self) -> str:
        words, contexts = self.words[:CORNER], self.contexts[:CORNER]
        table = pd.DataFrame(self.matrix[:CORNER, :CORNER].toarray(), words, contexts)
        facts = {"pairs": self.total} | {k: v for k, v in self.settings.items() if v != []}
        return card(
            repr(self), facts, f"Counts of the first {'rows' if self.is_table else 'words'}", table
        )

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """n_wc. Counts made on a cluster are gathered here when this is first asked for."""
        return self.stored.gather() if isinstance(self.stored, RowBlocks) else self.stored

    @property
    def corpus(self) -> Corpus:
        """The text, for solvers that need it."""
        if self.is_table:
            raise InputError(
                "This needs running text, and these counts are a table of pairs, with no text. "
                "Use a method that needs only counts, or count a text."
            )
        if self.text is None:
            raise InputError(
                "These counts have no text: it was read on a cluster, or they were made by hand. "
                "Count read_corpus(files) instead."
            )
        return self.text

    @cached_property
    def source(self) -> dict[str, Any]:
        """What a model records of its text: how it was read, and enough to know it again."""
        if self.text is None:
            return {}
        size = {"documents": len(self.text), "tokens": self.text.n_tokens}
        return {
            "reading": self.text.reading | (self.text.tokenizing or {}),
            "corpus": size | {"checksum": zlib.crc32(self.frequencies.astype("<i8").tobytes())},
        }

    def blocks_on(self, client: Any) -> RowBlocks:
        """The counts as blocks on a cluster's workers, sent there unless they were made there."""
        if isinstance(self.stored, RowBlocks) and self.stored.are_on(client):
            return self.stored
        if not self.is_symmetric:
            raise InputError("A cluster fits only symmetric counts. Fit these without a client.")
        return RowBlocks.sent(client, self.matrix)

    @cached_property
    def n_w(self) -> Floats:
        """Row sums: the pairs in which each word takes part, not its number of tokens."""
        if isinstance(self.stored, RowBlocks) or self.stored.dtype == np.float64:
            return self.stored.sum(axis=1)
        blocks = (self.stored[rows] for rows in even_shares(self.stored.indptr, 64))
        return np.concatenate([block.astype(np.float64).sum(axis=1) for block in blocks])

    @cached_property
    def n_c(self) -> Floats:
        """Column sums."""
        return self.n_w if self.is_symmetric else self.transposed.astype(np.float64).sum(axis=1)

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether n_wc = n_cw, as it is for windows that look both ways."""
        if isinstance(self.stored, RowBlocks):
            return True
        return self.has_one_vocabulary and (self.stored != self.stored.T).nnz == 0

    @cached_property
    def transposed(self) -> sparse.csr_array:
        """n_cw, with a row for each context. Symmetric counts need no second copy."""
        return self.matrix if self.is_symmetric else self.matrix.T.tocsr()

    @property
    def total(self) -> float:
        """|D|, the number of pairs."""
        return float(self.n_w.sum())

    @cached_property
    def unit(self) -> float:
        """What one observation counts for: 1, unless a table's counts are fractions."""
        return _tables.unit_of(self.matrix) if self.is_table else 1.0

    @property
    def observations(self) -> Observations:
        """What is independent in a table."""
        return self.made_from or Observations.of_cells(
            self.matrix, self.unit, symmetric=self.is_symmetric
        )

    @property
    def _tokenizing(self) -> Mapping[str, Any] | None:
        return None if self.text is None else self.text.tokenizing


def _checked_matrix(given: Any, shape: tuple[int, int]) -> sparse.csr_array:
    """Any table of counts as the solvers read it: floats, with one entry for each seen cell."""
    try:
        matrix = sparse.csr_array(given)
    except (TypeError, ValueError):
        raise InputError("Counts takes a matrix of numbers, dense or sparse.") from None
    if matrix.shape != shape:
        raise InputError(
            f"The matrix must have a row for each of the {shape[0]:,} words and a column for each "
            f"of the {shape[1]:,} contexts; its shape is {matrix.shape}."
        )
    is_float = matrix.dtype in (np.float32, np.float64)
    if not (is_float and matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.astype(np.float64)  # a copy
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    if not (matrix.nnz and matrix.data.min() > 0 and np.isfinite(matrix.data.max())):
        raise InputError("Counts must be finite and not negative, and some must be above zero.")
    return matrix


def count(
    corpus: Corpus | Any,
    *,
    window: int = 5,
    window_weights: str = "dynamic",
    max_vocab: int = 3000,
    min_count: int | None = None,
    subsample: float | str | None = "auto",
    vocabulary: Iterable[str] | None = None,
    keep: Iterable[str] = (),
    threads: int | None = None,
    client: Any = None,
    reading: dict[str, Any] | None = None,
) -> Counts:
    """Count the pairs that word2vec would see, on average, in one pass over `corpus`.

    Windows never cross documents, and words outside the vocabulary go before windows are cut.
    Counts are returned as they are.

    Args:
        window: the farthest distance at which two words are a pair.
        window_weights: what a pair counts for by distance: "dynamic", "uniform" or "harmonic".
        max_vocab, min_count: which words get a row. None suits `min_count` to the corpus's size.
        subsample: word2vec's threshold t for dropping frequent tokens, None, or "auto".
        vocabulary: exactly these words, in this order, as for left-out text.
        keep: words to include however rare, beyond `max_vocab`.
        client: a Dask client or scheduler's address. `corpus` may then be paths, which the workers
            read with `read_corpus(..., **reading)`, and the counts stay with the workers.
    """
    if isinstance(corpus, Counts):
        return corpus
    if client is None and not isinstance(corpus, Corpus):
        raise InputError("count takes a Corpus; make one with Corpus.from_texts or read_corpus.")
    window = checked(CHECKS, "window", window)
    window_weights = checked(CHECKS, "window_weights", window_weights)
    max_vocab = checked(CHECKS, "max_vocab", max_vocab)
    threads = None if threads is None else checked(CHECKS, "threads", threads)
    keep = word_list("keep", keep)

    shards = None if client is None else Shards.of(connect(client), corpus, reading or {})
    tally = corpus.tally() if shards is None else shards.tally()
    if not (n_tokens := sum(tally.values())):
        raise InputError("The corpus has no words; give it some text.")
    min_count, threshold = _min_count(min_count, n_tokens), _subsample(subsample, n_tokens)
    if vocabulary is None:
        for word in keep if isinstance(corpus, Corpus) else ():
            refuse_dropped(word, corpus.tokenizing)
        words = frequent_words(tally, max_vocab, min_count, keep)
    else:
        words = given_words(vocabulary)
    remedy = naming("Lower `max_vocab`, raise `min_count`, or list fewer words.")
    _limits.check_words(len(words), remedy)
    frequencies = np.array([tally.get(word, 0) for word in words])
    kept = windows.keep_chances(frequencies, threshold)
    by_distance = windows.distance_weights(window, window_weights)
    if shards is None:
        stream, _ = windows.token_stream(corpus.encode(words), corpus.offsets, len(words))
        matrix = windows.expected_counts(stream, frequencies, kept, by_distance, threads)
    else:
        matrix = shards.expected_counts(words, kept, by_distance)
    if matrix.nnz == 0:
        raise InputError(
            "There are no pairs to count: no document has two words of the vocabulary. "
            + naming("Use longer documents, a larger vocabulary or a lower `min_count`.")
        )
    settings = {
        "window": window,
        "window_weights": window_weights,
        "max_vocab": max_vocab,
        "min_count": min_count,
        "subsample": threshold,
        "keep": keep,
    }
    text = corpus if isinstance(corpus, Corpus) else None
    counts = Counts(words, matrix, frequencies, text, settings)
    vars(counts)["is_symmetric"] = True  # which saves transposing a large matrix to find out
    return counts


def _min_count(min_count: int | None, n_tokens: int) -> int:
    if min_count is not None:
        return checked(CHECKS, "min_count", min_count)
    return 1 if n_tokens < 10_000 else 2 if n_tokens < 100_000 else 5


def _subsample(subsample: float | str | None, n_tokens: int) -> float | None:
    if subsample == "auto":
        return None if n_tokens < 10_000 else 1e-3 if n_tokens < 10_000_000 else 1e-4
    return checked(CHECKS, "subsample", subsample)
