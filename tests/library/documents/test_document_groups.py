import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from sgnslab.documents.context_lists import names_of
from sgnslab.figures import document_map
from sgnslab.formats import csv_file

DATES = [20231230, 20231231, *range(20240101, 20240111)]


def fitted(metadata, **grouping):
    table = pd.DataFrame(metadata)
    corpus = sl.Corpus.from_texts([f"the cat sat {n}" for n in range(len(table))], table)
    return sl.fit_documents(sl.Cells(sl.count(corpus)), dim=2, max_steps=1, **grouping)


def drawn(docs, color):
    layout = sl.project(docs.as_model(), method="pca").set_axis(names_of(docs))
    return document_map(layout, docs.metadata[color])


def test_dates_are_binned_by_time_and_keep_their_digits():
    docs = fitted({"date": [*DATES, None]}, by="date", bins=2)
    assert docs.documents == ["20231230–20240104", "20240105–20240110", "(none)"]
    assert docs.metadata["date"].tolist() == [20240101, 20240107, pd.NA]
    assert drawn(docs, "date").data[0].marker.colorbar.ticktext[0] == "2024-01-01"
    assert len(set(fitted({"date": DATES}, by="date").documents)) == 10


@pytest.mark.parametrize("values", [np.arange(12) / 1e7 + 1, np.arange(12) + 10**9])
def test_close_numbers_get_distinct_labels(values):
    assert len(set(fitted({"x": values}, by="x", bins=12).documents)) == 12


@pytest.mark.parametrize(
    ("name", "values", "bins", "groups"),
    [
        ("speaker", range(101, 113), None, 12),
        ("speaker_id", range(2001, 2041), None, 40),
        ("speaker", range(101, 113), 3, 3),
        ("year", range(2001, 2013), None, 10),
        ("year", range(2001, 2013), 0, 12),
        ("price", np.arange(12) + 0.5, None, 10),
        ("price", [1.5, 2.5, np.inf], 2, 3),
    ],
)
def test_identifiers_stay_apart_and_amounts_are_binned(name, values, bins, groups):
    assert len(fitted({name: values}, by=name, bins=bins).documents) == groups


def test_merging_what_may_be_identifiers_is_announced():
    with pytest.warns(UserWarning, match="40 values of 'speaker'.*set bins to 0"):
        fitted({"speaker": range(40)}, by="speaker")


@pytest.mark.parametrize("kind", ["float64", "Int64"])
@pytest.mark.parametrize(("by", "blank"), [(None, "document"), ("year", "(none)")])
def test_a_blank_year_leaves_the_others_whole(by, blank, kind, tmp_path):
    fitted({"year": pd.Series([1953, 1954, None], dtype=kind)}, by=by).save(tmp_path / "d.npz")
    docs = sl.load_documents(tmp_path / "d.npz")
    assert names_of(docs) == ["1953", "1954", blank]
    assert b"1953.0" not in csv_file.to_bytes(docs.to_frame())
    assert [len(trace.x) for trace in drawn(docs, "year").data[:2]] == [2, 1]
    if by:
        assert docs.nearest(1953.0).equals(docs.nearest(1953))


@pytest.mark.parametrize("by", [None, "file"])
def test_files_are_not_named_after_their_folder(by):
    files = [f"Interviews with the residents, spring 2024/{name}.txt" for name in "abc"]
    docs = fitted({"file": files}, by=by)
    assert names_of(docs) == ["a.txt", "b.txt", "c.txt"]
    assert [trace.name for trace in drawn(docs, "file").data[:3]] == names_of(docs)


@pytest.mark.parametrize("by", [None, "date"])
def test_dates_stay_dates_in_a_saved_model_its_table_and_its_map(by, tmp_path):
    docs = fitted({"date": ["1600-01-31", "2020-02-01", ""]}, by=by)
    docs.save(tmp_path / "d.npz")
    opened = sl.load_documents(tmp_path / "d.npz")
    pd.testing.assert_frame_equal(opened.to_frame(), docs.to_frame())
    assert names_of(opened)[:2] == ["1600-01-31", "2020-02-01"]
    assert b'"2020-02-01",' in csv_file.to_bytes(opened.to_frame())
    assert drawn(opened, "date").data[0].marker.colorbar.ticktext[-1] == "2020-02-01"


def test_a_blank_year_meets_no_condition():
    corpus = sl.Corpus.from_texts(["a", "b", "c"], {"year": [1990, None, 1992]})
    assert list(corpus.select(corpus.metadata["year"] > 1990).documents()) == [["c"]]
