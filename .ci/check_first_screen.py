"""A newcomer's first minutes: in a fresh clone, `uv run sgnslab` shows the heatmaps and a UMAP map.

`sgnslab warm` runs first, and compiles more quickly than a server with a browser waiting on it. The
explorer then gets an empty cache. Give the Python to try, and a file name for a screenshot:

uv run --all-groups python .ci/check_first_screen.py 3.14 first_screen.png
"""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, expect

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "support"))

from browsing import heatmap_values, listen, running_chromium, settle  # noqa: E402

PATIENCE = 600  # seconds
# These tasks of `warm` count, fit and map.
WARM = """
from sgnslab_explorer import cli
from sgnslab_explorer.app.launch import warming
chosen = "Starting UMAP", "Opening planted", "The lesson", "Bytecode"
tasks = [(label, dict(warming.tasks())[label]) for label in chosen]
warming.tasks = lambda: tasks
cli.main()
"""


def check_first_screen(browser: Browser, clone: str, picture: str) -> None:
    command = ["uv", "run", "--quiet", "sgnslab", "--no-browser"]
    with psutil.Popen(command, cwd=clone, stdout=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stdout.readline()
            assert "http" in greeting, "The explorer did not start."
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(PATIENCE * 1000)
            listen(page)
            page.goto(next(word for word in greeting.split() if word.startswith("http")))
            expect(page.get_by_text("UMAP of 1,000 words")).to_be_visible(timeout=PATIENCE * 1000)
            settle(page, seconds=PATIENCE)
            expect(page.get_by_role("combobox", name="Corpus")).to_have_value("State of the Union")
            for key in "responses", "weights", "predicted":
                assert len({value for row in heatmap_values(page, key) for value in row}) > 100
            page.screenshot(path=picture)
            page.close()
        finally:
            if server.poll() is None:
                for process in [*server.children(recursive=True), server]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


def main(python: str, picture: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        clone = f"{folder}/clone"
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        os.environ.pop("VIRTUAL_ENV", None)
        os.environ.update(UV_PYTHON=python, SGNSLAB_CACHE=f"{folder}/cache")
        subprocess.run(
            ["uv", "run", "--quiet", "python", "-c", WARM, "warm"], cwd=clone, check=True
        )
        os.environ["SGNSLAB_CACHE"] = f"{folder}/empty"
        with running_chromium() as browser:
            check_first_screen(browser, clone, picture)
        subprocess.run(["uv", "run", "--quiet", "python", "--version"], cwd=clone, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
