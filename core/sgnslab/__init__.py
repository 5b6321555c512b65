"""word2vec's skip-gram with negative sampling as a weighted logistic PCA.

Data flows one way, and each stage is a frozen value:

    corpus = load_sample("sotu")
    counts = count(corpus)
    cells = Cells(counts, k=5)
    model = fit(cells)
"""

from sgnslab.cells import Cells
from sgnslab.counts import Counts, count
from sgnslab.errors import InputError
from sgnslab.evaluation import evaluate, neighbor_stability
from sgnslab.model import Model, load_model
from sgnslab.projection import project
from sgnslab.solvers.fitting import Step, fit
from sgnslab.solvers.sppmi import sppmi
from sgnslab.text.corpus import Corpus
from sgnslab.text.readers import read_corpus
from sgnslab.text.samples import list_samples, load_sample

__all__ = [
    "Cells",
    "Corpus",
    "Counts",
    "InputError",
    "Model",
    "Step",
    "count",
    "evaluate",
    "fit",
    "list_samples",
    "load_model",
    "load_sample",
    "neighbor_stability",
    "project",
    "read_corpus",
    "sppmi",
]
