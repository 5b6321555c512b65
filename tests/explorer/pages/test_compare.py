import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from pages import figures_of, run_page
from sgnslab.diagnostics.equal_counts import pairs_sharing_a_count
from sgnslab.diagnostics.trace import one_cell
from sgnslab.evaluation import left_out, tuning
from sgnslab.evaluation.score import Score
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab_explorer.app.compute import comparisons, stages
from sgnslab_explorer.app.compute.comparisons import PENALIZED
from sgnslab_explorer.app.pages.compare import glove, optimum, solvers, verdicts, zeros
from sgnslab_explorer.app.state.settings import CountSettings, Settings

pytestmark = pytest.mark.slow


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
    assert (figures_of(page), len(page.table)) == (figures, tables)


def test_a_question_that_the_corpus_cannot_answer_says_why():
    assert "at least 10" in run_page("Compare", question="dimension").warning[0].value
    assert "No score" in run_page("Compare", question="weights").info[0].value


@pytest.mark.slow
def test_the_sweep_of_dimensions_ends_in_a_verdict():
    page = run_page("Compare", question="dimension", corpus="planted", max_vocab="10")
    assert any("Too close to call" in text.value for text in page.markdown)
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


def scored(value, seed=0, spread=0.0002):
    """A score whose samples share the test's own wide noise, and add some of their own."""
    shared, own = (np.random.default_rng(s).normal(size=1000) for s in (99, seed))
    return Score(value, 1.0, "", value + 0.1 * shared + spread * own)


def sweeps(logistic, squares, spread=0.0002):
    return {
        name: {dim: scored(v, seed, spread) for dim, v in zip((5, 10, 25), values, strict=True)}
        for seed, (name, values) in enumerate([("A", logistic), ("B", squares)])
    }


def test_a_lead_needs_both_the_margin_and_the_paired_interval():
    assert verdicts.leads(scored(0.55), scored(0.5, 1), 0.02)  # though their own intervals overlap
    assert not verdicts.leads(scored(0.51), scored(0.5, 1), 0.02)
    assert not verdicts.leads(scored(0.55), scored(0.5, 1, spread=0.1), 0.02)
    assert not verdicts.leads(Score(1.0, 1.0, "no interval"), scored(0.5), 0.02)


@pytest.mark.parametrize(
    ("logistic", "squares", "answer"),
    [
        ([0.7, 0.8, 0.8], [0.6, 0.7, 0.8001], "**Yes"),
        ([0.7, 0.8, 0.8001], [0.6, 0.7, 0.8], "**Yes"),
        ([0.6, 0.7, 0.8001], [0.7, 0.8, 0.8], "**No"),
        ([0.6, 0.8, 0.8], [0.6, 0.8, 0.8001], "**Too close"),
        ([0.6, 0.7985, 0.8], [0.6, 0.7975, 0.8], "**Too close"),
    ],
)
def test_the_verdict_on_dimensions_ignores_tiny_gaps(logistic, squares, answer):
    assert verdicts.fewer_dimensions(sweeps(logistic, squares)).startswith(answer)


def test_each_chart_says_who_is_ahead_where():
    assert verdicts.by_dimension(sweeps([0.7, 0.7, 0.7], [0.6, 0.7, 0.8]), 0.02) == (
        "A is ahead at 5 dimensions. B is ahead at 25 dimensions. At 10 they are too close to call."
    )


def test_the_best_objective_must_lead_every_other():
    scores = {"A": scored(0.5), "B": scored(0.49, 1), "C": scored(0.3, 2)}
    assert verdicts.best_of(scores) == "**too close to call** between A and B. A is ahead of C."
    assert verdicts.best_of(scores | {"B": scored(0.4, 1)}).startswith("**A is ahead")


@pytest.mark.parametrize(("off", "said"), [(0.3, "help"), (0.7, "hurt"), (0.51, "Too close")])
def test_the_verdict_on_weights(off, said):
    verdict = verdicts.effect_of_weights(scored(0.5), scored(off, 1), scored(0.6, 2))
    assert said in verdict and "behind the SVD" in verdict


def test_the_other_verdicts_follow_their_numbers():
    answers = [zeros.verdict(0.5, share).split(":")[0] for share in (-1, 0.49, 0.6)]
    assert answers == ["**No", "**Too close to call", "**Yes"]
    assert "first" in glove.verdict(9, 2) and "second" in glove.verdict(2, 9)
    assert "too close" in glove.verdict(2.01, 2)
    assert optimum.verdict({("A", 1): 0.1, ("B", 1): 0.2, ("A", 5): 0.3, ("B", 5): 0.299}) == (
        "At k = 1, **A** is nearest. At k = 5, the nearest is **too close to call**: A; B."
    )


def test_a_solver_wins_by_reaching_the_floor_and_not_by_stopping_early():
    def run(seconds, values):
        history = pd.DataFrame({"seconds": seconds, PENALIZED: values})
        return comparisons.Run(history, gain=100, model=None)

    runs = {"a": run([1, 9], [50.5, 50]), "b": run([0.1, 0.2], [50, 60]), "c": run([3], [50])}
    assert solvers.seconds_to_near(runs) == {"a": 1, "c": 3}
    assert solvers.verdict(runs).startswith("**`a` is quickest")
    assert solvers.verdict(runs | {"c": run([1.5], [50])}).startswith("**Too close")


@pytest.mark.parametrize("objective", ["sgns", "sgns-ls"])
def test_racing_solvers_end_at_one_floor(objective):
    table = run_page("Compare", question="solvers", objective=objective).table[0].value
    ends = table[PENALIZED].astype(float)
    assert list(table.index) == list(SOLVERS[objective])
    assert ends.max() < 1.02 * ends.min()


def test_the_mean_of_unseen_cells_equals_a_dense_one():
    settings = Settings(CountSettings("tiny"), dim=3)
    theta = stages.model(settings).result().fitted(slice(None))
    unseen = stages.counts(settings.counting).result().matrix.toarray() == 0
    assert comparisons.mean_unseen_theta(settings).result() == pytest.approx(theta[unseen].mean())
