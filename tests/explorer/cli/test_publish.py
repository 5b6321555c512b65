"""The published site: its numbers against the library, its hosts, and how it is written."""

import io
import sys
from functools import partial
from urllib.parse import parse_qs
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import engines
import sgnslab as sl
from browsing import expect, figure, heatmap_values, of_figure, slider
from pages import run_page
from processes import eventually, serving
from sgnslab.diagnostics.telling_words import telling_contexts
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import FitSettings
from sgnslab_explorer import links
from sgnslab_explorer.app.panels import downloads
from sgnslab_explorer.cli import main
from sgnslab_explorer.lesson import screens, talks
from sgnslab_explorer.lesson.outline import STEPS
from sgnslab_explorer.site import editions, files
from sgnslab_explorer.site.parts import Site

pytestmark = pytest.mark.slow

TITLE = "<b>Week 3</b> & $x$"
NAMES = {"title": "Title", "source": "tiny", "method": "pca"}


@pytest.fixture(scope="module", autouse=True)
def few_fits():
    """Three objectives, only the ks and dimensions that tests ask for, and few scenes."""
    scenes, objectives = screens.scenes, ("sgns", "glove", "svd")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(editions, "KS", (12,))
        patch.setattr(editions, "DIMS", ())
        patch.setattr(editions, "whole_site", partial(editions.whole_site, objectives=objectives))
        patch.setattr(screens, "scenes", lambda *arguments, every: scenes(*arguments))
        yield


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course" / "week 3"
    folder.parent.mkdir()
    (talk := folder.parent / "talk.txt").write_text("/?k=9&dim=4\n/map?word=piano\n")
    flags = "--map", "pca", "--dim", "10", "--title", TITLE, "--talk", talk
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            sys, "argv", [*map(str, ["sgnslab", "publish", "planted", "-o", folder, *flags])]
        )
        with pytest.raises(SystemExit, match="0"):
            main()
    return folder / "index.html"


@pytest.fixture(scope="module")
def hosted(site):
    with serving(site.parents[2]) as address:
        yield f"{address}/course/week%203/"


def go(page, route):
    page.evaluate("route => { location.hash = `#/${route}` }", route)


def until(page, script):
    view = "document.querySelector('.sl-view:has(figure)')?.view"
    page.wait_for_function(f"(view => view && {script})({view})")


def test_its_numbers_are_the_librarys(site, open_page, planted_counts):
    page = open_page(site)
    assert page.locator(".bar > b").inner_text() == TITLE
    words = ["piano", "drum", *planted_counts.words[-3:]]
    page.get_by_label("Your own words").fill(" ".join(words).upper())
    page.keyboard.press("Enter")
    until(page, "view.block.words.length === 5 && view.theta.real")
    W, C = sl.fit(sl.Cells(planted_counts), dim=10).factors
    rows = planted_counts.index.rows(words)
    assert_allclose(heatmap_values(page, "predicted"), expit(W[rows] @ C[rows].T), atol=1e-5)

    slider(page, "k").fill("17")
    cells = sl.Cells(planted_counts, k=17)
    for visit in page, open_page(site, "#" + page.url.partition("#")[2]):
        until(visit, "view.block.words.length === 5")
        assert_allclose(heatmap_values(visit, "responses"), cells.responses(words, words))
        assert_allclose(heatmap_values(visit, "weights"), cells.weights(words, words))
        expect(figure(visit, "predicted")).to_contain_text("Preview")


def test_a_site_of_pairs_has_the_librarys_columns_and_keeps_spaces(tmp_path, open_page):
    matrix = np.random.default_rng(0).poisson(2, (35, 20))
    users, items = [f'Jo "{i}" Ng' for i in range(35)], [f"item {i}" for i in range(20)]
    counts = sl.Counts.from_matrix(matrix, words=users, contexts=items, names=("user", "item"))
    counts = counts.with_metadata(pd.DataFrame({"age": range(35)}, users))
    grid = {"objectives": (), "ks": (), "dims": (), "steps": (1,), "quotes": True}
    site = Site(Refitter(counts, {}), FitSettings(dim=4), words=users[:9], **grid, **NAMES)
    assert "each of 35 users occurs with each of 20 items" in site.disclosure
    assert "“age”" in site.disclosure
    (path := tmp_path / "pairs.html").write_text(files.one_page(site), encoding="utf-8")
    page, words, cells = open_page(path), users[20:23], sl.Cells(counts)
    page.get_by_label("Your own users").fill(links.join_words(words))
    page.keyboard.press("Enter")
    until(page, "view.block.height === 3 && view.theta.real")
    assert links.split_words(parse_qs(page.url.partition("?")[2])["words"][0]) == tuple(words)
    contexts, model = telling_contexts(cells, words), sl.fit(cells, dim=4)
    x, fitted = (heatmap_values(page, each).reshape(3, 12) for each in ("responses", "predicted"))
    assert_allclose(x, cells.responses(words, contexts))
    theta = model.fitted(counts.index.rows(words))[:, counts.context_index.rows(contexts)]
    assert_allclose(fitted, expit(theta), atol=1e-5)

    go(page, 'map?word=jo "3" ng')
    top = model.top_contexts(users[3], 5).index
    expect(page.locator(".sl-column span")).to_have_text(list(top))
    page.get_by_label("Colour by").last.select_option("age")
    until(page, "view.map.places.key?.labels.join() === '0,34'")


@pytest.mark.parametrize("objective", ["sgns", "glove", "svd"])
def test_neighbours_and_analogies_are_the_librarys(hosted, open_page, planted_cells, objective):
    model = sl.fit(planted_cells, objective=objective, dim=10)
    asked = model.words[20:23]
    page = open_page(hosted)
    for query, found in [
        ("word=piano", model.neighbors("piano")),
        (f"analogy={'+'.join(asked)}", model.analogy(*asked)),
    ]:
        go(page, f"map?objective={objective}&{query}")
        expect(page.locator("aside h2")).to_contain_text(query.partition("=")[2].split("+")[0])
        expect(page.locator("aside li")).to_have_count(10)
        rows = [text.split() for text in page.locator("aside li").all_inner_texts()]
        assert found[rows[0][0]] == pytest.approx(found.iloc[0], abs=0.001)  # a tie may swap
        assert_allclose([float(row[1].replace("−", "-")) for row in rows], found, atol=0.006)


def test_every_step_and_page_fits_a_phone(site, open_page):
    page = open_page(site, size=(390, 844), is_mobile=True, has_touch=True)
    for route in "", "map", "playground", *(f"learn?step={step}" for step in STEPS):
        go(page, route)
        if "step" in route:
            drawn = "document.querySelector('.sl-scene')?.scene.scene?.step"
            page.wait_for_function(f"{drawn} === {route.partition('=')[2]}")
        page.wait_for_timeout(100)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, route
        assert page.locator(".notice").inner_text() == ""


def test_a_wrong_link_says_what_is_shown(site, open_page):
    page = open_page(site, "#/?dim=7&words=piano+<i>zebra</i>")
    expect(page.locator(".notice")).to_contain_text("dim=7 is not on this site")
    expect(page.locator(".sl-notice")).to_contain_text("“<i>zebra</i>”")


def test_each_page_says_what_it_shows(site, open_page):
    page = open_page(site, "#/map?word=piano&k=17")
    expect(page.get_by_text("These are from the stored fit at k = 12.")).to_be_visible()
    go(page, "learn?step=2")
    expect(page.locator(".sl-source")).to_have_text("6 sentences, window 3, k = 2.")
    expect(page.locator("footer")).to_be_hidden()
    go(page, "?only=responses&objective=glove")
    expect(page.locator("figure")).to_have_count(1)
    expect(page.locator(".notice")).to_be_hidden()
    go(page, "?only=nothing")
    expect(page.locator(".notice")).to_contain_text("so the usual view is shown.")


def test_back_undoes_a_step_or_a_search_and_skips_the_camera(site, open_page):
    page = open_page(site, "#/learn?step=1")
    page.get_by_role("button", name="Next").click()
    page.go_back()
    expect(page.get_by_role("combobox", name="Step")).to_have_value(STEPS[1].SHORT)

    go(page, "map?word=piano")
    page.get_by_label("Find a word").fill("Drum")
    page.keyboard.press("Enter")
    expect(page.locator("aside h2")).to_have_text("Nearest to “drum”")
    figure(page, "map").get_by_role("button", name="Zoom in").click()
    page.wait_for_url("**map_camera=*")
    camera = of_figure(page, "map", "f => f.view.state.map_camera")
    page.reload()
    assert of_figure(page, "map", "f => f.view.state.map_camera") == camera != []
    page.go_back()
    expect(page.locator("aside h2")).to_have_text("Nearest to “piano”")

    of_figure(page, "map", "f => f.view.change({ words: ['song', 'drum'] }, true)")
    until(page, "String(view.block?.words) === 'song,drum'")


def test_a_search_works_after_a_failed_load(hosted, browser):
    with browser.new_page() as page:
        page.route("**/vectors-*", lambda route: route.abort(), times=1)
        page.goto(f"{hosted}#/map?word=piano")
        expect(page.locator(".notice")).to_contain_text("could not be loaded")
        page.get_by_label("Find a word").fill("drum")
        page.keyboard.press("Enter")
        expect(page.locator("aside h2")).to_have_text("Nearest to “drum”")
        expect(page.locator(".notice")).to_be_hidden()


def test_a_talks_setting_that_a_step_lacks_is_warned_of(tiny_counts):
    talk = talks.parse("Kept /learn?step=4&lesson_k=5\nLost /learn?step=2&lesson_k=5", ["learn"])
    with pytest.warns(Warning, match="cannot change lesson_k") as heard:
        editions.whole_site(Refitter(tiny_counts, {}), FitSettings(), talk=talk, **NAMES)
    assert ["'Lost'" in str(each.message) for each in heard] == [True]


def test_a_talks_own_values_are_real_fits(site, open_page):
    page = open_page(site, "#/?present=true&talk=own")
    page.get_by_role("button", name="Exit").click()
    page.get_by_label("Present…").select_option(label="This site's own talk")
    until(page, "view.state.k === 9 && view.state.dim === 4 && view.theta.real")
    page.keyboard.press("PageDown")
    expect(page.locator("aside h2")).to_have_text("Nearest to “piano”")


def test_one_view_is_embedded_in_a_course_page(site, open_page):
    frame = '<iframe src="index.html#/?embed=true&only=weights" width="700" height="560"></iframe>'
    (course := site.with_name("course.html")).write_text(frame)
    page = open_page(course)
    inner = page.frame_locator("iframe")
    expect(inner.locator("figure")).to_have_count(1)
    expect(inner.locator(".bar")).to_be_hidden()
    before = of_figure(inner, "weights", "f => f.values[0]")
    slider(inner, "k").fill("30")
    assert of_figure(inner, "weights", "f => f.values[0]") > before

    page.evaluate("() => { onkeydown = (event) => { document.title = event.key } }")
    slider(inner, "k").click()
    chosen = slider(inner, "k").input_value()
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("PageDown")  # as a clicker does
    assert (page.title(), slider(inner, "k").input_value()) == ("PageDown", chosen)


def test_the_map_fits_a_slide_although_its_controls_wrap(site, open_page):
    frame = '<iframe src="index.html#/map?embed=true&word=piano" width="900" height="650"></iframe>'
    (deck := site.with_name("deck.html")).write_text(frame)
    inner = open_page(deck).frame_locator("iframe")
    expect(inner.locator("aside h2")).to_have_text("Nearest to “piano”")
    spare = inner.locator("figure").evaluate("f => innerHeight - f.getBoundingClientRect().bottom")
    assert 0 <= spare < 30


@pytest.mark.parametrize("engine", engines.DRIVERS)
def test_it_opens_from_a_file_in_other_browsers(site, browser, engine):
    with engines.running(engine) as driver:
        driver.get(site.as_uri())
        engines.until(driver, "view.data.previews.length > 1")
        engines.try_the_main_gestures(driver)


def test_the_apps_button_gives_a_site(open_page, tmp_path, short_lesson, monkeypatch):
    saved = {}
    monkeypatch.setattr(downloads, "button", lambda _, name, make, **__: saved.update({name: make}))
    app = run_page("Data", data="publish")
    next(button for button in app.button if button.label == "Publish").click()
    eventually(lambda: app.run() and "site.zip" in saved)
    ZipFile(io.BytesIO(saved["site.zip"]())).extractall(tmp_path)
    until(open_page(tmp_path / "index.html"), "view.data.previews.length > 1")


@pytest.mark.slow
def test_own_text_is_quoted_only_on_request(command, tmp_path, short_lesson):
    lines = ["the cat sat by confidential", "the cat sat", "the dog sat", "the dog ran by"]
    (tmp_path / "notes.txt").write_text("\n".join(lines))
    for flag, is_quoted in ("", False), ("--passages", True):
        flags = f"--small --map pca --min-count 2 --document line {flag}"
        status, said, _ = command(f"publish notes.txt -o site {flags}")
        written = b"".join(path.read_bytes() for path in tmp_path.glob("site/**/*.*"))
        assert (status, b"confidential" in written) == (0, is_quoted)
        assert ("quotes none" in said) != is_quoted
        assert str(tmp_path).encode() not in written
    assert len(list(tmp_path.glob("site/*/"))) == 1  # the first run's parts have gone


def test_a_folder_that_it_did_not_write_is_left_alone(command, tmp_path):
    (tmp_path / "site").mkdir()
    (page := tmp_path / "site" / "index.html").write_text("mine")
    status, _, error = command("publish tiny -o site")
    assert (status, page.read_text()) == (2, "mine")
    assert "not a site that sgnslab wrote" in error


def test_an_interrupted_run_leaves_the_older_site_whole(tmp_path, tiny_cells):
    fits, grid = Refitter(tiny_cells.counts, {}), {"objectives": (), "ks": (1,), "dims": ()}
    small = Site(fits, FitSettings(), "Title", "tiny", "pca", tiny_cells.words, steps=(), **grid)

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    files.write_folder(small, tmp_path, lambda *_: None)
    before = contents()
    with pytest.raises(KeyboardInterrupt):
        files.write_folder(small, tmp_path, interrupt)
    assert contents() == before
