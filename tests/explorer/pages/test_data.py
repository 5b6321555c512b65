"""The Data page: a visitor's own text and vectors."""

import gc
import threading
import weakref
from urllib.parse import urlsplit

import numpy as np
import pytest

import sgnslab as sl
from browsing import expect, labels, of_figure, settle
from office import paragraph, pdf_file, word_file
from pages import figures_of, run_page
from processes import eventually
from sgnslab_explorer.app.jobs.table import Stopped
from sgnslab_explorer.app.pages.data import reading
from sgnslab_explorer.app.state import uploads

ODD_NAME = "<b>$x$ :red[x] =SUM(A1)"
TABLE = "speaker,text\n<b>Zoë</b>,otters juggle pebbles\n=SUM(A1),herons watch otters juggle\n"


def upload(page, name, content, button):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input[type=file]").first.set_input_files(file)
    settle(page)
    click(page, button)


def click(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def test_a_table_reaches_explore_and_a_bad_file_loses_nothing(visit):
    page = visit("data?corpus=tiny&map=pca")
    upload(page, f"{ODD_NAME}.csv", TABLE.encode("cp1252"), "Use these files")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Set “Encoding”")
    assert "corpus=tiny" in page.url

    page.get_by_role("textbox", name="Encoding").fill("cp1252")
    click(page, "Use these files")
    expect(page.get_by_text("2 documents, 7 tokens, 5 different words")).to_be_visible()
    title = page.get_by_role("heading", name="Every page now uses").inner_text()
    assert title.replace("\u2060", "").endswith(f"{ODD_NAME}.csv")

    link = page.url
    upload(page, "broken.zip", b"no zip", "Use these files")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Cannot unpack 'broken.zip'")
    assert page.url == link

    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Six sentences").click()
    expect(page.get_by_role("heading", name="Every page now uses: Six sentences")).to_be_visible()

    page = visit(f"?{urlsplit(link).query}&cell=otters+pebbles")
    assert "herons" in of_figure(page, "responses", "f => f.block.words")
    expect(page.locator(".sl-passage").first).to_contain_text("<b>Zoë</b>")


def test_a_folder_of_word_files_is_read_with_its_metadata(visit, tmp_path):
    members = {
        "x/1.docx": word_file(paragraph("otters juggle pebbles")),
        "x/~$1.docx": b"\x05Alice",
        "y/1.docx": word_file(paragraph("herons watch otters")),
        "y/2.pdf": pdf_file("herons wade"),
        "photo.png": b"\x89PNG",
        "metadata.csv": b"file,party\nx/1.docx,Red\ny/1.docx,Blue\ny/2.pdf,Blue\n",
    }
    for name, content in members.items():
        (tmp_path / "talks" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "talks" / name).write_bytes(content)
    page = visit("data?corpus=tiny&map=pca")
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "talks")
    settle(page)
    click(page, "Use this folder")
    expect(page.get_by_role("heading", name="now uses: talks")).to_be_visible()
    expect(page.get_by_test_id("stAlert")).to_contain_text("photo.png")
    rows = page.locator("[role=grid] tbody tr")
    expect(rows).to_have_count(3)
    expect(rows.first.locator("td")).to_have_text(["x/1.docx", "Red", "3", "otters juggle pebbles"])


def corpora_offered(page):
    page.get_by_role("combobox", name="Corpus").click()
    expect(page.get_by_role("option", name="Six sentences")).to_be_visible()
    offered = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    return offered[len(sl.list_samples()) :]


def test_uploads_outlast_a_reload_for_their_owner_alone(visit):
    page = visit("data?corpus=tiny&map=pca")
    page.get_by_role("textbox", name="Stop words").fill("english, applause")
    upload(page, "first.txt", b"the English otters juggle applause", "Use these files")
    expect(page.get_by_text("1 document, 3 tokens")).to_be_visible()
    first = page.url
    page.get_by_role("button", name="Remove first.txt").click()
    upload(page, "second.txt", b"herons watch otters", "Use these files")
    for _ in range(2):
        page.reload()
        settle(page)
        assert corpora_offered(page) == ["1 · first.txt", "2 · second.txt"]
        expect(page.get_by_role("heading", name="now uses: second.txt")).to_be_visible()

    assert corpora_offered(visit("data?corpus=tiny&map=pca")) == []
    assert corpora_offered(visit(f"data?{urlsplit(page.url).query}")) == ["1 · second.txt"]
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="first.txt").click()
    settle(page)
    assert page.url == first


def test_vectors_get_a_map_neighbours_and_scores(visit):
    words = ["<b>", "$x$", ":red[x]", *(f"w{n}" for n in range(17))]
    vectors = np.random.default_rng(0).normal(size=(len(words), 4))
    lines = [" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True)]
    page = visit("data?corpus=tiny&data=vectors&map=pca")
    upload(page, "glove.txt", "\n".join(lines).encode(), "Open this file")
    assert "<b>" in labels(page)
    page.get_by_role("textbox", name="Find a word").fill("$x$")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nearest to “$x$”")).to_be_visible()
    expect(page.get_by_text("Low and high bound")).to_be_visible()


def test_files_too_large_together_are_refused_unread_and_let_go(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    order = reading.Order([("a.txt", bytes(2**20)), ("b.txt", bytes(2**20))], pytest.fail)
    with pytest.raises(sl.InputError, match="at most 1 MB"):
        reading._carry_out(order).result()
    kept = weakref.ref(order)
    del order
    eventually(lambda: gc.collect() is None or kept() is None)


@pytest.mark.slow
def test_a_visitor_who_leaves_during_a_long_upload_holds_up_nobody(table):
    is_reading, may_end = threading.Event(), threading.Event()

    def slowly(streams):
        is_reading.set()
        may_end.wait(60)
        return uploads.keep(streams[0].read(), "left behind")

    earlier = uploads.keep("someone else's", "earlier")
    order = reading.Order([("a.txt", b"words")], slowly)
    job, kept = table.request(reading._carry_out(order), "visitor"), weakref.ref(order)
    del order
    assert is_reading.wait(60)
    table.release("visitor")
    eventually(lambda: table.find(reading._carry_out(kept())) is None)  # at its next checkpoint
    assert figures_of(run_page("Map")) == 1
    may_end.set()
    assert isinstance(job.future.exception(60), Stopped)
    del job
    eventually(lambda: gc.collect() is None or kept() is None)
    assert uploads.find(earlier).value == "someone else's"
