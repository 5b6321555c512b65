import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import sgnslab as sl
import twins
from sgnslab.formats import model_file


def test_neighbors_are_the_largest_cosines_without_the_word(planted_model):
    words = list(planted_model.words)
    cosines = pd.Series(twins.cosines(planted_model.word_vectors)[words.index("ship")], words)
    expected = cosines.drop("ship").nlargest(7)
    found = planted_model.neighbors("ship", n=7)
    assert list(found.index) == list(expected.index)
    assert_allclose(found, expected, atol=1e-5)


def test_analogies_agree_with_gensim(planted_model):
    from gensim.models import KeyedVectors

    peer = KeyedVectors(planted_model.word_vectors.shape[1])
    peer.add_vectors(list(planted_model.words), planted_model.word_vectors)
    expected = dict(peer.most_similar(positive=["french", "spain"], negative=["france"]))
    found = planted_model.analogy("france", "french", "spain")
    assert list(found.index) == list(expected)
    assert_allclose(found, list(expected.values()), atol=1e-5)


def test_asking_for_too_many_neighbors_gives_every_other_word(tiny_model):
    assert set(tiny_model.neighbors("cat", n=1000).index) == set(tiny_model.words) - {"cat"}


def test_bad_questions_are_named(tiny_model):
    with pytest.raises(sl.InputError, match=r"quean.*queen"):
        tiny_model.neighbors("quean")
    with pytest.raises(sl.InputError, match=r"kingg.*king"):
        tiny_model.analogy("cat", "dog", "kingg")
    with pytest.raises(sl.InputError, match=r"\bn\b"):
        tiny_model.neighbors("cat", n=-1)


def test_a_saved_model_comes_back_whole(tiny_model, tmp_path):
    tiny_model.save(tmp_path / "m.npz")
    loaded = sl.load_model(tmp_path / "m.npz")
    assert list(loaded.words) == list(tiny_model.words)
    assert_array_equal(loaded.word_vectors, tiny_model.word_vectors)
    assert_array_equal(loaded.context_vectors, tiny_model.context_vectors)
    pd.testing.assert_frame_equal(loaded.history, tiny_model.history)
    assert (loaded.settings, loaded.stop_reason) == (tiny_model.settings, tiny_model.stop_reason)


def test_any_word_survives_at_exactly_the_path_given(tmp_path):
    words = ["", "nul\0", "two\nlines", "a b", "हिन्दी", "\ud800", "nan"]
    sl.Model(words, np.eye(7), settings={"k": np.float32(2)}).save(tmp_path / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    found = sl.load_model(tmp_path / "model")
    assert (found.words, found.settings) == (words, {"k": 2})
    assert_array_equal(found.word_vectors, np.eye(7))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    sl.Model(["old"], np.eye(1)).save(tmp_path / "m.npz")
    with pytest.raises(ValueError, match="pickle"):
        sl.Model(["new"], np.array([[None]])).save(tmp_path / "m.npz")
    assert sl.load_model(tmp_path / "m.npz").words == ["old"]
    assert len(list(tmp_path.iterdir())) == 1


def test_missing_paths_are_named(tiny_model, tmp_path):
    with pytest.raises(sl.InputError, match=r"Cannot write.*nowhere"):
        tiny_model.save(tmp_path / "nowhere" / "m.npz")
    with pytest.raises(sl.InputError, match=r"Cannot read.*absent"):
        sl.load_model(tmp_path / "absent.npz")


def test_a_file_cut_short_anywhere_is_refused(tiny_model, tmp_path):
    path = tmp_path / "m.npz"
    tiny_model.save(path)
    whole = path.read_bytes()
    for size in range(0, len(whole), 101):
        path.write_bytes(whole[:size])
        with pytest.raises(sl.InputError, match="cut short"):
            sl.load_model(path)


@pytest.mark.parametrize("members", [{"W": np.eye(2)}, {"sgnslab": np.array([{}])}])
def test_another_programs_file_is_refused(tmp_path, members):
    np.savez(tmp_path / "m.npz", **members)
    with pytest.raises(sl.InputError, match="not a sgnslab model"):
        sl.load_model(tmp_path / "m.npz")


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(model_file, "FORMAT", 3)
        sl.Model(["a"], np.eye(1), np.eye(1), own_contexts=["b"]).save(tmp_path / "m.npz")
    with pytest.raises(sl.InputError, match=r"format 3.*Upgrade"):
        sl.load_model(tmp_path / "m.npz")


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("word_vectors", lambda a: a * np.nan, "word vectors hold NaN"),
        ("context_vectors", lambda a: a + np.inf, "context vectors hold NaN or infinity"),
        ("word_vectors", lambda a: a[:-1], r"words, but word vectors of shape"),
        ("context_vectors", lambda a: a[:, :1], r"words, but context vectors of shape"),
        ("word_vectors", lambda a: a[0], "no table of word vectors"),
        ("word_vectors", lambda a: a.astype(str), "not numbers"),
        ("history", lambda a: a[:, :2], "history"),
    ],
)
def test_a_model_file_with_wrong_arrays_is_refused(tiny_model, tmp_path, name, damage, cause):
    with np.load(io.BytesIO(tiny_model.to_bytes())) as archive:
        arrays = dict(archive)
    np.savez(tmp_path / "m.npz", **arrays | {name: damage(arrays[name])})
    with pytest.raises(sl.InputError, match=cause):
        sl.load_model(tmp_path / "m.npz")


def test_fitted_values_take_words_as_well_as_positions(tiny_model):
    a, b, c = tiny_model.words[:3]
    theta = tiny_model.fitted(slice(None))
    np.testing.assert_allclose(tiny_model.fitted([c, a], [b]), theta[[2, 0]][:, [1]])
    np.testing.assert_allclose(tiny_model.fitted(b.upper()), theta[[1]])
    np.testing.assert_allclose(tiny_model.fitted_pairs([c, a], [0, 1]), theta[[2, 0], [0, 1]])
    for wrong in ["no such word"], [len(theta)], [0.5], tiny_model:
        with pytest.raises(sl.InputError):
            tiny_model.fitted(wrong)
