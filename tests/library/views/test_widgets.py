"""The views in a notebook."""

import os
import subprocess
import sys

import nbformat
import numpy as np
import pytest

import sgnslab as sl
from browsing import cell_center, expect, labels, slider
from processes import eventually, free_port
from sgnslab import views


def test_setting_k_refits_as_the_library_would(tiny_cells, tiny_model):
    view = views.explore(tiny_cells, tiny_model, words=["Cat", "dog"], method="pca")
    assert (view.words, view.model) == (["cat", "dog"], tiny_model)
    view.k = 2
    expected = sl.fit(sl.Cells(tiny_cells.counts, k=2, smoothing=1), start=tiny_model)
    np.testing.assert_array_equal(view.model.word_vectors, expected.word_vectors)


def test_wrong_arguments_are_named(tiny_cells, tiny_model, planted_model):
    with pytest.raises(sl.InputError, match="same words"):
        views.explore(tiny_cells, planted_model)
    with pytest.raises(sl.InputError, match="zebra"):
        views.explore(tiny_cells, tiny_model, words=["zebra"])
    with pytest.raises(sl.InputError, match="takes a Model"):
        views.word_map(tiny_cells)


def test_choices_made_in_jupyterlab_are_read_in_python(browser, tmp_path):
    first = """import sgnslab as sl
from sgnslab import views
cells = sl.Cells(sl.count(sl.load_sample("planted")))
view = views.explore(cells, sl.fit(cells), words=["piano", "song", "drum"], method="pca")
say = lambda _: open("chosen", "w").write(f"{view.k:g} {view.cell} {view.word}")
view.observe(say, ["k", "cell", "word"])
view"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(first)])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "a.ipynb")
    port, chosen = free_port(), tmp_path / "chosen"
    flags = f"--no-browser --allow-root --ip=127.0.0.1 --port={port} --IdentityProvider.token=a"
    flags += " --expose-app-in-browser --LabApp.extension_manager=readonly --LabApp.news_url=None"
    flags += " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *flags.split()]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            eventually(lambda: list(tmp_path.glob("jpserver-*.json")))
            page = browser.new_page(viewport={"width": 1500, "height": 1200})
            page.goto(f"http://127.0.0.1:{port}/doc/tree/a.ipynb?token=a")
            expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
            expect(page.locator(".sl-map canvas")).to_be_visible()
            page.mouse.click(*cell_center(page, "responses", 0, 2))
            expect(page.locator(".sl-trace")).to_contain_text("Occurrences")
            word, place = next(iter(labels(page).items()))
            page.mouse.click(*place)
            slider(page, "k").press("ArrowRight")
            eventually(lambda: chosen.read_text().startswith("6"))
            assert chosen.read_text() == f"6 ['piano', 'drum'] {word}"
            page.close()
        finally:
            server.terminate()
