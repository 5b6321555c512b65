import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from sgnslab.estimators.tables import check_proportions, fit_table
from sgnslab.figures.biplots import biplot
from sgnslab.figures.tables import table_heatmap

PARTIES = ["red"] * 10 + ["blue"] * 10
NAMES = pd.MultiIndex.from_arrays([[f"<b>{i}" for i in range(20)], PARTIES])
CHANCES = np.where(np.array(PARTIES)[:, None] == "red", [0.9, 0.1, 0.9], [0.1, 0.9, 0.1])
X = pd.DataFrame(np.random.default_rng(0).binomial(20, CHANCES) / 20, NAMES, ["tax", "$x$", "war"])


def test_the_first_component_parts_two_groups_and_fills_a_missing_cell():
    x = X.copy()
    x.iloc[0, 0] = np.nan
    fit = fit_table(x, check_proportions(x, X * 0 + 20), 2, 1.0)
    side = np.sign(fit.scores.iloc[:, 0]).to_numpy()
    assert (side[:10] == side[0]).all()
    assert (side[10:] == -side[0]).all()
    assert fit.fitted.iloc[0, 0] > 0.7

    figure = biplot(fit.scores, fit.loadings)
    assert [trace.name for trace in figure.data[:2]] == ["red", "blue"]
    assert "<b>" not in str(figure.data) + str(table_heatmap(fit.fitted).data)


def test_weights_are_matched_by_their_labels():
    weights = X * 0 + np.arange(60).reshape(20, 3)
    pd.testing.assert_frame_equal(check_proportions(X, weights.iloc[::-1, ::-1]), weights)


@pytest.mark.parametrize(
    ("x", "weights", "cause"),
    [(X * 100, None, "not a proportion"), (X, X.iloc[1:], "20 rows"), (X, -X, "negative")],
)
def test_a_bad_matrix_names_the_cause(x, weights, cause):
    with pytest.raises(sl.InputError, match=cause):
        check_proportions(x, weights)
