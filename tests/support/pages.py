"""Runs one of the explorer's pages to its end, without a browser."""

import json
import time

from streamlit.testing.v1 import AppTest

from boards import assembled
from visiting import key_of


def script(title):
    from sgnslab_explorer.app import frame
    from sgnslab_explorer.app.panels import sidebar, waiting

    waiting.begin_run()
    sidebar.show()
    frame.PAGES[title]()
    waiting.end_run()


def _sent(page):
    """What each live view with a figure was sent, by its key."""
    found = {key_of(each.proto): each.proto.json for each in page.main.get("bidi_component")}
    sent = {key: json.loads(text or "{}") for key, text in found.items()}
    return {key: each for key, each in sent.items() if each.get("view", {}).get("height")}


def views_of(page):
    return [assembled(each) for each in _sent(page).values()]


def finish(page):
    """Run a page until it lacks nothing."""
    while not page.run().exception and page.session_state["run"].pending:
        time.sleep(0.02)
    return page


def figures_of(page):
    """How many charts, heatmaps and maps a page draws."""
    live = [len(view["matrices"]) + ("places" in view) for view in views_of(page)]
    return sum(live) + len(page.get("plotly_chart"))


def run_page(title, **query):
    page = AppTest.from_function(script, args=[title], default_timeout=120)
    page.query_params.update({"corpus": "tiny", "k": "1", "map": "pca"} | query)
    finish(page)
    assert [error.value for error in page.exception] == []
    assert not any("unexpectedly" in each.value for each in [*page.warning, *page.caption])
    return page
