"""What notebooks are given: HTML displays and progress bars."""

import numpy as np
import pytest

import sgnslab as sl
from sgnslab import _display

MARKUP = "<i>x&y</i>"


@pytest.fixture(scope="module")
def cells():
    tokens = [[MARKUP, "cat", "sat", MARKUP], ["dog", "sat", "1984", MARKUP, "ran"]]
    corpus = sl.Corpus.from_tokens(tokens, metadata={MARKUP: [MARKUP, None]})
    return sl.Cells(sl.count(corpus, window=1), k=1)


@pytest.fixture(scope="module")
def model(cells):
    return sl.fit(cells, dim=3)


def test_displays_keep_words_as_text(cells, model):
    for value in (cells.counts.corpus, cells.counts, cells, model):
        page = value._repr_html_()
        assert repr(value) in page
        assert MARKUP not in page
        assert "&lt;i&gt;x&amp;y&lt;/i&gt;" in page
    assert f"<td>{cells.responses(['cat'], ['sat']).iloc[0, 0]:.3g}</td>" in cells._repr_html_()


def test_empty_and_flat_values_display():
    flat = sl.Model(["a", "b"], np.zeros((2, 2)))
    for value in (sl.Corpus.from_texts([]), sl.Corpus.from_texts([""]), flat):
        assert repr(value) in value._repr_html_()


def test_no_bar_outside_a_notebook(monkeypatch, capsys):
    monkeypatch.setattr(_display, "DELAY", 0)
    assert list(_display.progress(range(3), "Counting")) == [0, 1, 2]
    assert capsys.readouterr() == ("", "")
