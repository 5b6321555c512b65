"""Counts from pairs and matrices, and what their models can be asked."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import sgnslab as sl
from sgnslab.diagnostics import checks, matrices, trace
from sgnslab.evaluation.left_out import context_ranking, frequency_baseline
from sgnslab.evaluation.shortfall import shortfall
from sgnslab.projection.components import principal_components

ORDERS = pd.DataFrame(
    [[90, 40, 0], [80, 50, 1], [0, 2, 70], [1, 0, 60]],
    pd.Index(["New York", "ATL", 7, 8.5], name="shop"),
    pd.Index(["green tea", "Milk", 12], name="drink"),
)


@pytest.fixture(scope="module")
def cells():
    return sl.Cells(sl.Counts.from_matrix(ORDERS), k=1)


@pytest.fixture(scope="module")
def model(cells):
    return sl.fit(cells)


def test_repeated_pairs_add_up_and_equal_numbers_are_one_label():
    counts = sl.Counts.from_pairs([1, "b", 1.0, "1", 2**60 + 1], list("xyxyx"), [1, 9, 2, 4, 0])
    assert (counts.words, counts.contexts) == (["b", "1", str(2**60 + 1)], ["y", "x"])
    assert counts.matrix.toarray().tolist() == [[9, 0], [4, 3], [0, 0]]


@pytest.mark.parametrize("count", [-1, None, np.nan, np.inf, "many", pd.NA])
def test_a_bad_count_is_named_by_its_row(count):
    with pytest.raises(sl.InputError, match=r"Row 2 \('b', 'y'\)"):
        sl.Counts.from_pairs(["a", "b"], ["x", "y"], [1, count])
    with pytest.raises(sl.InputError, match=r"Row 2 \('b'\).*column 'y'"):
        sl.Counts.from_matrix(pd.DataFrame({"x": [1, 1], "y": [0, count]}, ["a", "b"]))


@pytest.mark.parametrize("missing", [None, np.nan, "", " "])
def test_a_missing_label_is_named_by_its_row(missing):
    with pytest.raises(sl.InputError, match="Row 3 has no second label"):
        sl.Counts.from_pairs([1, 2, 3], ["x", "y", missing])


@pytest.mark.parametrize("form", [np.array, sparse.coo_array, sparse.csc_matrix, pd.DataFrame])
def test_a_matrix_keeps_its_order(form):
    counts = sl.Counts.from_matrix(form(ORDERS.to_numpy()))
    assert (counts.words, counts.contexts) == (list("0123"), list("012"))
    assert (counts.matrix.toarray() == ORDERS.to_numpy()).all()


def test_a_label_is_found_in_any_case_unless_two_share_it():
    index = sl.Counts.from_matrix(np.ones((3, 1)), words=["ATL", "Ab", "AB"]).index
    assert (index.row("atl"), index.row("AB")) == (0, 2)
    with pytest.raises(sl.InputError, match="'Ab' or 'AB'"):
        index.row("ab")


def test_metadata_follows_the_rows(cells):
    facts = pd.DataFrame({"floor": [3, 1, 9]}, [7.0, "New York", "elsewhere"])
    floors = cells.counts.with_metadata(facts).metadata["floor"]
    np.testing.assert_array_equal(floors, [1, np.nan, 3, np.nan])


def test_neighbours_of_rows_of_columns_and_from_one_to_the_other(cells, model):
    assert model.neighbors("new york").index[0] == "ATL"
    assert model.neighbors(7).index[0] == sl.sppmi(cells).neighbors(7.0).index[0] == "8.5"
    assert model.transposed.neighbors("milk").index[0] == "green tea"
    assert model.top_contexts(7).index[0] == "12"
    shops = model.transposed.top_contexts(12, 2)
    assert (set(shops.index), shops.index.name) == ({"7", "8.5"}, "shop")


def test_a_list_of_numbers_holds_labels_and_an_array_holds_positions(model):
    assert model.fitted([7], [12]) == model.fitted(np.array([2]), np.array([2]))
    assert model.neighbors([7, 8.5]).equals(model.neighbors(["7", "8.5"]))
    assert model.neighbors(model[7]).index[0] == "7"


def test_diagnostics_take_columns_from_the_contexts(cells, model):
    assert checks.identity_check(cells, model).relative_gap < 1e-12
    assert checks.unseen_share(cells) == pytest.approx(3 / 12)
    assert set(checks.fitted_against_target(cells, model)["context"]) == set(cells.contexts)
    assert (matrices.for_words("counts", cells, cells.words).values == ORDERS.to_numpy()).all()
    assert trace.one_cell(cells, "atl", "milk").n_wc == 50
    assert list(principal_components(model, cells).loadings.index) == cells.contexts
    assert list(sl.project(model.transposed, method="pca").index) == cells.contexts
    loss = model.history["loss"].iloc[-1]
    assert shortfall(cells, model) == pytest.approx(loss / cells.saturated_loss - 1, abs=1e-5)
    counts = cells.counts
    assert context_ranking(model, counts, counts) > frequency_baseline(counts, counts)


def test_what_needs_text_says_so(cells, model, tiny_cells):
    text = tiny_cells.counts.corpus
    for ask in (
        lambda: sl.fit(cells, solver="sampled"),
        lambda: sl.Cells(cells.counts, noise="tokens"),
        lambda: sl.fit_documents(cells),
        lambda: sl.embed(cells, model, "ATL"),
        lambda: sl.word_use(cells, model, "ATL", by="year"),
        lambda: sl.shifts(cells, model, by="year"),
        lambda: sl.evaluate(model, left_out=text),
        lambda: sl.neighbor_stability(model, text, "ATL"),
    ):
        with pytest.raises(sl.InputError, match="running text"):
            ask()


def test_a_start_must_have_the_same_columns(model):
    with pytest.raises(sl.InputError, match="another vocabulary"):
        sl.fit(sl.Cells(sl.Counts.from_matrix(ORDERS.iloc[:, ::-1])), start=model)


def test_only_a_model_with_its_own_contexts_needs_format_2(cells, tiny_model, tmp_path):
    for model, version in (sl.fit(cells, objective="glove"), 2), (tiny_model, 1):
        model.save(path := tmp_path / "model.npz")
        with np.load(path) as file:
            assert json.loads(bytes(file["sgnslab"]))["format"] == version
        again = sl.load_model(path)
        assert (again.contexts, again.settings) == (model.contexts, model.settings)
        assert (again.fitted(slice(None)) == model.fitted(slice(None))).all()


def test_a_saved_file_of_format_2_opens():
    model = sl.load_model(Path(__file__).parent / "formats" / "fixtures" / "format_2.npz")
    assert (model.names, model.contexts) == (("shop", "drink"), ["green tea", "Milk", "12"])
    assert model.top_contexts(7).index[0] == "12"


def test_columns_are_exported_through_the_transposed_model(model, tmp_path):
    _, labels = model.transposed.to_projector(tmp_path / "drinks.tsv")
    assert labels.read_text(encoding="utf-8").splitlines() == model.contexts
    with pytest.warns(UserWarning, match="green_tea"):
        model.transposed.to_word2vec(tmp_path / "drinks.txt")
    assert (sl.read_word2vec(tmp_path / "drinks.txt").word_vectors == model.context_vectors).all()
