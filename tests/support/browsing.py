"""A real Chromium, for the browser tests and the benchmarks."""

import contextlib
import shutil
import time
from importlib import import_module
from weakref import WeakKeyDictionary

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

SLOW = 180_000  # milliseconds: a first start compiles Numba's and UMAP's kernels
BROWSERS = [
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

# The size of a page that looks finished, or else null.
SIZE_AT_REST = """() => {
    const has = selector => document.querySelector(selector);
    const busy = !has('[data-test-script-state=notRunning]')
        || has('[data-testid=stProgress], [data-testid=stSkeleton]')
        || !has('.stMain [data-testid=stMarkdownContainer]');
    return busy ? null : [has('.stMain').offsetWidth, innerHeight];
}"""
# What a page that never finishes is doing.
STATE = """() => ({
    ...document.querySelector('[data-test-script-state]')?.dataset,
    skeletons: document.querySelectorAll('[data-testid=stSkeleton]').length,
    text: document.querySelector('.stMain')?.innerText.slice(0, 500),
})"""


def require_chromium():
    if CHROMIUM is None:
        pytest.skip("Neither Chromium nor Chrome is installed.")


def _playwright():
    """Imported late, so that where it is missing only the tests that need it are skipped."""
    return import_module("playwright.sync_api")


def expect(found):
    return _playwright().expect(found)


@contextlib.contextmanager
def running_chromium():
    _playwright().expect.set_options(timeout=SLOW)
    with _playwright().sync_playwright() as playwright:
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


class Traffic:
    """What only a page's websocket shows: a run that has not yet begun, and polls for a job."""

    def __init__(self):
        self.asked = self.polling = False
        self.messages = 0

    def follow(self, websocket):
        self.asked = self.polling = False
        websocket.on("framesent", self._sent)
        websocket.on("framereceived", self._received)

    def _sent(self, frame):
        message = BackMsg.FromString(frame)
        # A poll that comes too late gets no answer.
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            self.asked = True

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        self.messages += 1
        if message.HasField("new_session"):  # which begins every run
            self.asked = False
            if not message.metadata.run.fragment_ids:
                self.polling = False
        elif message.HasField("auto_rerun"):
            self.polling = True


_TRAFFIC = WeakKeyDictionary()


def listen(page):
    """Let `settle` hear this page's traffic. Call it before the page is opened."""
    _TRAFFIC[page] = Traffic()
    page.on("websocket", _TRAFFIC[page].follow)


def settle(page, *, calm=0.5):
    """Wait until the page has all its results, and check that it shows no traceback.

    Nothing may change for `calm` seconds, since a slider and a new size are reported after a pause.
    """
    traffic, last = _TRAFFIC.get(page, Traffic()), None
    deadline = time.monotonic() + SLOW / 1000
    looks = 0  # counted too, since a browser that was held up has not been calm
    since = time.monotonic()
    while looks < 3 or time.monotonic() - since < calm:
        assert time.monotonic() < deadline, (vars(traffic), page.evaluate(STATE))
        page.wait_for_timeout(25)
        size = page.evaluate(SIZE_AT_REST)
        looks += 1
        if not size or traffic.asked or traffic.polling or (size, traffic.messages) != last:
            last, looks, since = (size, traffic.messages), 0, time.monotonic()
    assert page.get_by_test_id("stException").all_inner_texts() == []
    assert page.get_by_text("failed unexpectedly").all_inner_texts() == []


def slider(page, label):
    return page.get_by_test_id("stSlider").filter(has_text=label).get_by_role("slider")


def cell_center(heatmap, row, column):
    size = heatmap.evaluate("p => p._fullData[0].z.length")
    box = heatmap.locator(".nsewdrag").bounding_box()
    x = box["x"] + box["width"] * (column + 0.5) / size
    return x, box["y"] + box["height"] * (row + 0.5) / size


def click_cell(page, key, row, column):
    settle(page)
    heatmap = plot(page, key)
    center = cell_center(heatmap, row, column)
    page.mouse.move(*center, steps=3)
    expect(heatmap.locator(".hovertext")).to_be_visible()
    page.mouse.click(*center)
