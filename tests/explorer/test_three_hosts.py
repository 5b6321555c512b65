"""One setting gives the same numbers in the app, in a notebook and on a published site."""

from urllib.parse import urlencode

import pytest
from numpy.testing import assert_allclose

import sgnslab as sl
from browsing import heatmap_values, of_figure
from sgnslab import views
from sgnslab.views.refits import Refitter
from sgnslab.views.script import script
from sgnslab.views.settings import FitSettings
from sgnslab_explorer.app.compute import umap_worker
from sgnslab_explorer.site import files
from sgnslab_explorer.site.parts import Site

STATE = {
    "k": 12,
    "dim": 10,
    "words": ["piano", "song", "the", "king"],
    "cell": ["piano", "song"],
    "word": "drum",
}
QUERY = urlencode({n: " ".join(v) if isinstance(v, list) else v for n, v in STATE.items()})
IS_WHOLE = """() => {
    const view = document.querySelector('.sl-view:has(figure)')?.view;
    return view?.root.ariaBusy === 'false' && view.theta.real && !view.map.status;
}"""
# What anywidget gives a widget's script. The kernel is the function `ask`.
NOTEBOOK = """(values) => {
    const heard = {};
    const send = async (requests) => (await ask(requests)).forEach(heard["msg:custom"]);
    const model = { get: (name) => values[name], on: (name, f) => (heard[name] = f), send };
    (%s)().notebook.widget.render({ model, el: document.body });
}"""


def numbers(page):
    page.wait_for_function(IS_WHOLE)
    found = {name: heatmap_values(page, name) for name in ("responses", "weights", "predicted")}
    found["map"] = of_figure(page, "map", "f => [...f.positions.goal]")
    near = of_figure(page, "map", "f => f.places.related.map(i => f.places.words[i])")
    return found, [near, page.locator(".sl-trace td").all_inner_texts()]


def in_a_notebook(page, widget):
    def ask(requests):
        replies = []
        widget.send = replies.append
        widget._asked(widget, [each for each in requests if "previews" not in each["part"]], [])
        return replies

    page.expose_function("ask", ask)
    page.evaluate(
        NOTEBOOK % script("notebook"), widget.get_state(["_data", "_names", *widget._names])
    )
    return page


@pytest.mark.parametrize("method", ["pca", "umap"])
def test_one_setting_gives_one_picture(visit, browser, planted_cells, tmp_path, method):
    in_app, said_in_app = numbers(visit(f"?corpus=planted&map={method}&{QUERY}"))
    assert len(said_in_app[0]) == 10 and len(said_in_app[1]) > 5

    # The notebook and the site each begin from another fit than the app does.
    cells = sl.Cells(planted_cells.counts, k=2)
    widget = views.explore(cells, sl.fit(cells, dim=3), method=method)
    widget._provider.fits.project = umap_worker.project  # where UMAP starts quickly
    widget.set_state(STATE)
    fits = Refitter(cells.counts, {}, umap_worker.project)
    grid = {"objectives": (), "ks": (12,), "dims": (10,), "steps": (), "quotes": True}
    site = Site(fits, FitSettings(k=25, dim=4), "", "", method, STATE["cell"], **grid)
    files.write_folder(site, tmp_path, lambda *_: None)

    with browser.new_page() as notebook, browser.new_page() as published:
        published.goto(f"{(tmp_path / 'index.html').as_uri()}#/?{QUERY}")
        for page in in_a_notebook(notebook, widget), published:
            found, said = numbers(page)
            assert said == said_in_app
            for name, values in in_app.items():
                assert_allclose(found[name], values, rtol=1e-6, atol=1e-7, err_msg=name)
