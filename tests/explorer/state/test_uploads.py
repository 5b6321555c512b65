"""The store of visitors' uploads: bounded, and reached only by a token."""

import gc
import weakref
from dataclasses import fields
from importlib import import_module

import numpy as np
import pytest

import sgnslab as sl
from sgnslab_explorer.app.state import uploads
from sgnslab_explorer.app.state.memory import OVERHEAD, size_of


@pytest.fixture
def store():
    """With room for three uploads of 300 kB."""
    return uploads.Store(2**20)


def some_bytes():
    return np.zeros(300_000, np.uint8)


def test_equal_values_get_different_tokens(store):
    mine, yours = (store.keep("the same text", title) for title in ("mine", "yours"))
    assert uploads.TOKEN.fullmatch(mine) and mine != yours
    assert [store.find(token).title for token in (mine, yours)] == ["mine", "yours"]
    assert store.find("0" * 32) is None


def test_the_least_recently_used_upload_goes_and_is_freed(store):
    a, b, c = (store.keep(some_bytes(), title) for title in "abc")
    oldest = weakref.ref(store.find(b).value)
    store.find(a), store.find(c)
    d = store.keep(some_bytes(), "d")
    gc.collect()
    assert [store.find(token) is not None for token in (a, b, c, d)] == [True, False, True, True]
    assert oldest() is None


def test_an_upload_larger_than_the_store_is_refused_and_evicts_nothing(store):
    token = store.keep(some_bytes(), "small")
    with pytest.raises(sl.InputError, match=r"takes 2\.0 MB.*at most 1\.0 MB"):
        store.keep(np.zeros(2 * 2**20, np.uint8), "large")
    assert store.find(token).title == "small"


def test_many_tiny_uploads_are_bounded_too(store):
    tokens = [store.keep(n, "tiny") for n in range(1000)]
    assert 0 < sum(store.find(token) is not None for token in tokens) <= 2**20 / OVERHEAD


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda: np.zeros((500, 500)), 2e6),
        (lambda: np.zeros((500, 500), order="F"), 2e6),
        (lambda: np.zeros((500, 1000))[:, ::2], 2e6),
        (lambda: [np.zeros((500, 500))] * 5, 2e6),
        (lambda: uploads.OwnText(sl.Corpus.from_tokens([["a", "b"] * 50_000]), ()), 4e5),
    ],
    ids=["array", "by columns", "view", "one array five times", "text"],
)
def test_a_value_is_measured_by_the_arrays_in_it(make, size):
    assert size_of(make()) == pytest.approx(size, rel=0.05)


def test_every_kind_of_upload_has_a_key_of_its_own_that_shows_none_of_its_content():
    import_module("sgnslab_explorer.app.pages.data")  # which defines the kinds
    kinds = uploads.UniquelyKeyed.__subclasses__()
    assert len(kinds) >= 4
    for kind in kinds:
        mine, yours = (kind(*["secret" for f in fields(kind) if f.init]) for _ in range(2))
        assert repr(mine) != repr(yours) and "secret" not in repr(mine), kind
