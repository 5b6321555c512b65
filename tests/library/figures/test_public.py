"""The one-line figures that notebooks draw."""

import json
import re
import subprocess
import sys

import kaleido
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io
import pytest
from PIL import Image

import sgnslab as sl
from browsing import require_chromium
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


def speeches():
    return np.random.default_rng(0).choice([MARKUP, "cat", "dog", "sat", "ran"], (20, 30)).tolist()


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


@pytest.mark.slow
def test_the_public_figures_load_on_first_use():
    code = "import sys, sgnslab.figures; assert not {'plotly', 'tqdm'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def every_figure(cells, model):
    """Each public figure, with markup in every string that a user can give it."""
    layout = sl.project(model, method="pca")
    groups = pd.Series(MARKUP, index=layout.index)
    scores = pd.DataFrame({"method": [MARKUP, 2], MARKUP: [1, 5], "score": [0.1, 0.2]})
    longer = sl.Cells(sl.count(sl.Corpus.from_tokens(speeches()), window=1), k=1)
    fitted = sl.fit(longer, dim=3)
    refits = sl.bootstrap(longer, fitted, resamples=5)
    drawn = {
        "dimension_curve": figures.dimension_curve(sl.cross_validate(longer, dims=[1, 2])),
        "residual_heatmap": figures.residual_heatmap(cells, model),
        "residuals_against_fitted": figures.residuals_against_fitted(cells, model),
        "residual_qq": figures.residual_qq(longer, fitted),
        "neighbor_intervals": figures.neighbor_intervals(refits, "cat"),
        "ellipse_map": figures.ellipse_map(refits, sl.project(fitted, method="pca"), [MARKUP]),
        "heatmap": figures.heatmap(cells),
        "coin_bars": figures.coin_bars(cells, [("cat", MARKUP)]),
        "word_map": figures.word_map(layout, groups=groups, focus=[MARKUP]),
        "document_map": figures.document_map(layout, groups),
        "loss_curves": figures.loss_curves({MARKUP: model, "again": model}),
        "fitted_against_target": figures.fitted_against_target(cells, model),
        "scree": figures.scree(cells, model),
        "biplot": figures.biplot(cells, model, words=[MARKUP], contexts=[MARKUP]),
        "loadings": figures.loadings(cells, model),
        "ica_axes": figures.ica_axes(cells, model),
        "score_bars": figures.score_bars(scores, MARKUP),
        "score_lines": figures.score_lines(scores, MARKUP, MARKUP),
    }
    assert set(drawn) == set(figures.__all__)
    return drawn


def test_users_text_stays_text(every_figure):
    for name, figure in every_figure.items():
        # These two hold words for programs to read, and are never drawn.
        figure.update_traces(customdata=None).update_layout(meta=None)
        assert MARKUP not in str(json.loads(figure.to_json())), name


def test_an_export_loads_only_local_scripts(every_figure):
    page = kaleido.PageGenerator(mathjax=plotly.io.defaults.mathjax).generate_index()
    assert set(re.findall(r'src="(\w+):', page)) == {"file"}


@pytest.mark.slow
def test_every_figure_is_written_for_print_with_its_title(every_figure, tmp_path):
    require_chromium()
    marks = {"pdf": b"%PDF", "svg": b"<svg", "png": b"PNG"}
    paths = {tmp_path / f"{name}.{kind}": name for name in every_figure for kind in marks}
    for figure in every_figure.values():
        figure.update_layout(title="k = 1", title_font_color="#ff00ff")
    plotly.io.write_images([every_figure[name] for name in paths.values()], list(paths))
    for path in paths:
        assert marks[path.suffix[1:]] in path.read_bytes()[:8]
    assert ">cat<" in (tmp_path / "heatmap.svg").read_text(encoding="utf-8")
    for name in every_figure:
        pixels = np.asarray(Image.open(tmp_path / f"{name}.png").convert("RGB"), dtype=int)
        rows = np.flatnonzero((abs(pixels - [255, 0, 255]).max(axis=2) < 90).any(axis=1))
        assert rows[0] > 0 and rows[-1] - rows[0] >= 9, name  # the title is whole
        assert (pixels[: rows[-1], :, [0, 2]] > 200).all(), name  # and alone in its strip
