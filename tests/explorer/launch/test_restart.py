"""The server is killed and started again, under an open page."""

from numpy.testing import assert_allclose

import sgnslab as sl
from browsing import SLOW, expect, heatmap_values, listen, of_figure, settle, slider, where
from processes import free_port, running_explorer


def opened(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(SLOW)
    listen(page)
    page.goto(address)
    return page


def test_a_page_goes_on_and_a_new_one_opens_on_the_stored_picture(browser, address, tiny_corpus):
    flags = "--port", str(free_port())  # these servers share the cache of the one at `address`
    with running_explorer(*flags) as (address, _):
        with opened(browser, address) as opening:
            settle(opening)
            weights = heatmap_values(opening, "weights")
        settle(page := opened(browser, f"{address}/?corpus=tiny&map=pca"))
        slider(page, "k").fill("9")
        settle(page)

    with page, running_explorer(*flags):
        with opened(browser, address) as opening:
            opening.wait_for_function(
                "() => document.querySelector('.sl-view:has(figure)')?.view?.heatmaps[1]?.hasValues"
            )
            assert_allclose(heatmap_values(opening, "weights"), weights)
            expect(slider(opening, "k")).to_be_visible()
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        settle(page)
        assert slider(page, "k").input_value() == "9"
        slider(page, "k").fill("2")
        settle(page)
        assert where(page)[1] == {"corpus": "tiny", "map": "pca", "k": "2"}
        words = of_figure(page, "weights", "f => f.view.theta.real && f.view.block.words")
        wanted = sl.Cells(sl.count(tiny_corpus), k=2).weights(words, words)
        assert_allclose(heatmap_values(page, "weights"), wanted)
