"""word2vec's skip-gram with negative sampling as a weighted logistic PCA.

Data flows one way, and each stage is a frozen value:

    corpus = load_sample("sotu")
    counts = count(corpus)
    cells = Cells(counts, k=5)
    model = fit(cells)

To read the source, begin with `paper.py`, and go on to `counts.py`, `cells.py`, `fitting.py` and
`model.py`. docs/library.md says which names are public.
"""

from typing import TYPE_CHECKING

from sgnslab import paper
from sgnslab.cells import Cells
from sgnslab.counts import Counts, count
from sgnslab.diagnostics.envelope import residual_envelope
from sgnslab.diagnostics.residuals import residuals, worst_cells
from sgnslab.documents.fitting import fit_documents
from sgnslab.documents.model import DocumentModel, load_documents
from sgnslab.errors import InputError
from sgnslab.evaluation import evaluate, neighbor_stability
from sgnslab.evaluation.cross_validation import cross_validate
from sgnslab.fitting import Step, fit
from sgnslab.formats.corpora.reader import read_corpus
from sgnslab.formats.matrices.reader import read_matrix
from sgnslab.formats.pairs.row_metadata import read_metadata
from sgnslab.model import Model, load_model, read_word2vec
from sgnslab.projection import project
from sgnslab.samples import list_samples, load_sample
from sgnslab.solvers.sppmi import sppmi
from sgnslab.sources.baskets import count_baskets
from sgnslab.sources.files import read_counts
from sgnslab.sources.graphs import count_walks
from sgnslab.text.corpus import Corpus
from sgnslab.words.intervals import bootstrap, similarity_interval
from sgnslab.words.placing import embed, on_axis, shared_contexts
from sgnslab.words.shifts import shifts
from sgnslab.words.word_use import word_use

if TYPE_CHECKING:
    from sgnslab.estimators import ExponentialFamilyPCA, WeightedLogisticPCA

__all__ = [
    "Cells",
    "Corpus",
    "Counts",
    "DocumentModel",
    "ExponentialFamilyPCA",
    "InputError",
    "Model",
    "Step",
    "WeightedLogisticPCA",
    "bootstrap",
    "count",
    "count_baskets",
    "count_walks",
    "cross_validate",
    "embed",
    "evaluate",
    "fit",
    "fit_documents",
    "list_samples",
    "load_documents",
    "load_model",
    "load_sample",
    "neighbor_stability",
    "on_axis",
    "paper",
    "project",
    "read_corpus",
    "read_counts",
    "read_matrix",
    "read_metadata",
    "read_word2vec",
    "residual_envelope",
    "residuals",
    "shared_contexts",
    "shifts",
    "similarity_interval",
    "sppmi",
    "word_use",
    "worst_cells",
]


def __getattr__(name: str) -> type:
    """Import the estimators on first use, because scikit-learn takes seconds to load."""
    if name in ("ExponentialFamilyPCA", "WeightedLogisticPCA"):
        from sgnslab import estimators

        return getattr(estimators, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
