"""Boards and figures of counts that are not a text's, and maps that a column colours."""

from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

import sgnslab as sl
from sgnslab import figures, views
from sgnslab.diagnostics.telling_words import telling_contexts, telling_words
from sgnslab.views import boards, coloring, data, geography
from sgnslab.views.nouns import renamed
from sgnslab.views.provider import Provider
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import FitSettings, MapOptions


def grouped(n_rows, n_columns, names):
    """Each row meets mostly the columns whose number has its own remainder by five."""
    is_alike = np.equal.outer(np.arange(n_rows) % 5, np.arange(n_columns) % 5)
    matrix = np.random.default_rng(0).poisson(np.where(is_alike, 1.5, 0.05))
    words, contexts = ([f"No. {i}" for i in range(n)] for n in (n_rows, n_columns))
    return sl.Counts.from_matrix(matrix, words=words, contexts=contexts, names=names)


def group_of(labels):
    return np.array([int(label[4:]) % 5 for label in labels])


def provider_of(counts, board=boards.EXPLORE, **more):
    board = replace(board, map=MapOptions("pca"))
    return Provider(Refitter(counts, {}), FitSettings(), board, **more)


@pytest.mark.parametrize("shape", [(120, 60), (80, 80)])
def test_the_opening_heatmap_has_a_block_for_each_group(shape):
    counts = grouped(*shape, ("user", "item"))
    words = telling_words(counts, topic_size=4)[:20]
    contexts = telling_contexts(sl.Cells(counts), words)
    for groups in group_of(words), group_of(contexts):
        assert np.count_nonzero(np.diff(groups)) == 4
        assert list(pd.unique(groups)) == list(pd.unique(group_of(words)))


def test_a_table_is_traced_and_searched_by_its_own_labels_and_names():
    counts = grouped(40, 7, ("user", "category"))
    provider = provider_of(counts, replace(boards.EXPLORE, lists_answers=True))
    state = data.state(5, 50, cell=["no. 30", "No. 5"], word="no. 30")
    cells = provider.part("heatmaps", state)["cells"]
    expected = sl.Cells(counts).table(lambda block: block.n_wc, cells["words"], cells["contexts"])
    assert_allclose(np.frombuffer(b64decode(cells["n_wc"]["f8"])), expected.to_numpy().ravel())

    model, pair = sl.fit(sl.Cells(counts), dim=7), provider.part("pair", state)["pair"]
    assert (pair["n_wc"], pair["lines"], pair["passages"]) == (counts.matrix[30, 5], [], [])
    assert pair["theta"] == pytest.approx(model.fitted(np.array([30]))[0, 5])
    part = provider.part("map", state)
    top = [row["word"] for row in part["answers"]["contexts"]]
    assert top == list(model.top_contexts("No. 30", 5).index)
    assert part["places"]["caption"].startswith("PCA of 40 users.")
    lacking = provider.part("pair", state | {"cell": ["No. 5", "No. 30"]})
    assert "no category 'No. 30'" in lacking["notices"][0]

    drawn = figures.heatmap(sl.Cells(counts), words=["No. 30"], contexts=["No. 5", "No. 0"])
    expected = sl.Cells(counts).responses(["No. 30"], ["No. 5", "No. 0"])
    assert_allclose(drawn.data[0].z, expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("origin", "city"), "An origin's cities. Origins in word2vec: {word}, “word”."),
        (("user", "Items"), "A user's Items. Users in word2vec: {word}, “word”."),
        (("context", "{k}"), "A context's (k)s. Contexts in word2vec: {word}, “word”."),
    ],
)
def test_sentences_take_a_tables_names(names, expected):
    assert renamed("A word's contexts. Words in word2vec: {word}, “word”.", names) == expected


@pytest.mark.parametrize(
    ("values", "codes", "labels"),
    [
        ([1900, 1950, None, 2000], [0, 32, -1, 63], ["1900", "2000"]),
        (pd.array([1, 2, None, 3], "Int64"), [0, 32, -1, 63], ["1", "3"]),
        ([0, 1, 2, 3, 1e9, np.inf], [0, 21, 42, 63, 63, -1], ["0", "≥ 3"]),
        (
            pd.to_datetime(["2020-01-01", None, "2021-01-01"]),
            [0, -1, 63],
            ["2020-01-01", "2021-01-01"],
        ),
        (pd.Categorical(["b", "", None, "a"]), [1, -1, -1, 0], ["a", "b"]),
        ([True, False], [1, 0], ["False", "True"]),
        (list("abcdefghij"), [*range(8), 8, 8], [*"abcdefgh", "2 more"]),
    ],
)
def test_a_column_becomes_a_scale_or_categories(values, codes, labels):
    found = coloring.coloring(pd.DataFrame({"c": values}), "c")
    assert (found.codes.tolist(), found.labels) == (codes, labels)


def test_a_texts_words_take_a_hosts_colours(tiny_counts, tiny_model):
    table = pd.DataFrame({"kind": ["<b>", "pet"]}, index=["Cat", "dog"])
    provider = provider_of(tiny_counts, replace(boards.MAP, color="kind"), table=table)
    places = provider.part("map", data.state(5, 2))["places"]
    groups = dict(zip(places["words"], places["groups"], strict=True))
    assert {word: group for word, group in groups.items() if group >= 0} == {"cat": 0, "dog": 1}
    drawn = figures.word_map(sl.project(tiny_model, method="pca"), colors=table["kind"])
    assert [trace.name for trace in drawn.data[:3]] == ["blank", "&lt;b&gt;", "pet"]
    with pytest.raises(sl.InputError, match="no value for anything on the map"):
        views.word_map(tiny_model, method="pca", colors={"zebra": 1})


def test_coordinates_only_turn_a_map_and_score_it_without_a_rows_own_place():
    counts, rng = grouped(100, 60, ("town", "road")), np.random.default_rng(1)
    model, axes = sl.fit(sl.Cells(counts), dim=5), ["longitude", "latitude"]
    by_group = rng.uniform(0, 50, (5, 2))[group_of(counts.words)]
    at_random = pd.DataFrame(rng.uniform(0, 50, (100, 2)), counts.words, axes)
    assert min(geography.agreement(model, pd.DataFrame(by_group, counts.words, axes))) > 0.95
    assert max(geography.agreement(model, at_random)) < 0.1
    layout = sl.project(model, method="pca")
    assert_allclose(pdist(geography.turned(layout, at_random)), pdist(layout), atol=1e-6)
    part = provider_of(counts, boards.MAP, table=at_random).part("map", data.state(5, 5))
    assert part["places"]["key"]["title"] == "longitude"
