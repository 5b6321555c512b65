"""The explorer as a visitor meets it, in Chromium."""

import re

import numpy as np
import pytest

import sgnslab as sl
from browsing import cell_center, click_cell, expect, heatmap_values, plot, settle, slider

PAPER = "corpus=tiny&window_weights=uniform&subsample=none&smoothing=1"


def test_the_first_screen_shows_heatmaps_and_a_map_and_k_moves_them(visit):
    page = visit()
    responses, weights = (np.array(heatmap_values(page, key)) for key in ("responses", "weights"))
    assert 25 <= len(responses) <= 30
    assert plot(page, "map").locator(".point").count() == 1000
    expect(page.get_by_text("UMAP of 1,000 words")).to_be_visible()

    slider(page, "negatives").press("ArrowRight")
    expect(page).to_have_url(re.compile(r"k=6"))
    settle(page)
    seen = responses > 0
    assert (np.array(heatmap_values(page, "responses"))[seen] < responses[seen]).all()
    assert (np.array(heatmap_values(page, "weights")) > weights).all()


def test_a_click_traces_a_cell_with_the_librarys_numbers(visit, tiny_cells):
    words = ["the", "cat", "chases", "king"]
    page = visit(f"?{PAPER}&words={'+'.join(words)}")
    x = tiny_cells.responses(words, words)
    np.testing.assert_allclose(heatmap_values(page, "responses"), x, rtol=1e-6)

    click_cell(page, "responses", 1, 0)
    trace = page.locator(".st-key-trace")
    expect(trace).to_contain_text("Word “cat”, context “the”")
    expect(trace).to_contain_text("occurs 2 times")
    expect(trace).to_contain_text("the cat chases the red ball")
    expect(trace).to_contain_text(f"{x.loc['cat', 'the']:.4g}")
    expect(trace).to_contain_text("Fitted")

    click_cell(page, "weights", 1, 3)
    expect(trace).to_contain_text("never occurs")


def test_the_cell_traced_is_the_one_under_a_quick_pointer_or_a_finger(visit):
    page = visit(f"?{PAPER}&words=the+cat+chases+king&map=pca", has_touch=True)
    first, second, third = (cell_center(plot(page, "weights"), 1, column) for column in (0, 3, 2))
    trace = page.locator(".st-key-trace")
    page.mouse.move(*first)
    page.mouse.click(*second)  # before Plotly's hover has caught up
    expect(trace).to_contain_text("Word “cat”, context “king”")
    settle(page)
    page.touchscreen.tap(*third)
    expect(trace).to_contain_text("Word “cat”, context “chases”")

    page.mouse.click(*first, button="right")
    page.mouse.down()
    page.mouse.move(*second)
    page.mouse.up()
    settle(page)
    expect(trace).to_contain_text("Word “cat”, context “chases”")


def test_settings_survive_a_change_of_page_and_a_reload(visit):
    page = visit(f"?{PAPER}&k=2&dim=3")
    page.get_by_role("link", name="Fit").click()
    expect(page).to_have_url(re.compile(r"/fit\?.*k=2"))
    page.reload()
    expect(page.get_by_role("heading", name="SGNS, k = 2, 3 dimensions")).to_be_visible()
    settle(page)
    sides = page.get_by_test_id("stMetricValue")
    expect(sides).to_have_count(2)
    left, right = (float(text.replace("−", "-")) for text in sides.all_inner_texts())
    assert left < 0
    assert left == pytest.approx(right, rel=1e-11)


def test_the_map_finds_neighbours_and_offers_spellings(visit, planted_model):
    page = visit("map?corpus=planted&map=pca")
    box = page.get_by_placeholder("Find a word")
    box.fill("piano")
    box.press("Enter")
    expect(plot(page, "map").locator(".annotation")).to_have_count(11)
    settle(page)
    marked = set(plot(page, "map").locator(".annotation").all_text_contents())
    assert marked == {"piano", *planted_model.neighbors("piano").index}
    box.fill("pianno")
    box.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Did you mean 'piano'")


def test_the_dimension_stops_at_the_vocabulary(visit, tiny_corpus):
    page = visit("fit?corpus=tiny&dim=200")
    size = len(sl.count(tiny_corpus).words)
    expect(page.get_by_role("heading", name=f"{size} dimensions")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("?corpus=tiny&objective=svd&k=50", "SPPMI is empty at k = 50"),
        ("?corpus=tiny&min_count=99", "min_count=99"),
        ("?corpus=tiny&k=-3", "k=-3 is not valid"),
        ("?corpus=tiny&k=:red[<b>$x$]", "red[<b>$x$] is not valid"),
    ],
)
def test_bad_settings_are_explained(visit, path, message):
    expect(visit(path).get_by_test_id("stMain")).to_contain_text(message)


def test_a_pinned_view_stays_while_k_moves(visit):
    page = visit(f"matrices?{PAPER}")
    before = heatmap_values(page, "Now")
    page.get_by_role("button", name="Pin this view").first.click()
    settle(page)
    slider(page, "negatives").press("ArrowRight")
    expect(page.get_by_role("heading", name="k = 6")).to_be_visible()
    settle(page)
    assert heatmap_values(page, "Pinned") == before != heatmap_values(page, "Now")
