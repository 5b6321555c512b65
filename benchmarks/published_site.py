"""How long a site takes to publish and to open, beside the running app.

    uv run --all-groups python benchmarks/published_site.py

Each visit is a new browser context, so nothing comes from the browser's cache.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from browsing import running_chromium, settle
from in_the_browser import HAS_PICTURE, opened
from processes import running_explorer, serving

VISITS = 7
PUBLISHED = ["sotu"]


def first_picture(browser: Browser, address: str) -> float:
    seconds = []
    for _ in range(VISITS):
        page = opened(browser, address)
        shown = page.wait_for_function(f"() => ({HAS_PICTURE})() && performance.now()", timeout=0)
        seconds.append(shown.json_value() / 1000)
        page.close()
    return median(seconds)


def main() -> None:
    with TemporaryDirectory() as folder, running_chromium() as browser:
        began = perf_counter()
        command = [sys.executable, "-m", "sgnslab_explorer", "publish", *PUBLISHED, "-o", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        publishing = perf_counter() - began
        sizes = {path.name: path.stat().st_size for path in Path(folder).rglob("*.*")}
        with serving(folder) as address:
            on_site = first_picture(browser, address)
        with running_explorer() as (address, _):
            settle(page := opened(browser, f"{address}/?corpus={PUBLISHED[0]}"), previews=True)
            page.close()
            in_app = first_picture(browser, f"{address}/?corpus={PUBLISHED[0]}")
    print("| measure | result |\n|---|---|")
    print(f"| publishing | {publishing:.0f} s |")
    print(f"| whole site | {sum(sizes.values()) / 1e6:.1f} MB |")
    opening = sum(sizes[name] for name in ("index.html", "sgnslab-latest.js", "site.js"))
    print(f"| before the first picture | {opening / 1e3:.0f} kB |")
    print(
        f"| first picture | {on_site:.2f} s, {on_site / in_app:.0%} of the app's {in_app:.2f} s |"
    )


if __name__ == "__main__":
    main()
