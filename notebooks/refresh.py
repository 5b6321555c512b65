"""Run notebooks and store their outputs, with each figure as a small PNG that GitHub can show.

    uv run --all-groups python notebooks/refresh.py [NOTEBOOK ...]

With no argument it refreshes them all. It needs `chromium` on PATH.
"""

import base64
import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from plotly.offline import get_plotlyjs

FOLDER = Path(__file__).parent
PLOTLY = "application/vnd.plotly.v1+json"
WIDGET = "application/vnd.jupyter.widget-view+json"


def execute(notebook: nbformat.NotebookNode, folder: str | Path) -> None:
    """Run a notebook in an empty `folder`, where no reader's own corpus can get into it."""
    client = NotebookClient(notebook, timeout=300, record_timing=False, store_widget_state=False)
    client.execute(cwd=str(folder), env=os.environ | {"PLOTLY_RENDERER": "plotly_mimetype"})


def png(page: Page, figure: dict) -> str:
    page.evaluate("async f => { await Plotly.newPlot('figure', f.data, f.layout) }", figure)
    shot = Image.open(io.BytesIO(page.locator("#figure .svg-container").screenshot()))
    small = io.BytesIO()
    shot.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "PNG", optimize=True)
    return base64.b64encode(small.getvalue()).decode()


def refresh(path: Path, page: Page) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        execute(notebook, folder)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.outputs = [output for output in cell.outputs if WIDGET not in output.get("data", {})]
        for output in cell.outputs:
            if output.get("name") == "stderr":  # a warning names paths, and should be put right
                sys.exit(f"{path.name} is unchanged, because it warned:\n{output.text}")
            if PLOTLY in output.get("data", {}):
                output.data = {"image/png": png(page, output.data[PLOTLY])}
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content('<div id="figure"></div>')
        page.add_script_tag(content=get_plotlyjs())
        for path in [*map(Path, sys.argv[1:])] or sorted(FOLDER.glob("*.ipynb")):
            refresh(path, page)
