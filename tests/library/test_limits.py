"""Inputs at the extremes of size, and the limits past which they are refused."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from sgnslab import _limits

UNDER_A_MEMORY_LIMIT = """
import resource
from pathlib import Path
import sgnslab as sl

sl.count(sl.load_sample("tiny"), threads=1)  # compiles
corpus = sl.Corpus.from_tokens([map(str, range(200_000))])
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 300 * 2**20,) * 2)
counts = sl.count(corpus, max_vocab=200_000, min_count=1, window=1, subsample=None, threads=1)
print(counts.matrix.nnz)
try:
    sl.fit(sl.Cells(counts), dim=4000)
except sl.InputError as error:
    print(error)
"""


def test_the_last_word_of_a_long_line_is_counted(tmp_path):
    (tmp_path / "a.txt").write_text("a b " * 15_000 + "last")
    counts = sl.count(sl.read_corpus(tmp_path / "a.txt"), min_count=1, subsample=None)
    assert counts.matrix[counts.index.row("last"), counts.index.row("b")] == pytest.approx(1.8)


def test_a_generator_counts_as_a_list_does(tiny_corpus):
    listed = sl.count(sl.Corpus.from_tokens(list(tiny_corpus.documents())))
    generated = sl.count(sl.Corpus.from_tokens(tiny_corpus.documents()))
    assert generated.words == listed.words
    assert (generated.matrix != listed.matrix).nnz == 0


def test_too_little_text_for_min_count_names_the_highest_count():
    with pytest.raises(sl.InputError, match=r"5 times.*highest count is 3.*min_count"):
        sl.count(sl.Corpus.from_texts(["a b", "a c", "a d"]), min_count=5)


def test_strings_for_token_lists_point_to_from_texts():
    with pytest.raises(sl.InputError, match="from_texts"):
        sl.Corpus.from_tokens(["a whole sentence"])


def test_texts_that_look_like_missing_values_are_words(tmp_path):
    pd.DataFrame({"text": ["null", "NA", "nan"]}).to_csv(tmp_path / "a.csv", index=False)
    assert list(sl.read_corpus(tmp_path / "a.csv").documents()) == [["null"], ["na"], ["nan"]]


def test_a_count_goes_past_what_float32_can_add():
    n, window = 2_000_000, 9
    corpus = sl.Corpus.from_tokens([["a"] * n])
    counts = sl.count(corpus, window=window, window_weights="uniform", subsample=None)
    assert counts.matrix[0, 0] == 2 * sum(n - j for j in range(1, window + 1)) > 2 * 2**24


def test_cells_go_past_what_int32_can_number():
    words = [f"w{w:05}" for w in range(50_000)]
    corpus = sl.Corpus.from_tokens([words])
    counts = sl.count(corpus, window=1, max_vocab=len(words), min_count=1, subsample=None)
    assert counts.matrix.nnz == counts.total == 2 * (len(words) - 1)
    assert np.all(counts.matrix.diagonal(1) == 1)
    x = sl.Cells(counts, k=5, smoothing=1).responses([words[-2]], [words[-1], words[0]])
    assert x.to_numpy()[0] == pytest.approx([1 / (1 + 5 * 2 / counts.total), 0])


def test_the_limits_are_above_real_use():
    _limits.check_vectors(200_000, 300, _limits.MAX_FIT_NUMBERS, "")
    with pytest.raises(sl.InputError, match="4,096"):
        _limits.check_vectors(5000, 4097, _limits.MAX_FIT_NUMBERS, "")


def test_too_many_words_are_refused(tiny_corpus, monkeypatch):
    monkeypatch.setattr(_limits, "MAX_WORDS", 5)
    with pytest.raises(sl.InputError, match="max_vocab"):
        sl.count(tiny_corpus)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")
@pytest.mark.slow
def test_under_a_memory_limit_many_words_are_counted_and_a_huge_fit_is_refused():
    command = [sys.executable, "-c", UNDER_A_MEMORY_LIMIT]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert run.returncode == 0, run.stderr
    seen, refusal = run.stdout.splitlines()
    assert int(seen) == 2 * 199_999
    assert "Lower dim" in refusal
