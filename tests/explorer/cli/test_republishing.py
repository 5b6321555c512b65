"""A site that is published into a folder that already has something in it."""

from browsing import expect
from processes import serving
from sgnslab.views.refits import Refitter
from sgnslab.views.settings import FitSettings
from sgnslab_explorer.site import files
from sgnslab_explorer.site.parts import Site


def publish(folder, cells, title):
    grid = {"objectives": (), "ks": (), "dims": (), "steps": (8,)}
    fits = Refitter(cells.counts, {})
    site = Site(fits, FitSettings(), title, title, "pca", cells.words[:9], **grid)
    files.write_folder(site, folder, lambda *_: None)


def test_a_cached_page_and_an_open_tab_get_the_new_site(tmp_path, browser, tiny_cells):
    (tmp_path / ".git").mkdir()
    (tmp_path / "CNAME").write_text("example.org")
    publish(tmp_path, tiny_cells, "First")
    cached = (tmp_path / "index.html").read_bytes()
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        expect(page.locator(".bar > b")).to_have_text("First")
        publish(tmp_path, tiny_cells, "Second")
        (tmp_path / "index.html").write_bytes(cached)
        page.get_by_role("link", name="Learn").click()
        expect(page.locator(".bar > b")).to_have_text("Second")
        expect(page.locator(".sl-prose p").first).to_be_visible()
        assert page.title() == "Second"
    assert len(list(tmp_path.glob("sgnslab-*/"))) == 1
