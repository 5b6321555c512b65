"""What a site is sent, as named parts that it loads when it needs them. See `js/parts.js`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

from sgnslab.diagnostics.trace import pair_in_text
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES, objective_of
from sgnslab.objectives.null_model import WORSE_THAN_NULL
from sgnslab.projection import neighbors_kept
from sgnslab.views import data, glossary, maps, matrices, playgrounds, trace, wording
from sgnslab.views.data import Data
from sgnslab.views.refits import Mapped
from sgnslab_explorer.lesson import screens, talks
from sgnslab_explorer.lesson.outline import STEPS
from sgnslab_explorer.lesson.talks import Talk
from sgnslab_explorer.lesson.text import SENTENCES, Choices, Text
from sgnslab_explorer.site.grid import Grid
from sgnslab_explorer.site.wording import PAGES, WORDS

PASSAGES = 3  # for each pair of the opening words


@dataclass(frozen=True, eq=False)
class Site:
    grid: Grid
    title: str
    source: str  # the corpus's name
    method: str  # of the maps
    words: Sequence[str]  # that the heatmaps open on
    n_chosen: int = 1000  # of the commonest words, which visitors may put in the heatmaps
    n_searched: int = 3000  # and among which they may search
    quotes: bool = False  # whether it has passages of the text
    pages: Sequence[str] = tuple(PAGES)
    steps: Sequence[int] = tuple(STEPS)
    talks: Mapping[str, Talk] = field(default_factory=dict)
    opening: Mapping[str, str] = field(default_factory=dict)  # the query of a link that has none

    @cached_property
    def vocabulary(self) -> list[str]:
        """First the words that heatmaps can show, and then those that can only be searched."""
        words = self.grid.cells.words
        kept = [
            words[w] for w in self.grid.cells.counts.index.rows(self.grid.cells.settings["keep"])
        ]
        return list(dict.fromkeys([*self.choosable, *words[: self.n_searched], *kept]))

    @cached_property
    def choosable(self) -> list[str]:
        counts = self.grid.cells.counts
        queries = [pair for talk in self.talks.values() for beat in talk for pair in beat.query]
        asked = [w for name, text in queries if name in ("words", "cell") for w in text.split()]
        known = [counts.words[counts.index.row(w)] for w in asked if w in counts.index]
        return list(dict.fromkeys([*counts.words[: self.n_chosen], *self.words, *known]))

    @property
    def disclosure(self) -> str:
        quoted = (
            f"up to {PASSAGES} short passages for each pair of its {len(self.words)} opening words"
        )
        return (
            f"The site discloses the corpus's name, {len(self.vocabulary):,} words with their "
            f"vectors, and how often {len(self.choosable):,} of them occur together. "
            + (
                f"It quotes {quoted}, each with two columns of its metadata."
                if self.quotes
                else "It quotes none of the text."
            )
        )

    def parts(self, on_task: Callable[[int, int], object]) -> Iterator[tuple[str, Any]]:
        """Every part by name, with "site" last. `on_task` is told how many of how many are done."""
        total = len(self.grid.points()) + len(self.steps) + 1
        found: dict[str, list[tuple[Mapped, Data]]] = {}
        for done, ((name, k, _), mapped) in enumerate(self.grid.fits(), 1):
            if mapped is not None:
                found.setdefault(name, []).append((mapped, self._fit(mapped, k)))
                W, C = mapped.model.biased_factors
                rows = self.grid.cells.counts.index.rows(self.vocabulary)
                vectors = {"W": data.pack(W[rows]), "C": data.pack(C[rows[: len(self.choosable)]])}
                yield found[name][-1][1]["vectors"], vectors
            on_task(done, total)
        for name, fits in found.items():
            yield f"fits-{name}", [fit for _, fit in fits]
        text = Text.typed()
        for done, step in enumerate(self.steps, total - len(self.steps)):
            yield f"step-{step}", screens.scenes(text, step, Choices(), every=True)
            on_task(done, total)
        counted = matrices.heatmaps(self.grid.cells, self.choosable, OBJECTIVES["sgns"], {})
        yield "counts", counted["cells"]
        yield "pairs", self._pairs() if self.quotes else {}
        yield "site", self._site(found)
        on_task(total, total)

    def _fit(self, mapped: Mapped, k: float) -> Data:
        model, layout = mapped.model, mapped.layout
        caption = maps.caption(self.method, len(layout), neighbors_kept(model, layout))
        fit = matrices.fit(model, self.words) | {"k": k, "points": data.pack(layout)}
        name = f"vectors-{model.settings['objective']}-{k:g}-{fit['dim']}"
        return fit | {
            "caption": caption,
            "vectors": name,
            "poor": model.stop_reason == WORSE_THAN_NULL,
        }

    def _pairs(self) -> Data:
        """Each pair of the opening words once. The browser turns one round."""
        cells, pairs = self.grid.cells, {}
        for words in combinations_with_replacement(self.words, 2):
            whole = trace.pair(cells, words, pair_in_text(cells.counts, *words), None, PASSAGES)
            pairs[" ".join(words)] = {"lines": whole["lines"], "passages": whole["passages"]}
        return pairs

    def _objective(self, model: Model, fits: list[Data]) -> Data:
        cells, objective = self.grid.cells, objective_of(model.settings)
        titles = matrices.numbered(objective)
        shown = matrices.heatmaps(cells, self.words, objective, titles)
        return shown | {
            "title": objective.title,
            "summary": objective.summary,
            "about": wording.about(self.source, objective),
            "ks": sorted({fit["k"] for fit in fits}),
            "dims": sorted({fit["dim"] for fit in fits}),
            # Chosen words get scales that hold any choice.
            "wide": matrices.heatmaps(cells, self.choosable, objective, titles)["matrices"],
            "trace": trace.trace(objective, cells.smoothing),
        }

    def _site(self, found: dict[str, list[tuple[Mapped, Data]]]) -> Data:
        name, k, dim = self.grid.start
        mapped, first = found[name][0]
        groups = maps.groups(mapped.model, len(mapped.layout))
        places = maps.places(
            mapped.model, mapped.layout, groups, caption="", basis="", also=self.words
        )
        objectives = {
            each: self._objective(found[each][0][0].model, [fit for _, fit in found[each]])
            for each in OBJECTIVES
            if each in found
        }
        tour = [beat for beat in talks.TOUR if beat.page in self.pages]
        return {
            "title": self.title,
            "footer": self._footer(),
            "words": WORDS,
            "pages": {page: PAGES[page] for page in self.pages},
            "opening": dict(self.opening),
            "steps": list(self.steps),
            "start": {"objective": name, "k": k, "dim": dim},
            "first": first,
            "vocabulary": self.vocabulary,
            "choosable": len(self.choosable),
            "objectives": objectives,
            "places": places | {"fit": None},
            "view": data.view("") | {"words": wording.WORDS | {"preview": WORDS["preview"]}},
            "sliders": {"k": data.k_slider(k), "dim": data.dim_slider(dim, dim)},
            "lesson": screens.screen([], 0, "site"),
            "playground": {
                "view": playgrounds.playground(0),
                "state": playgrounds.START | {"text": SENTENCES},
            },
            "talks": {
                each: {"pages": talks.pages_of(tuple(talk)), "beats": [vars(beat) for beat in talk]}
                for each, talk in {"": tour, **self.talks}.items()
            },
            "glossary": glossary.glossary(),
        }

    def _footer(self) -> str:
        used = dict(self.grid.model.settings)
        used |= used.pop("options")
        settings = " · ".join(
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in used.items()
            if name not in ("objective", "k", "dim", "keep", "reading", "corpus")
        )
        return (
            f"{self.source}, {len(self.grid.cells.words):,} words. The opening fit has {settings}."
        )
