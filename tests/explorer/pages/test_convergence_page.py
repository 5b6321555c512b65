import pytest

from pages import figures_of, run_page
from sgnslab.diagnostics.convergence import LossScale, Optimum
from sgnslab_explorer.app.compute.convergence import verdict


@pytest.mark.parametrize(
    ("loss", "penalty", "name", "said"),
    [
        (60.1, 5, "optimum", "**Yes:** the deviance explained is 49.88%, against 50.00% at the"),
        (60.1, 5, "best found", "**Nearly:**"),
        (70, 5, "optimum", "**Not yet:** the deviance explained is 37.50%"),
        (59, 9, "optimum", "where the ridge's penalty is smaller"),
    ],
)
def test_the_verdict_counts_the_penalty(loss, penalty, name, said):
    scale = LossScale("deviance explained", null=100, perfect=20)
    assert said in verdict(scale, loss, penalty, Optimum(60, 5, name))


@pytest.mark.slow
def test_the_question_has_one_picture_and_the_identity_behind_a_switch():
    curve = run_page("Fit", check="loss")
    assert figures_of(curve) == 1 and not curve.metric
    assert any("the deviance explained is" in each.value for each in curve.markdown)
    sgns, pca = (each.value for each in run_page("Fit", check="loss", loss="identity").metric)
    assert sgns[:10] == pca[:10]
