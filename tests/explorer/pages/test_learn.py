"""The lesson, taken as a student takes it."""

import re

import pytest

from browsing import expect, heatmap_values, plot, settle
from manual import ROOT
from pages import run_page
from sgnslab_explorer.pages.learn import STEPS

ANSWERS = [
    "“dog”",
    "2",
    "How common it is",
    "Longer, less blue",
    "Left, by log 2",
    "Its word vector",
    "Weighted logistic PCA",
    "Yes, all five",
    "The heavy cells",
    "Nearly the same",
    "It rises",
    "Weights",
    "All ones",
]


def test_a_student_walks_through_every_step(visit):
    page = visit("learn")
    question = page.locator(".st-key-question")
    for number, (step, answer) in enumerate(zip(STEPS, ANSWERS, strict=True), 1):
        expect(page.get_by_role("heading", name=f"{number} · {step.TITLE}")).to_be_visible()
        settle(page)
        expect(question).not_to_contain_text("Yes.")
        question.get_by_text(answer, exact=True).click()
        expect(question).to_contain_text("Yes.")
        settle(page, calm=0)
        assert page.locator(".katex-error").count() == 0
        assert page.get_by_test_id("stMain").evaluate("m => m.scrollHeight - m.clientHeight") < 20
        if number < len(STEPS):
            page.locator(".st-key-next button").first.click()


def test_the_window_steps_and_plays_without_the_server(visit):
    page = visit("learn?step=2")
    figure = plot(page, "window")
    expect(figure).to_contain_text("token 1 of 34")
    page.context.set_offline(True)
    figure.get_by_text("Play").click(force=True)
    # At every repaint: `expect` looks too seldom for a frame that soon passes.
    page.wait_for_function("p => /token 4 of 34/.test(p.textContent)", arg=figure.element_handle())
    figure.get_by_text("Pause").click(force=True)
    counted = sum(map(sum, heatmap_values(page, "window")))
    at = int(re.search(r"token (\d+)", figure.text_content())[1])
    figure.get_by_text("Step", exact=True).click(force=True)
    expect(figure).to_contain_text(f"token {at + 1} of 34")
    assert sum(map(sum, heatmap_values(page, "window"))) > counted


@pytest.mark.parametrize(
    "query",
    [{"text": "a b c d\n=SUM(A1) <b> $x$ 1984\nlonely"}, {"source": "corpus", "corpus": "planted"}],
    ids=["edited", "corpus"],
)
@pytest.mark.parametrize("step", range(1, len(STEPS) + 1))
def test_every_step_runs_on_other_text(step, query):
    page = run_page("Learn", step=str(step), **query)
    assert any("Predict" in text.value for text in page.markdown)


def test_too_little_text_is_explained():
    assert "four different words" in run_page("Learn", text="a b").warning[0].value


def test_every_link_in_the_teaching_notes_opens_its_step():
    notes = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    steps = {int(step) for step in re.findall(r"/learn\?step=(\d+)", notes)}
    assert steps == set(range(1, len(STEPS) + 1))
