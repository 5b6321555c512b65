"""The lesson and the playground in the app, taken as a student takes them."""

import pytest

from browsing import cell_center, expect, grip, heatmap_values, settle, slider, where
from pages import run_page, views_of
from sgnslab_explorer.lesson.outline import STEPS

SCENE = "document.querySelector('.sl-scene').scene.scene"


def test_a_student_walks_through_every_step(visit):
    page, errors = visit("learn"), []
    page.on("pageerror", errors.append)
    question = page.locator(".sl-question")
    for number, step in STEPS.items():
        expect(page.get_by_role("heading", name=step.TITLE)).to_be_visible()
        page.wait_for_function(f"{SCENE}.step === {number}")
        expect(question).not_to_contain_text("Yes.")
        right = page.evaluate(f"{SCENE}.question.right")
        question.get_by_role("button", name=right, exact=True).click()
        expect(question).to_contain_text("Yes.")
        assert page.get_by_test_id("stMain").evaluate("m => m.scrollHeight - m.clientHeight") < 30
        page.keyboard.press("PageDown")
    assert errors == []


def test_figures_answer_without_the_server(visit):
    page = visit("learn?step=2")
    page.context.set_offline(True)
    totals = []
    for _ in range(3):
        page.get_by_role("button", name="Step", exact=True).click()
        totals.append(heatmap_values(page, "counts").sum())
    assert totals == [7, 12, 17]
    page.mouse.click(*cell_center(page, "counts", 0, 2))
    assert where(page)[1] == {"step": "2"}


def test_theta_and_a_cell_of_the_table_can_be_taken_hold_of(visit):
    page = visit("learn?step=14")
    says = page.locator(".sl-says")
    x, y = grip(page, "loss", "theta", "θ")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(0, y, steps=3)
    page.mouse.up()
    expect(says).to_contain_text("At θ = −8.00")
    expect(says).to_contain_text("no lowest point")
    slider(page, "Ridge").fill("4")
    expect(says).to_contain_text("lowest at θ = −2.94")  # where 2 σ(θ) = 0.1

    page.get_by_role("combobox", name="Step").select_option("A yes/no table")
    settle(page)
    before = heatmap_values(page, "rebuilt")[0, 5]
    page.mouse.click(*cell_center(page, "observed", 0, 5))
    page.wait_for_function(
        f"document.querySelector('.sl-view').view.heatmaps[1].values[5] > {before + 0.2}"
    )
    page.get_by_role("button", name="words", exact=True).click()
    assert heatmap_values(page, "observed")[0, 5] == 1


def test_a_term_is_defined_under_the_pointer_on_any_page(visit):
    page = visit("learn?step=3")
    page.locator("strong", has_text="SGNS").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("skip-gram with negative sampling")
    page.locator(".sl-prose .sl-term-noise").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("P(c): the chance")
    page = visit("?corpus=tiny")
    page.locator(".sl-map .sl-note").hover(position={"x": 10, "y": 12})
    expect(page.locator(".sl-definition")).to_contain_text("flat map")


def test_the_playgrounds_link_keeps_its_sentences_and_settings(visit):
    page = visit("playground")
    page.get_by_role("textbox").fill("otters eat clams\nseals eat fish")
    slider(page, "k").fill("7")
    page.get_by_role("button", name="Off", exact=True).click()
    settle(page)
    kept = {"text": "otters eat clams\nseals eat fish", "lesson_k": "7", "lesson_weighted": "false"}
    assert where(page)[1] == kept


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_every_step_runs_on_a_corpus(step):
    (view,) = views_of(run_page("Learn", step=str(step), source="corpus", corpus="planted"))
    assert view["details"]["scenes"][0]["step"] == step


def test_a_word_that_has_gone_is_replaced_and_named():
    (view,) = views_of(run_page("Learn", lesson_word="zebra"))
    assert "no “zebra”, so “cat” is followed" in view["details"]["scenes"][0]["source"]
