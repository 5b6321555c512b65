"""One fit as a live view: its heatmaps, its trace and its map, each added as it becomes ready."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

import sgnslab as sl
from sgnslab._arrays import Floats
from sgnslab.views import data, maps, matrices, trace, wording
from sgnslab.words.placing import with_words
from sgnslab_explorer.app.compute import previews, stages
from sgnslab_explorer.app.messages import in_app_words
from sgnslab_explorer.app.panels import live, waiting, word_map
from sgnslab_explorer.app.state import params
from sgnslab_explorer.app.state.settings import MapOptions, Settings
from sgnslab_explorer.app.state.uploads import title_of

OF_FIT = {"fitted", "predicted", "residuals"}


def shown_words(settings: Settings, counts: sl.Counts) -> list[str] | None:
    """The visitor's words, or else ones that make a telling picture."""
    chosen = list(dict.fromkeys(params.known_words(params.WORDS, counts)))
    return chosen or waiting.ready(stages.opening_words(settings.counting))


@dataclass
class Board:
    """Add parts with the `with_` methods, and then `show` it. Heatmaps come first."""

    settings: Settings
    cells: sl.Cells
    layout: str
    height: int
    view: data.Data = field(init=False)
    state: data.Data = field(init=False)
    _words: Sequence[str] = ()
    _map: MapOptions | None = None

    def __post_init__(self) -> None:
        settings = self.settings
        self.objective = stages.objective(settings, self.cells)
        about = wording.about(title_of(settings.counting.corpus), self.objective)
        # A digest, because an upload's name must not reach a saved figure.
        basis = sha256(repr(replace(settings.fit_anchor, dim=None)).encode()).hexdigest()[:12]
        self.view = data.view(self.layout, self.height, about=about, basis=basis)
        self.view["objective"] = {"uses_k": self.objective.uses_k, "shifts": False}
        self.state = data.state(settings.k, settings.dim_for(len(self.cells.words)))

    def with_heatmaps(self, words: Sequence[str], titles: dict[str, str]) -> "Board":
        self.view |= matrices.heatmaps(self.cells, words, self.objective, titles)
        self.state["words"] = list(params.WORDS.get())
        if OF_FIT & set(titles):
            self._add_factors(words)
        return self

    def with_trace(self, pair: Sequence[str], *, passages: int, closable: bool = True) -> "Board":
        self.view["offers"].append("cell")
        self.view["trace"] = trace.trace(self.objective, self.cells.smoothing, closable=closable)
        if not self._words and len(self.view["cells"]["words"]) <= params.MAX_WORDS:
            self._add_factors(self.view["cells"]["words"])
        if pair and all(word in self.cells.counts.index for word in pair):
            self.state["cell"], model = list(pair), self._model()
            if found := waiting.peek(stages.pair_in_text(self.settings.counting, *pair)):
                self.view["trace"]["pair"] = trace.pair(
                    self.cells, (*pair,), found, model, passages
                )
        return self

    def with_map(
        self,
        options: MapOptions,
        question: Sequence[str],
        title: str = "",
        *,
        brief: bool = False,
        added: tuple[Mapping[str, Floats], maps.Marks] | None = None,
    ) -> "Board":
        """A `brief` map marks one word and stays zoomed out. `added` is more vectors to mark."""
        self._map, settings = options, self.settings.for_fit
        self.view["offers"] += ["word", "words"]
        self.view["map"] = {"title": title, "still": brief}
        self.view["waiting"]["map"] = "Laying out the map…"
        self.state["word"] = question[0] if len(question) == 1 else ""
        waiting.start(stages.layout(settings, options))  # it follows the fit with no pause
        if (model := self._model()) is None:
            self.view["waiting"]["map"] = self.view["waiting"].get("fit", "")
            return self
        marks = maps.Marks()
        if added:
            model, marks = with_words(model, added[0]), added[1]
        with suppress(ValueError):  # there is no question, or it has no answer
            model = word_map.able_to_answer(self.settings, model, question)[0]
            marks = maps.Marks(question) if brief else maps.answer(model, question)[1]
        word_map.add_places(
            self.view,
            model,
            lambda method: stages.layout(settings, replace(options, method=method)),
            stages.groups(settings.map_anchor, options.n_words),
            options,
            anchor=stages.layout(settings.map_anchor, options),
            marks=marks,
            also=[*self._words, *self.state["cell"]],
        )
        if brief and (places := self.view["map"].get("places")):
            places["caption"] = places["caption"].partition(". ")[0]
        return self

    def show(self, key: str, *, pinned: bool = False) -> None:
        """A view that is not `pinned` follows the sliders, and gets previews for them."""
        is_small = 0 < len(self._words) <= params.MAX_WORDS
        has_own_map = self._map and waiting.finished(
            stages.layout(self.settings.map_anchor, self._map)
        )
        if not pinned and (has_own_map if self._map else is_small):
            for work in previews.around(self.settings, self._map):
                for each in waiting.in_background(work) or ():
                    points = {} if each.points is None else {"points": data.pack(each.points)}
                    self.view["previews"].append(matrices.fit(each.model, self._words) | points)
        follows = ("cell", "word", "words") if pinned else live.EVERYTHING
        live.show(self.view, self.state, key, follows=follows)

    def _add_factors(self, words: Sequence[str]) -> None:
        self._words = words
        if (model := self._model()) is not None:
            self.view["fit"] = matrices.fit(model, words)

    def _model(self) -> sl.Model | None:
        """The fit, if it comes soon. A first fit may have to compile, and nothing waits for it."""
        is_quick = waiting.finished(stages.model(self.settings.map_anchor)) is not None
        try:
            model: Any = waiting.peek(stages.model(self.settings), patient=is_quick)
        except sl.InputError as error:
            self.view["problem"] = in_app_words(error)
            return None
        if model is None:
            self.view["waiting"]["fit"] = "Fitting…"
        else:
            self.view.setdefault("fit", matrices.fit(model))
        return model


def heatmap(
    quantity: str, settings: Settings, counts: sl.Counts, words: list[str], key: str, height: int
) -> None:
    """One heatmap at settings that the sliders do not move."""
    board = Board(settings, stages.cells_of(counts, settings), "single", height)
    board.with_heatmaps(words, {quantity: ""}).view["matrices"][0] |= {"formula": "", "note": ""}
    board.show(key, pinned=True)
