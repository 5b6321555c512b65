import gzip
import io
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_array_equal

import sgnslab as sl
from sgnslab.formats.vectors import projector, word2vec

ONE = np.float32(1).tobytes()


@pytest.fixture(scope="module")
def read_in_gensim():
    from gensim.models import KeyedVectors

    return KeyedVectors.load_word2vec_format


def upload(content, name="v.txt"):
    stream = io.BytesIO(content)
    stream.name = name
    return stream


@st.composite
def models(draw):
    spellings = st.text(min_size=1, max_size=5) | st.text("a_2 \t\n", min_size=1, max_size=3)
    words = draw(st.lists(spellings, min_size=1, max_size=6, unique=True))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    shape = len(words), draw(st.integers(1, 4))
    return sl.Model(words, draw(arrays(np.float32, shape, elements=numbers)))


@pytest.mark.filterwarnings("ignore:This format")
@pytest.mark.parametrize("binary", [False, True])
@given(model=models())
def test_any_model_reaches_gensim_and_comes_back(tmp_path_factory, read_in_gensim, binary, model):
    path = tmp_path_factory.getbasetemp() / "vectors"
    model.to_word2vec(path, binary=binary)
    assert path.read_bytes() == word2vec.to_bytes(model.words, model.word_vectors, binary=binary)
    ours, theirs = sl.read_word2vec(path), read_in_gensim(path, binary=binary)
    assert ours.words == theirs.index_to_key
    assert_array_equal(ours.word_vectors, model.word_vectors)
    assert_array_equal(theirs.vectors, model.word_vectors)
    assert all(
        old == new for old, new in zip(model.words, ours.words, strict=True) if old.isalnum()
    )


@pytest.mark.filterwarnings("ignore:This format")
@given(model=models())
def test_the_projector_gets_a_line_for_each_word(model):
    vectors, metadata = projector.to_bytes(model.words, model.word_vectors)
    table = np.loadtxt(io.BytesIO(vectors), np.float32, delimiter="\t", ndmin=2)
    assert_array_equal(table, model.word_vectors)
    lines = metadata.decode().splitlines()
    assert len(lines) == len(set(lines)) == len(model.words)
    assert all(line.strip() and "\t" not in line for line in lines)


@given(model=models())
def test_any_model_file_comes_back(tmp_path_factory, model):
    path = tmp_path_factory.getbasetemp() / "model"
    path.write_bytes(model.to_bytes())
    loaded = sl.load_model(path)
    assert loaded.words == model.words
    assert_array_equal(loaded.word_vectors, model.word_vectors, strict=True)


def test_a_model_of_format_1_opens_whole():
    """Never write this fixture again: it stands for the files that users already have."""
    model = sl.load_model(Path(__file__).parent / "fixtures" / "format_1.npz")
    W = np.arange(8, dtype=np.float32).reshape(4, 2) / 4
    assert model.words == ["the", "café", "new york", "हिन्दी"]
    assert_array_equal(model.word_vectors, W, strict=True)
    assert_array_equal(model.context_vectors, -W, strict=True)
    assert_array_equal(model.word_biases, W[:, 0] + 1)
    assert_array_equal(model.context_biases, W[:, 1] - 1)
    assert model.history.to_numpy().tolist() == [[1, 0.25, 8], [2, 0.5, 6.5]]
    assert model.stop_reason == "max_steps"
    method = {"objective": "glove", "solver": "als", "options": {"biases": True}}
    assert model.settings == method | {"dim": 2, "k": 5, "subsample": None}


def test_a_space_is_replaced_and_no_two_words_merge(tmp_path, read_in_gensim):
    model = sl.Model(["new york", "new_york", "new\tyork", "is big"], np.eye(4))
    with pytest.warns(UserWarning, match="'new york'.*'new_york_2'"):
        model.to_word2vec(tmp_path / "v")
    words = read_in_gensim(tmp_path / "v").index_to_key
    assert words == ["new_york_2", "new_york", "new_york_3", "is_big"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("word2vec_pre_kv_c", {}),
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
        ("test_glove.txt", {"no_header": True}),
        ("euclidean_vectors.bin", {"binary": True}),
    ],
)
def test_other_programs_files_read_as_in_gensim(read_in_gensim, name, options):
    from gensim.test.utils import datapath

    ours = sl.read_word2vec(datapath(name))
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        theirs = read_in_gensim(datapath(name), **options)
    assert (ours.words, ours.context_vectors) == (theirs.index_to_key, None)
    assert_array_equal(ours.word_vectors, theirs.vectors)
    packed = upload(gzip.compress(Path(datapath(name)).read_bytes()), "v.GZ")
    assert_array_equal(sl.read_word2vec(packed, max_words=9).word_vectors, theirs.vectors[:9])


@pytest.mark.parametrize(
    "content",
    [b"\xef\xbb\xbf2 2\r\na 1 2 \r\nb 3 4", b"\na\t1\t2\n\nb  3e0  +4\n\n", b"2 2\ra 1 2\rb 3 4\r"],
)
def test_text_reads_the_same_however_it_was_saved(content):
    model = sl.read_word2vec(upload(content))
    assert (model.words, model.word_vectors.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


def test_a_published_word_may_hold_spaces():
    content = "a 1 2\n. . . 3 4\n\u00a0 5 6\n".encode()
    assert sl.read_word2vec(upload(content)).words == ["a", ". . .", "\u00a0"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"0 0\n", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"2 1\na " + ONE + b"\ncaf\xc3 " + ONE, "Entry 2 .*'caf.*middle of a character"),
        (b"2 1\na " + ONE + b"\nb \0", "promises 2 .* holds 1"),
        (b"1 1\na " + ONE + b"\nb " + ONE, "holds more"),
        (b"3 2\na 1 2\n", "promises 3 .* holds 1"),
        (b"a 1 2\nb 3\n", "Line 2"),
        (b"a 1 2\nb 3 4 5\n", "Line 2"),
        (b"1 2\na 0,5 1\n", "Line 2 .*'0,5'"),
        (b"a 1 2\nb nan 1e99\n", "'b'.* not finite"),
        (b"caf\xe9 1 2\n", "encoding"),
        (b"9000000000 300\n", "max_words"),
        (b"1500000 300\n", "max_words"),
        (b"2 9000000000\na \0\0", "dimensions"),
    ],
)
def test_a_bad_file_names_the_cause(content, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.read_word2vec(upload(content))


def test_max_words_opens_a_file_that_is_past_the_limit():
    assert sl.read_word2vec(upload(b"9000000000 1\na 1\nb 2\n"), max_words=1).words == ["a"]
