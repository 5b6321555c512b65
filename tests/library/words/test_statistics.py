"""The test keeps its level and finds planted changes, and intervals cover as often as they say."""

import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from speakers import (
    HALVES,
    TESTED,
    TOPIC_WORDS,
    WORDS,
    cells_of,
    compared,
    p_values,
    speeches,
    ten_times_rarer,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def model():
    return sl.fit(cells_of(speeches(HALVES, 0), HALVES), dim=10)


def mixed_with_another_word(tokens, rng):
    donors = tokens % TOPIC_WORDS == 1
    tokens[donors] = (tokens[donors] - 1 + TOPIC_WORDS) % len(WORDS)


@pytest.mark.filterwarnings("ignore:Too few uses")
# benchmarks/word_level.py runs every design.
@pytest.mark.parametrize("design", ["unequal", "six", "four groups", "merged"])
def test_with_no_difference_about_one_word_in_twenty_is_called_different(model, design):
    p = p_values(model, design, deals=60)
    assert len(p) > 400 and (p < 0.05).mean() < 0.07


def test_speakers_habits_pass_for_a_difference_if_each_document_is_the_unit(model):
    p = pd.concat(compared(model, HALVES, seed, cluster="each document") for seed in range(1, 6))[
        "p_value"
    ]
    assert (p < 0.05).mean() > 0.12


def test_a_planted_change_is_found_and_its_interval_covers(model):
    many = "a" * 300 + "b" * 300
    truth = compared(model, many, 0, mixed_with_another_word)["size"]
    found = pd.concat(
        compared(model, HALVES, seed, mixed_with_another_word) for seed in range(1, 41)
    )
    truth = truth[found.index].to_numpy()
    assert (found["p_value"] < 0.05).mean() > 0.8
    assert found["size"].mean() == pytest.approx(truth.mean(), rel=0.08)
    assert 0.92 < ((found["low"] <= truth) & (truth <= found["high"])).mean() < 0.995


def test_noise_does_not_inflate_a_small_groups_size(model):
    found = pd.concat(compared(model, HALVES, seed, ten_times_rarer) for seed in range(1, 21))
    assert (found["low"] == 0).mean() > 0.95
    assert 0.35 < (found["size"] == 0).mean() < 0.7


def test_false_discoveries_are_controlled_and_small_p_values_are_reached(model):
    tokens = speeches(HALVES, 1)
    tokens[15:][np.isin(tokens[15:], [13, 14])] = 0
    table = sl.shifts(cells_of(tokens, HALVES), model, by="group")
    # The words of topic 1 have truly gained a context.
    found = table.index[table["q_value"] < 0.05]
    assert found[0] == WORDS[0] and all(word.startswith("t1") for word in found[1:])
    assert table["p_value"].iloc[0] < 2e-4


def test_an_axis_interval_covers(model):
    def positions(n, seed):
        # Each document is another speaker's, since it is documents that are resampled.
        tokens = speeches("a" * 4 * n, seed, runs=60)[:, 0].reshape(n, 4, -1)
        cells = cells_of(tokens, "a" * n, seed)
        own = [sl.embed(cells, model, word) for word in asked + poles]
        vectors = model.word_vectors.copy()
        vectors[model.index.rows(asked + poles)] = own
        refitted = sl.Model(WORDS, vectors, model.context_vectors, model.settings)
        return sl.on_axis(cells, refitted, asked, poles[:2], poles[2:], seed=seed)

    asked, poles = TESTED[:6], [WORDS[w] for w in (1, 2, 13, 14)]
    truth = positions(400, 0)["position"]
    found = pd.concat(positions(15, seed) for seed in range(1, 41))
    truth = truth[found.index].to_numpy()
    assert 0.91 < ((found["low"] <= truth) & (truth <= found["high"])).mean() < 0.995
