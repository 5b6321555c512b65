"""Everything that decides a model, as frozen values that can be the keys of jobs."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any

from sgnslab.fitting import DEFAULT_DIM
from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.app.state.uploads import OwnText

ANCHOR_K = 5
MAP_METHODS = ("umap", "pca")
N_WORDS = 1000  # on a map, unless the visitor asks for another number
# The settings that a model's file records, by their names in a link.
SAVED = (
    *("window", "window_weights", "max_vocab", "min_count", "subsample", "smoothing", "noise"),
    *("k", "objective", "solver", "dim", "ridge", "seed", "biases"),
)

PRESETS: dict[str, dict[str, Any]] = {
    "Paper": {"window_weights": "uniform", "subsample": None, "smoothing": 1.0},
    "word2vec": {"window_weights": "dynamic", "subsample": "auto", "smoothing": 0.75},
}


@dataclass(frozen=True)
class CountSettings:
    """A corpus, and the arguments of `sgnslab.count`."""

    corpus: str | OwnText = "sotu"  # a sample's name, or an upload
    window: int = 5
    window_weights: str = "dynamic"
    max_vocab: int = 3000
    min_count: int | None = None
    subsample: float | str | None = "auto"
    phrases: tuple[str, ...] = ()  # to join first, as they will be spelled
    find_phrases: bool = False

    @property
    def is_of_sample(self) -> bool:
        """Whether it holds nothing that a visitor gave."""
        return isinstance(self.corpus, str) and not self.phrases


@dataclass(frozen=True)
class MapOptions:
    """The arguments of `sgnslab.project`."""

    method: str = "umap"
    dims: int = 2
    n_words: int = N_WORDS


@dataclass(frozen=True)
class Settings:
    """Counts, and the arguments of `sgnslab.Cells` and `sgnslab.fit`."""

    counting: CountSettings = field(default_factory=CountSettings)
    k: int = ANCHOR_K
    smoothing: float = 0.75
    noise: str = "contexts"
    objective: str = "sgns"
    solver: str | None = None
    dim: int | None = None
    ridge: float | None = None
    seed: int = 0
    options: tuple[tuple[str, Any], ...] = ()  # (name, value) pairs, sorted by name

    @classmethod
    def of(cls, values: dict[str, Any]) -> Settings:
        """Settings by their names in a link, in the one form that equal views share."""
        saved = saved_values(values.get("corpus"))
        values = saved | values
        counting, fitting = (
            {each.name: values[each.name] for each in fields(kind) if each.name in values}
            for kind in (CountSettings, cls)
        )
        chosen = cls(CountSettings(**counting), **fitting)
        options = dict(chosen.options) if chosen.objective == saved.get("objective") else {}
        if (chosen.solver or next(iter(SOLVERS[chosen.objective]))) != saved.get("solver"):
            own = OBJECTIVES[chosen.objective].options  # the others were the saved solver's
            options = {name: value for name, value in options.items() if name in own}
        if chosen.objective == "glove" and not values.get("biases", True):
            options["biases"] = False
        others = list(SOLVERS[chosen.objective])[1:]
        return replace(
            chosen.at_dim(chosen.dim),
            solver=chosen.solver if chosen.solver in others else None,
            options=tuple(sorted(options.items())),
        )

    @property
    def is_of_sample(self) -> bool:
        return self.counting.is_of_sample

    @property
    def saved_model(self) -> Model | None:
        """The model that was opened, if these are its own settings."""
        text = self.counting.corpus
        if isinstance(text, OwnText) and self.for_fit == Settings.of({"corpus": text}).for_fit:
            return text.model
        return None

    def at_dim(self, dim: int | None) -> Settings:
        return replace(self, dim=None if dim == DEFAULT_DIM else dim)

    def dim_for(self, n_words: int) -> int:
        """The dimension of the fit, which is no more than the vocabulary's size."""
        return min(self.dim or DEFAULT_DIM, n_words)

    @property
    def fit_anchor(self) -> Settings:
        """The fit that this one starts from: fixed, so no picture depends on the path to it."""
        return replace(self, k=ANCHOR_K)

    @property
    def for_fit(self) -> Settings:
        """The same with k set aside if the objective ignores it, so moving k refits nothing."""
        return self if OBJECTIVES[self.objective].uses_k else self.fit_anchor

    @property
    def map_anchor(self) -> Settings:
        """The model whose layout and colours every map of these counts follows."""
        return Settings(self.counting, smoothing=self.smoothing, noise=self.noise)

    @property
    def unfitted(self) -> Settings:
        """Only what decides the cells, so that work on them is shared between fits."""
        return replace(self.map_anchor, k=self.k)


def saved_values(corpus: object) -> dict[str, Any]:
    """The settings of the model that was opened with this text, if one was."""
    if not isinstance(corpus, OwnText) or corpus.model is None:
        return {}
    used = corpus.model.settings
    objective, options = used["objective"], dict(used["options"])
    usual = {**OBJECTIVES[objective].options, **SOLVERS[objective][used["solver"]].options}
    biases = options.pop("biases", True)
    changed = tuple(each for each in options.items() if each[1] != usual.get(*each))
    k = int(used["k"]) if used["k"] % 1 == 0 else used["k"]
    return {name: used.get(name) for name in SAVED} | {"k": k, "biases": biases, "options": changed}
