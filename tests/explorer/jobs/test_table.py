"""Jobs are shared, stop when unwanted, take turns, and leave results in a cache of bounded size."""

import gc
import weakref

import numpy as np
import pytest

import sgnslab as sl
from processes import eventually
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.jobs.table import Background, Stopped
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText
from toy_stages import Gate, after, after_long, until, zeros

FIFTH = 220_000  # bytes: the `table` fixture has room for four such results


def kept(table):
    """The results that the table still has, once nothing else holds their jobs."""
    gc.collect()
    return list(table.results().values())


def test_equal_requests_share_a_job_that_lives_while_anyone_wants_it(table):
    gate = Gate()
    job = table.request(until(gate), "one")
    assert table.request(until(gate), "two") is job
    table.release("one")
    assert not job.wait(0.05)
    gate.set()
    assert job.future.result(60) == "done"


def test_an_unwanted_job_stops_with_what_it_waits_for_and_is_not_kept(table):
    gate = Gate()
    job = table.request(after(gate), "visitor")
    eventually(lambda: job.progress.text == "Still waiting")
    child = job.waiting_for
    table.release("visitor")
    assert isinstance(job.future.exception(60), Stopped)
    assert isinstance(child.future.exception(60), Stopped)
    gate.set()
    assert after(gate).result() == "DONE"


def test_a_finished_job_remembers_no_visitor(table):
    zeros("shared", 1).result()
    assert table.request(zeros("shared", 1), "visitor").subscribers == set()


def test_bad_input_reaches_the_caller_with_its_attributes_and_none_of_its_frames(table):
    @jobs.stage("Refusing")
    def refuse():
        error = sl.InputError("too small")
        error.parameter = "dim"
        raise error from OSError("/private/path")

    with pytest.raises(sl.InputError, match="too small") as caught:
        refuse().result()
    assert caught.value.parameter == "dim"
    kept = table.find(refuse()).future.exception()
    assert (kept.__traceback__, kept.__cause__, kept.__context__) == (None, None, None)


def running(table, subscriber):
    """A long job that has its place, and the gate that ends it."""
    job = table.request(until(gate := Gate()), subscriber)
    eventually(lambda: job in table.slow.running)
    return job, gate


def test_a_long_job_holds_up_no_other_and_a_full_queue_no_quick_one(table):
    long = [running(table, "one") for _ in range(table.slow.places)]
    assert table.request(zeros("small", 3), "two").future.result(60).size == 3
    assert not any(job.future.done() for job, _ in long)
    table.release("one")


def test_urgent_jobs_go_in_the_order_of_asking_and_before_background_ones(table):
    table.slow.places = 1
    _, gate = running(table, "first")
    gates = [Gate() for _ in range(4)]
    behind = table.request(until(gates[-1]), Background("idle"))
    urgent = [table.request(until(each), "visitor") for each in gates[:-1]]
    eventually(lambda: set(urgent) <= table.slow.waiting)
    for job, its_gate in zip([*urgent, behind], gates, strict=True):
        gate.set()
        eventually(lambda job=job: table.slow.running == {job})
        gate = its_gate
    gate.set()


def test_what_a_background_job_waits_for_becomes_urgent_with_it(table):
    job = table.request(after(gate := Gate()), Background("one"))
    eventually(lambda: job.waiting_for)
    assert not job.waiting_for.is_urgent()
    table.request(after(gate), "two")
    assert job.waiting_for.is_urgent()
    gate.set()


def test_work_beyond_the_bound_says_that_it_waits_and_stops_when_unwanted(table):
    table.slow.places, works = 3, [until(Gate()) for _ in range(30)]
    asked = [table.request(work, "visitor") for work in works]
    expected = ["Still waiting"] * 3 + ["Waiting: waiting for its turn"] * 27
    eventually(lambda: sorted(job.progress.text for job in asked) == expected)
    table.release("visitor")
    assert all(isinstance(job.future.exception(60), Stopped) for job in asked)
    assert not any(map(table.find, works))
    assert table.request(zeros("next", 3), "visitor").future.result(60).size == 3


def test_jobs_that_wait_for_others_share_a_single_place(table):
    table.quick.places = table.slow.places = 1
    gates = [Gate() for _ in range(30)]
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
    assert [length(uploaded(["a"] * n)).result() for n in range(1, 20)] == [
        [n] for n in range(1, 20)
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
    eventually(lambda: behind in table.slow.running)
    urgent = table.request(until(asked), "two")
    eventually(lambda: behind in table.slow.waiting)
    preview.set()
    assert not behind.wait(0.1)
    asked.set()
    assert (urgent.future.result(60), behind.future.result(60)) == ("done", "done")


def test_long_work_pauses_for_others_but_not_for_what_awaits_it(table):
    page = table.request(after_long(slow := Gate()), "one")
    eventually(lambda: page.waiting_for in table.slow.running)
    table.request(until(asked := Gate()), "two")
    eventually(lambda: page.waiting_for in table.slow.waiting)
    asked.set()
    slow.set()
    assert page.future.result(60) == "done"
