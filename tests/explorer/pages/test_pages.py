"""Every page runs to its end under every objective, without a browser."""

import pytest

from pages import figures_of, run_page, views_of
from sgnslab.diagnostics.matrices import QUANTITIES
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.pages.fit import QUESTIONS
from sgnslab_explorer.app.state.settings import Settings

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize(("title", "figures"), [("Explore", 4), ("Fit", 1), ("Map", 1)])
@pytest.mark.parametrize("dim", ["2", "50"])
def test_pages_draw_their_figures(title, figures, objective, dim):
    page = run_page(title, objective=objective, dim=dim, analogy="cat dog king")
    assert figures_of(page) == figures


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("scope", ["words", "whole"])
def test_every_matrix_is_drawn(objective, scope):
    for matrix in QUANTITIES:
        page = run_page("Matrices", objective=objective, matrix=matrix, scope=scope)
        assert figures_of(page) == 1


@pytest.mark.parametrize(("title", "figures"), [("Explore", 4), ("Matrices", 1), ("Map", 1)])
@pytest.mark.parametrize(
    "query",
    [
        {"max_vocab": "2"},
        {"dim": "1"},
        {"pinned": "corpus=tiny&k=2&dim=3&objective=svd"},
        {"ridge": "9000"},
    ],
)
def test_odd_settings_give_every_figure(title, figures, query):
    page = run_page(title, **query)
    assert figures_of(page) == figures * (2 if "pinned" in query else 1)
    assert not any("problem" in view for view in views_of(page))


def test_the_dimension_stops_at_the_vocabulary(tiny_counts):
    assert f"{len(tiny_counts.words)} dimensions" in run_page("Fit", dim="200").header[0].value


def test_a_number_out_of_range_is_explained():
    assert "k=-3 is not valid" in run_page("Matrices", k="-3").session_state["notices"][0]


@pytest.mark.parametrize("check", QUESTIONS)
@pytest.mark.parametrize("corpus", ["planted", "flights"])
def test_each_question_of_the_fit_page_has_one_picture(check, corpus):
    page = run_page("Fit", corpus=corpus, dim="3", check=check, present="true")
    assert figures_of(page) == 1 and not (page.warning or page.error)


def test_a_fit_with_no_components_says_so():
    page = run_page("Fit", check="axes", ridge="9000")
    assert (figures_of(page), page.warning[0].value[:15]) == (0, "The fit is flat")


@pytest.mark.parametrize("title", ["Explore", "Matrices", "Fit", "Map"])
def test_glove_with_biases_can_be_pinned_beside_glove_without(title):
    pinned = "corpus=tiny&k=1&dim=4&objective=glove"
    page = run_page(title, objective="glove", biases="false", pinned=pinned)
    headings = " | ".join(heading.value for heading in [*page.header, *page.subheader])
    assert "Pinned: GloVe, 4 dimensions" in headings
    assert "Now: GloVe without biases, 16 dimensions" in headings


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_k_asks_for_a_new_fit_only_where_it_matters(objective):
    few, many = (stages.model(Settings(k=k, objective=objective)) for k in (1, 9))
    assert (few == many) == (objective in ("glove", "softmax"))


def test_a_link_cannot_name_a_file_as_its_corpus(tmp_path):
    (tmp_path / "own.txt").write_text("otters eat clams\n" * 50)
    page = run_page("Matrices", corpus=str(tmp_path / "own.txt"), max_vocab="50")
    assert "not valid" in page.session_state["notices"][0]
    assert "corpus" not in page.session_state["query"]
