"""A column has one type, from a file or from Python, and filters and ranges all go by it."""

import datetime

import pandas as pd
import pytest

import sgnslab as sl
from files import delimited, upload
from sgnslab._warnings import warnings_to
from sgnslab.documents.groups import group_documents, parsed_bins
from sgnslab.formats import csv_file
from sgnslab.text.conditions import matching
from sgnslab.text.metadata import typed

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
DAYS = [pd.Timestamp("2020-01-31"), pd.Timestamp("2021-02-01")]


def from_python(cells, name="x"):
    return sl.Corpus.from_texts(["a b"] * len(cells), {name: cells}).metadata


def from_file(cells):
    content = delimited([["x", "text"], *([cell, "a b"] for cell in cells)], ";")
    return sl.read_corpus(upload("t.csv", content)).metadata


def values(table):
    return [None if pd.isna(value) else value for value in table["x"]]


@pytest.mark.parametrize("source", [from_python, from_file])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Red", "", "Blue ", "NA", "#N/A"], ["Red", None, "Blue", None, None]),
        (["US", "NA", "DE", ""], ["US", "NA", "DE", None]),
        (["None", "Nan", "Hindu"], ["None", "Nan", "Hindu"]),
        (["1990", "NA", "-", "1991.0"], [1990, None, None, 1991]),
        (["1,5", "−2", "1.234,25"], [1.5, -2, 1234.25]),
        (["1,234,567", "1,000", "1e+05"], [1234567, 1000, 100000]),
        (["$1,200.50", "($3)", "#DIV/0!"], [1200.5, -3, None]),
        (["$1", "€2"], ["$1", "€2"]),
        (["１２", "Inf"], [12, float("inf")]),
        (["(1)", "(2)"], ["(1)", "(2)"]),
        (["007", "12"], ["007", "12"]),
        (["1234567890123456789", "1"], ["1234567890123456789", "1"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["2020-01-31", "2021/2/1", "NA"], [*DAYS, None]),
        (["2020-01-31T00:00:00-05:00", "2021-02-01T00:00:00.000Z"], DAYS),
        (["31/01/2020", "01.02.2021"], DAYS),
        (["1/31/2020 12:00 AM", "2/1/2021"], DAYS),
        (["January 31st, 2020", "1-Feb-2021"], DAYS),
        (["Fri Jan 31 00:00:00 +0000 2020", "Mon, 01 Feb 2021 00:00:00 GMT"], DAYS),
        (["1600-05-01"], [pd.Timestamp("1600-05-01")]),
    ],
)
def test_cells_get_their_type_once(source, cells, expected):
    table = source(cells)
    assert values(table) == expected
    pd.testing.assert_frame_equal(typed(table), table)


@pytest.mark.parametrize(
    "cells",
    [
        [day.date() for day in DAYS],
        pd.DatetimeIndex(DAYS).tz_localize("Asia/Tokyo").as_unit("ns"),
        pd.Categorical(["2020-01-31", "2021-02-01"]),
    ],
)
def test_pythons_dates_are_those_of_a_file(cells):
    pd.testing.assert_frame_equal(from_python(cells), from_file(["2020-01-31", "2021-02-01"]))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2020", "03/04/2020"], "'01/02/2020', the day or the month"),
        (["1/31/65"], "no century"),
        (["1,234", "5"], "'1,234', the comma"),
    ],
)
def test_two_readings_get_a_message_and_no_guess(cells, cause):
    with pytest.warns(UserWarning, match=cause):
        assert values(from_file(cells)) == cells


def test_letter_case_makes_no_group_but_tells_identifiers_apart():
    with pytest.warns(UserWarning, match="'red' and 'Red'"):
        table = from_file(["red", "Red", "Blue", "Red"])
    assert group_documents(table, "x", None).labels == ["Red", "Blue"]
    assert matching(table, ["x=RED"]).tolist() == [True, True, False, True]
    assert matching(from_python(["aB", "Ab"], "video_id"), ["video_id=Ab"]).tolist() == [0, 1]


def test_row_numbers_are_no_metadata_but_unnamed_years_are():
    content = '"","x","text"\n"{}","a","one"\n"{}","b","two"\n'
    numbered, dated = (upload("t.csv", content.format(*rows)) for rows in [(1, 5), (1990, 1991)])
    assert list(sl.read_corpus(numbered).metadata) == ["x"]
    assert list(sl.read_corpus(dated).metadata) == ["column 1", "x"]
    assert list(from_python([0, 1], "Unnamed: 0")) == []


TIMES = ["2019-12-31", "2020-01-31 18:30", "2020-02-01", "2020-12-31", ""]


@pytest.mark.parametrize(
    ("cells", "wanted", "rows"),
    [
        (TIMES, "2020", [1, 2, 3]),
        (TIMES, "..2020-01-31", [0, 1]),
        (TIMES, "2020-02..2020", [2, 3]),
        (TIMES, "2019, 2020-02-01", [0, 2]),
        (TIMES, "", [4]),
        (["1990", "NA", "1991"], "1991..", [2]),
        (["1990", "NA", "1991"], "1990,1991", [0, 2]),
        (["1,5", "2"], "1.50", [0]),
        (["Smith, J", "Smith"], "Smith, J", [0]),
    ],
)
def test_filters_go_by_the_type(cells, wanted, rows):
    assert matching(from_file(cells), [f"x={wanted}"]).nonzero()[0].tolist() == rows


@pytest.mark.parametrize(
    "bins", [parsed_bins("at 2020-02-01"), ["2020-02"], [datetime.date(2020, 2, 1)]]
)
def test_dates_are_cut_as_years_are(bins):
    groups = group_documents(from_file(TIMES), "x", bins)
    assert groups.labels == ["2019-12-31 to 2020-01-31", "2020-02-01 to 2020-12-31", "(none)"]
    assert csv_file.to_bytes(groups.metadata).split()[1:] == [
        b'"2019-12-31"',
        b'"2020-02-01"',
        b'""',
    ]


@pytest.mark.parametrize(
    ("cells", "bins", "labels"),
    [
        (TIMES[:4], parsed_bins("2020"), ["2019-12-31", "2020-01-31 to 2020-12-31"]),
        (TIMES[:4], 2, ["2019-12-31 to 2020-02-01", "2020-12-31"]),
        (TIMES[1::-1], None, ["2019-12-31", "2020-01-31 18:30:00"]),
        (
            ["2020-01-01 09:00", "2020-01-01 17:00"],
            2,
            ["2020-01-01 09:00:00", "2020-01-01 17:00:00"],
        ),
    ],
)
def test_groups_of_dates_are_named_in_order(cells, bins, labels):
    assert group_documents(from_file(cells), "x", bins).labels == labels


@pytest.mark.parametrize(
    ("cells", "blamed"), [(["1990", "c. 1991"], "c. 1991"), (["01/02/2020"], "01/02/2020")]
)
def test_a_range_of_text_names_the_value_in_the_way(cells, blamed):
    with warnings_to():
        table = from_file(cells)
    for ask in (lambda: group_documents(table, "x", 2), lambda: matching(table, ["x=1990.."])):
        with pytest.raises(sl.InputError, match=f"such as '{blamed}'"):
            ask()
