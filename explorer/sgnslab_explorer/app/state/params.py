"""The settings that every page shares, under their names in the URL."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

import sgnslab as sl
from sgnslab._kernels.windows import WINDOW_WEIGHTS
from sgnslab.cells import NOISES
from sgnslab.fitting import DEFAULT_DIM
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab.views.scales import LARGEST_K
from sgnslab.views.settings import MAP_METHODS, N_WORDS, MapOptions
from sgnslab.views.wording import no_row
from sgnslab_explorer.app.messages import in_app_words
from sgnslab_explorer.app.state import uploads, url
from sgnslab_explorer.app.state.settings import CountSettings, Settings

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


CORPUS = url.Param("corpus", CountSettings.corpus, _parse_corpus)  # set it to a name or a token
WINDOW = url.number("window", int, 1, MAX_WINDOW, CountSettings.window)
WEIGHTS = url.choice("window_weights", WINDOW_WEIGHTS, CountSettings.window_weights)
VOCABULARY = url.number("max_vocab", int, 2, MAX_VOCAB, CountSettings.max_vocab)
MIN_COUNT = url.number("min_count", int, 1, MAX_MIN_COUNT, CountSettings.min_count)
SUBSAMPLE = url.choice("subsample", SUBSAMPLES, CountSettings.subsample)
PHRASES = url.words("phrases", range(1, 200))
FIND_PHRASES = url.choice("find_phrases", [True, False], False)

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
MAP_SIZES = [300, N_WORDS, 3000, MAX_VOCAB]
MAP_WORDS = url.choice("map_words", MAP_SIZES, N_WORDS)

WORDS = url.words("words", range(1, MAX_WORDS + 1))
CELL = url.words("cell", [2])
FOCUS = url.words("word", [1])
ANALOGY = url.words("analogy", range(1, 10))  # the map says that it takes three
OF_ONE_CORPUS = (WORDS, CELL, FOCUS, ANALOGY, PHRASES)

_COUNTING: list[url.Param[Any]] = [CORPUS, WINDOW, WEIGHTS, VOCABULARY, MIN_COUNT, SUBSAMPLE]
_FITTING: list[url.Param[Any]] = [K, SMOOTHING, NOISE, OBJECTIVE, SOLVER, DIM, RIDGE, SEED]
BY_NAME = {param.name: param for param in [*_COUNTING, PHRASES, FIND_PHRASES, *_FITTING, BIASES]}


Pin = tuple[int, int, str, bool]  # k, dimension, objective, and whether GloVe has biases
_NO_BIASES = " no-biases"


def _parse_pin(text: str) -> Pin:
    k, dim, objective = text.removesuffix(_NO_BIASES).split()
    biases = not text.endswith(_NO_BIASES)
    return K.parse(k), DIM.parse(dim) or DEFAULT_DIM, OBJECTIVE.parse(objective), biases


def _parse_pinned(text: str) -> Settings:
    given = dict(parse_qsl(text, strict_parsing=True))
    if not set(given) <= set(BY_NAME):
        raise ValueError(text)
    return Settings.of({name: BY_NAME[name].read(text) for name, text in given.items()})


PINNED = url.Param("pinned", None, _parse_pinned)  # set it to a query, as `pin` does
PIN: url.Param[Pin | None] = url.Param("pin", None, _parse_pin)  # in links of release 0.1.0


def corpus_name() -> str:
    """The chosen sample's name, or the chosen upload's token."""
    source = CORPUS.get()
    return source if isinstance(source, str) else url.query()[CORPUS.name]


def settings() -> Settings:
    """The present settings, in the one form that equal views share."""
    if SOLVER.get() not in (None, *SOLVERS[OBJECTIVE.get()]):
        SOLVER.drop(f"{OBJECTIVE.get()} has no {SOLVER.get()} solver, so its default is used.")
        SOLVER.set(None)
    return Settings.of({name: param.get() for name, param in BY_NAME.items()})


def map_options() -> MapOptions:
    return MapOptions(MAP.get(), MAP_DIMS.get(), MAP_WORDS.get())


def pin(**changes: object) -> None:
    """Keep every present setting as the pinned view's."""
    now = {name: text for name, text in url.query().items() if name in BY_NAME}
    kept = ({} if now else {"k": K.get()}) | now | changes
    url.query()[PINNED.name] = urlencode({n: v for n, v in kept.items() if v is not None})


def pinned() -> Settings | None:
    """The pinned view's settings. An older link names three, and the rest are the link's own."""
    if (old := PIN.get()) is not None:
        k, dim, objective, biases = old
        others = {} if objective == OBJECTIVE.get() else {"solver": None, "ridge": None}
        pin(k=k, dim=dim, objective=objective, biases=biases, **others)
        PIN.set(None)
    return PINNED.get()


def known_words(param: url.Param[tuple[str, ...]], counts: sl.Counts) -> tuple[str, ...]:
    """A setting's words as the text spells them, with a notice of those that cannot be shown.

    The link keeps them all, so they come back with the settings that allow them. The word that is
    studied need only be in the text, since it can be placed by regression.
    """
    known = []
    for word in param.get():
        with suppress(sl.InputError):
            known += counts.index.known([word]) or [counts.corpus.locate(word)[1]] * (
                param is FOCUS
            )
            if word in counts.index or param is FOCUS:
                continue
        if (notice := in_app_words(no_row(counts, word))) not in url.notices():
            url.notices().append(notice)
    return tuple(known)


def linked_upload(token: url.Param[str], kind: type, gone: str) -> uploads.Upload | None:
    """The upload that a setting names, or None, with the notice `gone` if it is no longer there."""
    upload = uploads.find(token.get())
    if upload is not None and isinstance(upload.value, kind):
        return upload
    if token.get():
        token.drop(gone)
    return None
