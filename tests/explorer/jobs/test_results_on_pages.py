"""What a page shows when a job fails, or when its result does not stay in the cache."""

import gc
import weakref

import pytest

import sgnslab as sl
from pages import run_page
from processes import eventually
from toy_stages import zeros


def test_an_open_page_does_not_keep_an_evicted_result_alive(table):
    page = run_page("Map")
    model = next(weakref.ref(v) for v in table.results().values() if isinstance(v, sl.Model))
    for name in range(6):
        zeros(name, 250_000).result()
    eventually(lambda: gc.collect() >= 0 and model() is None)
    assert len(page.get("plotly_chart")) == 1


def test_results_larger_than_the_cache_reach_the_page(new_table):
    new_table()
    expected = [chart.proto.spec for chart in run_page("Explore").get("plotly_chart")]
    new_table(cache_bytes=100)
    assert [chart.proto.spec for chart in run_page("Explore").get("plotly_chart")] == expected
    assert len(expected) == 3


@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError, "out of memory"), (OSError, "failed unexpectedly")]
)
def test_a_failed_fit_is_a_message_and_leaves_earlier_work(table, monkeypatch, error, message):
    def fail(*_, **__):
        raise error("/private/path")

    page = run_page("Map")
    before = page.get("plotly_chart")[0].proto.spec
    monkeypatch.setattr(sl, "fit", fail)
    page.slider(key="widget_k").set_value(2)
    eventually(lambda: page.run().warning)
    assert message in page.warning[0].value and "private" not in page.warning[0].value
    assert not page.exception
    page.slider(key="widget_k").set_value(1).run()
    assert page.get("plotly_chart")[0].proto.spec == before
