"""The live views in a notebook. The kernel refits when a gesture ends."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd
from anywidget import AnyWidget
from traitlets import Bool, Dict, Float, Int, List, Unicode, observe

from sgnslab.cells import Cells
from sgnslab.diagnostics.matrices import check_model, objective_for
from sgnslab.diagnostics.telling_words import telling_words
from sgnslab.diagnostics.trace import pair_in_text
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.projection import neighbors_kept, project
from sgnslab.text.samples import sample_texts
from sgnslab.views import data, maps, matrices, playgrounds, refits, trace, wording
from sgnslab.views.script import script

HEIGHT = 600


class Widget(AnyWidget):
    """A view whose state can be read, and set, from Python."""

    _esm = f"export default ({script('notebook')})().notebook.widget;"
    _data = Dict().tag(sync=True)


class Playground(Widget):
    _names = List(["text", *playgrounds.START]).tag(sync=True)
    text = Unicode().tag(sync=True)
    k = Int().tag(sync=True)
    window = Int().tag(sync=True)
    ridge = Float().tag(sync=True)
    weighted = Bool().tag(sync=True)
    update = Unicode().tag(sync=True)  # "whole" or "sampled"

    def __repr__(self) -> str:
        return f"Playground(k={self.k}, ridge={self.ridge})"


class View(Widget):
    _names = List(["k", "dim", "cell", "word", "words"]).tag(sync=True)
    k = Float(0).tag(sync=True)
    dim = Int(0).tag(sync=True)
    cell = List(Unicode()).tag(sync=True)  # a word and a context, or nothing
    word = Unicode().tag(sync=True)  # the one that is picked on the map
    words = List(Unicode()).tag(sync=True)  # those of the heatmaps, or of the last lasso

    def __repr__(self) -> str:
        return f"{type(self).__name__}(cell={self.cell}, word={self.word!r})"

    def _map(self, mapped: refits.Mapped, groups: pd.Series, method: str) -> data.Data:
        model, layout, marks = mapped.model, mapped.layout, maps.Marks()
        with suppress(InputError):  # no word is picked, or it has no vector
            marks = maps.answer(model, [self.word])[1]
        caption = maps.caption(method, len(layout), neighbors_kept(model, layout))
        return maps.places(
            model, layout, groups, caption=caption, basis="", marks=marks, also=self.words
        )


class WordMap(View):
    def __init__(self, model: Model, method: str, n_words: int, dims: int) -> None:
        layout = project(model, method=method, n_words=n_words, dims=dims)
        self._shown = refits.Mapped(model, layout), maps.groups(model, n_words), method
        super().__init__(**matrices.fit(model))

    @observe("dim", "word", "words")
    def _show(self, _: object) -> None:
        about = f"{self._shown[0].model!r}, k = {{k}}." if self.k else ""
        shown = data.view("single", HEIGHT, about=about, offers=["word", "words"])
        self._data = shown | {"map": {"title": "", "places": self._map(*self._shown)}}


class Explore(View):
    def __init__(self, cells: Cells, model: Model, words: list[str], method: str) -> None:
        self._cells, self._first, self._opening, self._method = cells, model, words, method
        self._objective, self._groups = objective_for(model), maps.groups(model, 1000)
        self._at = refits.refitter(cells, model, partial(project, method=method))
        self._previews: list[refits.Mapped] = []
        self._filling = threading.Thread(target=self._fit_previews, daemon=True)
        super().__init__(words=words, **matrices.fit(model))
        # The browser says when it first draws the view, so a notebook run unseen fits no previews.
        self.on_msg(self._drawn)

    @property
    def model(self) -> Model:
        """The fit at the view's present k and dimension."""
        return self._at(self.k, self.dim).model

    def _drawn(self, *_: object) -> None:
        if self._filling.ident is None:
            self._filling.start()

    def _fit_previews(self) -> None:
        used, size = self._first.settings, len(self._cells.words)
        for k, dim in refits.stops(used["k"], used["dim"], size, uses_k=self._objective.uses_k):
            with suppress(InputError):  # such as an empty SPPMI at a large k
                self._previews.append(self._at(k, dim))
        self._show(None)

    @observe("k", "dim", "cell", "word", "words")
    def _show(self, _: Any) -> None:
        if not self.words:
            self.words = self._opening
            return
        cells, objective, words = refits.cells_at(self._cells, self.k), self._objective, self.words
        offers = ["k", "dim", "cell", "word", "words"]
        shown = data.view("explore", HEIGHT, about=wording.about("", objective), offers=offers)
        shown |= matrices.heatmaps(cells, words, objective, matrices.explored(objective))
        shown["controls"] = [data.k_slider(self.k), data.dim_slider(self.dim, len(cells.words))]
        shown |= {
            "map": {"title": "Word vectors"},
            "trace": trace.trace(objective, cells.smoothing),
        }
        shown["previews"] = [
            matrices.fit(each.model, words) | {"points": data.pack(each.layout)}
            for each in self._previews
        ]
        try:
            mapped = self._at(self.k, self.dim)
        except InputError as error:
            self._data = shown | {"problem": str(error)}
            return
        shown["fit"] = matrices.fit(mapped.model, words)
        shown["map"]["places"] = self._map(mapped, self._groups, self._method)
        if self.cell:
            found = pair_in_text(cells.counts, *self.cell)
            shown["trace"]["pair"] = trace.pair(cells, tuple(self.cell), found, mapped.model, 4)
        self._data = shown


def explore(
    cells: Cells, model: Model, *, words: Iterable[str] | None = None, method: str = "umap"
) -> Explore:
    """The responses, the weights, the fitted matrix and the map, with sliders for k and dimension.

    `words` are the heatmaps' rows and columns; None picks some that show a few topics. `method` is
    "umap" or "pca". The result's `cell`, `word`, `words`, `k`, `dim` and `model` follow the view.
    """
    check_model(cells, model)
    objective_for(model)
    chosen = telling_words(cells.counts, topic_size=4) if words is None else words
    spelled = [cells.words[w] for w in dict.fromkeys(cells.counts.index.rows(chosen))]
    if not 1 <= len(spelled) <= 1000:
        raise InputError(f"A view shows 1 to 1,000 words, not {len(spelled):,}.")
    return Explore(cells, model, spelled, method)


def word_map(model: Model, *, method: str = "umap", n_words: int = 1000, dims: int = 2) -> WordMap:
    """A map that zooms. The result's `word` is the last one clicked, and `words` the last lasso's.

    Set `word` to fly to a word. The options are those of `sgnslab.project`.
    """
    if not isinstance(model, Model):
        raise InputError("word_map takes a Model, such as the one that fit(cells) returns.")
    return WordMap(model, method, n_words, dims)


def playground(sentences: str | Iterable[str | Iterable[str]] | None = None) -> Playground:
    """word2vec in two dimensions, trained in the browser, with vectors that can be dragged.

    `sentences` is a list of strings or of token lists, or one string with a sentence on each line.
    None gives the `tiny` sample. The result's `text`, `k`, `window` and `ridge` follow the view.
    """
    given = sample_texts("tiny") if sentences is None else sentences
    try:
        lines = [given] if isinstance(given, str) else given
        text = "\n".join(line if isinstance(line, str) else " ".join(line) for line in lines)
    except TypeError:
        raise InputError('playground takes sentences, such as ["cats chase mice"].') from None
    if len(text) > playgrounds.MOST_CHARACTERS:
        raise InputError(
            f"The playground takes up to {playgrounds.MOST_CHARACTERS:,} characters, not {len(text):,}. "
            "Give it a few sentences."
        )
    return Playground(_data=playgrounds.playground(HEIGHT), text=text, **playgrounds.START)
