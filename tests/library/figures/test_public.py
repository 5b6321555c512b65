"""The one-line figures that notebooks draw."""

import subprocess
import sys

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import sgnslab as sl
from sgnslab import figures

MARKUP = "<i>x&y</i>"


@pytest.fixture(scope="module")
def cells():
    tokens = [[MARKUP, "cat", "sat", MARKUP], ["dog", "sat", "1984", MARKUP, "ran"]]
    corpus = sl.Corpus.from_tokens(tokens, metadata={MARKUP: [MARKUP, None]})
    return sl.Cells(sl.count(corpus, window=1), k=1)


@pytest.fixture(scope="module")
def model(cells):
    return sl.fit(cells, dim=3)


def imported(model):
    return sl.Model(model.words, model.word_vectors)


def test_figures_hold_the_librarys_numbers(cells, model):
    words = ["cat", "sat"]
    drawn = figures.heatmap(cells, "responses", words=words).data[0].z
    np.testing.assert_allclose(drawn, cells.responses(words, words), rtol=1e-6)
    real, negatives = figures.coin_bars(cells, [("cat", "sat")]).data
    assert real.x[0] + negatives.x[0] == pytest.approx(cells.weights(["cat"], ["sat"]).iloc[0, 0])
    np.testing.assert_array_equal(figures.loss_curves(model).data[0].y, model.history["loss"])
    assert sum(figures.scree(cells, model).data[0].y) == pytest.approx(1)
    assert len(figures.fitted_against_target(cells, model).data[0].x) == cells.counts.matrix.nnz
    scores = pd.DataFrame({"method": "a", "k": [1, 5], "score": [0.1, 0.2]})
    assert list(figures.score_lines(scores, "k").data[0].y) == [0.1, 0.2]


def test_unvalidated_figures_are_valid(cells, model):
    layout = sl.project(model, method="pca")
    for figure in (figures.heatmap(cells, "residuals", model=model), figures.word_map(layout)):
        assert go.Figure(figure.to_dict()).layout.paper_bgcolor == "white"


@pytest.mark.parametrize(
    "draw",
    [
        lambda cells, model: figures.heatmap(cells.counts),
        lambda cells, model: figures.heatmap(cells, "fitted"),
        lambda cells, model: figures.heatmap(cells, "colours"),
        lambda cells, model: figures.heatmap(cells, words=[]),
        lambda cells, model: figures.heatmap(cells, words=["zebra"]),
        lambda cells, model: figures.coin_bars(cells, ["cat", "sat"]),
        lambda cells, model: figures.scree(cells, sl.Model(["a"], np.ones((1, 1)))),
        lambda cells, model: figures.scree(cells, None),
        lambda cells, model: figures.word_map(model),
        lambda cells, model: figures.document_map(model),
        lambda cells, model: figures.document_map(sl.project(model, method="pca"), ["a", "b"]),
        lambda cells, model: figures.heatmap(cells, "fitted", model=imported(model)),
        lambda cells, model: figures.fitted_against_target(cells, imported(model)),
        lambda cells, model: figures.loss_curves(model.history),
        lambda cells, model: figures.score_bars(model.history),
    ],
)
def test_a_wrong_call_is_explained(cells, model, draw):
    with pytest.raises(sl.InputError):
        draw(cells, model)


def test_the_public_figures_load_on_first_use():
    code = "import sys, sgnslab.figures; assert not {'plotly', 'tqdm'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
