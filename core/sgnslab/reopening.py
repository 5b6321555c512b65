"""A saved model and its text or table, brought together again."""

import inspect
from collections.abc import Iterable
from typing import Any

import numpy as np

from sgnslab import cells, counts
from sgnslab._checks import checked
from sgnslab._warnings import warn
from sgnslab.cells import Cells
from sgnslab.counts import Counts, count
from sgnslab.errors import InputError
from sgnslab.formats.corpora.reader import read_corpus
from sgnslab.formats.files import Place
from sgnslab.model import Model
from sgnslab.samples import load_sample, tokenized_sample
from sgnslab.solvers._shared import arguments
from sgnslab.sources.files import read_counts, totals_of
from sgnslab.text.corpus import Corpus
from sgnslab.text.tokenizer import Tokenizer
from sgnslab.text.vocabulary import frequent_words, spelled_as

COUNTING = ("window", "window_weights", "subsample", "max_vocab", "min_count")
FITTING = ("objective", "solver", "dim", "ridge", "seed", "options")
REMEDY = "Upgrade sgnslab if a later version saved it, or else fit it again."


def sample_of(model: Model) -> str | None:
    """The sample that the model was fitted to, if it says so."""
    return model.settings.get("reading", {}).get("sample")


def read_again(
    model: Model, source: Place | Iterable[Place] | None, **given: Any
) -> Corpus | Counts:
    """Read files, or the model's own sample for None, as the model's text or table was read."""
    if model.is_table:
        return _table_again(model.settings.get("reading", {}) | given, source)
    # A model that does not say is from version 0.1.0, which read every plain file verbatim.
    options = {"verbatim": True} | model.settings.get("reading", {}) | given
    sample = options.pop("sample", None)
    of_tokens = inspect.signature(Tokenizer).parameters.keys()
    of_files = inspect.signature(read_corpus).parameters.keys() - {"source", "tokens"}
    if unknown := sorted(options.keys() - of_tokens - of_files):
        raise InputError(f"The model has the unknown setting {unknown[0]!r}. {REMEDY}")
    if source is not None:
        return read_corpus(source, **options)
    return tokenized_sample(sample, **{name: options[name] for name in options.keys() & of_tokens})


def _table_again(options: dict[str, Any], source: Any) -> Corpus | Counts:
    sample = options.pop("sample", None)
    options.pop("keep_text", None)
    if source is None:
        return load_sample(sample)
    if unknown := sorted(options.keys() - inspect.signature(read_counts).parameters.keys()):
        raise InputError(f"The model has the unknown setting {unknown[0]!r}. {REMEDY}")
    return read_counts(source, **options)


def _check_settings(used: dict[str, Any], counting: tuple[str, ...]) -> None:
    if not used:
        raise InputError("These vectors do not say how their text was counted; use a fitted model.")
    checks = {**counts.CHECKS, **cells.CHECKS, **arguments.CHECKS}
    for name in (*counting, *cells.CHECKS, *FITTING):
        if name not in used:
            raise InputError(f"The model lacks the setting {name!r}. {REMEDY}")
        if name in checks and name != "objective":  # which may be a user's own
            try:
                checked(checks, name, used[name])
            except InputError as error:
                raise InputError(f"The model has a wrong setting: {error} {REMEDY}") from None


def own_cells(model: Model, corpus: Corpus | Counts) -> Cells:
    """The cells that the model was fitted to. Any other corpus or table is refused."""
    _check_settings(used := model.settings, () if model.is_table else COUNTING)
    if model.is_table != isinstance(corpus, Counts):
        fitted, given = ("a table of pairs", "text")[:: 1 if model.is_table else -1]
        raise InputError(f"The model was fitted to {fitted}, and this is {given}. Give its own.")
    own = _own_table(model, corpus) if isinstance(corpus, Counts) else _own_text(model, corpus)
    return Cells(own, **{name: used[name] for name in cells.CHECKS})


def _own_table(model: Model, table: Counts) -> Counts:
    wrong = "This is not the table that the model was fitted to"
    remedy = "Give that table, read in the same way."
    if (table.words, table.contexts) != (model.words, model.contexts):
        raise InputError(f"{wrong}: it has other labels, or has them in another order. {remedy}")
    then, now = model.settings.get("totals"), totals_of(table)
    if then and not np.allclose(then, now, rtol=0, atol=1e-12 * table.total):
        raise InputError(f"{wrong}: it has other counts. {remedy}")
    return table


def _own_text(model: Model, corpus: Corpus) -> Counts:
    used = model.settings
    corpus = spelled_as(model.words, corpus)
    tally, then = corpus.tally(), used.get("corpus")
    wrong = "This is not the text that the model was fitted to"
    remedy = "Give that text, read in the same way."
    if then and (missing := sorted({"documents", "tokens", "checksum"} - then.keys())):
        raise InputError(f"The model's record of its text lacks {missing[0]!r}. {REMEDY}")
    if then and (then["documents"], then["tokens"]) != (len(corpus), corpus.n_tokens):
        raise InputError(
            f"{wrong}: it has {corpus.n_tokens:,} tokens in {len(corpus):,} documents, and that "
            f"had {then['tokens']:,} in {then['documents']:,}. {remedy}"
        )
    lacking = [word for word in model.words if word not in tally]
    if not then and len(lacking) > len(model.words) / 20:
        raise InputError(f"{wrong}: it lacks {len(lacking):,} of the model's words. {remedy}")
    counting = {name: used[name] for name in COUNTING}
    counted = count(corpus, vocabulary=model.words, keep=used.get("keep", ()), **counting)
    if then and then["checksum"] != counted.source["corpus"]["checksum"]:
        raise InputError(f"{wrong}: its words occur with other frequencies. {remedy}")
    if not then and (
        lacking or frequent_words(tally, len(model.words), 1, [])[:50] != model.words[:50]
    ):
        warn("This model does not record its text, and its words suggest that it was another.")
    return counted
