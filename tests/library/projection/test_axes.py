"""What the axes mean: the ICA rotation, loadings, biplots and maps of chosen words."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import skew

import sgnslab as sl
from sgnslab import figures
from sgnslab.projection import independent_components, principal_components


@pytest.fixture(scope="module")
def rotated(planted_model, planted_cells):
    return independent_components(planted_model, planted_cells)


def test_a_rotation_is_white_and_keeps_the_fit(rotated, planted_model, planted_cells):
    principal, n = principal_components(planted_model, planted_cells), len(rotated.skewness)
    kept = principal.scores.iloc[:, :n] @ principal.loadings.iloc[:, :n].T
    np.testing.assert_allclose(rotated.scores @ rotated.loadings.T, kept, atol=1e-8)
    np.testing.assert_allclose(rotated.scores.cov(ddof=0), np.eye(n), atol=1e-8)
    np.testing.assert_allclose(rotated.skewness, skew(rotated.scores), atol=1e-8)
    assert rotated.skewness.is_monotonic_decreasing
    assert independent_components(planted_model, planted_cells).scores.equals(rotated.scores)


def test_rotated_axes_are_the_planted_topics(rotated):
    topics = [set(words.split(", ")) for words in rotated.summary(5)["words"]]
    assert {"throne", "crown", "palace", "king", "queen"} in topics
    assert {"stage", "script", "film", "actor", "actress"} in topics


def test_components_of_a_fit_with_biases_make_up_its_centred_logit(planted_cells):
    model = sl.fit(planted_cells, objective="glove", dim=4)
    found, theta = principal_components(model, planted_cells), model.fitted(slice(None))
    theta -= found.mass.to_numpy() @ theta
    theta -= (theta @ found.context_mass.to_numpy())[:, None]
    assert len(found.share) == 4
    assert not found.spends_on_constant
    np.testing.assert_allclose(found.scores @ found.loadings.T, theta, atol=1e-6)


def test_a_table_may_have_fewer_rows_than_its_factors_have_columns():
    cells = sl.Cells(sl.Counts.from_matrix(np.array([[50, 1, 4], [2, 70, 9]])))
    model = sl.fit(cells, dim=2, options={"biases": True})
    assert independent_components(model, cells).loadings.shape == (3, 1)


def test_a_dimension_is_spent_on_the_constant_only_if_one_holds_it(planted_model, planted_cells):
    def spends(last):
        W, C = np.random.default_rng(0).normal(size=(2, len(planted_model.words), 3))
        W[:, -1], C[:, -1] = last(W[:, -1]), last(C[:, -1])
        model = replace(planted_model, word_vectors=W, context_vectors=C)
        return principal_components(model, planted_cells).spends_on_constant

    assert spends(lambda column: 1 + column / 10)
    assert not spends(lambda column: column)
    assert not spends(lambda column: column / 100)  # as a ridge would empty it


def test_a_biplot_draws_and_names_what_was_chosen(planted_model, planted_cells):
    words, contexts = planted_model.words[:40], planted_model.words[100:120]
    figure = figures.biplot(
        planted_cells, planted_model, words=words, contexts=contexts, components=(3, 1)
    )
    names = [note.text for note in figure.layout.annotations if note.text]
    assert sorted(names) == sorted(words + contexts)
    scores = principal_components(planted_model, planted_cells).scores
    np.testing.assert_allclose(figure.data[0].x, scores.loc[words, 3])
    with pytest.raises(sl.InputError, match="1 to 40 words, not 41"):
        figures.biplot(planted_cells, planted_model, words=planted_model.words[:41])


def test_loading_bars_show_both_ends(planted_model, planted_cells):
    figure = figures.loadings(planted_cells, planted_model, component=2)
    loadings = principal_components(planted_model, planted_cells).loadings[2]
    np.testing.assert_allclose(figure.data[0].x, loadings[list(figure.layout.yaxis.ticktext)])
    assert figure.data[0].x[0] < 0 < figure.data[0].x[-1]


def test_a_map_of_chosen_words_has_just_those(planted_model):
    layout = sl.project(planted_model, words=["Queen", "king", "rome", "king"])
    assert list(layout.index) == ["queen", "king", "rome"]
    distance = np.linalg.norm(layout.loc["king"] - layout.loc["queen"])
    assert distance**2 == pytest.approx(2 - 2 * planted_model.similarity("king", "queen"))
    with pytest.raises(sl.InputError, match=r"kinng.*king"):
        sl.project(planted_model, words=["kinng"])
