"""A real Chromium, for the browser tests and the benchmarks."""

import contextlib
import math
import re
import shutil
import time
from importlib import import_module
from urllib.parse import parse_qsl, urlsplit
from weakref import WeakKeyDictionary

import numpy as np
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

SLOW = 180_000  # milliseconds: a first start compiles Numba's and UMAP's kernels
BROWSERS = [
    "chromium-headless-shell",  # the whole browser spends a second on each window's toolbar
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

# The size of a page that looks finished, or else null.
SIZE_AT_REST = """() => {
    const has = selector => document.querySelector(selector);
    const busy = !has('[data-test-script-state=notRunning]')
        || has('[data-testid=stProgress], [data-testid=stSkeleton], .sl-view[aria-busy=true]')
        || !has('.stMain :is([data-testid=stMarkdownContainer], .sl-root)')
        || !has('.sl-problem:not(:empty)')
            && [...document.querySelectorAll('.sl-status')].some(badge => badge.innerText);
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
    _playwright().expect.set_options(timeout=SLOW / 6)
    with _playwright().sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"]
        )


def plot(page, key):
    """The drawn figure that a page gave this key."""
    found = page.locator(f".st-key-{key} .js-plotly-plot")
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


class Traffic:
    """What only a page's websocket shows: a run that has not yet begun, and polls for a job."""

    def __init__(self):
        self.asked = self.polling = self.previewing = False
        self.runs = 0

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
        if message.HasField("new_session"):  # which begins every run
            self.asked = False
            if not message.metadata.run.fragment_ids:
                self.polling = self.previewing = False
                self.runs += 1
        elif message.HasField("auto_rerun"):
            self.previewing = True  # a slow poll waits only for previews
            self.polling = message.auto_rerun.interval < 1


_TRAFFIC = WeakKeyDictionary()


def listen(page):
    """Let `settle` hear this page's traffic. Call it before the page is opened."""
    _TRAFFIC[page] = Traffic()
    page.on("websocket", _TRAFFIC[page].follow)


def settle(page, *, calm=0.5, previews=False, seconds=SLOW / 1000):
    """Wait until the page has all its results, and check that it shows no traceback.

    Nothing may change for `calm` seconds, since a slider and a new size are reported after a pause.
    """
    traffic, last = _TRAFFIC.get(page, Traffic()), None
    deadline = time.monotonic() + seconds
    looks = 0  # counted too, since a browser that was held up has not been calm
    since = time.monotonic()
    while looks < 3 or time.monotonic() - since < calm:
        assert time.monotonic() < deadline, (vars(traffic), page.evaluate(STATE))
        page.wait_for_timeout(25)
        size = page.evaluate(SIZE_AT_REST)
        looks += 1
        is_waiting = traffic.asked or traffic.polling or (previews and traffic.previewing)
        if not size or is_waiting or (size, traffic.runs) != last:
            last, looks, since = (size, traffic.runs), 0, time.monotonic()
    assert page.get_by_test_id("stException").all_inner_texts() == []
    assert page.get_by_text("failed unexpectedly").all_inner_texts() == []


def where(page):
    parts = urlsplit(page.url)
    return parts.path, dict(parse_qsl(parts.query))


def turn_to(page, section, title):
    """Open a page from one of the menus at the top."""
    page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_role("menuitem", name=title).click()


def slider(page, name):
    """The slider whose name begins like this."""
    return page.get_by_role("slider", name=re.compile(f"^{name}"))


def figure(page, name, index=0):
    """A live view's figure: "map", or the quantity of a heatmap."""
    return page.locator(f"figure[data-name={name}]").nth(index)


def of_figure(page, name, script, argument=None, index=0):
    """What a function of the figure's own object gives, once the next frame has been drawn."""
    found = f"""async (element, argument) => {{
        await new Promise(requestAnimationFrame);
        if (!element.isConnected) return null;
        const {{ view }} = element.closest(".sl-view");
        const figure = [...view.heatmaps, ...view.charts, view.map]
            .find(each => each?.element === element);
        return {{ value: await ({script})(figure, argument) }};
    }}"""
    for _ in range(5):  # that frame may have replaced the figure
        if answer := figure(page, name, index).evaluate(found, argument):
            return answer.get("value")
    raise AssertionError(f"The figure {name} is replaced at every frame.")


def heatmap_values(page, name, index=0):
    values = of_figure(page, name, "f => [...f.values]", index=index)
    return np.reshape(values, (math.isqrt(len(values)), -1))


def _on_page(page, name, index, place):
    """A place on a figure's canvas, in the page's own pixels."""
    canvas = figure(page, name, index).locator("canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    scale = box["width"] / canvas.evaluate("c => c.clientWidth")
    return box["x"] + scale * place[0], box["y"] + scale * place[1]


def cell_center(page, name, row, column, index=0):
    place = of_figure(page, name, "(f, cell) => f.centerOf(...cell)", [row, column], index)
    return _on_page(page, name, index, place)


def click_cell(page, name, row, column, index=0):
    page.mouse.click(*cell_center(page, name, row, column, index))
    settle(page)


def labels(page):
    """The middle of each label on the map, by word, once the map is at rest."""
    script = """f => f.labels.map(({word, box}) =>
        [f.places.words[word], box.x + box.width / 2, box.y + box.height / 2])"""
    last, now = None, of_figure(page, "map", script)
    while now != last:
        page.wait_for_timeout(150)
        last, now = now, of_figure(page, "map", script)
    left, top = _on_page(page, "map", 0, [0, 0])
    return {word: (left + x, top + y) for word, x, y in now}


def grip(page, name, kind, label):
    """The place of a chart's dot that can be dragged."""
    script = (
        "(f, [grip, label]) => f.drawn.dots.find(d => d.grip === grip && d.label.startsWith(label))"
    )
    dot = of_figure(page, name, script, [kind, label])
    return _on_page(page, name, 0, [dot["x"], dot["y"]])


# Run before a page loads, it records the least size of any text on a canvas.
NOTE_CANVAS_TEXT = """
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    const scale = this.canvas.getBoundingClientRect().width / this.canvas.clientWidth;
    const size = scale * this.font.match(/([0-9.]+)px/)[1];
    if (text) this.canvas.least = Math.min(this.canvas.least ?? 99, size);
    fillText.call(this, text, ...place);
};"""
# The least size of any text on the screen, with that text.
SMALLEST_TEXT = """async () => {
    const canvases = [...document.querySelectorAll("canvas")];
    for (const canvas of canvases) delete canvas.least;
    for (const root of document.querySelectorAll(".sl-view")) root.view.redraw();
    await new Promise(requestAnimationFrame);
    const sizes = canvases.map((canvas) => [canvas.least ?? 99, canvas.ariaLabel]);
    const zoom = Number(document.documentElement.style.getPropertyValue("--zoom"));
    for (const walker = document.createTreeWalker(document.body, 4); walker.nextNode(); ) {
        const { parentElement: parent, data } = walker.currentNode;
        if (data.replace("′", "").trim() && parent.checkVisibility({ opacityProperty: true })
            && parent.getBoundingClientRect().width > 2)
            sizes.push([zoom * parseFloat(getComputedStyle(parent).fontSize), data]);
    }
    return sizes.sort((a, b) => a[0] - b[0])[0];
}"""
