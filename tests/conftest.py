"""Samples at each stage, made once. Tiny uses the Paper preset, and planted the defaults."""

import asyncio
import signal
import sys
from collections import Counter
from functools import partial

import pytest
from hypothesis import settings

import sgnslab as sl
from browsing import require_chromium, running_chromium
from sgnslab_explorer.site import editions

# The same examples on every run, and no deadline: a first call may have to compile.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# Some tests press Ctrl-C, which a background job and its children would ignore.
signal.signal(signal.SIGINT, signal.default_int_handler)


# What only `--all-groups` installs. Tests that import one of these are skipped without it.
OPTIONAL = {
    "dask",
    "distributed",
    "gensim",
    "ipykernel",
    "nbclient",
    "playwright",
    "selenium",
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def _judged(report, error, config):
    if isinstance(error, ModuleNotFoundError) and error.name in OPTIONAL:
        report.outcome = "skipped"
        report.longrepr = report.nodeid, 0, f"Needs {error.name}: use `uv run --all-groups pytest`."
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    failure = getattr(getattr(report, "call", None), "excinfo", None)
    return _judged(report, failure and failure.value.__cause__, collector.config)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _judged((yield), call.excinfo and call.excinfo.value, item.config)


def _uses_the_browser(item):
    return "browser" in item.fixturenames


def _group(item):
    """A file's tests share a process. So do all that use the one server, or the addresses' fit."""
    shared = (name for name in ("address", "sotu_model") if name in item.fixturenames)
    return next(shared, f"{item.path.parent.name}.{item.path.stem}")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The groups with the most slow tests begin first, so that the processes end together."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
        if _uses_the_browser(item):
            item.add_marker(pytest.mark.slow)
    slow = Counter(_group(item) for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: (_group(item) != "address", -slow[_group(item)], _group(item)))


@pytest.fixture(autouse=True)
def own_event_loop(request):
    """Playwright's loop counts as running until the session ends, which bars any other loop."""
    if _uses_the_browser(request) or (loop := asyncio._get_running_loop()) is None:
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


@pytest.fixture(scope="session", autouse=True)
def empty_disk_cache(tmp_path_factory):
    """No test, nor any server that one starts, sees the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SGNSLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_search_for_components():
    """AppTest reads every package's metadata for each page, which takes longer than the page."""
    with pytest.MonkeyPatch.context() as patch:
        manager = "streamlit.components.v2.component_manager.BidiComponentManager"
        patch.setattr(f"{manager}.discover_and_register_components", lambda *_, **__: None)
        yield


@pytest.fixture(autouse=True)
def own_main_module():
    """Streamlit leaves its script as `__main__`, which a spawned Dask worker would run again."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main


@pytest.fixture(scope="session")
def tiny_corpus():
    return sl.load_sample("tiny")


@pytest.fixture(scope="session")
def tiny_counts(tiny_corpus):
    return sl.count(tiny_corpus, window_weights="uniform", subsample=None)


@pytest.fixture(scope="session")
def tiny_cells(tiny_counts):
    return sl.Cells(tiny_counts, smoothing=1)


@pytest.fixture(scope="session")
def tiny_model(tiny_cells):
    return sl.fit(tiny_cells)


@pytest.fixture(scope="session")
def planted_corpus():
    return sl.load_sample("planted")


@pytest.fixture(scope="session")
def planted_counts(planted_corpus):
    return sl.count(planted_corpus)


@pytest.fixture(scope="session")
def planted_cells(planted_counts):
    return sl.Cells(planted_counts)


@pytest.fixture(scope="session")
def planted_model(planted_cells):
    return sl.fit(planted_cells)


@pytest.fixture(scope="session")
def sotu_corpus():
    return sl.load_sample("sotu")


@pytest.fixture(scope="session")
def sotu_cells(sotu_corpus):
    return sl.Cells(sl.count(sotu_corpus))


@pytest.fixture(scope="session")
def sotu_model(sotu_cells):
    return sl.fit(sotu_cells)


@pytest.fixture(scope="session")
def browser():
    require_chromium()
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture
def short_lesson(monkeypatch):
    """Sites published in this process get two of the steps. All of them take half a minute."""
    monkeypatch.setattr(editions, "whole_site", partial(editions.whole_site, steps=(1, 8)))
