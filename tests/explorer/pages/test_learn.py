"""The lesson and the playground in the app, taken as a student takes them."""

import pytest

from browsing import cell_center, expect, heatmap_values, settle, slider, where
from pages import run_page, views_of
from sgnslab_explorer.lesson.outline import STEPS

SCENE = "document.querySelector('.sl-scene').scene.scene"
# The step's title, its question before and after the right answer, and how far the page scrolls.
ANSWER = f"""async () => {{
    const [box, main] = [".sl-question", ".stMain"].map((each) => document.querySelector(each));
    const before = box.innerText, {{ right }} = {SCENE}.question;
    [...box.querySelectorAll("button")].find((each) => each.innerText === right).click();
    await new Promise(requestAnimationFrame);
    const title = document.querySelector(".sl-scene h2").innerText;
    return [title, before, box.innerText, main.scrollHeight - main.clientHeight];
}}"""


def check_that_the_window_slides_without_the_server(page):
    page.context.set_offline(True)
    totals = []
    for _ in range(3):
        page.get_by_role("button", name="Step", exact=True).click()
        totals.append(heatmap_values(page, "counts").sum())
    assert totals == [7, 12, 17]
    page.mouse.click(*cell_center(page, "counts", 0, 2))
    assert where(page)[1] == {"step": "2"}
    page.context.set_offline(False)


def check_that_terms_are_defined_under_the_pointer(page):
    page.locator("strong", has_text="SGNS").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("skip-gram with negative sampling")
    page.locator(".sl-prose .sl-term-noise").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("P(c): the chance")


CHECKS = {
    2: check_that_the_window_slides_without_the_server,
    3: check_that_terms_are_defined_under_the_pointer,
}


def test_a_student_walks_through_every_step(visit):
    page, errors = visit("learn"), []
    page.on("pageerror", errors.append)
    for number, step in STEPS.items():
        page.wait_for_function(f"{SCENE}.step === {number}")
        title, before, after, overflow = page.evaluate(ANSWER)
        assert title == step.TITLE and "Yes." not in before and "Yes." in after
        assert overflow < 30, step.SHORT
        if number in CHECKS:
            CHECKS[number](page)
        page.keyboard.press("PageDown")
    assert errors == []


def test_the_playground_defines_terms_and_its_link_keeps_its_sentences_and_settings(visit):
    page = visit("playground")
    page.get_by_text("This is word2vec").hover(position={"x": 75, "y": 12})
    expect(page.locator(".sl-definition")).to_contain_text("gives each word a vector")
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
