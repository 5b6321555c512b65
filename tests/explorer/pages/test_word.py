"""The Word page, and a saved model opened again."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import sgnslab as sl
from browsing import expect, heatmap_values, labels, of_figure, settle, slider, turn_to, where
from office import paragraph, word_file
from pages import run_page
from sgnslab_explorer.app.compute import saved
from sgnslab_explorer.app.pages.word import parts
from speakers import WORDS, speeches

pytestmark = pytest.mark.slow


def text_of(page):
    return " ".join(each.value for each in [*page.markdown, *page.info, *page.warning])


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"word": "internet"}, "rests on 39 uses"),
        ({"ask": "why", "word": "herself", "other": "france"}, "Both occur near"),
        ({"ask": "groups", "by": "year", "cuts": "at 1933"}, "differs by year"),
        ({"ask": "groups", "by": "party", "only": "year=1933.."}, "no clear difference"),
        ({"ask": "axes", "bottom": "poor", "top": "rich"}, "Toward"),
        ({"ask": "groups"}, "The independent unit is “president”"),
        ({"ask": "groups", "cluster": "each document"}, "The independent unit is the document"),
        ({"ask": "axes", "word": "sputnik"}, "With no interval"),
        ({"ask": "passages", "word": "internet"}, "has 39 such uses"),
        ({"objective": "svd"}, "needs an SGNS model"),
        ({"corpus": "tiny", "ask": "shifts"}, "no metadata"),
    ],
    ids=str,
)
def test_each_question_is_answered_in_a_sentence(query, said):
    assert said in text_of(run_page("Word", **{"corpus": "sotu", "k": "5"} | query))


def test_row_numbers_and_names_are_not_the_usual_comparison():
    rows = np.arange(60)
    table = {
        "id": rows + 1,
        "file": rows.astype(str),
        "speaker": rows // 3,
        "side": rows // 30,
    }
    offered, usual = parts.comparisons(pd.DataFrame(table))
    assert (offered, usual) == (["file", "speaker", "side"], "side")


def test_a_word_outside_the_vocabulary_is_placed_on_the_map(visit):
    page = visit("word?map=pca")
    page.get_by_role("textbox", name="Word").fill("Internet")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.get_by_text("rests on 39 uses")).to_be_visible()
    assert "internet" in labels(page)


def write_interviews(folder):
    """Eight speakers a party, with four files each. One party gives a word a second meaning."""
    parties = ["Red"] * 8 + ["Blue"] * 8
    tokens = speeches(parties, 0, runs=40)
    tokens[8:][np.isin(tokens[8:], [13, 14])] = 0
    spelled = np.array(["bank", *WORDS[1:]])
    folder.mkdir()
    rows = []
    for speaker, number in np.ndindex(tokens.shape[:2]):
        name, text = f"{speaker}-{number}.docx", " ".join(spelled[tokens[speaker, number]])
        (folder / name).write_bytes(word_file(paragraph(text)))
        rows.append({"file": name, "speaker": f"Speaker {speaker}", "party": parties[speaker]})
    pd.DataFrame(rows).to_csv(folder / "metadata.csv", index=False)


def test_a_folder_of_word_files_gets_an_answer_that_names_the_unit(visit, tmp_path):
    write_interviews(tmp_path / "interviews")
    page = visit("data?corpus=tiny")
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "interviews")
    settle(page)
    page.get_by_role("button", name="Use this folder").click()
    expect(page.get_by_role("heading", name="now uses: interviews")).to_be_visible()
    turn_to(page, "Study a text", "Word")
    page.get_by_role("radio", name="What differs most").click()
    answer = page.locator(".st-key-answer")
    unit = "The independent unit is “speaker”, with 8 in “Red” and 8 in “Blue”."
    expect(answer).to_contain_text(unit)
    expect(page.locator("[role=grid] tbody td").first).to_have_text("bank")

    page.get_by_role("radio", name="By group").click()
    settle(page)
    page.get_by_role("textbox", name="Word").fill("bank")
    page.keyboard.press("Enter")
    expect(answer).to_contain_text("“bank” differs by party")
    expect(answer).to_contain_text(unit)
    print(answer.inner_text(), page.url)


def test_a_saved_model_opens_on_its_own_vectors_and_settings(visit, planted_corpus):
    model = sl.fit(sl.Cells(sl.count(planted_corpus, window=2), k=3), dim=4, max_steps=2)
    page = visit("data?corpus=tiny&data=vectors&map=pca")
    file = {"name": "m.npz", "mimeType": "application/zip", "buffer": model.to_bytes()}
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input[type=file]").first.set_input_files(file)
    settle(page)
    page.get_by_role("button", name="Open this file").click()
    expect(page.get_by_role("heading", name="Every page now uses: m.npz")).to_be_visible()
    settle(page)
    assert set(where(page)[1]) == {"corpus", "map"}, "Any other setting would cause a refit."
    page = visit("?" + page.url.partition("?")[2])
    assert slider(page, "k").input_value() == "3"
    rows = model.index.rows(of_figure(page, "predicted", "f => f.view.block.words"))
    W, C = model.factors
    assert_allclose(heatmap_values(page, "predicted"), expit(W[rows] @ C[rows].T), atol=1e-5)


def test_the_fit_page_says_how_a_saved_model_really_began_and_ended(planted_corpus):
    cells = sl.Cells(sl.count(planted_corpus), k=3)
    model = sl.fit(cells, dim=4, on_step=lambda step: step.step == 2)
    page = run_page("Fit", corpus=saved.keep(model, planted_corpus, "m.npz"), k="3")
    assert "**2 steps**" in text_of(page) and "stopped early" in text_of(page)
    assert not any("It began from" in each.value for each in page.caption)


def test_a_saved_model_keeps_its_solvers_options_until_the_solver_changes(planted_corpus):
    cells = sl.Cells(sl.count(planted_corpus))
    model = sl.fit(cells, dim=4, options={"weighted": False})
    token = saved.keep(model, planted_corpus, "m.npz")
    page = run_page("Fit", corpus=token, k="5")
    assert "without weights" in page.header[0].value
    assert f"explained **{cells.deviance_explained(*model.factors):.1%}**" in text_of(page)
    assert "without weights" in run_page("Fit", corpus=token, k="3").header[0].value
    page = run_page("Fit", corpus=token, k="5", solver="columns")
    assert page.header[0].value.startswith("SGNS, k = 5") and "its schedule" in text_of(page)
