"""Names from release 0.1.0 that have moved or changed. Programs that use them keep working."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import numpy as np

from sgnslab.objectives import OBJECTIVES, GloVe, Objective, targets
from sgnslab.solvers import exact

MODULES = {
    "arrays": "_arrays",
    "display": "_display",
    "embedding": "_embedding",
    "evaluation.report": "evaluation.all_scores",
    "figures.report": "publishing.kinds",
    "formats.projector": "formats.vectors.projector",
    "formats.vector_reader": "formats.vectors.reader",
    "formats.word2vec": "formats.vectors.word2vec",
    "lanes": "_kernels.simd",
    "limits": "_limits",
    "projection.clusters": "projection.k_means",
    "projection.function_words": "text.function_words",
    "solvers.column_sample": "_kernels.column_sample",
    "solvers.column_tiles": "_kernels.column_tiles",
    "solvers.draws": "solvers.adagrad.draws",
    "solvers.fitting": "fitting",
    "solvers.lbfgs": "_kernels.lbfgs",
    "solvers.least_squares": "_kernels.least_squares",
    "solvers.linalg": "_kernels.linalg",
    "solvers.logistic": "_kernels.logistic",
    "solvers.logistic_tiles": "_kernels.logistic",
    "solvers.on_cluster": "cluster.passes",
    "solvers.passes": "_kernels.passes",
    "solvers.preconditioners": "_kernels.preconditioners",
    "solvers.skipgram": "solvers.sampled.skipgram",
    "solvers.start": "solvers._shared.start",
    "solvers.strata": "solvers.adagrad.block_sweeps",
    "solvers.task": "solvers._shared.task",
    "solvers.text_draws": "solvers.sampled.text_draws",
    "solvers.truncated_svd": "_kernels.truncated_svd",
    "sparse_rows": "_kernels.sparse_rows",
    "text.columns": "formats.corpora.columns",
    "text.files": "formats.files",
    "text.matrix_files": "formats.matrices.reader",
    "text.plain_text": "formats.corpora.plain_text",
    "text.readers": "formats.corpora.reader",
    "text.tables": "formats.tables.records",
    "tiles": "_kernels.tiles",
    "windows": "_kernels.windows",
}


class _MovedModules:
    """Makes the import of an old path give the new module."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, path = name.partition(".")
        loader: Any = self
        return ModuleSpec(name, loader) if package == "sgnslab" and path in MODULES else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        sys.modules[old.__name__] = import_module(f"sgnslab.{MODULES[old.__name__[8:]]}")


class _Flag:
    """An objective's flag, read from its target or weighting unless the objective sets its own."""

    def __init__(self, read: Any) -> None:
        self.read = read

    def __get__(self, objective: Objective | None, kind: type) -> Any:
        return self.read(objective or kind)


def _translate_flags(kind: Any) -> None:
    """Give an objective that sets flags the target and the weighting that they mean."""
    own = vars(kind)
    if own.get("fits_counts") and "uses_k" not in own:  # the flag did not imply it
        kind.uses_k = kind.uses_k if hasattr(kind, "fits") else True
    if own.get("fits_counts") or own.get("fits_responses"):
        kind.fits = targets.LOG_COUNT if own.get("fits_counts") else targets.RESPONSE
    elif not hasattr(kind, "fits") or "fits_counts" in own or "fits_responses" in own:
        has_link = kind.link is not Objective.link
        kind.fits = targets.LOG_ODDS if has_link else targets.SPPMI
    for objective in OBJECTIVES.values():
        if own.get("weight_kind") == objective.weighting.name:
            kind.weighting = objective.weighting
    if "settled" in own:
        kind.with_defaults = own["settled"]


def install() -> None:
    sys.meta_path.append(_MovedModules())
    # A plain import would put this module in the place of the function with the same name.
    sys.modules["sgnslab.projection.clusters"] = import_module("sgnslab.projection.k_means")
    for path in "fitting", "passes", "preconditioners", "start", "task":
        import_module(f"sgnslab.solvers.{path}")
    vars(exact)["descend"] = exact.minimize_loss
    for name, value in {
        "fits_counts": _Flag(lambda objective: objective.fits is targets.LOG_COUNT),
        "fits_responses": _Flag(lambda objective: objective.fits is targets.RESPONSE),
        "models_responses": property(lambda objective: objective.link(np.zeros(1)) is not None),
        "weight_kind": _Flag(lambda objective: objective.weighting.name),
        "uses_k": _Flag(vars(Objective)["uses_k"].fget),
        "target_name": _Flag(vars(Objective)["target_name"].fget),
        "settled": Objective.with_defaults,
        "__init_subclass__": classmethod(_translate_flags),
    }.items():
        setattr(Objective, name, value)
    GloVe.settled, GloVe.weight_kind = GloVe.with_defaults, "capped"  # type: ignore[attr-defined]
