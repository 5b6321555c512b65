import gc
import threading
import time
import weakref

import numpy as np
import pytest

import sgnslab as sl
from sgnslab_explorer import jobs
from sgnslab_explorer.compute import stages
from sgnslab_explorer.jobs import table
from sgnslab_explorer.state.settings import Counting, Settings
from sgnslab_explorer.state.uploads import OwnText


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(jobs, "TABLE", table.JobTable(cache_bytes=2**20))
    return jobs.TABLE


def eventually(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


@jobs.stage("Waiting")
def until(event):
    while not event.wait(0.005):
        jobs.checkpoint(table.Progress("Still waiting", 0.5))
    return "done"


@jobs.stage("Depending")
def after(event):
    return until(event).result().upper()


@jobs.stage("Filling")
def zeros(name, size):
    if size < 0:
        raise sl.InputError("too small")
    return np.zeros(size, np.uint8)


def test_equal_requests_share_a_job_that_lives_while_anyone_wants_it(table):
    event = threading.Event()
    job = table.request(until(event), "one")
    assert table.request(until(event), "two") is job
    job.hold("one", 0)
    assert not job.wait(0.05)
    event.set()
    assert job.future.result(10) == "done"


def test_an_unwanted_job_stops_with_what_it_waits_for_and_is_not_kept(table):
    event = threading.Event()
    job = table.request(after(event), "visitor")
    eventually(lambda: job.progress.text == "Still waiting")
    child = job.waiting_for
    job.hold("visitor", 0)
    assert isinstance(job.future.exception(10), table.Stopped)
    assert isinstance(child.future.exception(10), table.Stopped)
    event.set()
    assert after(event).result() == "DONE"


def test_the_least_recently_used_result_is_evicted(table):
    first, second = (zeros(name, 400_000).result() for name in "ab")
    assert zeros("a", 400_000).result() is first
    zeros("c", 400_000).result()
    eventually(lambda: len(table.results()) == 2)  # a job makes room just after it gives its result
    assert zeros("a", 400_000).result() is first
    assert zeros("b", 400_000).result() is not second


@jobs.stage("Measuring")
def length(settings):
    return [settings.counting.corpus.corpus.n_tokens]


def upload():
    """The counting of a text that takes 400 kB."""
    return Counting(OwnText(sl.Corpus.from_tokens([["a", "b"] * 50_000]), ()))


def test_an_upload_that_only_keys_hold_counts_against_the_cache(table):
    held = weakref.WeakSet()
    for _ in range(6):
        counting = upload()
        held.add(counting.corpus)
        length(Settings(counting)).result()
    deadline = time.monotonic() + 10  # a job makes room just after it gives its result
    while len(held) > 2 and time.monotonic() < deadline:
        gc.collect()
    assert len(held) == 2


def test_an_upload_counts_once_however_many_keys_hold_it(table):
    counting = upload()
    first, *_ = (length(Settings(counting, k=k)).result() for k in range(1, 9))
    assert length(Settings(counting, k=1)).result() is first


def test_bad_input_reaches_the_caller(table):
    with pytest.raises(sl.InputError, match="too small"):
        zeros("a", -1).result()


def test_a_fit_does_not_depend_on_the_fits_before_it(monkeypatch):
    def vectors_after(*path):
        monkeypatch.setattr(jobs, "TABLE", table.JobTable())
        models = [stages.model(Settings(Counting("planted"), k=k)).result() for k in path]
        return models[-1].word_vectors

    np.testing.assert_array_equal(vectors_after(9), vectors_after(1, 20, 9))
