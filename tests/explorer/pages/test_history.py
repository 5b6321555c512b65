"""The address bar in a browser: Back, cameras, reloads, and boxes that keep what was typed."""

import re

from browsing import expect, figure, of_figure, settle, slider, where

SMALL = {"corpus": "tiny", "map": "pca"}


def entries(page):
    return page.evaluate("history.length")


def type_in(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_only_a_change_of_view_adds_an_entry_to_the_history(visit):
    page = visit("map?corpus=tiny&map=pca&k=0")
    assert (where(page)[1], entries(page)) == (SMALL, 2)  # the first is the blank page
    figure(page, "map").get_by_role("button", name="Zoom in").click()
    settle(page)
    assert ("map_camera" in where(page)[1], entries(page)) == (True, 2)
    copy = visit(page.url.split("/", 3)[3])
    assert of_figure(copy, "map", "f => f.view.state.map_camera") == [
        float(each) for each in where(page)[1]["map_camera"].split()
    ]

    before = where(page)
    type_in(page, "Analogy", "King qeen cat")
    expect(page.locator(".sl-notice").filter(has_text="qeen")).to_be_visible()
    expect(page.get_by_label("Analogy")).to_have_value("King qeen cat")
    assert entries(page) == 3
    with page.expect_event("load"):
        page.evaluate("history.back()")
    settle(page)
    assert where(page) == before

    of_figure(page, "map", "f => f.view.change({ words: ['cat', 'dog'] }, true)")
    expect(figure(page, "responses")).to_be_visible()
    assert of_figure(page, "responses", "f => f.block.words") == ["cat", "dog"]


def test_a_reload_with_two_uploads_keeps_the_view(visit):
    page = visit("data?corpus=tiny&map=pca")
    for text in "herons watch otters\notters watch minnows", "red kites fly\nblue kites fall":
        page.get_by_role("textbox", name="Paste text").fill(text)
        page.get_by_role("button", name="Use this text").click()
        settle(page)
    wanted = where(page)[1] | {"word": "kites", "phrases": "red_kites"}
    page.goto(page.url.replace("/data?", "/map?") + "&word=kites&phrases=red_kites")
    settle(page)
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value(re.compile("^2 · red kites"))
    assert where(page)[1] == wanted


def test_on_a_phone_the_sliders_stand_above_the_picture(visit):
    page = visit("?corpus=tiny&map=pca", size=(390, 844), is_mobile=True, has_touch=True)
    control, picture = slider(page, "k").bounding_box(), figure(page, "responses").bounding_box()
    assert 0 <= control["x"] < control["x"] + control["width"] <= 390
    assert control["y"] + control["height"] <= picture["y"] < 500
