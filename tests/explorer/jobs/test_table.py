"""Jobs are shared, stop when unwanted, take turns, and leave results in a cache of bounded size."""

import gc
import time
import weakref

import numpy as np
import pytest

import sgnslab as sl
from processes import eventually
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs.semaphore import PrioritySemaphore
from sgnslab_explorer.app.jobs.table import Background, Stopped
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText
from toy_stages import Gate, after, until, zeros

FIFTH = 220_000  # bytes: the `table` fixture has room for four such results


def kept(table):
    """The results that the table still has, once nothing else holds their jobs."""
    gc.collect()
    return list(table.results().values())


def test_equal_requests_share_a_job_that_lives_while_anyone_wants_it(table):
    gate = Gate()
    job = table.request(until(gate), "one")
    assert table.request(until(gate), "two") is job
    job.hold("one", 0)
    assert not job.wait(0.05)
    gate.set()
    assert job.future.result(60) == "done"


def test_an_unwanted_job_stops_with_what_it_waits_for_and_is_not_kept(table):
    gate = Gate()
    job = table.request(after(gate), "visitor")
    eventually(lambda: job.progress.text == "Still waiting")
    child = job.waiting_for
    job.hold("visitor", 0)
    assert isinstance(job.future.exception(60), Stopped)
    assert isinstance(child.future.exception(60), Stopped)
    gate.set()
    assert after(gate).result() == "DONE"


def test_visitors_who_have_left_leave_no_lease(table):
    zeros("shared", 1).result()
    for visitor in range(100):
        job = table.request(zeros("shared", 1), visitor, seconds=0)
    assert len(job.leases) == 1


def test_bad_input_reaches_the_caller(table):
    with pytest.raises(sl.InputError, match="too small"):
        zeros("a", -1).result()


def test_a_small_job_passes_long_ones(table):
    table.cores, gates = PrioritySemaphore(1, 3, long=0.01), [Gate(), Gate()]
    long = [table.request(until(gate), "one") for gate in gates]
    eventually(lambda: all(job.progress.text == "Still waiting" for job in long))
    assert table.request(zeros("small", 3), "two").future.result(60).size == 3
    assert not any(job.future.done() for job in long)
    for gate in gates:
        gate.set()


def test_a_visitor_who_has_waited_already_goes_ahead_of_later_ones(table):
    table.cores, gates = PrioritySemaphore(1, 1), [Gate() for _ in range(3)]
    began, running = time.monotonic(), table.request(until(gates[0]), "running")
    eventually(lambda: running.progress.text == "Still waiting")
    later = table.request(until(gates[1]), "later")
    earlier = table.request(until(gates[2]), "earlier", since=began)
    eventually(lambda: later.is_queued and earlier.is_queued)
    table.request(until(gates[1]), Background("idle"))
    assert table.waiting_visitors() == 3
    gates[0].set()
    eventually(lambda: earlier.progress.text == "Still waiting")
    assert later.is_queued
    for gate in gates:
        gate.set()
    assert later.wait(60) and earlier.wait(60) and table.waiting_visitors() == 0


def test_work_beyond_the_bound_says_that_it_waits_and_stops_when_unwanted(table):
    table.cores, works = PrioritySemaphore(2, 3, long=0), [until(Gate()) for _ in range(30)]
    asked = [table.request(work, "visitor") for work in works]
    expected = ["Still waiting"] * 3 + ["Waiting: waiting for its turn"] * 27
    eventually(lambda: sorted(job.progress.text for job in asked) == expected)
    for job in sorted(asked, key=lambda job: not job.is_queued):
        job.release("visitor")
    assert all(isinstance(job.future.exception(60), Stopped) for job in asked)
    assert not any(map(table.find, works))
    assert table.request(zeros("next", 3), "visitor").future.result(60).size == 3


def test_jobs_that_wait_for_others_share_a_single_core(table):
    table.cores, gates = PrioritySemaphore(1, 1), [Gate() for _ in range(30)]
    asked = [table.request(after(gate), "visitor") for gate in gates]
    for gate in gates:
        gate.set()
    assert {job.future.result(60) for job in asked} == {"DONE"}


def test_the_least_recently_used_result_is_evicted(table):
    a, b, c, d = (zeros(name, FIFTH).result() for name in "abcd")
    assert zeros("a", FIFTH).result() is a
    e = zeros("e", FIFTH).result()
    eventually(lambda: set(map(id, kept(table))) == set(map(id, [a, c, d, e])))
    assert zeros("b", FIFTH).result() is not b


@pytest.mark.slow
def test_memory_is_bounded_although_every_result_is_still_wanted(table):
    results = [
        weakref.ref(table.request(zeros(visitor, FIFTH), visitor).future.result(60))
        for visitor in range(30)
    ]
    eventually(lambda: len(kept(table)) == 4)
    assert [result() is not None for result in results] == [False] * 26 + [True] * 4


@pytest.mark.slow
def test_tiny_results_and_failures_are_bounded_too(new_table):
    table, works = new_table(cache_bytes=50_000), [zeros(n, n % 2 - 1) for n in range(100)]
    for work in works:
        table.request(work, "visitor").future.exception(60)
    eventually(lambda: kept(table) and sum(table.find(work) is not None for work in works) < 15)


def test_a_result_larger_than_the_cache_is_computed_once_and_leaves_room_for_others(table):
    small, huge = zeros("small", 10).result(), zeros("huge", 5 * 2**20).result()
    gc.collect()
    assert zeros("huge", 5 * 2**20).result() is huge
    assert zeros("small", 10).result() is small


def test_a_job_that_a_page_holds_outlasts_its_place_in_the_cache(table):
    job = table.request(zeros("held", FIFTH), "visitor")
    value = job.future.result(60)
    for name in range(8):
        zeros(name, FIFTH).result()
    assert zeros("held", FIFTH).result() is value


@jobs.stage("Measuring")
def length(settings):
    return [settings.counting.corpus.corpus.n_tokens]


def uploaded(words):
    return Settings(CountSettings(OwnText(sl.Corpus.from_tokens([words]), ("text.txt",))))


def test_a_cached_result_does_not_keep_its_upload_alive(table):
    settings = uploaded(["a", "b"] * 500)
    text = weakref.ref(settings.counting.corpus.corpus)
    assert length(settings).result() == [1000]
    del settings
    eventually(lambda: kept(table) == [[1000]] and text() is None)


def test_two_visitors_never_share_a_job_even_with_equal_uploads(table):
    mine, yours = uploaded(["secret", "words"]), uploaded(["secret", "words"])
    assert length(mine).result() is length(mine).result()
    assert length(mine).result() is not length(yours).result()
    assert "secret" not in length(mine).key


@pytest.mark.slow
def test_an_upload_never_gets_the_result_of_one_that_was_freed(table):
    """Python reuses a freed object's address, so a key must not rest on it."""
    assert [length(uploaded(["a"] * n)).result() for n in range(1, 40)] == [
        [n] for n in range(1, 40)
    ]


def test_a_fit_does_not_depend_on_the_fits_before_it(new_table):
    def vectors_after(*path):
        new_table()
        models = [stages.model(Settings(CountSettings("planted"), k=k)).result() for k in path]
        return models[-1].word_vectors

    np.testing.assert_array_equal(vectors_after(9), vectors_after(1, 20, 9))


def test_background_work_pauses_while_a_visitor_waits(table):
    preview, asked = Gate(), Gate()
    behind = table.request(until(preview), Background("one"))
    eventually(lambda: table.cores.is_held_by(behind))
    urgent = table.request(until(asked), "two")
    eventually(lambda: not table.cores.is_held_by(behind))
    preview.set()
    assert not behind.wait(0.1)
    asked.set()
    assert (urgent.future.result(60), behind.future.result(60)) == ("done", "done")
