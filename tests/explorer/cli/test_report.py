"""The slides, opened from one file with no network, and the two ways to make them."""

import pytest
from numpy.testing import assert_allclose

import sgnslab as sl
from browsing import cell_center, expect, figure, heatmap_values, labels, of_figure, slider
from sgnslab.formats.writing import replacing
from sgnslab_explorer.site.editions import slides_html

ODD_WORDS = ["</script>", "<b>bold</b>", "$x$", "<!--", "&amp;", "$data", "1984", "नमस्ते"]
SPILLS = """() => document.querySelector('main').getBoundingClientRect().bottom > innerHeight + 1
    || [...document.querySelectorAll('main canvas')]
        .some(canvas => canvas.getBoundingClientRect().right > innerWidth + 1)"""


def words_of(page):
    return of_figure(page, "responses", "f => f.view.block.words")


def test_the_slider_gives_the_librarys_numbers_and_moves_the_map(
    command, open_page, tmp_path, planted_corpus
):
    flags = "--map pca --k 80.5 --window 3 --noise tokens --dim 4"
    assert command(f"report planted -o t.html {flags}")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["t.html"]
    page, counts = open_page(tmp_path / "t.html", "#matrices"), sl.count(planted_corpus, window=3)
    words, places = words_of(page), [labels(page)]
    page.keyboard.press("Tab")  # until then the arrows turn the slides
    for key, k in [("ArrowLeft", 50), ("Home", 1), ("ArrowRight", 2), ("End", 80.5)]:
        slider(page, "k").press(key)
        cells = sl.Cells(counts, k=k, noise="tokens")
        assert_allclose(heatmap_values(page, "responses"), cells.responses(words, words))
        assert_allclose(heatmap_values(page, "weights"), cells.weights(words, words))
        places.append(labels(page))
    assert places[2] != places[0]


@pytest.mark.parametrize(
    ("size", "font"),
    [
        ((1280, 720), "font-family: serif"),
        ((1920, 1080), "font-family: monospace"),
        ((1280, 720), "font-weight: 700; letter-spacing: 0.1em"),
    ],
)
def test_a_talk_from_first_slide_to_last(command, open_page, tmp_path, size, font):
    assert command("report tiny -o t.html --map pca")[0] == 0
    page = open_page(tmp_path / "t.html", size=size)
    page.add_style_tag(content=f"body {{ {font} }}")
    for shown in page.locator("math").first, figure(page, "weights"), page.locator(".sl-box").first:
        expect(shown).to_be_visible()
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert not page.evaluate(SPILLS)
        page.get_by_role("combobox").first.blur()
        if "beat=3" not in page.url:
            page.locator(".pager").get_by_role("button", name="Next").click()


def test_words_and_file_names_stay_text(open_page, tmp_path):
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([ODD_WORDS, ODD_WORDS[::2]])))
    model, name = sl.fit(cells, objective="glove"), "</script><b>$x$.txt"
    layout = sl.project(model, method="pca")
    html = slides_html(cells, model, layout, source=name, method="pca", words=ODD_WORDS)
    (tmp_path / "t.html").write_text(html, encoding="utf-8")
    page = open_page(tmp_path / "t.html", "#matrices")
    assert page.title() == page.locator(".bar > b").inner_text() == name
    assert of_figure(page, "weights", "f => f.view.block.words") == ODD_WORDS
    page.mouse.click(*cell_center(page, "weights", 0, 1))
    expect(page.get_by_text("“</script>”, context “<b>bold</b>”")).to_be_visible()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o missing/t.html", "folder that exists"),
        ("-o .", "folder that exists"),
        (f"-o {'t' * 300}.html", "Cannot write"),
        ("-o words.txt", "also an input"),
        ("-o t.html --map tsne", "'umap', 'pca'"),
    ],
    ids=["no folder", "a folder", "long name", "the corpus", "no such map"],
)
def test_bad_arguments_are_refused_before_the_fit(command, tmp_path, flags, cause):
    (tmp_path / "words.txt").write_text("the cat sat")
    status, _, error = command(f"report words.txt {flags}")
    assert (status, error.count("\n")) == (2, 1)
    assert cause in error
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the cat sat"]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def fill_the_disk():
        with replacing(tmp_path / "t.html") as file:
            file.write(b"half")
            raise OSError(28, "No space left on device")

    (tmp_path / "t.html").write_text("old")
    with pytest.raises(sl.InputError, match="No space left"):
        fill_the_disk()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_button_saves_the_present_view(visit, open_page, tmp_path, planted_counts):
    words = planted_counts.words[3:7]
    view = f"words={'+'.join(words)}&cell={words[2]}+{words[0]}"
    app = visit(f"matrices?corpus=planted&k=12&dim=3&map=pca&{view}")
    with app.expect_download() as download:
        app.get_by_role("button", name="Save as slides").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = open_page(path, "#matrices")
    assert words_of(page) == words
    wanted = sl.Cells(planted_counts, k=12).responses(words, words)
    assert_allclose(heatmap_values(page, "responses"), wanted)
    expect(page.get_by_text(f"“{words[2]}”, context “{words[0]}”")).to_be_visible()
    assert page.title() == "Planted topics"
