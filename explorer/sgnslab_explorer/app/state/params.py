"""The settings that every page shares, under their names in the URL."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import sgnslab as sl
from sgnslab.solvers import BIASED_SOLVERS, SOLVERS
from sgnslab.views.settings import MapOptions
from sgnslab.views.wording import no_row
from sgnslab_explorer import links
from sgnslab_explorer.app.messages import in_app_words, needs_text
from sgnslab_explorer.app.state import uploads, url
from sgnslab_explorer.app.state.settings import Settings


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


CORPUS = replace(url.declared("corpus"), parse=_parse_corpus)  # set it to a name or a token
WINDOW = url.declared("window")
WEIGHTS = url.declared("window_weights")
VOCABULARY = url.declared("max_vocab")
MIN_COUNT = url.declared("min_count")
SUBSAMPLE = url.declared("subsample")
PHRASES = url.declared("phrases")
FIND_PHRASES = url.declared("find_phrases")

K = url.declared("k")
SMOOTHING = url.declared("smoothing")
NOISE = url.declared("noise")
OBJECTIVE = url.declared("objective")
SOLVER = url.declared("solver")
DIM = url.declared("dim")
RIDGE = url.declared("ridge")
SEED = url.declared("seed")
BIASES = url.declared("biases")
PRESENT = url.declared("present")

MAP = url.declared("map")
MAP_COLOR = url.declared("map_color")
MAP_TABLE = url.Param("map_table", "", str)  # the token of more columns to colour by
MAP_DIMS = url.declared("map_dims")
MAP_WORDS = url.declared("map_words")
MAP_CAMERA = url.declared("map_camera")
MATRIX_CAMERA = url.declared("matrix_camera")

WORDS = url.declared("words")
CELL = url.declared("cell")
FOCUS = url.declared("word")
ANALOGY = url.declared("analogy")
OF_ONE_CORPUS = (
    *(WORDS, CELL, FOCUS, ANALOGY, PHRASES),
    *(MAP_CAMERA, MATRIX_CAMERA, MAP_COLOR, MAP_TABLE),
)

BY_NAME = {name: url.declared(name) for name in links.OF_A_MODEL} | {CORPUS.name: CORPUS}


def _parse_pinned(text: str) -> Settings:
    given = dict(parse_qsl(text, strict_parsing=True))
    if not set(given) <= set(BY_NAME):
        raise ValueError(text)
    return Settings.of({name: BY_NAME[name].read(text) for name, text in given.items()})


PINNED = replace(url.declared("pinned"), parse=_parse_pinned)  # set it to a query, as `pin` does


def corpus_name() -> str:
    """The chosen sample's name, or the chosen upload's token."""
    source = CORPUS.get()
    return source if isinstance(source, str) else url.query()[CORPUS.name]


def has_text() -> bool:
    return uploads.has_text(CORPUS.get())


def settings() -> Settings:
    """The present settings, in the one form that equal views share."""
    if SOLVER.get() not in (None, *SOLVERS[OBJECTIVE.get()]):
        SOLVER.drop(f"{OBJECTIVE.get()} has no {SOLVER.get()} solver, so its default is used.")
        SOLVER.set(None)
    if SOLVER.get() == "sampled" and not has_text():
        SOLVER.drop(needs_text("The sampled solver") + " The default solver is used.")
    if OBJECTIVE.get() == "sgns" and BIASES.get() and SOLVER.get() not in (None, *BIASED_SOLVERS):
        SOLVER.drop(f"The {SOLVER.get()} solver cannot fit biases, so the default solver is used.")
        SOLVER.set(None)
    return Settings.of({name: param.get() for name, param in BY_NAME.items()})


def map_options() -> MapOptions:
    return MapOptions(MAP.get(), MAP_DIMS.get(), MAP_WORDS.get())


def pin() -> None:
    """Keep every present setting as the pinned view's."""
    now = {name: text for name, text in url.query().items() if name in BY_NAME}
    PINNED.set(urlencode(now or {"k": K.get()}))


def pinned() -> Settings | None:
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
