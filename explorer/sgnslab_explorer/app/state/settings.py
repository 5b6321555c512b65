"""Everything that decides a model, as frozen values that can be the keys of jobs."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any

from sgnslab.model import Model
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab.views.settings import FitSettings
from sgnslab_explorer.app.state.uploads import OwnText, OwnVectors, has_text, title_of
from sgnslab_explorer.links import PARAMETERS

# The settings that a model's file records, by their names in a link.
SAVED = (
    *("window", "window_weights", "max_vocab", "min_count", "subsample", "smoothing", "noise"),
    *("k", "objective", "solver", "dim", "ridge", "seed", "biases"),
)

# The settings that only running text has. A table of pairs ignores them.
OF_TEXT = (
    *("window", "window_weights", "max_vocab", "min_count", "subsample", "phrases"),
    *("find_phrases", "noise"),
)

PRESETS: dict[str, dict[str, Any]] = {
    "Paper": {"window_weights": "uniform", "subsample": None, "smoothing": 1.0},
    "word2vec": {"window_weights": "dynamic", "subsample": "auto", "smoothing": 0.75},
}


@dataclass(frozen=True)
class CountSettings:
    """A corpus, and the arguments of `sgnslab.count`."""

    corpus: str | OwnText = PARAMETERS["corpus"].default  # a sample's name, or an upload
    window: int = PARAMETERS["window"].default
    window_weights: str = PARAMETERS["window_weights"].default
    max_vocab: int = PARAMETERS["max_vocab"].default
    min_count: int | None = None
    subsample: float | str | None = PARAMETERS["subsample"].default
    phrases: tuple[str, ...] = ()  # to join first, as they will be spelled
    find_phrases: bool = False

    @property
    def is_of_sample(self) -> bool:
        """Whether it holds nothing that a visitor gave."""
        return isinstance(self.corpus, str) and not self.phrases


@dataclass(frozen=True)
class VectorSettings(FitSettings):
    """Vectors without their text, which cannot be refitted."""

    own: OwnVectors
    title: str
    is_of_sample = False

    @property
    def saved_model(self) -> Model:
        return self.own.model


@dataclass(frozen=True)
class Settings(FitSettings):
    """The counts, and how they are fitted."""

    counting: CountSettings = field(default_factory=CountSettings)

    @classmethod
    def of(cls, values: dict[str, Any]) -> Settings:
        """Settings by their names in a link, in the one form that equal views share."""
        saved = saved_values(values.get("corpus"))
        values = saved | values
        if not has_text(values.get("corpus", CountSettings.corpus)):
            values = {name: value for name, value in values.items() if name not in OF_TEXT}
            values["noise"] = saved.get("noise", cls.noise)
        counting, fitting = (
            {each.name: values[each.name] for each in fields(kind) if each.name in values}
            for kind in (CountSettings, cls)
        )
        chosen = cls(CountSettings(**counting), **fitting)
        options = dict(chosen.options) if chosen.objective == saved.get("objective") else {}
        if (chosen.solver or next(iter(SOLVERS[chosen.objective]))) != saved.get("solver"):
            own = OBJECTIVES[chosen.objective].options  # the others were the saved solver's
            options = {name: value for name, value in options.items() if name in own}
        usual = OBJECTIVES[chosen.objective].options.get("biases")
        if usual is not None and values.get("biases") not in (None, usual):
            options["biases"] = not usual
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
    def has_text(self) -> bool:
        return has_text(self.counting.corpus)

    @property
    def biases(self) -> bool | None:
        """Whether the fit has biases, or None if its objective offers no choice."""
        return dict(self.options).get("biases", OBJECTIVES[self.objective].options.get("biases"))

    def solvers(self, objective: str) -> list[str]:
        """Those of an objective's solvers that can fit these counts, with its default first."""
        return [name for name in SOLVERS[objective] if self.has_text or name != "sampled"]

    @property
    def title(self) -> str:
        return title_of(self.counting.corpus)

    @property
    def saved_model(self) -> Model | None:
        """The model that was opened, if these are its own settings."""
        text = self.counting.corpus
        if not isinstance(text, OwnText) or text.model is None:
            return None
        both = self, Settings.of({"corpus": text})
        ours, its = (
            each.at_dim(each.dim, min(map(len, text.model.factors))).for_fit for each in both
        )
        return text.model if ours == its else None


def saved_values(corpus: object) -> dict[str, Any]:
    """The settings of the model that was opened with this text, if one was."""
    if not isinstance(corpus, OwnText) or corpus.model is None:
        return {}
    used = corpus.model.settings
    objective, options = used["objective"], dict(used["options"])
    usual = {**OBJECTIVES[objective].options, **SOLVERS[objective][used["solver"]].options}
    biases = options.pop("biases", None)
    biases = None if biases == usual.get("biases") else biases
    changed = tuple(each for each in options.items() if each[1] != usual.get(*each))
    k = int(used["k"]) if used["k"] % 1 == 0 else used["k"]
    return {name: used.get(name) for name in SAVED} | {"k": k, "biases": biases, "options": changed}
