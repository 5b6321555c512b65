"""The slow stages behind the Documents page and its step of the lesson."""

from dataclasses import dataclass, replace

import pandas as pd

import sgnslab as sl
from sgnslab.documents.groups import group_documents
from sgnslab_explorer.app.compute import stages, umap_worker
from sgnslab_explorer.app.jobs import Work, checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import Settings

MOST_DOCUMENTS, MOST_TOKENS, STEPS = 5000, 5_000_000, 15


@dataclass(frozen=True)
class Grouping:
    """Which documents share a vector: `by` and `bins`, as `fit_documents` takes them."""

    by: str | None = None
    bins: int | None = None


def documents(settings: Settings, grouping: Grouping) -> Work[sl.DocumentModel]:
    """The three-way fit. It is always SGNS, so every objective shares it."""
    return _documents(replace(settings.unfitted, dim=settings.dim, seed=settings.seed), grouping)


@stage("Counting each document's pairs")
def _documents(settings: Settings, grouping: Grouping) -> sl.DocumentModel:
    cells = stages.cells(settings)
    corpus = cells.counts.corpus
    groups = len(group_documents(corpus.metadata, grouping.by, grouping.bins).labels)
    if corpus.n_tokens > MOST_TOKENS:
        raise sl.InputError(
            f"The explorer fits document vectors to at most {MOST_TOKENS:,} tokens. "
            "For more, use `sgnslab documents`."
        )
    if not 2 <= groups <= MOST_DOCUMENTS:
        raise sl.InputError(
            f"This needs 2 to {MOST_DOCUMENTS:,} documents or groups, and there are {groups:,}. "
            "Group them by another column, or split the text another way on the Data page."
        )
    fitted = sl.fit_documents(
        cells,
        by=grouping.by,
        bins=grouping.bins,
        dim=settings.dim and min(settings.dim, len(cells.words)),
        seed=settings.seed,
        max_steps=STEPS,
        on_step=lambda step: checkpoint(Progress("Fitting document vectors", step.step / STEPS)),
    )
    if len(fitted.documents) < 2:
        raise sl.InputError(
            "Only one document or group has two words of the vocabulary together. "
            "Group them by another column, or add text on the Data page."
        )
    return fitted


@stage("Laying out the documents")
def layout(settings: Settings, grouping: Grouping, method: str) -> pd.DataFrame:
    vectors = documents(settings, grouping).result().as_model()
    return umap_worker.project(vectors, method=method, n_words=len(vectors.words))


@stage("Fitting a vector to the text")
def nearest_to_text(settings: Settings, grouping: Grouping, text: str) -> pd.Series:
    fitted = documents(settings, grouping).result()
    return fitted.nearest(fitted.infer(text), 5)
