"""The slides, opened from a file with every request blocked, and the two ways to make them."""

import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sgnslab.publishing.slides import slides_html

import sgnslab as sl
from browsing import cell_center, expect
from sgnslab.formats.writing import replacing
from sgnslab_explorer.cli import main

ODD_WORDS = ["</script>", "<b>bold</b>", "$x$", "<!--", "&amp;", "$data", "1984", "नमस्ते"]
# Boxes that are too small for what is in them, and heatmaps' labels that are cut off.
SPILLING = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const cut = label => {
        const own = label.getBoundingClientRect();
        const frame = label.ownerSVGElement.getBoundingClientRect();
        return own.left < frame.left - 1 || own.top < frame.top - 1;
    };
    return [
        ...all("section, footer").filter(box => box.scrollHeight > box.clientHeight),
        ...all("section, footer, figcaption, dl").filter(box => box.scrollWidth > box.clientWidth),
        ...all("figure :is(.xtick, .ytick) text").filter(cut),
    ].map(part => part.id || part.textContent);
}"""


@pytest.fixture
def sgnslab(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["sgnslab", "report", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    return run


@pytest.fixture
def open_slides(browser):
    """Open a file at its heatmaps. It may ask for nothing else, and may log no error."""
    contexts, faults = [], []

    def open_file(path, *, size=(1280, 720), **options):
        def only_the_file(route):
            if route.request.url.split("#")[0] == path.as_uri():
                return route.continue_()
            faults.append(route.request.url)
            return route.abort()

        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        contexts[-1].route("**/*", only_the_file)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(f"{path.as_uri()}#matrices")
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []


def text(page, name):
    return page.locator(f"[data-text={name}]").first.text_content()


def drawn(page, name):
    """A heatmap's words, values and colour range."""
    script = "p => [p.layout.meta, p.data[0].z, [p._fullData[0].zmin, p._fullData[0].zmax]]"
    return page.locator(f"#{name}").evaluate(script)


def click_cell(page, name, row, column):
    page.mouse.click(*cell_center(page.locator(f"#{name}"), row, column))


def test_the_slider_gives_the_librarys_numbers_on_fixed_scales(
    sgnslab, open_slides, tmp_path, planted_corpus
):
    assert sgnslab("planted -o t.html --map pca --k 80.5 --window 3 --noise tokens --dim 4")[0] == 0
    page, counts = open_slides(tmp_path / "t.html"), sl.count(planted_corpus, window=3)
    assert text(page, "k") == "80.5"
    scales = [drawn(page, name)[2] for name in ("responses", "weights")]
    for key, k in [("ArrowLeft", 50), ("Home", 1), ("ArrowRight", 2), ("End", 80.5)]:
        page.get_by_role("slider").press(key)
        cells = sl.Cells(counts, k=k, noise="tokens")
        words, responses, response_scale = drawn(page, "responses")
        _, powers, (low, high) = drawn(page, "weights")
        assert_array_equal(responses, cells.responses(words, words))
        assert_allclose(10 ** np.array(powers), cells.weights(words, words), rtol=1e-13)
        assert [response_scale, [low, high]] == scales
        assert low - 1e-9 <= np.min(powers) < np.max(powers) <= high + 1e-9
        assert page.locator("math .k").all_text_contents() == [str(k)] * 2
    assert "SGNS, k = 80.5, 4 dimensions" in text(page, "map")
    assert "window=3" in text(page, "settings")


@pytest.mark.parametrize(("size", "scheme"), [((1280, 720), "light"), ((1920, 1080), "dark")])
def test_a_talk_from_first_slide_to_last(sgnslab, open_slides, tmp_path, tiny_counts, size, scheme):
    paper = "--window-weights uniform --subsample none --smoothing 1"
    assert sgnslab(f"tiny -o t.html --map pca {paper}")[0] == 0
    page = open_slides(tmp_path / "t.html", size=size, color_scheme=scheme)
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == scheme
    assert page.locator("main").bounding_box()["width"] == pytest.approx(size[0])

    words, cells = drawn(page, "responses")[0], sl.Cells(tiny_counts, smoothing=1)
    responses = cells.responses(words, words).to_numpy()
    seen, unseen = np.argwhere(responses > 0)[-1], np.argwhere(responses == 0)[3]
    for name, (row, column) in [("responses", seen), ("weights", unseen)]:
        click_cell(page, name, row, column)
        pair = words[row], words[column]
        assert (text(page, "word"), text(page, "context")) == pair
        tables = {"response": cells.responses, "weight": cells.weights, "logit": cells.shifted_pmi}
        for quantity, table in tables.items():
            shown = text(page, quantity).replace("−", "-").replace("∞", "inf")
            assert float(shown) == pytest.approx(table().loc[pair], rel=1e-4)

    page.keyboard.press("PageUp")
    expect(page.locator("#identity")).to_be_visible()
    above, below = (part.bounding_box() for part in page.locator("#identity mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert page.evaluate(SPILLING) == []
    page.get_by_role("link", name="Word map").click()
    expect(page.locator("#map .point").first).to_be_visible()
    assert page.locator("#map .scatterlayer .point").count() == len(cells.words)


@pytest.mark.parametrize(
    "font",
    [
        "font-family: serif",
        "font-family: monospace",
        "font-weight: 700; letter-spacing: 0.15em",
        "line-height: 2",
    ],
)
def test_slides_fit_in_fonts_that_are_wider_or_taller(sgnslab, open_slides, tmp_path, font):
    assert sgnslab("tiny -o t.html --map pca")[0] == 0
    html = (path := tmp_path / "t.html").read_text(encoding="utf-8")
    path.write_text(html.replace("</style>", f"body {{ {font} }}</style>", 1), encoding="utf-8")
    page = open_slides(path)
    assert page.evaluate(SPILLING) == []
    page.get_by_role("slider").press("End")  # which gives the longest numbers
    assert page.evaluate(SPILLING) == []
    sizes = page.locator(".note").evaluate_all("all => all.map(n => getComputedStyle(n).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 9


def test_words_and_file_names_stay_text(open_slides, tmp_path):
    cells = sl.Cells(sl.count(sl.Corpus.from_tokens([ODD_WORDS, ODD_WORDS[::2]])))
    model, name = sl.fit(cells, objective="glove"), "</script><b>$x$.txt"
    layout = sl.project(model, method="pca")
    html = slides_html(
        cells, model, layout, source=name, method="pca", words=ODD_WORDS, focus=ODD_WORDS
    )
    (tmp_path / "t.html").write_text(html, encoding="utf-8")
    page = open_slides(tmp_path / "t.html")
    assert text(page, "source") == name
    assert page.locator("#responses .ytick").all_text_contents() == ODD_WORDS
    assert sorted(page.locator("#map .annotation-text").all_text_contents()) == sorted(ODD_WORDS)
    click_cell(page, "responses", 0, 1)
    assert page.locator("aside h2").inner_text() == "</script>, <b>bold</b>"
    assert "GloVe, 8 dimensions" in text(page, "map")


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
def test_bad_arguments_are_refused_before_the_fit(sgnslab, tmp_path, flags, cause):
    (tmp_path / "words.txt").write_text("the cat sat")
    status, error = sgnslab(f"words.txt {flags}")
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


def test_the_button_saves_the_present_view(visit, open_slides, tmp_path, planted_counts):
    words = planted_counts.words[3:7]
    view = f"words={'+'.join(words)}&cell={words[2]}+{words[0]}"
    app = visit(f"matrices?corpus=planted&k=12&dim=3&map=pca&{view}")
    with app.expect_download() as download:
        app.get_by_role("button", name="Save as slides").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = open_slides(path)
    shown, responses, _ = drawn(page, "responses")
    assert shown == words
    assert_array_equal(responses, sl.Cells(planted_counts, k=12).responses(words, words))
    assert (text(page, "word"), text(page, "context")) == (words[2], words[0])
    assert text(page, "source") == "Planted topics"
    assert text(page, "map").startswith("PCA")
    assert "k = 12, 3 dimensions" in text(page, "map")
