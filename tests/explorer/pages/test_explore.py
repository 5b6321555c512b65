"""The explorer as a visitor meets it, in Chromium."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import sgnslab as sl
from browsing import (
    cell_center,
    click_cell,
    expect,
    figure,
    heatmap_values,
    of_figure,
    settle,
    slider,
    turn_to,
    where,
)

PAPER = "corpus=tiny&window_weights=uniform&subsample=none&smoothing=1"


def test_the_first_screen_shows_the_whole_claim_without_scrolling(visit):
    page = visit()
    expect(page.get_by_text("UMAP of 1,000 words")).to_be_visible()
    for name in "responses", "weights", "predicted", "map":
        box = figure(page, name).bounding_box()
        assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366
    responses, fitted = (heatmap_values(page, name) for name in ("responses", "predicted"))
    assert np.corrcoef(responses.ravel(), fitted.ravel())[0, 1] > 0.9
    assert int(re.search(r"(\d+)%", figure(page, "map").inner_text())[1]) >= 36


def test_a_drag_of_k_is_exact_with_no_server_and_then_settles(visit, planted_counts):
    page = visit("?corpus=planted&map=pca&cell=piano+song")
    settle(page, previews=True)
    words, box = of_figure(page, "weights", "f => f.block.words"), slider(page, "k").bounding_box()
    places = of_figure(page, "map", "f => [...f.positions.goal]")
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in 0.3, 0.7:
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        cells = sl.Cells(planted_counts, k=int(slider(page, "k").input_value()))
        assert_allclose(heatmap_values(page, "responses"), cells.responses(words, words), 1e-12)
        assert_allclose(heatmap_values(page, "weights"), cells.weights(words, words), 1e-12)
        expect(page.locator(".sl-trace")).to_contain_text(f"Negatives, {cells.k:g} ×")
        expect(figure(page, "predicted")).to_contain_text("Preview")
    assert "k" not in where(page)[1]
    assert of_figure(page, "map", "f => [...f.positions.goal]") != places
    page.mouse.up()
    settle(page)
    assert where(page)[1]["k"] == f"{cells.k:g}"
    model = sl.fit(cells, start=sl.fit(sl.Cells(planted_counts)))
    theta = model.fitted(*[model.index.rows(words)] * 2)
    assert_allclose(heatmap_values(page, "predicted"), expit(theta), atol=1e-6)


def test_the_trace_adds_up(visit):
    page = visit("matrices?words=gold+silver+peace+the+of")
    for row, column in (0, 1), (2, 0), (3, 4):
        click_cell(page, "responses", row, column)
        values, total = page.locator(".sl-trace td").all_inner_texts()[:-2], 0
        for text in values:
            number = float(re.sub(r"[=+, ]", "", text).replace("−", "-"))
            if text.startswith("="):
                assert number == pytest.approx(total, rel=2e-3)
            total = number if text.startswith("=") else total + number
        assert sum(text.startswith("=") for text in values) == 2


def test_on_a_phone_a_swipe_scrolls_and_the_trace_opens_in_view(visit):
    page = visit("?corpus=planted&map=pca", size=(390, 800), has_touch=True, is_mobile=True)
    main = page.get_by_test_id("stMain")
    x, y = cell_center(page, "responses", 15, 5)
    touch = page.context.new_cdp_session(page)
    for kind, up in ("touchStart", 0), *(("touchMove", up) for up in range(20, 200, 20)):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
    assert main.evaluate("m => m.scrollTop") > 100
    page.touchscreen.tap(*cell_center(page, "predicted", 1, 2))
    settle(page)
    expect(page.locator(".sl-trace h3")).to_be_in_viewport()
    assert main.evaluate("m => m.scrollWidth <= m.clientWidth")


def test_the_words_outlast_one_that_goes_and_the_keyboard_reaches_a_cell(visit):
    page = visit(f"matrices?{PAPER}&words=cat+zebra+dog+king&cell=cat+cat")
    assert of_figure(page, "responses", "f => f.block.words") == ["cat", "dog", "king"]
    expect(page.locator(".stMain .sl-notice")).to_contain_text("zebra")

    figure(page, "responses").locator("canvas").focus()
    for key in "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "Tab":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Save this figure as SVG")).to_be_focused()
    expect(page).to_have_url(re.compile(r"cell=dog\+king"))

    page.get_by_role("button", name="Choose words").click()
    page.get_by_role("button", name="Clear all").click()
    settle(page)
    page.get_by_role("combobox", name="Words, in order").fill("king")
    page.get_by_role("option", name="king").click()
    expect(page).to_have_url(re.compile("words=king($|&)"))


def test_the_pointer_lights_a_cell_and_traces_it_with_the_librarys_numbers(visit, tiny_cells):
    words = ["the", "cat", "chases", "king"]
    page = visit(f"?{PAPER}&words={'+'.join(words)}&map=pca", has_touch=True)
    page.mouse.move(*cell_center(page, "weights", 1, 3))
    lit = "f => [f.view.marks(), f.view.litWords()]"
    assert of_figure(page, "map", lit) == [[{"row": 1, "column": 3}], ["cat", "king"]]
    page.locator(".sl-term-n_w").first.hover()
    expect(page.locator(".stMain .sl-tip")).to_contain_text("whole row")
    assert list(of_figure(page, "map", lit)[0][0]) == ["row"]

    x = tiny_cells.responses(words, words)
    np.testing.assert_allclose(heatmap_values(page, "responses"), x, rtol=1e-6)

    click_cell(page, "responses", 1, 0)
    trace = page.locator(".sl-trace")
    expect(trace).to_contain_text("Word “cat”, context “the”")
    expect(trace).to_contain_text("Occurrences within 5 words 2")
    expect(trace).to_contain_text("the cat chases the red ball")
    expect(trace).to_contain_text(f"{x.loc['cat', 'the']:.4g}")
    expect(trace).to_contain_text("Fitted")

    # The cell is the one under a quick pointer or a finger, and only a plain click traces it.
    first, second, third = (cell_center(page, "weights", 1, column) for column in (0, 3, 2))
    page.mouse.move(*first)
    page.mouse.click(*second)
    expect(trace).to_contain_text("Word “cat”, context “king”")
    expect(trace).to_contain_text("Occurrences within 5 words 0")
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
    page = visit(f"?{PAPER}&k=2&dim=3&map=pca")
    turn_to(page, "Inside the model", "Fit")
    page.get_by_text("Did it converge?", exact=True).click()
    settle(page)
    page.get_by_text("The identity", exact=True).click()
    settle(page)
    expect(page).to_have_url(re.compile(r"/fit\?.*loss=identity"))
    page.reload()
    expect(page.get_by_role("heading", name="SGNS, k = 2, 3 dimensions")).to_be_visible()
    settle(page)
    sides = page.get_by_test_id("stMetricValue")
    expect(sides).to_have_count(2)
    left, right = (float(text.replace("−", "-")) for text in sides.all_inner_texts())
    assert left < 0
    assert left == pytest.approx(right, rel=1e-11)


def test_bad_settings_are_explained(visit):
    page = visit("?corpus=tiny&objective=svd&k=50&map=pca")
    expect(page.get_by_test_id("stMain")).to_contain_text("SPPMI is empty at k = 50")
    main = visit("?corpus=tiny&min_count=99&k=:red[<b>$x$]").get_by_test_id("stMain")
    expect(main).to_contain_text("No word occurs 99 times")
    expect(main).to_contain_text("red[<b>$x$] is not valid")


def test_a_pinned_view_keeps_every_setting_and_has_its_own_trace(visit):
    page = visit("matrices?corpus=tiny&matrix=fitted&ridge=0.7")
    before = heatmap_values(page, "fitted")
    page.get_by_role("button", name="Pin this view").first.click()
    settle(page)
    slider(page, "k").press("ArrowRight")
    page.get_by_role("radio", name="Paper").click()
    settle(page)
    page.get_by_role("combobox", name="Objective").click()
    page.get_by_role("option", name="SGNS-LS").click()
    expect(page.get_by_role("heading", name="Now: SGNS-LS, k = 6")).to_be_visible()
    settle(page)
    assert_allclose(heatmap_values(page, "fitted"), before)
    click_cell(page, "fitted", 0, 1)
    expect(page.locator(".sl-trace").first).to_contain_text("Negatives, 5 ×")
    expect(page.locator(".sl-trace").last).to_contain_text("Negatives, 6 ×")
