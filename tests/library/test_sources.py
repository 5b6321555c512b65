"""Baskets and graphs as counts, and files of them and of pairs."""

import io
from collections import Counter
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sgnslab as sl
from sgnslab.formats.pairs.kinds import possible_kinds
from sgnslab.reopening import own_cells, read_again
from sgnslab.sources import baskets, graphs

TRIPS = {("New York", "007"): 3, ("NA", "007"): 4, ("New York", "Oslo"): 1}
BASKETS = [["tea", "milk", "jam", "tea"], ["tea", "milk"], ["salt"], ["jam", "rye"]]
TOGETHER = Counter(pair for basket in BASKETS for pair in permutations(set(basket), 2))


def file(text, name="a.csv"):
    stream = io.BytesIO(text.encode())
    stream.name = name
    return stream


def seen(counts):
    cells = counts.matrix.todok().items()
    return {(counts.words[w], counts.contexts[c]): n for (w, c), n in cells}


@pytest.mark.parametrize(
    "text",
    [
        "a,b,count\nNew York,007,1\nNA,007,4\nNew York,Oslo,1\nNew York,007,2\n",
        "New York\t007\t3\nNA\t007\t4\nNew York\tOslo\t1",
        "\ufeffTrips\r\na;b;n\r\nNew York ;007;3,0\r\n;;\r\nNA;007;4\r\na;b;n\r\nNew York;Oslo;1",
        ",a,b,n\n0,New York,007,3\n1,NA,007,4\n2,New York,Oslo,1\n",
        '# a note\n  3 "New York" 007\n  4 NA 007\n  1 "New York" Oslo\n'.replace("007", "x007"),
    ],
)
def test_pairs_as_people_save_them(text):
    found = seen(sl.read_counts(file(text), kind="pairs"))
    assert {(w, c.lstrip("x")): n for (w, c), n in found.items()} == TRIPS


@pytest.mark.parametrize("form", ["xlsx", "parquet", "jsonl"])
def test_pairs_in_every_format_take_the_header_s_names(form, tmp_path):
    table = pd.DataFrame([(*pair, n, 9) for pair, n in TRIPS.items()], columns=[*"abnz"])
    path = tmp_path / f"a.{form}"
    if form == "jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        (table.to_excel if form == "xlsx" else table.to_parquet)(path, index=False)
    counts = sl.read_counts(path, kind="pairs", columns=["a", "B", 3])
    assert (seen(counts), counts.names) == (TRIPS, ("a", "b"))


@pytest.mark.parametrize("count", ["-1", "", "inf", "NA", "many", '"1,234"'])
@pytest.mark.parametrize("above", [0, 700])
def test_a_wrong_count_is_refused_by_its_row_in_the_file(count, above):
    text = "a,b,n\n\n" + "x,y,1\n" * above + f"x,y,{count}\n" + "x,z,1\n" * 3
    with pytest.raises(sl.InputError, match=f"Row {above + 3} of 'a.csv'"):
        sl.read_counts(file(text), kind="pairs")


def test_a_first_row_with_no_count_is_not_taken_for_a_title():
    with pytest.raises(sl.InputError, match=r"Row 1 of 'a\.csv' has no count"):
        sl.read_counts(file("x,y,\nx,z,2\nq,z,2\nq,y,1"), kind="pairs")


def test_a_matrix_keeps_its_order_and_names_a_wrong_cell():
    counts = sl.read_counts(file("shop,x,y,z\nb,1,0,2\na,7,3,0\n"))
    assert (counts.words, counts.matrix.toarray().tolist()) == (["b", "a"], [[1, 0, 2], [7, 3, 0]])
    with pytest.raises(sl.InputError, match=r"Row 2 .*'a'.* -3 for 'y'"):
        sl.read_counts(file("shop,x,y,z\nb,1,0,2\na,7,-3,0\n"))


def test_both_shapes_of_baskets_count_each_pair_once_a_basket():
    texts = ["\n".join(map(mark.join, BASKETS)) for mark in ",\t "]
    table = "".join(f"{i},{item}\n" for i, basket in enumerate(BASKETS) for item in basket)
    texts += [table, "order,item\n" + table, "item 1,item 2,item 3,item 4\n" + texts[0]]
    swapped = (",".join(row.split(",")[::-1]) for row in table.split())
    texts.append("\n".join(["item,order", *swapped]))
    for text in texts:
        assert seen(sl.read_counts(file(text, "a.txt"), kind="baskets")) == TOGETHER
    assert seen(sl.count_baskets(BASKETS)) == TOGETHER


def test_a_graph_s_counts_are_those_of_simulated_walks():
    edges = "# Nodes: 6\n# From\tTo\n0\t1\t1\n1\t2\t2\n2\t2\t3\n1\t0\t1\n2\t3\t1\n4\t5\t2\n"
    counts = sl.read_counts(file(edges, "a.txt"), kind="graph", window=3)
    A = np.zeros((6, 6))
    for i, j, weight in (0, 1, 2), (1, 2, 2), (2, 2, 3), (2, 3, 1), (4, 5, 2):
        A[i, j] = A[j, i] = weight
    rng, walks = np.random.default_rng(0), 1_000_000
    start = here = rng.choice(6, walks, p=A.sum(1) / A.sum())
    simulated = np.zeros((6, 6))
    for _ in range(3):
        here = (rng.random((walks, 1)) > (A.cumsum(1) / A.sum(1, keepdims=True))[here]).sum(1)
        np.add.at(simulated, (start, here), 1)
        np.add.at(simulated, (here, start), 1)
    order = np.array(counts.words, int)
    expected = simulated[order][:, order] * 6 * graphs.STEPS_PER_NODE / walks
    assert_allclose(counts.matrix.toarray(), expected, rtol=0.03)
    assert counts.is_symmetric


def test_counts_that_would_be_too_dense_are_refused():
    leaves = np.arange(1, 9000)
    with pytest.raises(sl.InputError, match=f"{graphs.MAX_CELLS:,}"):
        sl.count_walks(0 * leaves, leaves)
    assert sl.count_walks(leaves - 1, leaves, window=2).matrix.nnz == 5 * 9000 - 6
    with pytest.raises(sl.InputError, match=f"{baskets.MAX_CELLS:,}"):
        sl.count_baskets([leaves])


@pytest.mark.parametrize(
    ("name", "text", "kinds"),
    [
        ("a.csv", "origin,destination,count\na,b,1\na,c,2\n", "pairs"),
        ("a.csv", "user_id,item_id\n1,2\n1,3\n", "pairs"),
        ("a.csv", "order_id,product\n1,tea\n1,jam\n", "baskets"),
        ("a.csv", "source,target\na,b\nb,c\n", "pairs baskets graph"),
        ("a.csv", "name,x,y\na,1,2\nb,3,4\n", "pairs baskets graph matrix text"),
        ("a.csv", "year,text\n1990,war\n1991,peace\n", "text"),
        ("a.csv", "user,said\nal,the cat sat on the mat\nal,a dog ran off\n", "text"),
        ("a.txt", "# edges\n1 2\n2 3\n1 3\n", "pairs baskets graph"),
        ("a.txt", "tea,milk,jam\ntea,milk\nsalt\njam,rye\n", "baskets text"),
        ("a.txt", "Well, yes.\nNo, never.\nOh, why?\n", "text"),
        ("a.txt", "the cat sat\nthe dog sat\nthe cow ran\n", "text"),
    ],
)
def test_a_file_has_one_reading_only_if_that_is_plain(name, text, kinds):
    assert possible_kinds(file(text, name)) == kinds.split()


def test_a_model_reopens_with_its_own_table_and_no_other():
    edges = "a b 1\nb c 2\nc a 4\nc d 1\n"
    counts = sl.read_counts(file(edges), kind="graph", window=2)
    model = sl.load_model(io.BytesIO(sl.fit(sl.Cells(counts, k=2), dim=2).to_bytes()))
    cells = own_cells(model, read_again(model, file(edges)))
    assert (seen(cells.counts), cells.k) == (seen(counts), 2)
    for other in read_again(model, file(edges.replace("4", "4.1"))), sl.load_sample("tiny"):
        with pytest.raises(sl.InputError, match="fitted to"):
            own_cells(model, other)


def test_metadata_is_keyed_by_the_column_that_holds_the_labels():
    with pytest.warns(UserWarning, match="lacks 1 of the labels, such as 'c'"):
        facts = sl.read_metadata(file("size,code\n1,B\n2,a\n3,z\n"), ["a", "b", "c"])
    assert facts["size"].dropna().to_dict() == {"a": 2, "b": 1}
