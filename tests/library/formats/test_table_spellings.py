"""Headers, ids and lists of files, in the other ways that people write them."""

import pytest

import sgnslab as sl
from support.files import read, upload, zipped


@pytest.mark.parametrize(("yes", "no"), [("Yes", "No"), ("T", "F"), ("True", "False")])
def test_a_header_from_r_is_found_above_any_answers(yes, no):
    x = sl.read_matrix(upload("m.tsv", f"a\tb\nr1\t{yes}\t{no}\nr2\t{no}\t{yes}\n"))
    assert x.to_dict("index") == {"r1": {"a": 1, "b": 0}, "r2": {"a": 0, "b": 1}}


@pytest.mark.parametrize("name", ["Respondent", "participant", "caseid"])
def test_a_first_column_that_numbers_people_is_no_data(name):
    x = sl.read_matrix(upload("m.csv", f"{name},a,b\n101,1,0\n205,0,1\n307,1,1\n"))
    assert (list(x.index), list(x.columns)) == (["101", "205", "307"], ["a", "b"])


def test_quotes_that_swallow_rows_are_named_whatever_the_ids():
    with pytest.warns(UserWarning, match="Lines 2 to 4 .* between two quotes"):
        read("t.csv", 'id,text\na1,"Wait for me\na2,the bus left\na3,we walked"\na4,it rained\n')


def test_a_column_called_document_may_list_the_files():
    members = {"a.txt": "one text", "b.txt": "another", "list.csv": "Document,year\na,1\nb,2\n"}
    corpus = sl.read_corpus(upload("z.zip", zipped(members)))
    assert corpus.metadata.to_dict("list") == {"file": ["a.txt", "b.txt"], "year": [1, 2]}
