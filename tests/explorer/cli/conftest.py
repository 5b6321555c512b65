"""The command, run in this process, and published pages in a browser."""

import sys

import pytest

from sgnslab_explorer.cli import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs a line in an empty folder. Gives its status, output and complaints."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["sgnslab", *line.split(), *more])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def open_page(browser):
    """Open a file offline, or an address. It may ask for nothing outside its folder, nor fail."""
    contexts, faults = [], []

    def opened(place, route="", *, size=(1366, 768), **options):
        is_file = not isinstance(place, str)
        address = place.as_uri() if is_file else place
        inside = address.rpartition("/")[0], "data:", "blob:"
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, offline=is_file, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda each: each.url.startswith(inside) or faults.append(each.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address + route)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
