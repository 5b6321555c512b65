"""A page and its jobs: those that fail, leave the cache, or are no longer wanted."""

import gc
import weakref

import pytest
from streamlit.testing.v1 import AppTest

import sgnslab as sl
from pages import figures_of, finish, run_page, views_of
from processes import eventually
from sgnslab.views import refits
from sgnslab_explorer.app.jobs.table import Stopped
from toy_stages import Gate, until, zeros


def _pictures(page):
    (view,) = views_of(page)
    return view.get("fit"), view.get("places")


@pytest.mark.slow
def test_an_open_page_does_not_keep_an_evicted_result_alive(table):
    page = run_page("Map")
    eventually(lambda: all(job.future.done() for job in page.session_state["run"].background))
    model = next(weakref.ref(v) for v in table.results().values() if isinstance(v, sl.Model))
    for name in range(6):
        zeros(name, 250_000).result()
    eventually(lambda: gc.collect() >= 0 and model() is None)
    assert figures_of(page) == 1


def test_results_larger_than_the_cache_reach_the_page(new_table):
    new_table()
    expected = _pictures(run_page("Explore"))
    new_table(cache_bytes=100)
    assert _pictures(run_page("Explore")) == expected
    assert all(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError, "out of memory"), (OSError, "failed unexpectedly")]
)
def test_a_failed_fit_is_a_message_and_leaves_earlier_work(table, monkeypatch, error, message):
    def fail(*_, **__):
        raise error("/private/path")

    page = run_page("Map")
    before = _pictures(page)
    monkeypatch.setattr(refits, "fit", fail)
    page.session_state["query"]["k"] = "3"
    problem = views_of(finish(page))[0]["problem"]
    assert message in problem and "private" not in problem
    assert not page.exception
    page.session_state["query"]["k"] = "1"
    assert _pictures(finish(page)) == before


def _page_that_waits():
    import streamlit as st

    from sgnslab_explorer.app.panels import waiting

    waiting.begin_run()
    waiting.ready(st.session_state["work"], patient=False)
    waiting.end_run()
    if st.session_state.get("is_closed"):
        waiting._release_on_disconnect.clear()  # as Streamlit does when a tab is closed


def test_a_job_stops_when_its_page_moves_on_or_is_closed(table):
    page, asked = AppTest.from_function(_page_that_waits, default_timeout=120), []
    for work in until(Gate()), until(Gate()):
        page.session_state["work"] = work
        asked += page.run().session_state["run"].pending
    assert isinstance(asked[0].future.exception(60), Stopped) and not asked[1].wait(0.05)
    page.session_state["is_closed"] = True
    page.run()
    assert isinstance(asked[1].future.exception(60), Stopped)
