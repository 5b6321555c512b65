"""A matrix keeps every row and column, or says what became of it."""

import warnings

import numpy as np
import pytest

import sgnslab as sl
from files import upload, workbook

pytestmark = pytest.mark.filterwarnings("ignore:These columns", "ignore:Left out")
VOTES = "member,party,tax,war\nAl,red,yes,0.25\nBo,blue,n,?\nCy,red,1,1\n"


@pytest.mark.parametrize(
    "content",
    [
        VOTES,
        "Votes of 1984\n\n"
        + VOTES.replace(",", ";").replace("0.25", "0,25").replace("yes", "TRUE"),
        "\ufeff" + VOTES.replace("0.25", "25 %").replace("?", "").replace("\n", "\r\n"),
    ],
)
def test_a_matrix_reads_the_same_however_it_was_saved(content):
    matrix = sl.read_matrix(upload("m.csv", content))
    np.testing.assert_array_equal(matrix, [[1, 0.25], [0, np.nan], [1, 1]])
    assert (matrix.index[1], list(matrix.columns)) == (("Bo", "blue"), ["tax", "war"])


def test_a_decimal_comma_in_every_row_is_not_the_separator():
    matrix = sl.read_matrix(upload("m.csv", "a;b\n1;0,5\n0;0,25\n1;0,75\n"))
    assert matrix.to_dict("list") == {"a": [1, 0, 1], "b": [0.5, 0.25, 0.75]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VOTES.replace(",n,", ",maybe,"), "'tax' .* 'maybe' in row 2"),
        ('a,b\n"1,234",1\n"2,000",1\n', "thousands"),
        ('a,b\n"1,234.5",1\n"2,000.5",1\n', "thousands"),
        ("a;b\n0,25;1.200\n0,5;16\n", "decimal commas, and also '1.200'"),
        ("name,a,b\nAnn,0.25,0\nBo,0.5,1\nTotal,0.75,1\n", "looks like a total"),
        ("1,0,1\n0,1,1\n", "column names"),
        ("a,b\nx,z\n", "no column of numbers"),
    ],
)
def test_an_unclear_matrix_names_the_cause(content, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.read_matrix(upload("m.csv", content))


def read_with_notes(content, name="m.csv"):
    with warnings.catch_warnings(record=True, action="always") as heard:
        matrix = sl.read_matrix(upload(name, content))
    return matrix, " ".join(str(warning.message) for warning in heard)


@pytest.mark.parametrize("separator", ["\t", " ", ",", ";"])
@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("TRUE", "FALSE")])
def test_a_header_from_r_has_no_cell_over_the_rows_names(separator, yes, no):
    content = f'"a" "b"\n"r1" {yes} {no}\n"r2" {no} {yes}\n"r3" {yes} {yes}\n'
    matrix, notes = read_with_notes(content.replace(" ", separator))
    assert matrix.to_dict("list") == {"a": [1, 0, 1], "b": [0, 1, 1]}
    assert (list(matrix.index), notes) == (["r1", "r2", "r3"], "")


def test_a_title_with_a_comma_is_not_a_header_from_r():
    matrix, notes = read_with_notes("Turnout, by year\nstate,2016,2020\nOhio,0.6,0.7\nUtah,0.5,1\n")
    assert (list(matrix.columns), list(matrix.index)) == (["2016", "2020"], ["Ohio", "Utah"])
    assert "above the header" in notes


@pytest.mark.parametrize(
    "content",
    [
        "0.5,0.3\n0.4,0.1\n0.2,0.9\n",
        "0,1,,1\n1,0,1,1\n0,0,1,0\n",
        "0,1,\n1,0,1\n0,0,1\n",
        "Ann,yes\nBo,no\nCy,no\n",
        "Ann,red,0.5,1\nBo,red,0,1\n",
        "12,5\n3,4\n7,9\n",
        "5.0e-01 3.0e-01\n4.0e-01 1.0e-01\n",
    ],
)
def test_a_first_row_of_values_is_never_taken_for_a_header(content):
    with pytest.raises(sl.InputError, match="Add column names"):
        sl.read_matrix(upload("m.csv", content))


@pytest.mark.parametrize("header", [",0,1,2", "name,2019,2020,2021", "name,y,n,t"])
def test_columns_may_be_named_by_numbers_or_letters(header):
    matrix, notes = read_with_notes(f"{header}\nAl,0.5,0,1\nBo,1,1,0\n")
    assert (matrix.shape, list(matrix.columns), notes) == ((2, 3), header.split(",")[1:], "")


@pytest.mark.parametrize(
    ("content", "shape", "note"),
    [
        ("a,b,c\n1,0,absent\n0,1,yes\n1,1,absent\n", (3, 2), "not data: 'c' (such as 'absent')"),
        ("c,a,b\nabsent,1,0\nyes,0,1\nabsent,1,1\n", (3, 2), "not data: 'c' (such as 'absent')"),
        ("age,a,b\n20,1,0\n21,0,1\n22,1,1\n", (3, 2), "not data: 'age'"),
        ("a,b\n1,0\n\n0,1\n\n\n", (2, 2), "blank: row 3."),
        ("a,b\n1,0\n,\n0,1\n,\n", (2, 2), "blank: rows 3, 5."),
        ("name,a,b\nAl,1,0\nBo,0,1\nSource: a poll\n", (3, 2), "no values in row 4"),
        ("name,2019,2020\nAl,12,5\nBo,3,4\n", (2, 2), "taken as the columns' names"),
    ],
)
def test_a_note_says_what_was_left_out_or_became_labels(content, shape, note):
    matrix, notes = read_with_notes(content)
    assert matrix.shape == shape
    assert note in notes


def test_a_blank_row_of_a_workbook_is_noted():
    _, notes = read_with_notes(workbook(m=[["a", "b"], [1, 0], [], [0, 1]]), "m.xlsx")
    assert "blank: row 3." in notes


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("sex", "F F M F"),
        ("sex", "F F F F"),
        ("grade", "F F F A"),
        ("half", "N N S N"),
        ("respondent_id", "1007 23 88 412"),
        ("userID", "7 7 12a 9"),
        ("Unnamed: 0", "0 5 6 9"),
    ],
)
def test_codes_and_ids_are_labels(name, cells):
    rows = [f"{cell},{i % 2},T" for i, cell in enumerate(cells.split())]
    matrix, _ = read_with_notes("\n".join([f"{name},a,b", *rows]))
    assert (list(matrix.index), list(matrix.columns)) == (cells.split(), ["a", "b"])


def test_answers_under_a_name_like_an_id_are_data():
    matrix, notes = read_with_notes("voter_id,paid,flag\nyes,3,F\nno,7,F\nyes,9,T\n")
    assert matrix.to_dict("list") == {"voter_id": [1, 0, 1], "paid": [3, 7, 9], "flag": [0, 0, 1]}
    assert notes == ""
