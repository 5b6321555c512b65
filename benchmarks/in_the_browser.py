"""How long a visitor waits, in a real Chromium on the same machine as the server.

    uv run --all-groups python benchmarks/in_the_browser.py

It runs `sgnslab warm` into a temporary folder, then starts with and without what that stored.
Each k is new to the server. Times run from the key press until the browser has drawn the figure.
"""

import os
import subprocess
import sys
import threading
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
from playwright.sync_api import Browser

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from browsing import running_chromium, settle, slider
from processes import running_explorer

STARTS, MOVES = 3, 7
Times = dict[str, list[float]]

UMAP_IS_DRAWN = """() => document.querySelector('.st-key-map .point')
    && document.querySelector('.stMain').textContent.includes('UMAP of')"""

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


def summary(seconds: list[float]) -> str:
    return f"{median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def open_once(browser: Browser, cache: Path, times: Times, peak: list[int], moves: int) -> None:
    """Start the server, visit it, and move k, the first time as soon as the page has settled."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    began = perf_counter()
    with running_explorer(env=os.environ | {"SGNSLAB_CACHE": str(cache)}) as (address, server):
        threading.Thread(target=watch_memory, args=[server.pid, peak], daemon=True).start()
        page.goto(address)
        page.wait_for_selector(".st-key-weights .hm image", timeout=0)
        times["command to first picture"].append(perf_counter() - began)
        page.wait_for_function(UMAP_IS_DRAWN, timeout=0)
        times["command to UMAP map"].append(perf_counter() - began)
        for move in range(1 + moves):
            settle(page)
            page.evaluate(WATCH, ["responses", "weights", "map"])
            pressed = perf_counter()
            slider(page, "negatives").press("ArrowRight")
            *heatmaps, refitted = page.evaluate("window.waits")
            if move == 0:
                page.wait_for_function(UMAP_IS_DRAWN, timeout=0)
                times["first move of k to UMAP map"].append(perf_counter() - pressed)
            else:
                times["k moved to both heatmaps redrawn"].append(max(heatmaps))
                times["k moved to refitted map"].append(refitted)
    page.close()


def waits_for_the_map() -> list[float]:
    """The seconds from each move of k to the refitted map, with nothing stored."""
    times: Times = defaultdict(list)
    with TemporaryDirectory() as empty, running_chromium() as browser:
        open_once(browser, Path(empty), times, [0], MOVES)
    return times["k moved to refitted map"]


def main() -> None:
    without: Times = defaultdict(list)
    warmed: Times = defaultdict(list)
    peak = [0]
    with TemporaryDirectory() as folder, running_chromium() as browser:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        warm = [sys.executable, "-m", "sgnslab_explorer", "warm"]
        subprocess.run(warm, env=os.environ | {"SGNSLAB_CACHE": str(full)}, check=True)
        open_once(browser, full, defaultdict(list), peak, 0)  # a browser's first page is slow
        for start in range(STARTS):
            open_once(browser, empty, without, peak, 0 if start else MOVES)
            open_once(browser, full, warmed, peak, 0 if start else MOVES)
    print("| median (range) | nothing stored | after `sgnslab warm` |\n|---|---|---|")
    for label in without:
        print(f"| {label} | {summary(without[label])} | {summary(warmed[label])} |")
    print(f"Peak memory of the app and its worker: {peak[0] / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
