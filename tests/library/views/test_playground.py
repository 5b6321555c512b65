"""The playground's training against `paper.py`, and its gestures."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from browsing import expect, grip, heatmap_values
from sgnslab import paper
from sgnslab.views import playgrounds
from sgnslab.views.script import script
from sgnslab_explorer.lesson.text import SENTENCES, Text

HOST = """([data, state]) => {
    const view = modules.mount.mount(document.body,
        (changes) => view.show(data, Object.assign(state, changes)));
    view.show(data, state);
}"""
LOSS = "document.querySelector('.sl-view').view.loss"


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 760})
    errors = []
    page.on("pageerror", errors.append)
    page.evaluate(f"() => {{ window.modules = ({script()})(); }}")
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def playground(page):
    page.evaluate(HOST, [playgrounds.playground(600), playgrounds.START | {"text": SENTENCES}])
    page.wait_for_function(LOSS)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize(
    "text",
    [
        SENTENCES,
        "Don’t re-read 1,000.5 CAFÉS\nalone\nहिन्दी भाषा a_b",
        "猫が魚を食べる\n犬が肉を食べる",
    ],
)
@pytest.mark.parametrize(("k", "window", "ridge"), [(1, 1, 0), (7, 4, 0.3)])
def test_counts_loss_and_gradient_are_the_papers(page, text, k, window, ridge):
    corpus = Text.typed(text).corpus
    W, C = np.random.default_rng(k).normal(size=(2, len(corpus.spellings), 2))
    found = page.evaluate(
        """([text, k, window, ridge, vectors]) => {
            const { training: t, sentences: s } = modules;
            const sentences = s.sentencesOf(text), { words } = s.vocabularyOf(sentences, 99);
            const n = t.counts(sentences, words, window);
            const problem = { ...t.responsesAndWeights(n, k), ridge };
            return { words, n, loss: t.loss(problem, vectors), ...t.gradient(problem, vectors) };
        }""",
        [text, k, window, ridge, {"W": W.tolist(), "C": C.tolist()}],
    )
    n = paper.counts(corpus.documents(), corpus.spellings, window=window)
    problem = *paper.responses_and_weights(n, k=k), W, C
    assert (found["words"], found["n"]) == (corpus.spellings, n.tolist())
    assert found["loss"] == pytest.approx(paper.loss(*problem, ridge=ridge), rel=1e-12)
    assert_allclose([found["W"], found["C"]], paper.gradient(*problem, ridge=ridge), atol=1e-11)


def test_word2vecs_mean_update_is_the_whole_gradient_over_the_pairs(page, tiny_corpus):
    n = paper.counts(tiny_corpus.documents(), tiny_corpus.spellings, window=3)
    run = page.evaluate(
        "n => { const run = new modules.run.Run(n, 3); run.addToAverage(4, 4e5); return run; }",
        n.tolist(),
    )
    W, C = (np.array(run["vectors"][side]) for side in "WC")
    whole = -np.array(paper.gradient(*paper.responses_and_weights(n, k=4), W, C)) / n.sum()
    assert_allclose(
        np.array([run["average"]["total"][side] for side in "WC"]) / 4e5, whole, atol=0.004
    )


@pytest.mark.parametrize(
    ("n", "m", "ridge"), [(3, 1, 0), (0, 2, 0.1), (5, 1, 1), (1, 2, 3), (1, 9, 0.3)]
)
def test_one_cells_best_theta_is_its_minimum(page, n, m, ridge):
    theta = np.linspace(-8, 8, 160_001)
    loss = n * np.logaddexp(0, -theta) + m * np.logaddexp(0, theta) + ridge * np.abs(theta)
    best = page.evaluate("cell => modules.cell_loss.bestTheta(...cell)", [n, m, ridge])
    assert best == pytest.approx(theta[loss.argmin()], abs=1e-3)


def test_a_drag_moves_one_row_and_play_brings_the_loss_down_again(playground):
    page = playground
    press(page, "Play")
    page.wait_for_function(f"{LOSS} < 232")
    press(page, "Pause")
    before, (x, y) = heatmap_values(page, "rebuilt"), grip(page, "vectors", "W", "gold")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 150, y - 250, steps=4)
    changed = (heatmap_values(page, "rebuilt") != before).any(axis=1)
    assert changed.sum() == 1 and page.evaluate(LOSS) > 235
    expect(page.locator(".sl-pulls")).to_contain_text("“gold”")
    page.mouse.up()
    press(page, "Play")
    page.wait_for_function(f"{LOSS} < 232")


def test_one_pair_is_written_out_and_its_average_agrees(playground):
    press(playground, "One pair")
    expect(playground.locator(".sl-pulls tr")).to_have_count(1 + 2 + 1)
    press(playground, "Average")
    expect(playground.locator(".sl-total")).to_contain_text("504,830 draws")
    cells = playground.locator(".sl-pulls td:last-child").all_inner_texts()
    whole, mean = (eval(each.replace("−", "-")) for each in cells)
    assert mean == pytest.approx(whole, abs=0.002)


def test_typed_sentences_are_counted_and_too_few_are_explained(playground):
    box = playground.get_by_role("textbox")
    box.fill("alone")
    expect(playground.get_by_role("alert")).to_contain_text("no pairs")
    box.fill("<b> otters eat\nseals eat")
    expect(playground.get_by_role("alert")).to_be_hidden()
    assert heatmap_values(playground, "observed").shape == (4, 4)
    box.fill(" ".join(f"w{i}" for i in range(30)))
    expect(playground.get_by_role("alert")).to_contain_text("commonest 24")
