"""How quickly the explorer answers, in a real Chromium on the same machine as the server.

    uv run --all-groups python benchmarks/in_the_browser.py

Gestures are made with the server frozen, and their frame rate is set beside the idle page's.
Waits run until the browser has drawn the figure. Each k is new to the server, unless `warm` stored
it. Starts are set beside that of an empty Streamlit page.
"""

import math
import os
import socket
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from playwright.sync_api import Browser, Page

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from browsing import figure, listen, running_chromium, settle, slider
from processes import eventually, free_port, running_explorer, warm

STARTS, FRAMES = 5, 120
NEW_KS = [3, 7, 9, 17, 22, 31, 38, 44]
EMPTY = "command to an empty Streamlit page"
LARGE_MAP = "map?max_vocab=10000&map_words=10000"
Times = dict[str, list[float]]

VIEW = "document.querySelector('.sl-view:has(figure)')?.view"
HAS_PICTURE = f"() => {VIEW}?.heatmaps[0]?.hasValues"
HAS_UMAP = f"() => {VIEW}?.map?.places?.caption.startsWith('UMAP')"
OPENING = {"first picture": HAS_PICTURE, "UMAP map": HAS_UMAP}

# Seconds from the release of the slider at a new k until the real fit, and the real map, are drawn.
RELEASE = f"""async (slider, k) => {{
    const view = {VIEW};
    slider.value = k;
    slider.dispatchEvent(new Event('input'));
    await new Promise(requestAnimationFrame);
    const released = performance.now();
    slider.dispatchEvent(new Event('change'));
    const until = async (isReal) => {{
        do await new Promise(requestAnimationFrame); while (!isReal());
        return (performance.now() - released) / 1000;
    }};
    return [await until(() => view.theta.real), await until(() => !view.map.status)];
}}"""

# Frames a second while the gesture takes a step in every frame.
FRAME_RATE = """async (target, [gesture, frames]) => {
    const { left, top, width, height } = target.getBoundingClientRect();
    const at = (x, y) => ({ clientX: left + x * width, clientY: top + y * height });
    const step = {
        idle: () => {},
        drag: (i) => {
            target.value = 1 + (i % target.max);
            target.dispatchEvent(new Event('input'));
        },
        zoom: (i) => {
            const deltaY = i % 60 < 30 ? -25 : 25;
            target.dispatchEvent(new WheelEvent('wheel', { deltaY, ...at(0.5, 0.5) }));
        },
        point: (i) => {
            const place = at(0.3 + (0.5 * i) / frames, 0.4 + (i % 9) / 20);
            target.dispatchEvent(new PointerEvent('pointermove', place));
        },
    }[gesture];
    const began = await new Promise(requestAnimationFrame);
    let now;
    for (let i = 0; i < frames; i++) {
        step(i);
        now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - began);
}"""
GESTURES = {
    "": ["drag k", "drag Dimension", "point responses", "point map", "zoom map"],
    "matrices?scope=whole": ["drag k", "point responses", "zoom responses"],
    LARGE_MAP: ["drag k", "point map", "zoom map"],
}


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    listen(page)
    page.goto(address)
    return page


def empty_page(browser: Browser) -> float:
    """Seconds from the command to a Streamlit page of one word."""
    port = free_port()

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with TemporaryDirectory() as folder:
        Path(folder, "empty.py").write_text("import streamlit\nstreamlit.write('Hello')")
        flags = f"--server.address 127.0.0.1 --server.port {port} --server.headless true"
        command = f"-m streamlit run empty.py {flags} --browser.gatherUsageStats false".split()
        began, quiet = perf_counter(), subprocess.DEVNULL
        with subprocess.Popen([sys.executable, *command], cwd=folder, stdout=quiet) as server:
            eventually(is_listening)
            with opened(browser, f"http://127.0.0.1:{port}") as page:
                page.wait_for_function("() => document.body.innerText.includes('Hello')")
                seconds = perf_counter() - began
            server.kill()
    return seconds


def first_start(browser: Browser) -> float:
    """Seconds from the command to a usable playground, with nothing compiled or stored."""
    with TemporaryDirectory() as empty:
        env = os.environ | {"SGNSLAB_CACHE": empty, "NUMBA_CACHE_DIR": empty}
        began = perf_counter()
        with running_explorer(env=env) as (address, _), browser.new_page() as page:
            page.goto(f"{address}/playground")
            page.wait_for_function(f"() => {VIEW}?.charts.some(c => c.drawn)", timeout=0)
            return perf_counter() - began


def open_once(browser: Browser, cache: Path, times: Times, ks: list[int]) -> None:
    """Start the server, visit it, and move k, the first time as soon as the page has settled."""
    times[EMPTY].append(empty_page(browser))
    began = perf_counter()
    with running_explorer(env=os.environ | {"SGNSLAB_CACHE": str(cache)}) as (address, _):
        page = opened(browser, address)
        for label, script in OPENING.items():
            page.wait_for_function(script, timeout=0)
            times[f"command to {label}"].append(perf_counter() - began)
        for k in ks:
            settle(page)
            fit, mapped = slider(page, "k").evaluate(RELEASE, k)
            if k == ks[0]:
                times["first release of k to the real map"].append(mapped)
            else:
                times["later releases to the real fit"].append(fit)
                times["later releases to the real map"].append(mapped)
        page.close()


def print_frame_rates(browser: Browser, cache: Path) -> None:
    print("| page | gesture | frames a second | share of the idle rate |\n|---|---|---|---|")
    with running_explorer(env=os.environ | {"SGNSLAB_CACHE": str(cache)}) as (address, server):
        for path, gestures in GESTURES.items():
            page = opened(browser, f"{address}/{path}")
            settle(page, previews=True, seconds=math.inf)
            frozen = [process := psutil.Process(server.pid), *process.children(recursive=True)]
            for each in frozen:
                each.suspend()
            idle = page.locator("body").evaluate(FRAME_RATE, ["idle", FRAMES])
            for gesture in gestures:
                kind, name = gesture.split()
                on = slider(page, name) if kind == "drag" else figure(page, name).locator("canvas")
                rate = on.evaluate(FRAME_RATE, [kind, FRAMES])
                print(f"| /{path} | {gesture} | {rate:.0f} | {rate / idle:.0%} |")
            for each in frozen:
                each.resume()
            page.close()


def summary(seconds: list[float]) -> str:
    return f"{median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"


def main() -> None:
    without: Times = defaultdict(list)
    warmed: Times = defaultdict(list)
    with TemporaryDirectory() as folder, running_chromium() as browser:
        visited, full = Path(folder, "visited"), Path(folder, "full")
        warm(full)
        print_frame_rates(browser, full)
        open_once(browser, visited, defaultdict(list), [])
        for start in range(STARTS):
            ks = [k + start for k in NEW_KS] if start < 2 else []
            open_once(browser, visited, without, ks)
            open_once(browser, full, warmed, ks)
        cold = [first_start(browser) for _ in range(STARTS)]
    print(f"\nOn a first start, the playground is usable after {summary(cold)}.")
    print("\n| median (range) | from the second start on | after `sgnslab warm` |\n|---|---|---|")
    for label in without:
        print(f"| {label} | {summary(without[label])} | {summary(warmed[label])} |")
    ratios = (median(t["command to first picture"]) / median(t[EMPTY]) for t in (without, warmed))
    print("| first picture, in empty pages | {:.1f} | {:.1f} |".format(*ratios))


if __name__ == "__main__":
    main()
