"""The browser's formulas against the library's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import sgnslab as sl
from browsing import heatmap_values, of_figure
from sgnslab.diagnostics.matrices import QUANTITIES, for_words
from sgnslab.objectives import OBJECTIVES, objective_of
from sgnslab.views import data, matrices
from sgnslab.views.script import script


@pytest.fixture
def show(browser):
    """Draws a view on a plain page."""
    page = browser.new_page()
    page.evaluate(
        f"() => {{ window.view = ({script()})().mount.mount(document.body, () => {{}}); }}"
    )

    def draw(view, state):
        page.evaluate("both => view.show(...both)", [view, state])
        return page

    yield draw
    page.close()


@pytest.mark.parametrize("name", OBJECTIVES)
def test_every_quantity_is_the_librarys_at_any_k(show, planted_counts, name):
    first, words = sl.Cells(planted_counts, k=2), planted_counts.words[::7]
    model = sl.fit(first, objective=name, dim=4)
    objective = objective_of(model.settings)
    titles = dict.fromkeys([*QUANTITIES, "predicted", objective.fits.observed], "")
    view = data.view("single", 400) | matrices.heatmaps(first, words, objective, titles)
    view["fit"] = matrices.fit(model, words)
    for k, quantities in (2, titles), (37, ["counts", "responses", "weights", "pmi"]):
        page, cells = show(view, data.state(k, 4)), sl.Cells(planted_counts, k=k)
        for quantity in quantities:
            asked = "fitted" if quantity == "predicted" else quantity
            expected = for_words(asked, cells, words, model).values
            if quantity == "predicted" and objective.fits.link:
                expected = objective.link(expected)
            drawn = heatmap_values(page, quantity)
            assert_allclose(np.where(np.isfinite(drawn), drawn, np.nan), expected, 1e-11, 1e-12)


def test_a_preview_is_marked_and_is_close_to_the_real_fit(show, planted_cells, planted_model):
    words, objective = planted_cells.words[::7], OBJECTIVES["sgns"]
    fits = {k: sl.fit(sl.Cells(planted_cells.counts, k=k), start=planted_model) for k in (8, 12)}
    view = data.view("single", 400)
    view |= matrices.heatmaps(planted_cells, words, objective, {"predicted": ""})
    view |= {"fit": matrices.fit(planted_model, words), "previews": [matrices.fit(fits[12], words)]}
    page = show(view, data.state(8, 50))
    real = objective.link(for_words("fitted", planted_cells, words, fits[8]).values)
    assert np.abs(heatmap_values(page, "predicted") - real).mean() < 0.005
    assert of_figure(page, "predicted", "f => f.status") == "Preview"
    assert of_figure(show(view, data.state(5, 50)), "predicted", "f => f.status") == ""


def test_text_stays_readable_on_white_paper_under_a_dark_theme(show, tiny_cells):
    view = data.view("single", 400)
    view |= matrices.heatmaps(tiny_cells, ["cat", "dog"], OBJECTIVES["sgns"], {"counts": "Counts"})
    page = show(view, data.state(2, 4))
    page.evaluate("document.body.style.cssText = 'color: #ccc; background: white; width: 900px'")
    page.wait_for_function("document.querySelector('.sl-view').view.theme.ink === '#1B2433'")
