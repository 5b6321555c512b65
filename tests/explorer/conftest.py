"""One server and one browser for all the tests of the explorer."""

import os

import pytest

from processes import running_explorer


@pytest.fixture(scope="package")
def browser():
    from browsing import require_chromium, running_chromium  # Playwright may not be installed

    require_chromium()
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def address(browser):
    # The only layer that a plain macOS has, and the one that two threads in `parallel` code abort.
    with running_explorer(env=os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}) as (found, _):
        yield found


@pytest.fixture
def visit(browser, address):
    """Open a path as a new visitor, and wait for the page. No request may leave the server."""
    from browsing import SLOW, listen, settle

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
