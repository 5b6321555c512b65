"""Every page on a table of pairs, and the colours of a map."""

import io

import numpy as np
import pytest

import sgnslab as sl
from pages import figures_of, finish, run_page, views_of
from sgnslab.reopening import read_again
from sgnslab_explorer.app.compute import saved, stages
from sgnslab_explorer.app.compute.snippet import snippet
from sgnslab_explorer.app.pages.data import pairs
from sgnslab_explorer.app.state import uploads
from sgnslab_explorer.app.state.settings import Settings

COUNTS = np.random.default_rng(0).integers(1, 30, (24, 2))
TALL = "*shop*,drink,count\n" + "".join(
    f"Shop {row},{drink},{COUNTS[row, column]}\n"
    for row in range(len(COUNTS))
    for column, drink in enumerate(["green tea", "milk"])
)


def stream(text, name="sales.csv"):
    file = io.BytesIO(text.encode())
    file.name = name
    return file


@pytest.fixture(scope="module")
def tall():
    return pairs.keep([stream(TALL)], {"kind": "pairs"})


def upload(page, key, text, button=None):
    page.file_uploader(key=key).upload("table.csv", text.encode())
    if button:
        next(each for each in page.button if each.label == button).click()
    assert not finish(page).exception
    return page.session_state["query"]


@pytest.mark.parametrize("title", ["Explore", "Map", "Matrices", "Fit", "Compare"])
def test_a_table_with_two_columns_is_drawn(tall, title):
    page = run_page(title, corpus=tall, window="3")
    assert figures_of(page) > 0
    assert [view["problem"] for view in views_of(page) if view.get("problem")] == []
    assert "Counting" not in [fold.label for fold in page.expander]
    captions = " ".join(each.value for each in page.caption)
    assert r"24 \*shop\*s × 2 drinks" in captions
    assert "ignore the link's `window`" in captions


@pytest.mark.parametrize(
    ("title", "link"),
    [
        ("Word", {}),
        ("Documents", {}),
        ("Learn", {"source": "corpus"}),
        ("Compare", {"question": "dimension"}),
        ("Data", {"solver": "sampled"}),
    ],
)
def test_a_link_to_what_needs_text_says_why(tall, title, link):
    page = run_page(title, corpus=tall, **link)
    said = [each.value for each in page.info] or page.session_state["notices"]
    assert "needs running text" in said[0]


def test_a_file_of_several_kinds_waits_to_be_told_which():
    page, edges = run_page("Data", data="pairs"), "source,target\na,b\nb,c\nc,a\nc,d\n"
    assert upload(page, "pairs_file", edges, "Use this table")["corpus"] == "tiny"
    assert "The file holds" in page.error[0].value

    page.radio(key="pairs_kind").set_value("graph")
    token = upload(page, "pairs_file", edges, "Use this table")["corpus"]
    assert sorted(uploads.find(token).value.corpus.words) == ["a", "b", "c", "d"]
    assert any("Read as a graph" in each.value for each in page.main.caption)


def test_pairs_are_not_taken_for_text():
    page = run_page("Data")
    assert upload(page, "text_files", TALL, "Use these files")["corpus"] == "tiny"
    assert "does not look like text" in page.error[0].value


def test_a_table_too_large_for_the_pages_is_refused():
    diagonal = "user,item\n" + "".join(f"u{i},i{i}\n" for i in range(10_001))
    with pytest.raises(sl.InputError, match="10,001 rows and 10,001 columns"):
        pairs.keep([stream(diagonal)], {"kind": "pairs"})


def test_the_snippet_and_the_saved_model_give_the_same_vectors(tall, tmp_path, monkeypatch):
    settings = Settings.of({"corpus": uploads.find(tall).value, "k": 2, "smoothing": 1.0})
    shown, names = stages.model(settings).result(), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sales.csv").write_text(TALL)
    exec(snippet(settings, COUNTS.shape), names)
    np.testing.assert_array_equal(names["vectors"], shown.word_vectors)

    model = sl.load_model(io.BytesIO(shown.to_bytes()))
    token = saved.keep(model, read_again(model, "sales.csv"), "model.npz", ("sales.csv",))
    opened = Settings.of({"corpus": uploads.find(token).value})
    assert stages.model(opened).result() is model
    refit = Settings.of({"corpus": uploads.find(token).value, "seed": 1})
    exec(snippet(refit, COUNTS.shape), names)
    np.testing.assert_array_equal(names["vectors"], stages.model(refit).result().word_vectors)


def test_the_words_of_a_text_are_coloured_by_an_uploaded_column():
    page = run_page("Map")
    words = views_of(page)[0]["places"]["words"][:4]
    table = "word,kind\n" + "".join(f"{word},kind {i % 2}\n" for i, word in enumerate(words))
    assert upload(page, "colors_file", table)["map_color"] == "kind"
    assert "kind 1" in str(views_of(page)[0]["places"])
