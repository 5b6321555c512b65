"""Giving a talk and sharing a link: presenter mode, the browser's history, and pasted corpora."""

from urllib.parse import urlencode, urljoin, urlsplit

import pytest

import sgnslab as sl
from browsing import (
    NOTE_CANVAS_TEXT,
    SMALLEST_TEXT,
    click_cell,
    expect,
    figure,
    heatmap_values,
    of_figure,
    settle,
    slider,
    turn_to,
    where,
)
from sgnslab_explorer.lesson import talks

PROJECTOR = (1280, 720)
TEXT = "otters juggle pebbles\nherons watch otters\nherons juggle minnows\notters watch minnows"


def path_of(page):
    return page.url.split("/", 3)[3]


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    settle(page)


def overflow(page):
    return page.get_by_test_id("stMain").evaluate("m => m.scrollHeight - m.clientHeight")


def corpus_choices(page):
    page.get_by_role("combobox", name="Corpus").click()
    expect(page.get_by_role("option").first).to_be_visible()
    return page.get_by_role("option").all_inner_texts()


def test_a_clicker_goes_from_explore_through_the_lesson_to_the_map(visit):
    page = visit("?present=true&k=7&map=pca", size=PROJECTOR)
    kept = {"present": "true", "k": "7", "map": "pca"}
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert overflow(page) == 0
    for _ in range(6):  # quicker than the server answers
        page.keyboard.press("PageDown")
    settle(page)
    assert where(page) == ("/learn", kept | {"step": "14"})
    slider(page, "Ridge").click()
    press(page, "ArrowRight")
    assert where(page)[1]["step"] == "15"
    page.get_by_role("combobox", name="Beat").select_option("23 · Map")
    settle(page)
    assert (where(page)[0], overflow(page)) == ("/map", 0)
    press(page, "PageUp")
    assert where(page) == ("/learn", kept | {"step": "13"})
    click(page, "Exit")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    assert "present" not in where(page)[1]


@pytest.mark.parametrize("name", talks.NAMED)
@pytest.mark.slow
def test_a_talk_goes_from_first_beat_to_last_and_can_be_read_from_the_back(visit, name):
    first, *_ = beats = talks.named(name)
    named = "" if first.page == "map" else f"&talk={name}"  # a map's link begins its talk unasked
    page = visit(f"{first.page}?{urlencode(first.query)}&present=true{named}", size=(1920, 1080))
    page.evaluate(f"() => {{ {NOTE_CANVAS_TEXT} }}")
    for number, beat in enumerate(beats, 1):
        path, query = where(page)
        assert path == f"/{beat.page}".removesuffix("explore")
        assert dict(beat.query).items() <= query.items() and query["talk"] == name
        assert query.get("beat", "1") == str(number)
        size, text = page.evaluate(SMALLEST_TEXT)
        assert size >= 18 and overflow(page) == 0, (beat, text)
        if dict(beat.query).get("step") == "2":
            expect(page.get_by_text("The dog chases a red ball.")).to_be_visible()
        if beat.page != "fit":
            press(page, "ArrowRight")
        elif number < len(beats):  # the later checks take a minute on the addresses
            link = query | dict(beats[number].query) | {"beat": number + 1, "corpus": "flights"}
            page.goto(urljoin(page.url, f"?{urlencode(link | {'dim': 5})}"))
            settle(page)
            page.evaluate(f"() => {{ {NOTE_CANVAS_TEXT} }}")


def test_a_speakers_own_talk_is_a_file_of_links(visit):
    page = visit("playground", size=PROJECTOR)
    page.get_by_role("button", name="Present").click()
    links = f"{page.url}\nWeights /matrices?corpus=tiny&matrix=weights"
    file = {"name": "talk.txt", "mimeType": "text/plain", "buffer": links.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    click(page, "Begin")
    press(page, "ArrowRight")
    assert where(page)[0] == "/matrices"
    expect(figure(page, "weights")).to_be_visible()


def test_an_enlarged_heatmap_fits_its_column_and_traces_the_clicked_cell(visit):
    page = visit("fit?words=gold+silver+war+peace", size=PROJECTOR)
    click(page, "Present")
    click(page, "From here")
    assert where(page)[0] == "/"
    assert overflow(page) == 0
    click_cell(page, "responses", 3, 2)
    settle(page)
    assert where(page)[1]["cell"] == "peace war"


def test_keys_step_the_lesson_but_not_from_a_slider_or_a_text_box(visit):
    page = visit("learn?step=3")
    press(page, "ArrowRight")
    assert where(page)[1] == {"step": "4"}
    slider(page, "k").focus()
    press(page, "ArrowRight")
    page.locator("textarea").first.focus()
    press(page, "PageUp")
    assert where(page)[1] == {"step": "4", "lesson_k": "3"}


def test_the_chosen_theme_outlasts_a_change_of_page_and_a_reload(visit):
    page = visit("?present=true&corpus=tiny", size=PROJECTOR)
    page.get_by_test_id("stMainMenu").click()
    click(page, "Dark", "menuitemradio")
    page.keyboard.press("Escape")
    press(page, "PageDown")
    page.reload()
    settle(page)
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 22, 31)")


def test_a_copied_link_and_the_back_button_restore_the_view(visit):
    page = visit("?corpus=tiny&k=3&words=cat+dog+king")
    click_cell(page, "responses", 0, 1)
    settle(page)
    before, values = where(page), heatmap_values(page, "responses").tolist()
    copy = visit(path_of(page))
    assert heatmap_values(copy, "responses").tolist() == values
    expect(copy.locator(".sl-trace")).to_contain_text("Word “cat”, context “dog”")

    turn_to(page, "Inside the model", "Matrices")
    settle(page)
    assert where(page) == ("/matrices", before[1])
    with page.expect_event("load"):
        page.evaluate("history.back()")
    settle(page)
    assert where(page) == before
    expect(figure(page, "responses")).to_have_count(1)
    assert heatmap_values(page, "responses").tolist() == values


def test_a_malformed_link_falls_back_and_says_so(visit):
    page = visit("learn?step=99&present=maybe")
    for bad in "step=99", "present=maybe":
        expect(page.get_by_test_id("stAlert")).to_contain_text(bad)
    assert where(page) == ("/learn", {})

    page = visit("nowhere?corpus=tiny&k=3")
    expect(page.get_by_text("Page not found")).to_be_visible()
    assert where(page)[1] == {"corpus": "tiny", "k": "3"}


@pytest.mark.slow
def test_pasted_text_reaches_only_those_with_its_link(visit):
    page = visit("?corpus=tiny&cell=cat+dog")
    click(page, "Your own data")
    box = page.get_by_role("textbox", name="Paste text")
    box.fill("otters")
    click(page, "Use this text")
    expect(page.get_by_text("fewer than two different words")).to_be_visible()
    expect(box).to_have_value("otters")
    box.fill(TEXT)
    click(page, "Use this text")
    assert list(where(page)[1]) == ["corpus"] and where(page)[1]["corpus"] != "tiny"

    friend = visit(f"?{urlsplit(page.url).query}")
    expect(friend.get_by_text("Anyone with this page's link")).to_be_visible()
    assert "otters" in of_figure(friend, "responses", "f => f.block.words")
    assert "otters" in corpus_choices(friend)[-1]

    stranger = visit(f"?corpus={'0' * 32}&map=pca")
    expect(stranger.get_by_test_id("stAlert")).to_contain_text("no longer has")
    assert where(stranger)[1] == {"map": "pca"}
    assert len(corpus_choices(stranger)) == len(sl.list_samples())
