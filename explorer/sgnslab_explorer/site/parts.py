"""What a site stores: the provider's parts at a grid of settings, and the lesson's scenes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations_with_replacement
from typing import Any

from sgnslab._phrasing import listed
from sgnslab.cells import Cells
from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import boards, coloring, data, geography, glossary, matrices, playgrounds
from sgnslab.views.data import Data
from sgnslab.views.nouns import renamed
from sgnslab.views.provider import Provider
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import FitSettings, MapOptions
from sgnslab_explorer import links
from sgnslab_explorer.lesson import screens, talks
from sgnslab_explorer.lesson.outline import STEPS
from sgnslab_explorer.lesson.talks import Talk
from sgnslab_explorer.lesson.text import Choices, Text
from sgnslab_explorer.site import wording
from sgnslab_explorer.site.wording import PAGES

KS, DIMS = (1, 5, 12, 25, 50), (1, 2, 3, 5, 10, 50)


@dataclass(frozen=True, eq=False)
class Site:
    """A site cannot fit, so it stores every combination of its objectives, ks and dimensions."""

    fits: Refitter
    settings: FitSettings  # that it opens on
    title: str
    source: str  # the corpus's name
    method: str  # of the maps
    words: Sequence[str]  # that the heatmaps open on
    objectives: Sequence[str] = tuple(OBJECTIVES)
    ks: Sequence[float] = KS
    dims: Sequence[int] = DIMS
    n_chosen: int = 1000  # of the commonest words, which visitors may put in the heatmaps
    n_searched: int = 3000  # and among which they may search
    quotes: bool = False  # whether it has passages of the text
    offers_colors: bool = True  # whether its map can be coloured by every column of the metadata
    pages: Sequence[str] = tuple(PAGES)
    steps: Sequence[int] = tuple(STEPS)
    talks: Mapping[str, Talk] = field(default_factory=dict)
    opens_talk: str = ""  # the name of one that begins at once

    @cached_property
    def cells(self) -> Cells:
        return self.fits.cells(self.settings)

    @cached_property
    def vocabulary(self) -> list[str]:
        """First the words that heatmaps can show, and then those that can only be searched."""
        words = self.cells.words
        kept = [words[w] for w in self.cells.counts.index.rows(self.cells.settings.get("keep", ()))]
        return list(dict.fromkeys([*self.choosable, *words[: self.n_searched], *kept]))

    @cached_property
    def choosable(self) -> list[str]:
        counts = self.cells.counts
        traced = [
            cell if counts.has_one_vocabulary else cell[:1] for cell in self._in_talks("cell")
        ]
        known = counts.index.known(chain(*self._in_talks("words"), *traced))
        return list(dict.fromkeys([*counts.words[: self.n_chosen], *self.words, *known]))

    @cached_property
    def columns(self) -> list[str]:
        """The contexts that heatmaps can show."""
        counts = self.cells.counts
        if counts.has_one_vocabulary:
            return self.choosable
        chosen = [self.words, *filter(None, map(counts.index.known, self._in_talks("words")))]
        shown = chain(*(telling_contexts(self.cells, words) for words in chosen))
        traced = counts.context_index.known(chain(*(cell[1:] for cell in self._in_talks("cell"))))
        return list(dict.fromkeys([*counts.contexts[: self.n_chosen], *shown, *traced]))

    @cached_property
    def contexts(self) -> list[str]:
        """Those, and then any that can only be listed beside the map."""
        others = [] if self.cells.counts.has_one_vocabulary else self.cells.contexts
        return list(dict.fromkeys([*self.columns, *others[: self.n_searched]]))

    def _in_talks(self, name: str) -> list[tuple[str, ...]]:
        queries = [pair for talk in self.talks.values() for beat in talk for pair in beat.query]
        return [links.split_words(text) for each, text in queries if each == name]

    @property
    def disclosure(self) -> str:
        if self.cells.counts.is_table:
            return self._disclosure_of_table()
        most, size = boards.EXPLORE.passages, len(self.words)
        quoted = f"up to {most} short passages for each pair of its {size} opening words"
        return (
            f"The site discloses the corpus's name, {len(self.vocabulary):,} words with their "
            f"vectors, and how often {len(self.choosable):,} of them occur together. "
            + (
                f"It quotes {quoted}, each with two columns of its metadata."
                if self.quotes
                else "It quotes none of the text."
            )
        )

    def _disclosure_of_table(self) -> str:
        counts, rows = self.cells.counts, f"{len(self.choosable):,}"
        labelled, paired = f"{len(self.vocabulary):,} words", f"{rows} of them occur together"
        if not counts.has_one_vocabulary:
            labelled += f" and {len(self.contexts):,} contexts"
            paired = f"each of {rows} words occurs with each of {len(self.columns):,} contexts"
        said = f"The site discloses the table's name, {labelled} with their vectors, "
        said += f"and how often {paired}. "
        facts = counts.metadata if self.offers_colors else geography.columns(counts.metadata)
        if columns := [f"“{name}”" for name in facts]:
            said += f"For the words on its map, it shows {listed(columns)} from the metadata."
        return renamed(said.strip(), counts.names)

    def parts(self, on_task: Callable[[int, int], object]) -> Iterator[tuple[str, Any]]:
        """Every part by name, with "site" last. `on_task` is told how many of how many are done."""
        grid = self._grid()
        total = len(grid) + len(self.steps) + 1
        found: dict[str, list[Data]] = {}
        for done, (name, k, dim) in enumerate(grid, 1):
            if fit := self._fit(name, k, dim):
                found.setdefault(name, []).append(fit)
                yield fit["vectors"], self._vectors(name, k, dim)
            on_task(done, total)
        for name, fits in found.items():
            yield f"fits-{name}", fits
        text = Text.typed()
        for done, step in enumerate(self.steps, len(grid) + 1):
            yield f"step-{step}", screens.scenes(text, step, Choices(), every=True)
            on_task(done, total)
        yield "counts", self._whole(self.settings.objective)["cells"]
        yield "pairs", self._pairs() if self.quotes and self.cells.counts.has_text else {}
        yield "site", self._site(found)
        on_task(total, total)

    @property
    def _start(self) -> Data:
        return data.state(self.settings.k, self.settings.dim_for(self.cells.counts.max_dim))

    def _grid(self) -> list[tuple[str, float, int]]:
        """The opening fit comes first. An objective that ignores k has only the opening k."""
        k, size = self.settings.k, self.cells.counts.max_dim
        return [
            (name, each_k, dim)
            for name in dict.fromkeys([self.settings.objective, *self.objectives])
            for dim in dict.fromkeys([self._start["dim"], *(min(d, size) for d in self.dims)])
            for each_k in dict.fromkeys([k, *self.ks] if OBJECTIVES[name].uses_k else [k])
        ]

    def _provider(self, objective: str | None = None) -> Provider:
        board = replace(boards.EXPLORE, words=tuple(self.words), map=MapOptions(self.method))
        settings = self.settings.with_objective(objective or self.settings.objective)
        return Provider(self.fits, settings, board, self.source)

    def _fit(self, objective: str, k: float, dim: int) -> Data | None:
        """A fit with its map, or None if there can be none, as for an empty SPPMI."""
        provider, state = self._provider(objective), data.state(k, dim)
        if "problem" in (part := provider.part("fit", state)):
            return None
        places = provider.part("map", state)["places"]
        own = {"k": k, "vectors": f"vectors-{objective}-{k:g}-{dim}", "notices": part["notices"]}
        return places["fit"] | part["fit"] | own | {n: places[n] for n in ("caption", "beside")}

    def _vectors(self, objective: str, k: float, dim: int) -> Data:
        W, C = self.fits.model(self._provider(objective).settings_at(k, dim)).biased_factors
        rows = self.cells.counts.index.rows(self.vocabulary)
        columns = self.cells.counts.context_index.rows(self.contexts)
        return {"W": data.pack(W[rows]), "C": data.pack(C[columns])}

    def _whole(self, name: str) -> Data:
        """The heatmaps of all that visitors may choose."""
        objective = self.settings.with_objective(name).configured(self.cells)
        titles = matrices.numbered(objective)
        return matrices.heatmaps(self.cells, self.choosable, objective, titles, self.columns)

    def _pairs(self) -> Data:
        """Each pair of the opening words once. The browser turns one round."""
        provider, pairs = self._provider(), {}
        for cell in combinations_with_replacement(self.words, 2):
            pair = provider.part("pair", self._start | {"cell": cell})["pair"]
            pairs[" ".join(cell)] = {"lines": pair["lines"], "passages": pair["passages"]}
        return pairs

    def _colors(self) -> Data:
        """What each choice of colours changes in the map's places. The opening one is first."""
        provider = self._provider()
        found: Data = {}
        offered = [coloring.CLUSTERS, *provider.metadata] if self.offers_colors else []
        for name in dict.fromkeys([provider.color or coloring.CLUSTERS, *offered]):
            colored = replace(provider, board=replace(provider.board, color=name))
            places = colored.part("map", self._start)["places"]
            if "key" in places or not found or name == coloring.CLUSTERS:  # a blank column has none
                found[name] = {each: places.get(each) for each in ("groups", "regions", "key")}
        return found

    def _objective(self, name: str, fits: list[Data]) -> Data:
        provider, objective = self._provider(name), OBJECTIVES[name]
        return {
            "title": objective.title,
            "summary": renamed(objective.summary, self.cells.counts.names),
            "uses_k": objective.uses_k,
            "ks": sorted({fit["k"] for fit in fits}),
            "dims": sorted({fit["dim"] for fit in fits}),
            "heatmaps": provider.heatmaps(()),
            # Chosen words get scales that hold any choice.
            "wide": self._whole(name)["matrices"],
        }

    def _site(self, found: dict[str, list[Data]]) -> Data:
        (name, k, dim), counts = self._grid()[0], self.cells.counts
        places = self._provider().part("map", self._start)["places"]
        colors = self._colors()
        absent = {(("step", str(step)),) for step in STEPS if step not in self.steps}
        tour = tuple(b for b in talks.TOUR if b.page in self.pages and b.query not in absent)
        lesson = screens.screen([], 0, "site")
        pager = lesson["details"]["pages"]
        pager["items"] = [item for item in pager["items"] if item["value"] in self.steps]
        matrix = replace(boards.EXPLORE.without("map"), layout="traced")
        return {
            "title": self.title,
            "footer": self._footer(),
            "words": wording.words(counts.names),
            "pages": {page: PAGES[page] for page in self.pages},
            "parameters": {each: asdict(p) for each, p in links.PARAMETERS.items()},
            "opens_talk": self.opens_talk,
            "steps": list(self.steps),
            "start": {"objective": name, "k": k, "dim": dim},
            "first": found[name][0],
            "vocabulary": self.vocabulary,
            "choosable": len(self.choosable),
            "contexts": None if counts.has_one_vocabulary else self.contexts,
            "color": next(iter(colors)),
            "colors": colors,
            "columns": len(self.columns),
            "objectives": {n: self._objective(n, found[n]) for n in OBJECTIVES if n in found},
            "places": places | {"fit": None},
            "view": data.view(""),
            "boards": {
                each: board.without("draft_map").sent("", 0, uses_k=True, names=counts.names)
                | {"words": None}
                for each, board in (
                    ("explore", boards.EXPLORE),
                    ("map", boards.MAP),
                    ("only", matrix),
                )
            },
            "controls": {"k": data.k_slider(k), "dim": data.dim_slider(dim, dim)},
            "search": data.search_boxes(counts.names),
            "lesson": lesson,
            "playground": {
                "view": playgrounds.playground(0),
                "names": links.OF_PLAYGROUND,
            },
            "talks": {
                each: asdict(talks.plan(each, talk))
                for each, talk in {"": tour, **self.talks}.items()
            },
            "glossary": glossary.glossary(counts.names),
        }

    def _footer(self) -> str:
        used = dict(self.fits.model(self.settings).settings)
        used |= used.pop("options")
        settings = " · ".join(
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in used.items()
            if name not in ("objective", "k", "dim", "keep", "reading", "corpus", "names")
        )
        return f"{self.source}, {self.cells.counts.size_in_words}. The opening fit has {settings}."
