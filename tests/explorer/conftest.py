"""One server and one browser for all the tests of the explorer."""

import os

import pytest

from browsing import SLOW, listen, settle
from processes import running_explorer
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.jobs.table import JobTable
from sgnslab_explorer.app.panels import waiting


@pytest.fixture
def new_table(monkeypatch, tmp_path):
    """Puts an empty table of jobs in place, as a new server would have, and returns it."""
    monkeypatch.setenv("SGNSLAB_CACHE", str(tmp_path / "cache"))

    def install(**options):
        monkeypatch.setattr(jobs, "TABLE", JobTable(**options))
        monkeypatch.setattr(waiting, "TABLE", jobs.TABLE)
        return jobs.TABLE

    return install


@pytest.fixture
def table(new_table):
    """An empty table that keeps a megabyte."""
    return new_table(cache_bytes=2**20)


@pytest.fixture(scope="session")
def address(browser):
    # The only layer that a plain macOS has, and the one that two threads in `parallel` code abort.
    with running_explorer(env=os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}) as (found, _):
        yield found


@pytest.fixture
def visit(browser, address):
    """Open a path as a new visitor, and wait for the page. No request may leave the server."""
    contexts, outside = [], []

    def note(request):
        if not request.url.startswith((address, "data:", "blob:")):
            outside.append(request.url)

    def open_page(path="", *, size=(1366, 768), **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, **options))
        contexts[-1].on("request", note)
        page = contexts[-1].new_page()
        page.set_default_timeout(SLOW)
        listen(page)
        page.goto(f"{address}/{path}")
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []
