"""How values and long work look in a notebook. All of the library's HTML is made here."""

import html
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

import pandas as pd

Item = TypeVar("Item")

CORNER = 6  # the rows and columns of a table that a display shows
LONGEST_TEXT = 80
DELAY = 1.0  # seconds before a progress bar appears


def card(title: str, facts: Mapping[str, object], caption: str, table: pd.DataFrame) -> str:
    """A title, a line of facts, and a small table under its caption. All text is escaped."""
    line = " · ".join(f"{_text(name)}: {_text(value)}" for name, value in facts.items())
    head = "".join(f"<th>{_text(name)}</th>" for name in ["", *table.columns])
    body = "".join(
        f"<tr><th>{_text(name)}</th>{''.join(f'<td>{_text(v)}</td>' for v in values)}</tr>"
        for name, *values in table.itertuples(name=None)
    )
    # The classes keep Jupyter from reading the text between two dollar signs as TeX.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><b>{html.escape(title)}</b><br>{line}</p><p><i>{html.escape(caption)}</i></p>"
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _text(value: object) -> str:
    if isinstance(value, float):
        value = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    text = str(value)
    return html.escape(text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """`items`, with a bar if this is a notebook and they take a while. The bar leaves no trace."""
    if not _in_notebook():
        yield from items
        return
    from tqdm.auto import tqdm

    # Counted by hand: tqdm's own loop would leave a red bar behind a fit that stops early.
    with tqdm(desc=label, total=total, delay=DELAY, leave=False) as bar:
        for item in items:
            yield item
            bar.update()


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
