"""Runs one of the explorer's pages to its end, without a browser."""

import time

from streamlit.testing.v1 import AppTest


def script(title):
    from sgnslab_explorer import app
    from sgnslab_explorer.panels import sidebar, waiting

    waiting.begin_run()
    sidebar.show()
    app.PAGES[title]()
    waiting.end_run()


def run_page(title, **query):
    page = AppTest.from_function(script, args=[title], default_timeout=120)
    page.query_params.update({"corpus": "tiny", "k": "1", "map": "pca"} | query)
    while page.run().get("progress") and not page.exception:
        time.sleep(0.05)
    assert [error.value for error in page.exception] == []
    assert not any("unexpectedly" in each.value for each in [*page.warning, *page.caption])
    return page
