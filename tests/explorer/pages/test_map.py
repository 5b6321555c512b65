"""The word map under the hand, in Chromium."""

import re

import pytest

from browsing import expect, figure, labels, of_figure, settle, where


def marked(page, part):
    return of_figure(page, "map", f"f => f.places.{part}.map(i => f.places.words[i])")


def test_search_flies_to_a_word_and_offers_spellings(visit, planted_model):
    page = visit("map?corpus=planted&map=pca")
    box = page.get_by_placeholder("Find a word")
    box.fill("piano")
    box.press("Enter")
    settle(page)
    assert marked(page, "related") == list(planted_model.neighbors("piano").index)
    assert "piano" in labels(page)
    assert of_figure(page, "map", "f => f.camera.zoom") > 2
    box.fill("pianno")
    box.press("Enter")
    expect(page.locator(".stMain .sl-notice:not(:empty)")).to_contain_text("Did you mean 'piano'")


def test_the_wheel_brings_more_labels_and_an_analogy_zooms_to_its_arrows(visit):
    page = visit("map")
    before = labels(page)
    page.mouse.move(*before["world"] if "world" in before else next(iter(before.values())))
    page.mouse.wheel(0, -500)
    assert len(set(labels(page)) - set(before)) > 20

    ends = labels(visit("map?analogy=france+french+spain"))
    assert {"france", "french", "spain", "spanish"} <= set(ends)


@pytest.mark.parametrize("dims", [2, 3])
def test_a_click_or_a_tap_picks_the_word_whose_label_is_under_it(visit, dims):
    page = visit(f"map?corpus=planted&map=pca&map_dims={dims}", has_touch=True)
    for index, press in (
        (3, page.mouse.click),
        (-1, page.touchscreen.tap),
        (-2, page.touchscreen.tap),
    ):
        word, place = list(labels(page).items())[index]
        press(*place)
        settle(page)
        assert where(page)[1]["word"] == word


def test_a_lasso_or_a_picked_word_becomes_the_heatmaps_words(visit, planted_model):
    page = visit("?corpus=planted&map=pca&word=piano")
    page.get_by_role("button", name="Show this word and its neighbours").click()
    settle(page)
    near = ["piano", *planted_model.neighbors("piano").index]
    assert of_figure(page, "weights", "f => f.block.words") == near

    page.get_by_role("button", name="Show everything").click()
    labels(page)
    page.get_by_role("button", name="Draw round").click()
    box = figure(page, "map").locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    page.mouse.down()
    for across, down in (0, 0.3), (0, 0.5), (1, 0.5), (1, 0):
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)
    page.mouse.up()
    settle(page)
    heights = of_figure(page, "map", "f => f.places.words.map((w, i) => [w, f.pixels[2 * i + 1]])")
    caught = of_figure(page, "weights", "f => f.block.words")
    assert caught != near and all(dict(heights)[word] < box["height"] / 2 + 1 for word in caught)


def test_the_keyboard_reaches_a_word(visit):
    page = visit("map?corpus=planted&map=pca", reduced_motion="reduce")
    figure(page, "map").locator("canvas").focus()
    for key in "ArrowLeft", "+", "Enter":
        page.keyboard.press(key)
    assert of_figure(page, "map", "f => f.camera.zoom") == pytest.approx(1.6)  # with no flight
    expect(page).to_have_url(re.compile("word="))
