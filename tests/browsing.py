"""A real server on loopback and a real Chromium, for the browser tests and the benchmarks."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile

import pytest
from playwright.sync_api import expect, sync_playwright

SLOW = 180_000  # milliseconds: a first start compiles Numba's and UMAP's kernels
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


def require_chromium():
    """Without Chromium a test is skipped, but not in CI."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")


@contextlib.contextmanager
def running_explorer(*flags, env=None):
    """Run the `sgnslab` command from an empty folder. Yields its address and its process."""
    command = [sys.executable, "-m", "sgnslab_explorer", "--no-browser", *flags]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            greeting = server.stdout.readline().split()
            yield next(word for word in greeting if word.startswith("http")), server
        finally:
            server.kill()


@contextlib.contextmanager
def running_chromium():
    expect.set_options(timeout=SLOW)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"]
        )


def plot(page, key):
    """The drawn figure that a page gave this key."""
    found = page.locator(f".st-key-{key} .js-plotly-plot")
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


def heatmap_values(page, key):
    return plot(page, key).evaluate("p => p._fullData[0].z.map(row => Array.from(row))")


def settle(page):
    """Wait until the page has all its results, and check that it shows no traceback."""
    page.wait_for_function(
        """() => {
            const busy = !document.querySelector('[data-test-script-state=notRunning]')
                || document.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')
                || !document.querySelector('.stMain [data-testid=stMarkdownContainer]');
            if (busy || !window.calmSince) window.calmSince = Date.now();
            return Date.now() - window.calmSince > 500;
        }""",
        timeout=SLOW,
    )
    page.evaluate("window.calmSince = 0")
    assert page.get_by_test_id("stException").all_inner_texts() == []
    assert page.get_by_text("failed unexpectedly").all_inner_texts() == []


def slider(page, label):
    return page.get_by_test_id("stSlider").filter(has_text=label).get_by_role("slider")


def cell_center(page, key, row, column):
    size = len(heatmap_values(page, key))
    box = plot(page, key).locator(".nsewdrag").bounding_box()
    x = box["x"] + box["width"] * (column + 0.5) / size
    return x, box["y"] + box["height"] * (row + 0.5) / size


def click_cell(page, key, row, column):
    settle(page)
    page.mouse.click(*cell_center(page, key, row, column))
