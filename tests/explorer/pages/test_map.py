"""The word map under the hand, in Chromium."""

import re

import pytest

from browsing import expect, figure, labels, of_figure, settle, where


def search(page, box, text):
    page.get_by_placeholder(box).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_the_keyboard_and_the_search_box_reach_a_word(visit, planted_model):
    page = visit("map?corpus=planted&map=pca", reduced_motion="reduce")
    figure(page, "map").locator("canvas").focus()
    for key in "ArrowLeft", "+", "Enter":
        page.keyboard.press(key)
    assert of_figure(page, "map", "f => f.camera.zoom") == pytest.approx(1.6)  # with no flight
    expect(page).to_have_url(re.compile("word="))

    search(page, "Find a word", "piano")
    related = of_figure(page, "map", "f => f.places.related.map(i => f.places.words[i])")
    assert related == list(planted_model.neighbors("piano").index)
    assert "piano" in labels(page)
    assert of_figure(page, "map", "f => f.camera.zoom") > 2
    word, place = list(labels(page).items())[1]
    page.mouse.click(*place)
    settle(page)
    assert where(page)[1]["word"] == word
    search(page, "Find a word", "pianno")
    expect(page.locator(".stMain .sl-notice:not(:empty)")).to_contain_text("Did you mean 'piano'")


def test_the_wheel_brings_more_labels_and_an_analogy_zooms_to_its_arrows(visit):
    page = visit("map", reduced_motion="reduce")
    before = labels(page)
    page.mouse.move(*before["world"] if "world" in before else next(iter(before.values())))
    page.mouse.wheel(0, -500)
    assert len(set(labels(page)) - set(before)) > 20
    expect(page).to_have_url(re.compile("map_camera="))

    search(page, "Analogy", "france french spain")
    assert {"france", "french", "spain", "spanish"} <= set(labels(page))
    assert "map_camera" not in where(page)[1]


def test_a_lasso_or_a_picked_word_becomes_the_heatmaps_words(visit, planted_model):
    page = visit("?corpus=planted&map=pca&word=piano", reduced_motion="reduce")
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
