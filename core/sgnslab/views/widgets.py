"""A notebook as a host of the live views. `js/notebook.js` is its other half."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, Float, Int, List, Unicode, observe

from sgnslab._checks import one_of
from sgnslab.cells import Cells
from sgnslab.diagnostics.matrices import check_model, objective_for
from sgnslab.errors import InputError
from sgnslab.model import Model
from sgnslab.samples import sample_texts
from sgnslab.views import boards, coloring, data, matrices, playgrounds, refits
from sgnslab.views.provider import Provider
from sgnslab.views.script import script
from sgnslab.views.settings import MAP_METHODS, FitSettings, MapOptions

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


class BoardWidget(Widget):
    """The kernel makes each part when the browser asks, so a notebook run unseen fits nothing."""

    _names = List(list(data.state())).tag(sync=True)
    k = Float(0).tag(sync=True)
    dim = Int(0).tag(sync=True)
    cell = List(Unicode()).tag(sync=True)  # a word and a context, or nothing
    word = Unicode().tag(sync=True)  # the one that is picked on the map
    words = List(Unicode()).tag(sync=True)  # those of the heatmaps, or of the last lasso
    analogy = List(Unicode()).tag(sync=True)  # a, b and c of "a is to b as c is to", or nothing
    map_camera = List(Float()).tag(sync=True)  # x, y and zoom, and in 3D yaw and pitch; or nothing
    matrix_camera = List(Float()).tag(sync=True)  # x, y and zoom, or nothing

    def __init__(self, provider: Provider, model: Model, controls: list[data.Data]) -> None:
        self._provider, self._previewer = provider, ThreadPoolExecutor(1)
        uses_k = bool(controls) and objective_for(model).uses_k
        sent = provider.board.sent("notebook", HEIGHT, uses_k=uses_k, names=model.names)
        sent["controls"] = controls
        sent["offers"] += [control["name"] for control in controls]
        state = matrices.fit(model) | ({"k": provider.settings.k} if controls else {})
        super().__init__(_data=sent, words=list(provider.board.words), **state)
        self.on_msg(self._asked)

    def __repr__(self) -> str:
        return f"Board(cell={self.cell}, word={self.word!r})"

    @property
    def model(self) -> Model:
        """The fit at the view's present k and dimension."""
        return self._provider.fits.model(self._provider.settings_at(self.k, self.dim))

    @observe("words")
    def _keep_some_words(self, _: object) -> None:
        self.words = self.words or list(self._provider.board.words)

    def _asked(self, _: object, requests: list[data.Data], __: object) -> None:
        # The quickest first, and previews on a thread, so that the kernel stays free.
        for request in sorted(requests, key=lambda each: each["part"] == "map"):
            if request["part"] in boards.PREVIEWS:
                self._previewer.submit(self._reply, request)
            else:
                self._reply(request)

    def _reply(self, request: data.Data) -> None:
        self.send({request["key"]: self._provider.part(request["part"], request)})


def explore(
    cells: Cells,
    model: Model,
    *,
    words: Iterable[str] | None = None,
    method: str = "umap",
    colors: str | coloring.Colors | None = None,
) -> BoardWidget:
    """The responses, the weights, the fitted matrix and the map, with sliders for k and dimension.

    `words` are the heatmaps' rows; None picks some that show a few topics. `method` is "umap" or
    "pca". `colors` is as for `word_map`, or names a column of the counts' metadata. The result's
    `cell`, `word`, `words`, `k`, `dim` and `model` follow the view.
    """
    check_model(cells, model)
    objective_for(model)
    settings, size = FitSettings.of_model(model, cells), cells.counts.max_dim
    fits = refits.Refitter(cells.counts, {settings.for_fit: model})
    chosen = fits.get(refits.opening_words, settings.map_anchor) if words is None else words
    spelled = tuple(cells.words[w] for w in dict.fromkeys(cells.counts.index.rows(chosen)))
    if not 1 <= len(spelled) <= 1000:
        raise InputError(f"A view shows 1 to 1,000 words, not {len(spelled):,}.")
    options = MapOptions(one_of("method", method, MAP_METHODS))
    board = replace(boards.EXPLORE, words=spelled, map=options)
    sliders = [data.k_slider(cells.k), data.dim_slider(settings.dim_for(size), size)]
    return BoardWidget(_colored(Provider(fits, settings, board), colors, model), model, sliders)


def word_map(
    model: Model,
    *,
    method: str = "umap",
    n_words: int = 1000,
    dims: int = 2,
    colors: coloring.Colors | None = None,
) -> BoardWidget:
    """A map that zooms. The result's `word` is the last one clicked, and `words` the last lasso's.

    Set `word` to fly to a word. `colors` is a Series or a dict by word, or a table, whose first
    column is used. A table with a latitude and a longitude is coloured by longitude, beside the
    real map. The other options are those of `sgnslab.project`.
    """
    if not isinstance(model, Model):
        raise InputError("word_map takes a Model, such as the one that fit(cells) returns.")
    settings, options = FitSettings(), MapOptions(method, dims, n_words)
    fits = refits.Refitter(None, {settings: model})
    fits.get(refits.layout, settings, options)  # so that a wrong option is an error here
    board = replace(boards.MAP.without("draft_map", *boards.PREVIEWS), map=options)
    return BoardWidget(
        _colored(Provider(fits, settings, board, repr(model)), colors, model), model, []
    )


def _colored(provider: Provider, colors: str | coloring.Colors | None, model: Model) -> Provider:
    if isinstance(colors, str):
        provider = replace(provider, board=replace(provider.board, color=colors))
    elif colors is not None:
        provider = replace(provider, table=coloring.as_table(colors))
        column = coloring.first_choice(provider.metadata)
        provider = replace(provider, board=replace(provider.board, color=column))
    if provider.color:  # so that a wrong column is an error here
        coloring.coloring(coloring.for_words(provider.metadata, model.words), provider.color)
    return provider


def playground(sentences: str | Iterable[str | Iterable[str]] | None = None) -> Playground:
    """word2vec in two dimensions, trained in the browser, with vectors that can be dragged.

    `sentences` is a list of strings or of token lists, or one string with a sentence on each line.
    None gives the `tiny` sample. The result's `text`, `k`, `window` and `ridge` follow the view.
    """
    given: Any = sample_texts("tiny") if sentences is None else sentences
    try:
        lines = [given] if isinstance(given, str) else given
        text = "\n".join(line if isinstance(line, str) else " ".join(line) for line in lines)
    except TypeError:
        raise InputError('playground takes sentences, such as ["cats chase mice"].') from None
    if len(text) > (most := playgrounds.MOST_CHARACTERS):
        raise InputError(
            f"The playground takes up to {most:,} characters, not {len(text):,}. "
            "Give it a few sentences."
        )
    return Playground(_data=playgrounds.playground(HEIGHT), text=text, **playgrounds.START)
