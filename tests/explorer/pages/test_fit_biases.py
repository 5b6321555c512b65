"""The Biases switch, and the Fit page's question about it."""

import pytest

from pages import figures_of, finish, run_page
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.compute.snippet import snippet
from sgnslab_explorer.app.state.settings import Settings


@pytest.mark.parametrize(
    ("objective", "given", "expected"),
    [("sgns", None, False), ("sgns", True, True), ("glove", None, True), ("svd", True, None)],
)
def test_each_objective_has_its_own_default(objective, given, expected):
    assert Settings.of({"objective": objective, "biases": given}).biases is expected


def test_the_switch_refits_and_the_question_keeps_its_answer():
    page = run_page("Fit", check="biases", dim="3", solver="adagrad")
    [sentence] = [each.value for each in page.markdown if "Biases alone" in each.value]
    assert figures_of(page) == 1
    next(each for each in page.toggle if each.label == "Biases").set_value(True).run()
    finish(page)
    assert page.header[0].value.startswith("SGNS with biases")
    assert sentence in [each.value for each in page.markdown]


def test_the_snippet_repeats_a_fit_with_biases_at_another_k():
    settings = Settings.of({"corpus": "tiny", "k": 2, "dim": 3, "biases": True})
    exec(snippet(settings, (16, 16)), script := {})
    shown = stages.model(settings).result()
    assert (script["model"].word_biases == shown.word_biases).all()
