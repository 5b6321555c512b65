"""How sure a word's neighbours are. One set of refits serves every word and every visitor."""

import numpy as np
import plotly.graph_objects as go

import sgnslab as sl
from sgnslab.figures import intervals
from sgnslab.words.intervals import Bootstrap
from sgnslab.words.resampling import Refits, refit
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.state.settings import Settings

LABEL = "Refitting to resamples"
MAPPED = 30  # neighbours


@stage(LABEL, stored=True, long=True)
def refits(settings: Settings) -> Refits:
    cells, model = stages.cells(settings), stages.model(settings).result()
    checkpoint()
    return refit(cells, model, on_progress=lambda share: checkpoint(Progress(LABEL, share)))


def _bootstrap(settings: Settings) -> Bootstrap:
    return Bootstrap(stages.model(settings).result(), refits(settings).result())


@stage(LABEL)
def neighbors(settings: Settings, word: str, height: int) -> tuple[go.Figure, str]:
    table = _bootstrap(settings).neighbors(word)
    return intervals.neighbor_intervals(table, height=height), table.attrs["summary"]


@stage(LABEL)
def ellipse(settings: Settings, word: str, width: int, height: int) -> tuple[go.Figure, str]:
    found = _bootstrap(settings)
    near = found.model.neighbors(word, MAPPED).index
    layout = sl.project(found.model, words=[word, *near], method="pca")
    outlines = found.ellipses(layout, [word])
    # A point is inside a convex outline if it is on the same side of every edge.
    edges = np.diff(outlines[word], axis=0)
    offsets = layout.loc[near].to_numpy()[:, None] - outlines[word][:-1]
    sides = edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]
    inside = int(((sides > 0).all(axis=1) | (sides < 0).all(axis=1)).sum())
    sentence = (
        f"On a PCA map of “{word}” and its {len(near)} nearest neighbours, its 95% ellipse takes "
        f"in {inside or 'none'} of them."
    )
    return intervals.ellipse_map(layout, outlines, width=width, height=height), sentence
