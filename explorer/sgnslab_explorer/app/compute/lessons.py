"""The lesson's scenes as jobs."""

from typing import Any

import sgnslab as sl
from sgnslab.views.data import Data
from sgnslab_explorer.app.compute import document_stages, stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText, title_of
from sgnslab_explorer.lesson import screens
from sgnslab_explorer.lesson.text import Choices, Text


@stage("Working out this step")
def on_sentences(sentences: str, step: int, chosen: Choices) -> list[Data]:
    return screens.scenes(Text.typed(sentences), step, chosen)


@stage("Working out this step")
def on_corpus(source: str | OwnText, step: int, chosen: Choices) -> list[Data]:
    if len((text := _SharedText(source)).words) < 4:
        raise sl.InputError(
            "The lesson needs at least four different words. Choose another corpus."
        )
    return screens.scenes(text, step, chosen)


class _SharedText(Text):
    """A corpus whose counts and fits are jobs, so that every step and visitor shares them."""

    def __init__(self, source: str | OwnText) -> None:
        super().__init__(stages.corpus(source).result(), title_of(source))
        self._source = source

    def documents(self, window: int, k: int) -> sl.DocumentModel:
        settings = self._settings(window, k)
        return document_stages.documents(settings, document_stages.Grouping()).result()

    def checkpoint(self) -> None:
        checkpoint()

    def _count(self, window: int) -> sl.Counts:
        return stages.counts(self._settings(window, 1).counting).result()

    def _fit(self, window: int, k: int, **method: Any) -> sl.Model:
        return stages.model(self._settings(window, k, **method)).result()

    def _settings(self, window: int, k: int, **method: Any) -> Settings:
        counting = CountSettings(self._source, window, window_weights="uniform", subsample=None)
        return Settings(counting, k=k, smoothing=1.0, **method)
