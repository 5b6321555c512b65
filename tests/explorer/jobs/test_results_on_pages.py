"""What a page shows when a job fails, or when its result does not stay in the cache."""

import gc
import weakref

import pytest

import sgnslab as sl
from pages import figures_of, finish, run_page, views_of
from processes import eventually
from sgnslab.views import refits
from toy_stages import zeros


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
