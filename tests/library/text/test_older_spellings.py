"""Models saved by 0.1.0 hold spellings, such as ﬁrst, that the tokeniser no longer gives."""

import numpy as np
import pytest

import sgnslab as sl

TEXTS = ["ﬁrst oﬃce İyi cat sat " * 9, "İyi dog ran ﬁrst oﬃce " * 9] * 2
AS_THEN = sl.Corpus.from_tokens(text.lower().split() for text in TEXTS)
AS_NOW = sl.Corpus.from_texts(TEXTS)


@pytest.fixture(scope="module")
def cells():
    return sl.Cells(sl.count(AS_THEN, min_count=1))


def test_infer_keeps_their_words(cells):
    fitted = sl.fit_documents(cells, dim=3, max_steps=2)
    np.testing.assert_array_equal(fitted.infer(AS_NOW), fitted.infer(AS_THEN))


def test_left_out_scores_keep_their_words(cells):
    model = sl.fit(cells, dim=3)
    assert sl.evaluate(model, left_out=AS_NOW).equals(sl.evaluate(model, left_out=AS_THEN))


def test_stability_keeps_their_words(cells):
    model = sl.fit(cells, dim=3)
    now, then = (sl.neighbor_stability(model, c, "first", resamples=2) for c in (AS_NOW, AS_THEN))
    assert now.equals(then)
