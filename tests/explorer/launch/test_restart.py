"""The server is killed and started again, under an open page."""

import pytest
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


@pytest.mark.slow
def test_a_second_start_opens_on_the_stored_picture(browser):
    has_values = "document.querySelector('.sl-view:has(figure)')?.view?.heatmaps[1]?.hasValues"
    with running_explorer() as (address, _), opened(browser, address) as page:
        settle(page, seconds=400)
        weights = heatmap_values(page, "weights")
    with running_explorer() as (address, _), opened(browser, address) as page:
        page.wait_for_function(f"() => {has_values}")
        settle(page)
        assert_allclose(heatmap_values(page, "weights"), weights)
        expect(slider(page, "k")).to_be_visible()


def test_an_open_page_goes_on_with_its_settings(browser, tiny_corpus):
    flags = "--port", str(free_port())
    with running_explorer(*flags) as (address, _):
        settle(page := opened(browser, f"{address}/?corpus=tiny&map=pca"))
        slider(page, "k").fill("9")
        settle(page)

    with page, running_explorer(*flags):
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        settle(page)
        assert slider(page, "k").input_value() == "9"
        slider(page, "k").fill("2")
        settle(page)
        assert where(page)[1] == {"corpus": "tiny", "map": "pca", "k": "2"}
        words = of_figure(page, "weights", "f => f.view.theta.real && f.view.block.words")
        wanted = sl.Cells(sl.count(tiny_corpus), k=2).weights(words, words)
        assert_allclose(heatmap_values(page, "weights"), wanted)
