"""Boards under the hand, on a plain page whose host keeps the state and records each change."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from browsing import cell_center, expect, figure, labels, of_figure
from sgnslab.views import boards, data
from sgnslab.views.provider import Provider
from sgnslab.views.refits import Refitter
from sgnslab.views.script import script
from sgnslab.views.settings import FitSettings, MapOptions

HOST = f"""([sent, first]) => {{
    Object.assign(window, {{ state: first, reports: [] }});
    window.set = (changes) => board.show(sent, window.state = {{ ...state, ...changes }});
    const report = (changes, final) => final && (reports.push(changes), set(changes));
    const ask = (requests) => requests.forEach(async (request) =>
        board.receive({{ [request.key]: await part(request) }}));
    const board = ({script()})().mount.mount(document.body, report, ask);
    set({{}});
}}"""
PCA = MapOptions("pca")
MAP = replace(boards.MAP, map=PCA, offers=(*boards.MAP.offers, "analogy"))
EXPLORE = replace(boards.EXPLORE, map=PCA)
WHOLE = replace(boards.MATRIX, quantities=("responses",), whole="frequency")


@pytest.fixture(scope="module")
def fits(planted_cells, planted_model):
    settings = FitSettings.of_model(planted_model, planted_cells)
    return Refitter(planted_cells.counts, {settings.for_fit: planted_model}), settings


@pytest.fixture
def show(browser, fits):
    context = browser.new_context(reduced_motion="reduce", has_touch=True)

    def open_board(board, height=600, objective="sgns", **chosen):
        board, page = board.without(*boards.PREVIEWS), context.new_page()
        provider = Provider(fits[0], replace(fits[1], objective=objective), board)
        page.expose_function("part", lambda request: provider.part(request["part"], request))
        sent = board.sent("test", height, uses_k=True) | {"controls": data.search_boxes()}
        page.evaluate(HOST, [sent, data.state(5, 50) | chosen])
        return at_rest(page)

    yield open_board
    context.close()


def at_rest(page):
    page.wait_for_selector(".sl-view[aria-busy=false]")
    return page


def search(page, word):
    page.get_by_placeholder("Find a word").fill(word)
    page.keyboard.press("Enter")
    return labels(at_rest(page))


def camera(page, name="map"):
    return of_figure(page, name, "({camera}) => [camera.x, camera.y, camera.zoom]")


def drag(page, start, dx, dy):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + dx, start[1] + dy, steps=4)
    page.mouse.up()


def saved(page, name, kind):
    with page.expect_download() as started:
        figure(page, name).get_by_title(f"Save this figure as {kind}").press("Enter")
    return started.value.path()


def saved_texts(page, name):
    return [text.text for text in ElementTree.parse(saved(page, name, "SVG")).findall(".//{*}text")]


@pytest.mark.parametrize("dims", [2, 3])
def test_the_state_gives_the_same_picture_until_a_new_search(show, dims):
    board = replace(MAP, map=MapOptions("pca", dims))
    page = show(board, word="piano")
    flown = labels(page)
    drag(page, (400, 300), 60, 20)
    assert len(page.evaluate("reports")) == 1
    page.mouse.wheel(0, -200)
    page.wait_for_function("reports.length === 2")
    state, moved = page.evaluate("state"), labels(page)
    assert len(state["map_camera"]) == {2: 3, 3: 5}[dims] and moved["piano"] != flown["piano"]

    other = show(board, **state)
    assert labels(other)["piano"] == pytest.approx(moved["piano"], abs=2)
    search(other, "goal")
    assert other.evaluate("state.map_camera") == []
    assert search(other, "piano") == flown


def test_a_drag_turns_a_solid_map_about_the_word_that_was_found(show):
    page = show(replace(MAP, map=MapOptions("pca", 3)), word="piano")
    look = "f => [f.turn.yaw, ...f.pixels.slice(2 * f.places.focus[0]).slice(0, 2)]"
    labels(page)
    yaw, *place = of_figure(page, "map", look)
    assert camera(page)[2] > 2
    drag(page, (400, 300), 60, 0)
    assert of_figure(page, "map", look) == pytest.approx([yaw + 0.4, *place], abs=0.01)


@pytest.mark.parametrize("offers", [MAP.offers, ("word",)])
def test_a_click_stays_and_a_later_search_for_that_word_flies(show, offers):
    page = show(replace(MAP, offers=offers))
    word, place = next(iter(labels(page).items()))
    page.mouse.click(*place)
    assert camera(at_rest(page)) == [0.5, 0.5, 1]
    search(page, "goal" if word != "goal" else "piano")
    other = camera(page)
    assert word in search(page, word)
    assert other != camera(page) == camera(show(MAP, word=word))


@pytest.mark.parametrize("dims", [2, 3])
def test_a_click_or_a_tap_picks_the_word_whose_label_is_under_it(show, dims):
    page = show(replace(MAP, map=MapOptions("pca", dims)))
    regions = of_figure(page, "map", "f => f.places.regions[0].words.map(i => f.places.words[i])")
    for word in regions[:3]:  # which share one bold label
        page.mouse.click(*labels(page)[word])
        assert page.evaluate("state.word") == word
        page.evaluate("set({word: ''})")
        at_rest(page)
    for index, press in (-1, page.touchscreen.tap), (-2, page.touchscreen.tap):
        word, place = list(labels(at_rest(page)).items())[index]
        press(*place)
        assert page.evaluate("state.word") == word


def test_a_zoomed_matrix_is_in_the_state_and_its_file_says_which_part(show):
    page = show(WHOLE)
    assert "This part" not in " ".join(saved_texts(page, "responses"))
    page.mouse.move(*cell_center(page, "responses", 0, 0))
    page.mouse.wheel(0, -2000)
    page.wait_for_function("state.matrix_camera.length === 3")
    assert "rows 1 to 10 and columns 1 to 10." in " ".join(saved_texts(page, "responses"))
    other = show(WHOLE, **page.evaluate("state"))
    assert camera(other, "responses") == pytest.approx(camera(page, "responses"), abs=1e-4)


def test_a_saved_map_keeps_its_highlights_and_glove_names_no_k(show, tmp_path):
    page = show(EXPLORE, objective="glove", dim=4, cell=["piano", "goal"])
    svg = ElementTree.parse(saved(page, "map", "SVG"))
    assert {text.text for text in svg.findall(".//{*}text[@fill='white']")} == {"piano", "goal"}
    assert saved_texts(page, "map")[1] == "GloVe, 4 dimensions."
    page.goto(saved(page, "map", "HTML").rename(tmp_path / "map.html").as_uri())
    assert of_figure(page, "map", "f => f.view.litWords()") == ["piano", "goal"]


def test_a_trace_shows_only_whole_passages_and_goes_with_its_words(show):
    page = show(EXPLORE, 640, cell=["piano", "song"])
    page.wait_for_selector(".sl-sliced")
    edge = page.locator(".sl-trace").evaluate("trace => trace.getBoundingClientRect().bottom")
    boxes = [each.bounding_box() for each in page.locator(".sl-passage:not(.sl-sliced)").all()]
    assert boxes and all(box["y"] + box["height"] <= edge for box in boxes)
    expect(page.locator(".sl-passage cite").first).to_have_css("font-style", "italic")
    of_figure(page, "map", "f => f.view.change({words: ['piano', 'drum']}, true)")
    expect(page.locator(".sl-trace")).to_be_hidden()


def test_a_failed_fit_is_not_called_a_preview(show):
    page = show(EXPLORE, objective="svd", dim=4)
    page.evaluate("set({k: 1e6})")
    expect(page.locator(".sl-problem")).to_contain_text("SPPMI is empty")
    assert [of_figure(page, name, "f => f.status") for name in ("predicted", "map")] == ["", ""]


@pytest.mark.parametrize("height", [720, 940])
def test_labels_are_whole_and_the_save_buttons_clear_the_colour_bar(show, planted_cells, height):
    longest = sorted(planted_cells.words, key=len)[-8:]
    page = show(replace(EXPLORE, words=tuple(longest)), height)
    drawn = """f => {
        const texts = [], context = f.canvas.getContext("2d");
        context.fillText = (text) => texts.push(text);
        let top;
        context.drawImage = (image, ...box) => { if (image === f.bar) top = box[5]; };
        f.draw();
        const buttons = f.element.querySelector(".sl-save").getBoundingClientRect();
        return [texts, f.canvas.getBoundingClientRect().top + top - buttons.bottom];
    }"""
    for name in "responses", "predicted":
        texts, gap = of_figure(page, name, drawn)
        assert set(longest) <= set(texts) and not any("…" in text for text in texts)
        assert gap >= 0
