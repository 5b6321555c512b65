"""A saved model and its text, brought together again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sgnslab.cells import Cells
from sgnslab.counts import CHECKS, count
from sgnslab.errors import InputError, warn
from sgnslab.formats.corpora.reader import read_corpus
from sgnslab.formats.files import Place
from sgnslab.model import Model
from sgnslab.text.corpus import Corpus
from sgnslab.text.samples import tokenized_sample
from sgnslab.text.vocabulary import frequent_words, spelled_as

OF_FILES = ("text_column", "sheet", "encoding", "document")


def sample_of(model: Model) -> str | None:
    """The sample that the model was fitted to, if it says so."""
    return model.settings.get("reading", {}).get("sample")


def read_again(model: Model, source: Place | Iterable[Place] | None, **given: Any) -> Corpus:
    """Read files, or the model's own sample for None, as the model's text was read."""
    options = model.settings.get("reading", {}) | given
    sample = options.pop("sample", None)
    if source is not None:
        return read_corpus(source, **options)
    tokens = {name: options[name] for name in options.keys() - {*OF_FILES, "max_unpacked"}}
    return tokenized_sample(sample, **tokens)


def own_cells(model: Model, corpus: Corpus) -> Cells:
    """The cells that the model was fitted to. Any other corpus is refused."""
    used = model.settings
    if not {"window", "k"} <= set(used):
        raise InputError("These vectors do not say how their text was counted; use a fitted model.")
    corpus = spelled_as(model.words, corpus)
    tally, then = corpus.tally(), used.get("corpus")
    wrong = "This is not the text that the model was fitted to"
    remedy = "Give that text, read in the same way."
    if then and (then["documents"], then["tokens"]) != (len(corpus), corpus.n_tokens):
        raise InputError(
            f"{wrong}: it has {corpus.n_tokens:,} tokens in {len(corpus):,} documents, and that "
            f"had {then['tokens']:,} in {then['documents']:,}. {remedy}"
        )
    lacking = [word for word in model.words if word not in tally]
    if not then and len(lacking) > len(model.words) / 20:
        raise InputError(f"{wrong}: it lacks {len(lacking):,} of the model's words. {remedy}")
    windows = {name: used[name] for name in ("window", "window_weights", "subsample")}
    counts = count(corpus, vocabulary=model.words, **windows)
    if then and then != counts.source["corpus"]:
        raise InputError(f"{wrong}: its words occur with other frequencies. {remedy}")
    if not then and (
        lacking or frequent_words(tally, len(model.words), 1, [])[:50] != model.words[:50]
    ):
        warn("This model does not record its text, and its words suggest that it was another.")
    recorded = {name: used[name] for name in (*CHECKS, "keep") if name in used}
    counts = replace(counts, settings=recorded)
    return Cells(counts, **{name: used[name] for name in ("k", "smoothing", "noise")})
