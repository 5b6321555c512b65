"""A room of visitors moves controls on one real server, and what they are shown is checked.

Each visitor moves k, the dimension, the objective or the page, waits for the whole page, thinks
for a few seconds, and moves again. The server starts after `sgnslab warm`. Waits are until the
figures are sent, so they leave out a browser's drawing.
"""

import argparse
import asyncio
import contextlib
import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import psutil

import sgnslab as sl
from sgnslab.fitting import DEFAULT_DIM
from sgnslab.objectives import OBJECTIVES
from sgnslab.views import matrices
from sgnslab_explorer.app.state.settings import CountSettings, Settings

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from processes import running_explorer, warm
from visiting import visiting

CHOICES = {
    "k": range(1, 21),
    "dim": [2, 10, 25, 50, 100],
    "objective": list(OBJECTIVES),
    "page": ["Explore", "Matrices", "Fit", "Map"],
}
THOUGHT = (2, 6)  # seconds
LAST_CALL = 12  # seconds after the end, for pages that are still loading


@dataclass(frozen=True)
class View:
    k: int = Settings.k
    dim: int = DEFAULT_DIM
    objective: str = "sgns"
    page: str = "Explore"


class Room:
    """The visitors, and everything that they were shown."""

    def __init__(self):
        options = asdict(CountSettings())
        del options["phrases"], options["find_phrases"]
        self.counts = sl.count(sl.load_sample(options.pop("corpus")), **options)
        self.expected = cache(self._expected)
        self.waits = {"the page, with previews": [], "the real fit and map": []}
        self.maps = defaultdict(list)  # fit → the points of each map drawn for it
        self.tally = Counter()
        self.peaks = Counter()

    async def run(self, address, server, visitors, seconds):
        end = time.monotonic() + seconds
        tasks = [asyncio.create_task(self.visit(address, seed, end)) for seed in range(visitors)]
        while time.monotonic() < end + LAST_CALL and not all(task.done() for task in tasks):
            self.weigh(server)
            await asyncio.sleep(0.5)
        for task in tasks:
            task.cancel()
        for ending in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                self.tally["lost"] += 1
                print(f"A visitor was lost: {ending!r}", file=sys.stderr)

    def weigh(self, server):
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(server.pid)
            own = process.memory_info().rss
            worker = sum(child.memory_info().rss for child in process.children())
            self.peaks |= Counter(server=own, worker=worker, both=own + worker)

    async def visit(self, address, seed, end):
        chance, view = random.Random(seed), View()
        await asyncio.sleep(chance.uniform(0, THOUGHT[1]))
        async with visiting(address) as visitor:
            move = visitor.move
            while (began := time.monotonic()) < end:
                try:
                    await move()
                except asyncio.CancelledError:
                    self.tally["unfinished"] += 1
                    raise
                finally:
                    self.note(visitor, view, began)
                self.check_page(visitor, view)
                await visitor.linger(chance.uniform(*THOUGHT))
                name = chance.choice(list(CHOICES))
                value = chance.choice([v for v in CHOICES[name] if v != getattr(view, name)])
                view, move = replace(view, **{name: value}), as_move(visitor, name, value)

    def note(self, visitor, view, began):
        """Time a move. What never came counts for its wait so far."""
        now, first = time.monotonic(), visitor.first_figure
        self.tally["exceptions"] += any(kind == "exception" for kind, _ in visitor.drawn)
        self.tally["exceptions"] += any("unexpectedly" in text for text in visitor.texts())
        self.waits["the real fit and map"].append(now - began)
        if view.page != "Fit":
            self.waits["the page, with previews"].append((first or now) - began)

    def check_page(self, visitor, view):
        boards = visitor.boards.values()
        self.tally["missing"] += view.page != "Fit" and not boards
        k = view.k if OBJECTIVES[view.objective].uses_k else Settings.k
        fit = view.objective, k, view.dim
        for board in boards:
            sent, shown = board.sent, board.assembled()
            self.tally["wrong"] += (sent["state"]["k"], sent["state"]["dim"]) != (view.k, view.dim)
            if "cells" in shown:
                self.tally["heatmaps"] += 1
                expected = self.expected(view.objective, tuple(shown["cells"]["words"]))
                self.tally["wrong"] += any(
                    not part.items() <= shown[name].items() for name, part in expected.items()
                )
            if "map" in shown:
                self.tally["missing"] += "places" not in shown
                if "places" in shown:
                    self.maps[fit].append(shown["places"]["fit"]["points"]["f4"])

    def _expected(self, name, words):
        cells = sl.Cells(self.counts)
        sent = matrices.heatmaps(cells, words, OBJECTIVES[name].configured({}, cells), {})
        del sent["cells"]["example"], sent["matrices"]
        return sent

    def faults(self):
        owners = Counter(digest for digests in self.maps.values() for digest in set(digests))
        return {
            "wrong heatmaps": self.tally["wrong"],
            "equal settings with different maps": sum(len(set(d)) > 1 for d in self.maps.values()),
            "maps shown for different settings": sum(n > 1 for n in owners.values()),
            "pages that lacked a figure": self.tally["missing"],
            "exceptions": self.tally["exceptions"],
            "visitors lost": self.tally["lost"],
        }

    def measures(self):
        rows = {}
        for name, waits in self.waits.items():
            median, high = np.percentile(waits or [np.nan], [50, 95])
            rows[f"wait for {name}: median, 95th percentile"] = f"{median:.2f} s, {high:.2f} s"
        rows["pages asked for"] = len(self.waits["the real fit and map"])
        rows["pages still loading at the end"] = self.tally["unfinished"]
        rows["heatmaps checked"] = self.tally["heatmaps"]
        rows["maps checked"] = f"{sum(map(len, self.maps.values()))}, of {len(self.maps)} fits"
        for name in ("server", "worker", "both"):
            rows[f"peak memory, {name}"] = f"{self.peaks[name] / 1e9:.2f} GB"
        return rows


def as_move(visitor, name, value):
    """What the visitor does to give a control this value."""
    if name == "page":
        return partial(visitor.move, page=value)
    if name == "objective":
        return partial(visitor.move, "widget_objective", string_value=OBJECTIVES[value].title)
    return partial(visitor.slide, name, value)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--visitors", type=int, default=30)
    arguments = parser.parse_args()
    room = Room()
    with tempfile.TemporaryDirectory() as stored:
        warm(stored)
        env = os.environ | {"NUMBA_THREADING_LAYER": "workqueue", "SGNSLAB_CACHE": stored}
        with running_explorer(env=env) as (address, server):
            # Streamlit prints tracebacks, and would stall on a pipe that nobody reads.
            log = [server.stdout, sys.stderr, 1]
            threading.Thread(target=shutil.copyfileobj, args=log, daemon=True).start()
            asyncio.run(room.run(address, server, arguments.visitors, arguments.seconds))
            faults = room.faults() | {"server crashes": int(server.poll() is not None)}
    print(f"| {arguments.visitors} visitors for {arguments.seconds:g} s | |\n|---|---|")
    for name, value in (room.measures() | faults).items():
        print(f"| {name} | {value} |")
    sys.exit(any(faults.values()) or not room.tally["heatmaps"])


if __name__ == "__main__":
    main()
