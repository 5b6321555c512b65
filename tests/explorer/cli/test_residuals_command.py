"""`sgnslab residuals`."""

import pandas as pd
from numpy.testing import assert_allclose

import sgnslab as sl


def test_it_lists_and_saves_the_worst_cells(command, tiny_corpus):
    status, said, _ = command("residuals tiny --dim 2 --pearson -n 3 --envelope -o worst.csv")
    cells = sl.Cells(sl.count(tiny_corpus))
    worst = sl.worst_cells(cells, sl.fit(cells, dim=2), n=3, kind="pearson")
    assert (status, said.splitlines()[0]) == (0, worst.attrs["summary"])
    assert "simulated from the fit" in said.splitlines()[-1]
    assert_allclose(pd.read_csv("worst.csv")["residual"], worst["residual"])
