"""How long a visitor waits, in a real Chromium on the same machine as the server.

    uv run python benchmarks/in_the_browser.py

Each k is new to the server. Times run from the key press until the browser has drawn the figure.
"""

import sys
import threading
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil
from playwright.sync_api import expect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import plot, running_chromium, running_explorer, settle, slider

MOVES = 7

# Resolves with the seconds from the next key press until each figure holds new, painted data.
WATCH = """keys => {
    const data = key => {
        const plot = document.querySelector(`.st-key-${key} .js-plotly-plot`);
        const trace = plot?.querySelector('.point, .hm image') && plot._fullData[0];
        return trace && String(trace.z?.[0] ?? trace.x);
    };
    let pressed;
    addEventListener('keydown', () => pressed = performance.now(), {once: true, capture: true});
    window.waits = Promise.all(keys.map(key => new Promise(resolve => {
        const before = data(key);
        const look = () => data(key) && data(key) !== before
            ? setTimeout(() => resolve((performance.now() - pressed) / 1000))
            : requestAnimationFrame(look);
        look();
    })));
}"""


def watch_memory(pid: int, peak: list[int]) -> None:
    """Keep the largest sum yet of the server's and its worker's resident memory."""
    try:
        while True:
            server = psutil.Process(pid)
            peak[0] = max(peak[0], sum(p.memory_info().rss for p in [server, *server.children()]))
            sleep(0.1)
    except psutil.Error:
        return


def report(label: str, seconds: list[float]) -> None:
    print(f"| {label} | {median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f}) |")


def main() -> None:
    starts, maps, waits, peak = [], [], [], [0]
    with running_chromium() as browser:
        for start in range(3):  # the first may have to compile, and is not timed
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            began = perf_counter()
            with running_explorer() as (address, server):
                threading.Thread(target=watch_memory, args=[server.pid, peak], daemon=True).start()
                page.goto(address)
                page.wait_for_selector(".st-key-weights .hm image", timeout=0)
                starts.append(perf_counter() - began)
                expect(page.get_by_text("UMAP of")).to_be_visible()
                plot(page, "map")
                maps.append(perf_counter() - began)
                for _ in range(MOVES if start == 2 else 0):
                    settle(page)
                    page.evaluate(WATCH, ["responses", "weights", "map"])
                    slider(page, "negatives").press("ArrowRight")
                    waits.append(page.evaluate("window.waits"))
            page.close()
    print("| | median (range) |\n|---|---|")
    report("command to first picture", starts[1:])
    report("command to UMAP map", maps[1:])
    report("k moved to both heatmaps redrawn", [max(wait[:2]) for wait in waits])
    report("k moved to refitted map", [wait[2] for wait in waits])
    print(f"| peak memory of the app and its worker | {peak[0] / 1e9:.2f} GB |")


if __name__ == "__main__":
    main()
