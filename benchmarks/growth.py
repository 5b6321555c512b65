"""How time and memory grow with the text and with the vocabulary: `against_gensim.py --growth`."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from in_the_browser import running_chromium
from race import Result, Work, ours, theirs
from sgnslab.views.palette import BLUE, GREEN, ORANGE

TENTHS = 1, 2, 5, 10
VOCABULARIES = 6000, 20_000, 60_000
COLOURS = {"gensim": ORANGE, "exact": BLUE, "columns": GREEN}

Run = Callable[..., Any]  # calls a function in a new process, or remembers its result


def write_tenths(work: Work, tenths: int, path: Path) -> None:
    """Some of every ten documents. Unlike copies of one text, more of these bring new pairs."""
    with path.open("w", encoding="utf-8") as file:
        for d, tokens in enumerate(work.corpus().documents()):
            if d % 10 < tenths:
                print(json.dumps({"text": " ".join(tokens)}), file=file)


def by_text(large: Work, run: Run) -> list[Result]:
    """At the default vocabulary and dimension."""
    results = []
    with TemporaryDirectory() as folder:
        for tenths in TENTHS:
            path = Path(folder, f"{tenths}.jsonl")
            run(write_tenths, large, tenths, path)
            results += [run(side, Work(path, subsample=large.subsample)) for side in (ours, theirs)]
    return results


def by_vocabulary(large: Work, run: Run) -> list[Result]:
    """The default solver, the one that is not, and gensim."""
    results = []
    for words in VOCABULARIES:
        usual = run(ours, work := replace(large, words=words))
        other = "columns" if usual.solver == "exact" else "exact"
        results += [usual, run(ours, work, other), run(theirs, work)]
    return results


def plot(tables: dict[str, pd.DataFrame]) -> go.Figure:
    """Time above memory, with a column for each thing that grows."""
    titles = "More text: 3,000 words, 50 dimensions", "More words: all the text, 100 dimensions"
    figure = make_subplots(2, 2, column_titles=list(titles), vertical_spacing=0.09)
    for column, (size, table) in enumerate(tables.items(), 1):
        ticks = sorted(set(table[size]))
        labels = [f"{n / 1e6:.1f} million" if n > 1e6 else f"{n:,}" for n in ticks]
        figure.update_xaxes(type="log", tickvals=ticks, ticktext=labels, col=column)
        figure.update_xaxes(title=size, row=2, col=column)
        for solver, runs in table.groupby("solver"):
            for row, quantity in enumerate(("seconds", "gigabytes"), 1):
                line = go.Scatter(x=runs[size], y=runs[quantity], line_color=COLOURS[solver])
                line.update(name=solver, marker_size=9, showlegend=(row, column) == (1, 2))
                figure.add_trace(line, row, column)
    figure.update_yaxes(type="log", tickvals=[1, 3, 10, 30, 100, 300], matches="y", row=1)
    figure.update_yaxes(rangemode="tozero", matches="y3", row=2)
    figure.update_yaxes(title="seconds to count and fit", row=1, col=1)
    figure.update_yaxes(title="peak memory, GB", row=2, col=1)
    legend = {"orientation": "h", "y": 1.13, "x": 0.5, "xanchor": "center"}
    margin = {"l": 70, "r": 40, "t": 80, "b": 60}
    return figure.update_layout(template="plotly_white", font_size=15, legend=legend, margin=margin)


def print_growth(large: Work, run: Run, picture: Path) -> None:
    """Print a table for each kind of growth, and draw both."""
    tables = {}
    for size, measure in ("tokens", by_text), ("words", by_vocabulary):
        tables[size] = table = pd.DataFrame(map(vars, measure(large, run)))
        solvers = [solver for solver in COLOURS if solver in set(table["solver"])]
        print(f"\n| {size} | {' | '.join(solvers)} |\n{'|---' * (1 + len(solvers))}|")
        for n, runs in table.groupby(size):
            cell = "{0.seconds:.3g} s, {0.gigabytes:.2f} GB, {0.explained:.3f}".format
            found = {each.solver: cell(each) for each in runs.itertuples()}
            print(f"| {n:,} | {' | '.join(found[solver] for solver in solvers)} |", flush=True)
    with running_chromium() as browser:
        page = browser.new_page(viewport={"width": 1000, "height": 680})
        page.set_content(plot(tables).to_html(config={"staticPlot": True}))
        page.wait_for_selector(".point")
        page.screenshot(path=picture)
