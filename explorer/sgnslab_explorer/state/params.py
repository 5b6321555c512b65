"""The settings that every page shares, under their names in the URL."""

from dataclasses import replace
from typing import Any

import sgnslab as sl
from sgnslab._kernels.windows import WINDOW_WEIGHTS
from sgnslab.cells import NOISES
from sgnslab.figures.heatmaps import LARGEST_K
from sgnslab.fitting import DEFAULT_DIM
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.messages import in_app_words
from sgnslab_explorer.state import uploads, url
from sgnslab_explorer.state.settings import MAP_METHODS, N_WORDS, Counting, Settings

MAX_DIM, MAX_VOCAB, MAX_WINDOW, MAX_WORDS = 300, 10_000, 15, 60
MAX_MIN_COUNT, MAX_RIDGE, MAX_SEED = 10**6, 1e4, 9999
SUBSAMPLES: list[float | str | None] = ["auto", None, 1e-2, 1e-3, 1e-4, 1e-5]


def _parse_corpus(text: str) -> str | uploads.OwnText:
    """A sample's name, or the text that a token stands for.

    Jobs are keyed on the text itself, so only a visitor who has its token can reach the results.
    """
    if text.lower() in sl.list_samples():
        return text.lower()
    if not uploads.TOKEN.fullmatch(text):
        raise ValueError(text)
    if (upload := uploads.find(text)) is None:
        raise url.Gone(
            "The server no longer has this link's text, so the default corpus is shown. "
            "Give it again on the Data page."
        )
    if not isinstance(upload.value, uploads.OwnText):
        raise ValueError(text)
    return upload.value


CORPUS = url.Param("corpus", Counting.corpus, _parse_corpus)  # set it to a name or a token
WINDOW = url.number("window", int, 1, MAX_WINDOW, Counting.window)
WEIGHTS = url.choice("window_weights", WINDOW_WEIGHTS, Counting.window_weights)
VOCABULARY = url.number("max_vocab", int, 2, MAX_VOCAB, Counting.max_vocab)
MIN_COUNT = url.number("min_count", int, 1, MAX_MIN_COUNT, Counting.min_count)
SUBSAMPLE = url.choice("subsample", SUBSAMPLES, Counting.subsample)

K = url.number("k", int, 1, LARGEST_K, Settings.k)
SMOOTHING = url.number("smoothing", float, 0, 1, Settings.smoothing)
NOISE = url.choice("noise", NOISES, Settings.noise)
OBJECTIVE = url.choice("objective", OBJECTIVES, Settings.objective)
SOLVER = url.choice(
    "solver", {name for names in SOLVERS.values() for name in names}, Settings.solver
)
DIM = url.number("dim", int, 1, MAX_DIM, Settings.dim)
RIDGE = url.number("ridge", float, 0, MAX_RIDGE, Settings.ridge)
SEED = url.number("seed", int, 0, MAX_SEED, Settings.seed)
BIASES = url.choice("biases", [True, False], True)
PRESENT = url.choice("present", [True, False], False)

MAP = url.choice("map", MAP_METHODS, "umap")
MAP_DIMS = url.choice("map_dims", [2, 3], 2)
MAP_SIZES = [300, N_WORDS, 3000]
MAP_WORDS = url.choice("map_words", MAP_SIZES, N_WORDS)

WORDS = url.words("words", range(1, MAX_WORDS + 1))
CELL = url.words("cell", [2])
FOCUS = url.words("word", [1])
ANALOGY = url.words("analogy", [3])
OF_ONE_CORPUS = (WORDS, CELL, FOCUS, ANALOGY)

_COUNTING: list[url.Param[Any]] = [CORPUS, WINDOW, WEIGHTS, VOCABULARY, MIN_COUNT, SUBSAMPLE]
_FITTING: list[url.Param[Any]] = [K, SMOOTHING, NOISE, OBJECTIVE, SOLVER, DIM, RIDGE, SEED]
BY_NAME = {param.name: param for param in _COUNTING + _FITTING}


Pin = tuple[int, int, str, bool]  # k, dimension, objective, and whether GloVe has biases
_NO_BIASES = " no-biases"


def _parse_pin(text: str) -> Pin:
    k, dim, objective = text.removesuffix(_NO_BIASES).split()
    biases = not text.endswith(_NO_BIASES)
    return K.parse(k), DIM.parse(dim) or DEFAULT_DIM, OBJECTIVE.parse(objective), biases


def _write_pin(pin: Pin | None) -> str:
    return "" if pin is None else "{} {} {}".format(*pin[:3]) + ("" if pin[3] else _NO_BIASES)


PIN: url.Param[Pin | None] = url.Param("pin", None, _parse_pin, _write_pin)


def corpus_name() -> str:
    """The chosen sample's name, or the chosen upload's token."""
    source = CORPUS.get()
    return source if isinstance(source, str) else url.query()[CORPUS.name]


def settings() -> Settings:
    """The present settings, in the one form that equal views share."""
    counting = Counting(**{param.name: param.get() for param in _COUNTING})
    chosen = Settings(counting, **{param.name: param.get() for param in _FITTING})
    if chosen.solver not in (None, *SOLVERS[chosen.objective]):
        SOLVER.drop(f"{chosen.objective} has no {chosen.solver} solver, so its default is used.")
    return _canonical(chosen, BIASES.get())


def pinned() -> Settings | None:
    """The present settings with the pinned k, dimension and objective, if a view is pinned."""
    if (pin := PIN.get()) is None:
        return None
    now = settings()
    then = replace(now, k=pin[0], dim=pin[1], objective=pin[2])
    return _canonical(
        then if then.objective == now.objective else replace(then, solver=None, ridge=None), pin[3]
    )


def known_words(param: url.Param[tuple[str, ...]], counts: sl.Counts) -> tuple[str, ...]:
    """A setting's words as the vocabulary spells them, or none and a notice if one is unknown."""
    try:
        return tuple(counts.words[w] for w in counts.index.rows(param.get()))
    except sl.InputError as error:
        param.drop(in_app_words(error))
        return ()


def linked_upload(token: url.Param[str], kind: type, gone: str) -> uploads.Upload | None:
    """The upload that a setting names, or None, with the notice `gone` if it is no longer there."""
    upload = uploads.find(token.get())
    if upload is not None and isinstance(upload.value, kind):
        return upload
    if token.get():
        token.drop(gone)
    return None


def _canonical(chosen: Settings, biases: bool) -> Settings:
    others = list(SOLVERS[chosen.objective])[1:]
    return replace(
        chosen,
        solver=chosen.solver if chosen.solver in others else None,
        dim=None if chosen.dim == DEFAULT_DIM else chosen.dim,
        options=(("biases", False),) if chosen.objective == "glove" and not biases else (),
    )
