"""A part's name and the settings, turned into plain data. Every host gets its numbers here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.diagnostics.trace import strongest_pair
from sgnslab.errors import InputError
from sgnslab.formats import csv_file
from sgnslab.model import Model
from sgnslab.objectives.null_model import WORSE_THAN_NULL
from sgnslab.views import coloring, data, geography, maps, matrices, refits, trace, wording
from sgnslab.views.boards import PARTS, Board
from sgnslab.views.data import Data
from sgnslab.views.nouns import renamed
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import N_WORDS, FitSettings
from sgnslab.words.placing import with_words

Words = Sequence[str]


@dataclass(frozen=True)
class Provider:
    """Each part is a method that gives some of a view's data. See `boards.PARTS`.

    A part may also give `notices`, and a `state` with words as the vocabulary spells them.
    """

    fits: Refitter
    settings: FitSettings
    board: Board
    source: str = ""  # the corpus's name
    say: Callable[[object], str] = str  # an error, in the host's own words
    table: pd.DataFrame | None = None  # by label, to colour the map; None takes the metadata

    def part(self, name: str, state: Mapping[str, Any]) -> Data:
        try:
            return getattr(self, name)(**{each: state[each] for each in PARTS[name]})
        except InputError as error:
            return {"problem": self.say(error)}

    def heatmaps(self, words: Words) -> Data:
        board, cells = self.board, self.fits.cells(self.settings)
        objective, (shown, columns) = self.settings.configured(cells), self._axes(words)
        titles = dict.fromkeys(board.quantities, "") or matrices.numbered(objective)
        part = matrices.heatmaps(cells, shown, objective, titles, columns)
        for matrix in part["matrices"]:
            if board.is_brief:
                matrix |= {"formula": "", "note": ""}
            elif board.whole and len(shown) > data.MOST_WORDS:
                said = f" The whole matrix has the commonest {len(shown):,} words."
                matrix["note"] += renamed(said, cells.counts.names)
        if "pair" in board.parts:
            closable = not board.always_traced
            part["trace"] = trace.trace(objective, cells.smoothing, closable=closable)
        return part | {"about": self._about(), "notices": self._lacking(words)}

    def fit(self, k: float, dim: int, words: Words) -> Data:
        settings = self.settings_at(k, dim)
        # The whole matrix needs its many vectors only if it shows fitted values.
        is_needed = not self.board.whole or matrices.OF_FIT & set(self.board.quantities)
        fit = matrices.fit(self.fits.model(settings), *(self._axes(words) if is_needed else ()))
        return {"fit": fit, "notices": self._poor(settings)}

    def pair(self, k: float, dim: int, words: Words, cell: Words) -> Data:
        settings = self.settings_at(k, dim)
        cells = self.fits.cells(settings)
        counts, notices = cells.counts, self._lacking(cell[:1]) + self._lacking_column(cell[1:])
        pair = (*counts.index.known(cell[:1]), *counts.context_index.known(cell[1:]))
        if len(pair) != 2 and self.board.always_traced:
            chosen = self._chosen(words)
            pair = strongest_pair(cells, chosen, telling_contexts(cells, chosen))
        if len(pair) != 2:
            return {"notices": notices}
        found = None
        if counts.has_text:
            found = self.fits.get(refits.pair_in_text, settings.map_anchor, *pair)
        traced = trace.pair(cells, pair, found, self.fits.model(settings), self.board.passages)
        return {"pair": traced, "state": {"cell": list(pair)}, "notices": notices}

    def map(self, k: float, dim: int, words: Words, cell: Words, word: str, analogy: Words) -> Data:
        board, settings = self.board, self.settings_at(k, dim).for_fit
        layout = self.fits.get(refits.layout, settings, board.map)
        named = self.fits.get(refits.groups, self.fits.map_anchor(settings), board.map.n_words)
        model, marks = self.fits.model(settings), maps.Marks()
        part: Data = {"about": self._about(), "notices": self._poor(settings)}
        if board.added:
            model = with_words(model, {name: np.array(vector) for name, vector in board.added})
            marks = maps.Marks([name for name, _ in board.added], (), board.arrows)
        elif question := analogy or ([word] if word.strip() else []):
            try:
                if analogy and len(analogy) != 3:
                    raise InputError(wording.words(model.names)["count_analogy"])
                model, marks, answers = self._answer(settings, question)
                part |= {"answers": answers} if board.lists_answers else {}
            except InputError as error:
                part["notices"].append(self.say(error))
        caption = maps.caption(board.map.method, len(layout.points), layout.kept)
        if board.is_brief:
            caption, marks = caption.partition(". ")[0], maps.Marks(marks.focus)
        also = []
        if "heatmaps" in board.parts:
            traced = cell if model.has_one_vocabulary else cell[:1]
            also = [*self._shown(words), *self.fits.cells(settings).counts.index.known(traced)]
        degrees = self._located(layout.points)
        points = geography.turned(layout.points, degrees)
        if points is not layout.points and not board.is_brief:
            caption = caption.replace(".", ", turned to match the real map.", 1)
        places = maps.places(model, points, named, caption=caption, marks=marks, also=also)
        if len(degrees):
            places["real_points"] = maps.real_points(degrees, places["words"])
            places["fit"]["agreement"] = renamed(geography.caption(model, degrees), model.names)
        try:
            if self.color:
                # From the whole vocabulary, so that no search changes a colour.
                found = coloring.coloring(
                    coloring.for_words(self.metadata, model.words), self.color
                )
                places |= maps.colored(found, model.index.rows(places["words"]))
        except InputError as error:
            part["notices"].append(self.say(error))
        return part | {"places": places | {"series": board.map.method}}

    @property
    def metadata(self) -> pd.DataFrame:
        """The host's table, or else that of the counts."""
        if self.table is not None:
            return self.table
        counts = self.fits.counts(self.settings)
        return pd.DataFrame() if counts is None else counts.metadata

    @property
    def color(self) -> str:
        """The column that colours the map, or "" if clusters do."""
        chosen = self.board.color or next(iter(geography.columns(self.metadata)), "")
        return "" if chosen == coloring.CLUSTERS else chosen

    def _located(self, layout: pd.DataFrame) -> pd.DataFrame:
        if not (columns := geography.columns(table := self.metadata)):
            return layout.iloc[:0]
        return geography.located(coloring.for_words(table[columns], list(layout.index)))

    def draft_map(self, **state: Any) -> Data:
        """The PCA map, which stands in while UMAP starts."""
        board = replace(self.board, map=replace(self.board.map, method="pca"))
        part = replace(self, board=board).map(**state)
        size = len(part["places"]["words"]) - len(part["places"]["beside"])
        said = f"PCA of {size:,} words, until the UMAP map is ready."
        part["places"]["caption"] = renamed(
            said, self.fits.model(self.settings_at(state["k"], state["dim"])).names
        )
        return part

    def k_previews(self, dim: int, words: Words) -> Data:
        return self._previews("k", dim, words)

    def dim_previews(self, words: Words) -> Data:
        return self._previews("dim", None, words)

    def _previews(self, along: str, dim: int | None, words: Words) -> Data:
        parts, anchor = self.board.parts, self.settings_at(self.settings.k, dim).fit_anchor
        found = self.fits.get(
            refits.previews, anchor, along, self.board.map if "map" in parts else None
        )
        axes = self._axes(words) if "fit" in parts else ()
        previews = [matrices.fit(each.model, *axes) for each in found]
        for preview, each in zip(previews, found, strict=True):
            if (points := each.points) is not None:
                preview["points"] = data.pack(geography.turned(points, self._located(points)))
        return {"previews": previews}

    def settings_at(self, k: float, dim: int | None) -> FitSettings:
        counts = self.fits.counts(self.settings)
        if counts is None:
            return self.settings
        return replace(self.settings, k=k).at_dim(dim, counts.max_dim)

    def _about(self) -> str:
        if self.fits.counts(self.settings) is None:
            return wording.about(self.source, None)
        return wording.about(self.source, self.settings.configured(self.fits.cells(self.settings)))

    def _chosen(self, words: Words) -> list[str]:
        """The visitor's words, or else the board's, or else ones that make a telling picture."""
        counts = self.fits.cells(self.settings).counts
        chosen = counts.index.known(words) or self.board.words
        if not chosen:
            chosen = self.fits.get(refits.opening_words, self.settings.map_anchor)
            if self.board.for_a_room and len(chosen) > 20:
                chosen = [*chosen[:12], counts.words[0]]  # three topics, and the commonest word
        return list(dict.fromkeys(chosen))

    def _axes(self, words: Words) -> tuple[list[str], list[str]]:
        """The rows and the columns of the heatmaps."""
        cells, rows = self.fits.cells(self.settings), self._shown(words)
        if self.board.whole == "frequency":
            return rows, cells.counts.contexts[:N_WORDS]
        return rows, telling_contexts(cells, rows)

    def _shown(self, words: Words) -> list[str]:
        if self.board.whole == "topic":
            return self.fits.get(refits.topic_order, self.settings.map_anchor)
        if self.board.whole:
            return self.fits.cells(self.settings).words[:N_WORDS]
        return self._chosen(words)

    def _lacking(self, words: Words) -> list[str]:
        """Why some of these words have no row."""
        counts = self.fits.cells(self.settings).counts
        lacking = [word for word in words if word not in counts.index]
        return [self.say(wording.no_row(counts, word)) for word in lacking[:3]]

    def _lacking_column(self, contexts: Words) -> list[str]:
        counts = self.fits.cells(self.settings).counts
        if counts.has_one_vocabulary:
            return self._lacking(contexts)
        try:
            counts.context_index.rows(contexts)
        except InputError as error:
            return [self.say(error)]
        return []

    def _poor(self, settings: FitSettings) -> list[str]:
        if self.fits.counts(settings) is None:
            return []
        if self.fits.model(settings).stop_reason != WORSE_THAN_NULL:
            return []
        return [self.say(self.fits.get(refits.why_worse_than_null, settings.for_fit))]

    def _answer(self, settings: FitSettings, question: Words) -> tuple[Model, maps.Marks, Data]:
        """A word's neighbours or an analogy. Words outside the vocabulary are first placed."""
        model, note = self.fits.model(settings), ""
        outside = tuple(dict.fromkeys(word for word in question if word not in model))
        if outside and (counts := self.fits.counts(settings)) is not None and counts.has_text:
            model, spelled, note = self.fits.get(refits.with_outsiders, settings, outside)
            question = [spelled[outside.index(w)] if w in outside else w for w in question]
        cosines, marks = maps.answer(model, question)
        rows = [{"word": word, "cosine": float(cosine)} for word, cosine in cosines.items()]
        table = csv_file.to_bytes(cosines.reset_index()).decode()
        answers: Data = {"asked": list(marks.focus), "rows": rows, "note": note, "csv": table}
        if len(question) == 1 and not model.has_one_vocabulary:
            top = model.top_contexts(question[0], n=maps.TOP_CONTEXTS)
            answers["contexts"] = [{"word": c, "theta": float(theta)} for c, theta in top.items()]
        return model, marks, answers
