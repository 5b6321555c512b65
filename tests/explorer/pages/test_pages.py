"""Every page runs to its end under every objective, without a browser."""

import time

import pytest
from streamlit.testing.v1 import AppTest

from sgnslab.inspection.matrices import QUANTITIES
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.compute import stages
from sgnslab_explorer.state.settings import Settings


def script(title):
    from sgnslab_explorer import app
    from sgnslab_explorer.panels import sidebar, waiting

    waiting.begin_run()
    sidebar.show()
    app.PAGES[title]()
    waiting.end_run()


def run_page(title, **query):
    page = AppTest.from_function(script, args=[title], default_timeout=120)
    page.query_params.update({"corpus": "tiny", "k": "1", "map": "pca"} | query)
    while page.run().get("progress") and not page.exception:
        time.sleep(0.05)
    assert [error.value for error in page.exception] == []
    assert not any("unexpectedly" in each.value for each in [*page.warning, *page.caption])
    return page


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize(("title", "figures"), [("Explore", 3), ("Fit", 3), ("Map", 1)])
@pytest.mark.parametrize("dim", ["2", "50"])
def test_pages_draw_their_figures(title, figures, objective, dim):
    page = run_page(title, objective=objective, dim=dim, analogy="cat dog king")
    assert len(page.get("plotly_chart")) == figures


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("scope", ["words", "whole"])
def test_every_matrix_is_drawn(objective, scope):
    for matrix in QUANTITIES:
        page = run_page("Matrices", objective=objective, matrix=matrix, scope=scope)
        assert len(page.get("plotly_chart")) == 1


@pytest.mark.parametrize("title", ["Explore", "Matrices", "Fit", "Map"])
@pytest.mark.parametrize(
    "query", [{"max_vocab": "2"}, {"dim": "1"}, {"pin": "2 3 svd"}, {"ridge": "9000"}]
)
def test_odd_settings_give_a_figure_or_a_reason(title, query):
    page = run_page(title, **query)
    assert page.get("plotly_chart") or page.warning


@pytest.mark.parametrize("title", ["Explore", "Matrices", "Fit", "Map"])
def test_glove_with_biases_can_be_pinned_beside_glove_without(title):
    page = run_page(title, objective="glove", biases="false", pin="1 4 glove")
    headings = " | ".join(heading.value for heading in [*page.header, *page.subheader])
    assert "Pinned: GloVe, 4 dimensions" in headings
    assert "Now: GloVe without biases, 16 dimensions" in headings


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_k_asks_for_a_new_fit_only_where_it_matters(objective):
    few, many = (stages.model(Settings(k=k, objective=objective)) for k in (1, 9))
    assert (few == many) == (objective in ("glove", "softmax"))
