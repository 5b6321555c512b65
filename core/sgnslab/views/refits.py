"""The one way in which settings become a fit and a map, on every host.

A fit continues from the same fit at k = 5, and a map from the default model's map. So a picture
depends on the settings alone. The functions here are slow: ask for them through `Refitter.get`.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import pandas as pd

from sgnslab._warnings import warnings_to
from sgnslab.cells import Cells
from sgnslab.counts import Counts
from sgnslab.diagnostics import telling_words, trace
from sgnslab.errors import InputError
from sgnslab.fitting import fit
from sgnslab.model import Model
from sgnslab.objectives import null_model
from sgnslab.projection import neighbors_kept, project
from sgnslab.solvers import solver_for
from sgnslab.views import maps
from sgnslab.views.data import DIM_STOPS, K_STOPS
from sgnslab.views.settings import N_WORDS, FitSettings, MapOptions
from sgnslab.views.wording import no_row
from sgnslab.words import placing

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Layout:
    points: pd.DataFrame
    kept: float | None  # the share of each word's nearest neighbours


@dataclass(frozen=True, eq=False)
class Preview:
    model: Model
    points: pd.DataFrame | None


class Refitter:
    """Holds a text's counts, and keeps what is computed from them.

    `given` has any model that is shown as it is, by its settings. Vectors without their text have
    no counts, and cannot be refitted. The app overrides the methods, to share work among visitors.
    """

    def __init__(
        self,
        counts: Counts | None,
        given: dict[FitSettings, Model],
        project: Callable[..., pd.DataFrame] = project,
    ) -> None:
        self._counts, self._given, self.project = counts, given, project
        self._kept: dict[tuple[Any, ...], Any] = {}

    def get(self, make: Callable[..., T], *arguments: Any) -> T:
        """The result of one of the functions below, computed once."""
        if (key := (make, *arguments)) not in self._kept:
            with warnings_to():  # a view says what matters beside its figures
                self._kept[key] = make(self, *arguments)
        return self._kept[key]

    def counts(self, settings: Any) -> Counts | None:
        return self._counts

    def given(self, settings: Any) -> Model | None:
        return self._given.get(settings)

    def watcher(self) -> Callable[..., object] | None:
        """The `on_step` of a new fit."""
        return None

    def cells(self, settings: FitSettings) -> Cells:
        if (counts := self.counts(settings)) is None:
            raise InputError("These vectors came without their text, so they have no counts.")
        return settings.cells(counts)

    def model(self, settings: FitSettings) -> Model:
        return self.get(model, settings.for_fit)

    def map_anchor(self, settings: FitSettings) -> FitSettings:
        return settings if self.counts(settings) is None else settings.map_anchor


def starts_from_anchor(settings: FitSettings, size: int) -> bool:
    """Whether the fit continues from the same fit at the anchor's k.

    `size` is the square root of the number of cells.
    """
    method = solver_for(settings.objective, settings.solver, size)[1]
    return method.refits and settings.for_fit != settings.fit_anchor


def fit_with(settings: FitSettings, cells: Cells, **more: Any) -> Model:
    """`sgnslab.fit` with these settings."""
    return fit(
        cells,
        objective=settings.objective,
        solver=settings.solver,
        dim=settings.dim_for(cells.counts.max_dim),
        ridge=settings.ridge,
        seed=settings.seed,
        options=dict(settings.options),
        **more,
    )


def model(fits: Refitter, settings: FitSettings) -> Model:
    if (given := fits.given(settings)) is not None:
        return given
    cells = fits.cells(settings)
    continues = starts_from_anchor(settings, math.isqrt(cells.size))
    start = fits.model(settings.fit_anchor) if continues else None
    return fit_with(settings, cells, start=start, on_step=fits.watcher())


def layout(fits: Refitter, settings: FitSettings, options: MapOptions) -> Layout:
    vectors, anchor = fits.model(settings), fits.map_anchor(settings)
    align_to = None if settings == anchor else fits.get(layout, anchor, options).points
    counts = fits.counts(settings)
    kept = [] if counts is None else counts.index.known(counts.settings.get("keep", ()))
    points = fits.project(vectors, **vars(options), align_to=align_to, keep=kept)
    return Layout(points, neighbors_kept(vectors, points))


def groups(fits: Refitter, anchor: FitSettings, n_words: int) -> pd.Series:
    return maps.groups(fits.model(anchor), n_words)


def previews(
    fits: Refitter, anchor: FitSettings, along: str, options: MapOptions | None
) -> list[Preview]:
    """The fits that a drag of "k" or of "dim" glides through."""
    size = fits.cells(anchor).counts.max_dim
    stops = [replace(anchor, k=k) for k in K_STOPS]
    if along == "dim":
        stops = list(dict.fromkeys(anchor.at_dim(dim, size) for dim in DIM_STOPS))
    found = []
    for settings in stops:
        with suppress(InputError):  # such as an empty SPPMI at a large k
            points = options and fits.get(layout, settings, options).points
            found.append(Preview(fits.model(settings), points))
    return found


def opening_words(fits: Refitter, anchor: FitSettings) -> list[str]:
    return telling_words.telling_words(fits.cells(anchor).counts, topic_size=4)


def topic_order(fits: Refitter, anchor: FitSettings) -> list[str]:
    return telling_words.by_topic(fits.model(anchor), N_WORDS)


def pair_in_text(fits: Refitter, anchor: FitSettings, word: str, context: str) -> trace.PairInText:
    return trace.pair_in_text(fits.cells(anchor).counts, word, context)


def why_worse_than_null(fits: Refitter, settings: FitSettings) -> str:
    return null_model.explanation(fits.model(settings), fits.cells(settings))


def with_outsiders(
    fits: Refitter, settings: FitSettings, words: tuple[str, ...]
) -> tuple[Model, list[str], str]:
    """The model with these words of the text added, their spellings, and on what each rests."""
    cells, fitted = fits.cells(settings), fits.model(settings)
    found = []
    for word in words:
        try:
            found.append(placing.placed(cells, fitted, word))
        except InputError:  # it is too rare to place, or is not in the text
            raise no_row(cells.counts, word) from None
    said = [f"“{each.word}” is not in the vocabulary. {each.evidence}" for each in found]
    more = placing.with_words(fitted, {each.word: each.vector for each in found})
    return more, [each.word for each in found], " ".join(said)
