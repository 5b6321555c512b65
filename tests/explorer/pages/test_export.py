"""What a visitor takes away: tables, figures, vectors, and the Python that repeats a view."""

import csv
import io
import struct
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from browsing import expect, figure, heatmap_values, plot, slider
from sgnslab.formats import csv_file
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.compute.snippet import snippet
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText

TINY = Settings(CountSettings("tiny"), k=1)


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("word", ["=SUM(A1)", "+x", "-x", "@x", "\t=1", "\r=1", " =1"])
def test_formulas_stay_text_in_cells_index_and_header(word):
    table = pd.DataFrame({word: [word], "n": [-2]}, index=pd.Index([word], name=word))
    safe = f"'{word}"
    assert rows_of(csv_file.to_bytes(table)) == [[safe, safe, "n"], [safe, safe, -2]]


def test_other_words_and_missing_values_are_left_alone():
    words = ["café", 'a,"b"', "two\nlines", "<b>", "nan"]
    table = pd.DataFrame({"word": words, "x": np.nan})
    assert rows_of(csv_file.to_bytes(table))[1:] == [[word, ""] for word in words]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_numbers_keep_every_digit(dtype):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(40, 5)) * 10.0 ** rng.integers(-30, 30, (40, 5))).astype(dtype)
    assert rows_of(csv_file.to_bytes(pd.DataFrame(values)))[1:] == values.tolist()


def assert_reproduces(settings):
    shown = stages.model(settings).result()
    names = {}
    exec(snippet(settings, (len(shown.words), len(shown.contexts))), names)
    assert names["model"].words == shown.words
    np.testing.assert_array_equal(names["vectors"], shown.word_vectors)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"k": 5, "dim": 300},
        {"k": 2, "dim": 3, "ridge": 0.5, "seed": 7, "smoothing": 1.0},
        {"counting": CountSettings("tiny", 2, "uniform", 9, 1, None)},
        {"counting": CountSettings("tiny", phrases=("red_ball",), find_phrases=True)},
        {"objective": "glove", "options": (("biases", False),)},
        {"objective": "svd"},
        {"solver": "sampled"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_snippet_reproduces_the_vectors(changes):
    assert_reproduces(replace(TINY, **changes))


def test_the_snippet_reads_an_upload_as_the_app_did(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, options = "it's {mine}.txt", {"document": "line", "encoding": "cp1252"}
    (tmp_path / name).write_text("the café is open\nthe shop is shut\n" * 3, encoding="cp1252")
    own = OwnText(sl.read_corpus(name, **options), (name,), options)
    assert_reproduces(replace(TINY, counting=CountSettings(own)))


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button").filter(has=page.get_by_text(label, exact=True)).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def saved_figure(page, holder, folder):
    saved = {}
    for kind in "SVG", "PNG", "HTML":
        holder.hover()
        with page.expect_download() as started:
            holder.get_by_title(f"Save this figure as {kind}").click()
        saved[kind] = folder / started.value.suggested_filename
        started.value.save_as(saved[kind])
    svg = ElementTree.parse(saved["SVG"]).getroot()
    assert struct.unpack(">I", saved["PNG"].read_bytes()[16:20])[0] == 3 * int(svg.get("width"))
    alone = page.context.browser.new_page(offline=True)
    alone.goto(saved["HTML"].as_uri())
    return svg, alone


def test_a_saved_heatmap_is_on_white_and_says_what_it_shows(visit, tmp_path):
    page = visit("matrices?corpus=tiny&k=3&matrix=pmi", color_scheme="dark")
    svg, alone = saved_figure(page, figure(page, "pmi"), tmp_path)
    texts = [text.text for text in svg.findall(".//{*}text")]
    assert texts[:2] == ["PMIα − log k", "Six sentences. SGNS, k = 3, 16 dimensions."]
    assert texts.count("cat") == 2
    fills = [rect.get("fill") for rect in svg.findall(".//{*}rect")]
    values = heatmap_values(page, "pmi")
    assert (fills[0], fills.count("rgb(196,200,207)")) == ("#FFFFFF", np.isinf(values).sum())
    np.testing.assert_array_equal(heatmap_values(alone, "pmi"), values)
    alone.close()


def test_a_saved_chart_is_on_white_and_says_what_it_shows(visit, tmp_path):
    page = visit("fit?corpus=tiny&k=3&check=axes&axes=scree", color_scheme="dark")
    svg, alone = saved_figure(page, plot(page, "scree_Now"), tmp_path)
    assert svg.find("{*}rect").get("fill") == "#FFFFFF"
    assert "share of variance" in "".join(svg.itertext())
    assert "Six sentences. SGNS, k = 3" in "".join(svg.itertext())
    expect(alone.get_by_role("heading")).to_have_text("The principal components")
    expect(alone.locator(".ytitle")).to_have_text("share of variance")
    alone.close()


def test_the_saved_files_hold_the_view_and_outlast_the_runs_around_them(visit, tmp_path):
    page = visit("data?data=export&corpus=tiny&k=1&map=pca&words=cat+dog")
    model = sl.load_model(download(page, "Model file", tmp_path))
    names = {}
    exec(download(page, "Script", tmp_path).read_text(encoding="utf-8"), names)
    np.testing.assert_array_equal(names["vectors"], model.word_vectors)

    def table(label):
        return rows_of(download(page, label, tmp_path).read_bytes())[1:]

    pairs = zip(model.words, model.word_vectors.tolist(), strict=True)
    assert table("Vectors") == [[word, *vector] for word, vector in pairs]
    responses = names["cells"].responses(["cat", "dog"], ["cat", "dog"])
    assert table("Responses") == responses.reset_index().to_numpy().tolist()
    assert [row[0] for row in table("PCA map")] == model.words
    assert [row[2] for row in table("Loss by step")] == list(model.history["loss"])
    for label, lines in {"word2vec text": 1, "Vectors TSV": 0, "Metadata TSV": 0}.items():
        assert download(page, label, tmp_path).read_bytes().count(b"\n") == len(model.words) + lines
    for _ in range(4):
        slider(page, "k").press("ArrowRight")
        assert sl.load_model(download(page, "Model file", tmp_path)).words


def test_a_table_is_saved_only_by_the_safe_button(visit, tmp_path):
    page = visit("map?corpus=tiny&k=1&map=pca&word=cat")
    assert page.get_by_role("button", name="Download as CSV").count() == 0
    rows = rows_of(download(page, "CSV", tmp_path).read_bytes())
    assert (rows[0], len(rows)) == (["word", "cosine"], 11)
