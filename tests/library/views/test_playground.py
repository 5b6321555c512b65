"""The playground's training against `paper.py`, its gestures, and those of the lesson's steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from browsing import cell_center, expect, grip, heatmap_values, slider
from sgnslab import paper
from sgnslab.views import palette, playgrounds
from sgnslab.views.script import script
from sgnslab_explorer.lesson import screens
from sgnslab_explorer.lesson.text import SENTENCES, Choices, Text

HOST = """([data, state]) => {
    window.view?.remove();
    window.view = modules.mount.mount(document.body,
        (changes) => view.show(data, Object.assign(state, changes)));
    view.show(data, state);
}"""
VIEW = "document.querySelector('.sl-view').view"
LOSS = f"{VIEW}.loss"
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def shared_page(browser):
    with browser.new_page() as page:
        page.set_content("<!doctype html>")
        page.evaluate(f"() => {{ window.modules = ({script()})(); }}")
        yield page


@pytest.fixture
def page(shared_page):
    errors = []
    shared_page.on("pageerror", errors.append)
    shared_page.set_viewport_size({"width": 1200, "height": 760})
    yield shared_page
    shared_page.evaluate("window.view?.remove()")
    assert errors == []


@pytest.fixture
def playground(page):
    page.evaluate(HOST, [playgrounds.playground(600), playgrounds.START | {"text": SENTENCES}])
    page.wait_for_function(LOSS)
    return page


def show_step(page, step):
    scenes = screens.scenes(Text.typed(), step, Choices(), every=True)
    page.evaluate(HOST, [screens.screen(scenes, 600, "site"), {"step": step} | scenes[0]["chosen"]])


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
    page.evaluate(
        f"const v = {VIEW}; for (let i = 0; i < 500; i++) v.run.descend(v.problemNow); v.refresh()"
    )
    page.wait_for_function(f"{LOSS} < 232")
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
    press(page, "Pause")


def test_the_optimum_is_the_papers_and_the_lessons(playground):
    corpus = Text.typed().corpus
    n = paper.counts(corpus.documents(), corpus.spellings, window=3)
    cells = paper.responses_and_weights(n, k=2)
    best = paper.fit(*cells, steps=1000)
    least, loss = paper.loss(*cells, *best, ridge=0.1), paper.loss(*cells, *best)
    playground.wait_for_function(f"Math.abs({VIEW}.optimum.best?.loss - {least}) < 0.01")
    legend = f"{VIEW}.charts[1].spec.legend[0][0]"
    playground.wait_for_function(f"{legend}.endsWith('{loss:.1f} + {least - loss:.1f}')")
    assert f"{loss:.1f}" in str(screens.scenes(Text.typed(), 7, Choices())[0]["question"])


def test_one_pair_follows_the_chosen_word_and_its_average_is_the_whole_gradient(playground):
    page = playground
    press(page, "One pair")
    expect(page.locator(".sl-pulls tr")).to_have_count(1 + 2 + 1)
    x, y = grip(page, "vectors", "W", "queen")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 20, y - 20, steps=2)
    page.mouse.up()
    expect(page.locator(".sl-pulls")).to_contain_text("next update to “queen”")
    press(page, "Average")
    expect(page.locator(".sl-total")).to_contain_text("504,830 draws")
    expect(page.locator(".sl-pulls")).to_contain_text("mean update to “queen”")
    cells = page.locator(".sl-pulls td:last-child").all_inner_texts()
    whole, mean = (eval(each.replace("−", "-")) for each in cells)
    assert mean == pytest.approx(whole, abs=0.002)

    run = page.evaluate(f"{VIEW}.run")
    n, W, C = map(np.array, [run["n"], run["vectors"]["W"], run["vectors"]["C"]])
    whole = -np.array(paper.gradient(*paper.responses_and_weights(n, k=2), W, C)) / n.sum()
    totals = np.array([run["average"]["total"][side] for side in "WC"])
    assert_allclose(totals / 504_830, whole, atol=0.004)


def test_on_a_low_screen_heatmaps_are_large_and_pulls_have_their_colours(playground):
    assert playground.locator("[data-name=missed] .sl-plot").bounding_box()["width"] > 200
    arrows = playground.evaluate(f"{VIEW}.charts[0].spec.marks[0].colors")[:-1]  # less the ridge
    assert set(arrows) <= set(palette.SIGNED_SCALE)


def test_typed_sentences_are_counted_and_too_few_are_explained(playground):
    box = playground.get_by_role("textbox")
    box.fill("alone")
    expect(playground.get_by_role("alert")).to_contain_text("no pairs")
    box.fill("<b> otters eat\nseals eat")
    expect(playground.get_by_role("alert")).to_be_hidden()
    assert heatmap_values(playground, "observed").shape == (4, 4)
    box.fill(" ".join(f"w{i}" for i in range(30)))
    expect(playground.get_by_role("alert")).to_contain_text("commonest 24")


def test_theta_can_be_dragged(page):
    show_step(page, 14)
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


def test_a_cell_of_the_table_can_be_flipped(page):
    show_step(page, 17)
    before = heatmap_values(page, "rebuilt")[0, 5]
    page.mouse.click(*cell_center(page, "observed", 0, 5))
    page.wait_for_function(f"{VIEW}.heatmaps[1].values[5] > {before + 0.2}")
    press(page, "words")
    assert heatmap_values(page, "observed")[0, 5] == 1


def test_another_word_asks_a_new_question(page):
    show_step(page, 6)
    press(page, "Its word vector")
    expect(page.locator(".sl-question")).to_contain_text("Yes.")
    page.get_by_role("combobox", name="Word").select_option("king")
    expect(page.locator(".sl-prose")).to_contain_text("“king”")
    expect(page.locator(".sl-question")).not_to_contain_text("Yes.")


def test_on_a_phone_every_number_is_drawn_and_the_proof_fits(page):
    page.set_viewport_size(PHONE)
    show_step(page, 1)
    drawn, labels = page.evaluate(
        f"""() => {{
            const [chart] = {VIEW}.charts, context = chart.canvas.getContext("2d"), drawn = [];
            context.fillText = (text) => drawn.push(text);
            chart.view.redraw();
            return new Promise((done) => requestAnimationFrame(() =>
                done([drawn, chart.spec.marks.flatMap((mark) => mark.labels ?? [])])));
        }}"""
    )
    assert any("−" in each for each in labels) and drawn[-len(labels) :] == labels

    show_step(page, 8)
    table, turn = page.locator(".sl-table"), page.get_by_role("button", name="Next").last
    assert table.evaluate("t => t.parentElement.scrollWidth <= t.parentElement.clientWidth")
    assert turn.bounding_box()["y"] > table.bounding_box()["y"]
    turn.click()
    expect(page.get_by_role("heading", name="Few dimensions")).to_be_in_viewport()


def test_the_constant_is_explained_only_while_words_and_contexts_are_apart(page, playground):
    said = page.locator(".sl-sides")
    expect(said).to_be_hidden()
    page.evaluate(f"""() => {{ const view = {VIEW};
        for (let i = 0; i < 500; i++) view.run.descend(view.problemNow);
        view.refresh(); }}""")
    expect(said).to_be_visible()
    page.evaluate(f"{VIEW}.run.vectors.W[0] = {VIEW}.run.vectors.C[0]; {VIEW}.refresh()")
    expect(said).to_be_hidden()
