import pandas as pd
import pytest

import sgnslab as sl
from sgnslab.evaluation import left_out, tuning
from sgnslab.inspection.equal_counts import pairs_sharing_a_count
from sgnslab.inspection.trace import one_cell
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS

from .test_pages import run_page


@pytest.mark.parametrize(
    ("question", "figures", "tables"),
    [
        ("objectives", len(OBJECTIVES), 1),
        ("solvers", 1, 1),
        ("zeros", 2, 0),
        ("k", 8, 0),
        ("glove", 1, 2),
        ("optimum", 1, 1),
    ],
)
def test_each_question_is_answered_on_six_sentences(question, figures, tables):
    page = run_page("Compare", question=question)
    assert (len(page.get("plotly_chart")), len(page.table)) == (figures, tables)


def test_every_solver_races():
    page = run_page("Compare", question="solvers")
    assert list(page.table[0].value.index) == list(SOLVERS["sgns"])


def test_a_question_that_the_corpus_cannot_answer_says_why():
    assert "at least 10" in run_page("Compare", question="dimension").warning[0].value
    assert "No score" in run_page("Compare", question="weights").info[0].value


def test_the_sweep_of_dimensions_ends_in_a_verdict():
    page = run_page("Compare", question="dimension", corpus="planted", max_vocab="10")
    assert any("best ranking" in text.value for text in page.markdown)
    assert page.table[0].value.shape == (2, 2)


def test_the_chosen_ridge_ranks_no_worse_than_its_neighbours(planted_counts):
    parts = tuning.split(planted_counts.corpus)
    assert sum(part.n_tokens for part in parts) == planted_counts.corpus.n_tokens
    fitting, choosing, _ = (sl.count(part, vocabulary=planted_counts.words) for part in parts)
    cells, options = sl.Cells(fitting), {"dim": 20, "max_steps": 20}
    best = tuning.fit_with_best_ridge(cells, choosing, **options)
    rivals = [sl.fit(cells, ridge=best.settings["ridge"] * f, **options) for f in (3, 1 / 3)]
    scores = [left_out.context_ranking(model, fitting, choosing) for model in [best, *rivals]]
    assert scores[0] == max(scores)


def test_of_two_pairs_with_one_count_the_frequent_has_less_response_and_more_weight(tiny_cells):
    pairs = pairs_sharing_a_count(tiny_cells.counts)
    frequent, rare = (one_cell(tiny_cells, *pair) for pair in pairs)
    assert frequent.n_wc == rare.n_wc > 0
    assert frequent.response < rare.response
    assert frequent.weight > rare.weight


@pytest.mark.parametrize(("wanted", "dimension"), [(0.1, 10), (0.6, 20), (0.7, 40), (0.8, None)])
def test_the_dimension_that_reaches_a_score(wanted, dimension):
    assert tuning.dimension_to_reach(pd.Series({10: 0.5, 40: 0.7}), wanted) == dimension
