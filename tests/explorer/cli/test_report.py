"""The slides, opened from one file with no network, and the two ways to make them."""

import pytest
from numpy.testing import assert_allclose

import sgnslab as sl
from browsing import cell_center, expect, figure, heatmap_values, labels, of_figure, slider
from sgnslab.formats.writing import replacing
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import FitSettings
from sgnslab_explorer.site.editions import slides_html

ODD_WORDS = ["</script>", "<b>bold</b>", "$x$", "<!--", "&amp;", "$data", "1984", "नमस्ते"]
NAME = "</script><b>$x$.txt"
SPILLS = """() => document.querySelector('main').getBoundingClientRect().bottom > innerHeight + 1
    || [...document.querySelectorAll('main canvas')]
        .some(canvas => canvas.getBoundingClientRect().right > innerWidth + 1)"""


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    """Of a text whose name and words are odd."""
    lines = [ODD_WORDS, ODD_WORDS[::2], ["esau's", "new_deal", *ODD_WORDS[1::2]]]
    fits = Refitter(sl.count(sl.Corpus.from_tokens(lines)), {})
    html = slides_html(
        fits, FitSettings(objective="glove"), source=NAME, method="pca", words=ODD_WORDS
    )
    (path := tmp_path_factory.mktemp("slides") / "t.html").write_text(html, encoding="utf-8")
    return path


def second_slide(page):
    page.locator(".pager").get_by_role("button", name="Next").click()
    return page


def words_of(page):
    return of_figure(page, "responses", "f => f.view.block.words")


def test_the_slider_gives_the_librarys_numbers_and_moves_the_map(
    command, open_page, tmp_path, planted_corpus
):
    flags = "--map pca --k 80.5 --window 3 --noise tokens --dim 4"
    assert command(f"report planted -o t.html {flags}")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["t.html"]
    page, counts = second_slide(open_page(tmp_path / "t.html")), sl.count(planted_corpus, window=3)
    words, places = words_of(page), [labels(page)]
    page.keyboard.press("Tab")  # until then the arrows turn the slides
    for key, k in [("ArrowLeft", 50), ("Home", 1), ("ArrowRight", 2), ("End", 80.5)]:
        slider(page, "k").press(key)
        cells = sl.Cells(counts, k=k, noise="tokens")
        assert_allclose(heatmap_values(page, "responses"), cells.responses(words, words))
        assert_allclose(heatmap_values(page, "weights"), cells.weights(words, words))
        places.append(labels(page))
    assert places[2] != places[0]


def test_a_talk_from_first_slide_to_last(command, open_page, tmp_path):
    assert command("report tiny -o t.html --map pca")[0] == 0
    for size, font in [
        ((1280, 720), "font-family: serif"),
        ((1920, 1080), "font-family: monospace"),
        ((1280, 720), "font-weight: 700; letter-spacing: 0.1em"),
    ]:
        check_that_each_slide_fits(open_page(tmp_path / "t.html", size=size), font)


def check_that_each_slide_fits(page, font):
    page.add_style_tag(content=f"body {{ {font} }}")
    for shown in page.locator("math").first, figure(page, "weights"), page.locator(".sl-box").first:
        expect(shown).to_be_visible()
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert not page.evaluate(SPILLS)
        page.get_by_role("combobox").first.blur()
        if "beat=3" not in page.url:
            page.locator(".pager").get_by_role("button", name="Next").click()


def test_the_slides_offer_only_what_they_have(slides, open_page):
    page = open_page(slides, size=(390, 844), is_mobile=True, has_touch=True)
    assert page.locator(".bar > b").bounding_box()["height"] < 60
    page.get_by_role("button", name="Exit").click()
    expect(page.get_by_role("button", name="Next").first).to_be_disabled()
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".sl-invitation")).to_contain_text("Drag k. ")
    expect(slider(page, "Dimension")).to_have_count(0)
    assert of_figure(page, "map", "f => f.lassoButton.hidden")


def test_a_word_is_found_as_people_type_it(slides, open_page):
    page = open_page(slides, "#/map?word=New+Deal")
    expect(page.locator("aside h2")).to_have_text("Nearest to “new_deal”")
    for typed, found in ("Esau’s", "esau's"), ("new deal", "new_deal"):
        page.get_by_label("Find a word").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("aside h2")).to_have_text(f"Nearest to “{found}”")


def test_words_and_file_names_stay_text(slides, open_page):
    page = second_slide(open_page(slides))
    assert page.title() == page.locator(".bar > b").inner_text() == NAME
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
    page = second_slide(open_page(path))
    assert words_of(page) == words
    wanted = sl.Cells(planted_counts, k=12).responses(words, words)
    assert_allclose(heatmap_values(page, "responses"), wanted)
    expect(page.get_by_text(f"“{words[2]}”, context “{words[0]}”")).to_be_visible()
    assert page.title() == "Planted topics"
