"""Warnings go to Python's own machinery, unless their thread has asked for them."""

import copy
import pickle
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import sgnslab as sl
from files import upload, zipped
from sgnslab._messages import reworded
from sgnslab._warnings import warn, warnings_to

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize(
    "passed_on",
    [
        copy.copy,
        copy.deepcopy,
        lambda error: pickle.loads(pickle.dumps(error)),
        lambda error: sl.InputError(str(error)),
        lambda error: sl.InputError("" + str(error) + ""),
    ],
)
def test_an_error_keeps_its_parameters_when_it_is_passed_on(passed_on):
    with pytest.raises(sl.InputError) as raised:
        sl.read_corpus(upload("a.txt", b"some words"), text_column="`text_column`")
    error, cause = passed_on(raised.value), "Plain text has no column '`text_column`'."
    assert str(error) == f"{cause} Leave text_column out."
    assert reworded(error, str.upper) == f"{cause} Leave TEXT_COLUMN out."


def test_a_warning_points_at_the_caller_of_the_function_that_gave_it():
    def library_function():
        warn("Mind the gap.")

    with pytest.warns(UserWarning, match="Mind the gap") as heard:
        library_function()
    here = test_a_warning_points_at_the_caller_of_the_function_that_gave_it.__code__
    assert [(w.filename, w.lineno) for w in heard] == [(__file__, here.co_firstlineno + 5)]


def test_the_innermost_receiver_hears_and_the_outer_one_returns_after_an_error():
    outer, inner = [], []
    with warnings_to(outer.append):
        with pytest.raises(KeyError), warnings_to(inner.append):
            warn("first")
            raise KeyError
        with warnings_to():
            warn("dropped")
        warn("second")
    assert (inner, outer) == (["first"], ["second"])
    with pytest.warns(UserWarning, match="third"):
        warn("third")


def test_a_thread_that_listens_does_not_silence_another():
    listening, done, heard = threading.Event(), threading.Event(), []

    def listen():
        with warnings_to(heard.append):
            listening.set()
            done.wait(60)

    with ThreadPoolExecutor(1) as pool, warnings.catch_warnings(record=True) as shown:
        warnings.simplefilter("always")
        pool.submit(listen)
        assert listening.wait(60)
        warn("for the terminal")
        done.set()
    assert heard == [] and [str(w.message) for w in shown] == ["for the terminal"]


def test_each_reader_hears_its_own_warnings_every_time():
    both_listening = threading.Barrier(2, timeout=60)

    def read(stray):
        heard = []
        with warnings_to(heard.append):
            both_listening.wait()
            sl.read_corpus(upload("texts.zip", zipped({"a.txt": "some words", stray: ""})))
            both_listening.wait()
        return heard

    strays = ["mine.png", "yours.png"] * 2
    with ThreadPoolExecutor(2) as pool:
        for stray, (warning,) in zip(strays, pool.map(read, strays), strict=True):
            assert stray in warning
