"""Upload pairs, a matrix of counts, baskets or a graph, and make it every page's corpus."""

from functools import partial
from typing import IO, Any

import streamlit as st

import sgnslab as sl
from sgnslab_explorer import links
from sgnslab_explorer.app.pages.data import preview, reading
from sgnslab_explorer.app.panels.corpora import choose
from sgnslab_explorer.app.state import uploads

KINDS = {
    "pairs": ("Pairs", "Two columns of labels, and perhaps one of counts."),
    "matrix": ("A matrix of counts", "Labels down the side and along the top."),
    "baskets": ("Baskets", "One basket a line, or a table of basket and item."),
    "graph": ("A graph", "One edge a line, and perhaps its weight."),
}
WINDOW = 5
MOST_CELLS, MOST_LABELS = links.MAX_VOCAB**2, 5 * links.MAX_VOCAB


def show() -> None:
    with st.form("pairs", border=False):
        _form()
    if token := reading.result_of("pairs_order"):
        choose(token)
        st.rerun()  # the sidebar was drawn for the earlier corpus
    preview.show()


def _form() -> None:
    left, right = st.columns(2, gap="medium")
    right.radio(
        "**The file holds**",
        list(KINDS),
        index=None,
        format_func=lambda kind: "**{}.** {}".format(*KINDS[kind]),
        help="If you choose none, the file is read only when it can be just one of these.",
        key="pairs_kind",
    )
    left.file_uploader("**Upload a table**: CSV, TSV, xlsx, JSON or Parquet", key="pairs_file")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Their names, with commas between: two of labels, and then any of counts."
        st.text_input("Columns", placeholder="found if plain", help=hint, key="pairs_columns")
        hint = "How many steps apart two nodes of a random walk may be."
        st.number_input("A graph's window", 1, 15, WINDOW, help=hint, key="pairs_window")
        st.text_input("Sheet", placeholder="the only one", key="pairs_sheet")
        st.text_input("Encoding", placeholder="utf-8", key="pairs_encoding")
        st.form_submit_button("Use this table", type="primary", on_click=_order)


def _order() -> None:
    state = st.session_state
    options = {
        "kind": state["pairs_kind"],
        "columns": [name.strip() for name in state["pairs_columns"].split(",") if name.strip()],
        "window": state["pairs_window"] != WINDOW and state["pairs_window"],
        "sheet": state["pairs_sheet"].strip(),
        "encoding": state["pairs_encoding"].strip(),
    }
    given = {name: value for name, value in options.items() if value}
    files = [(file.name, file.getvalue())] if (file := state["pairs_file"]) else []
    state["pairs_order"] = reading.Order(files, partial(keep, options=given))


def keep(streams: list[IO[bytes]], options: dict[str, Any]) -> str:
    """The token of a file's counts."""
    [file] = streams
    with reading.own_warnings() as heard:
        counts = sl.read_counts(file, max_unpacked=uploads.MOST_UNPACKED, **options)
    rows, columns = counts.shape
    if rows * columns > MOST_CELLS or max(rows, columns) > MOST_LABELS:
        raise sl.InputError(
            f"These counts have {rows:,} rows and {columns:,} columns. The app shows at most "
            f"{MOST_LABELS:,} of either, and {MOST_CELLS:,} cells. Give a part of the table, or "
            "use the command line."
        )
    if counts.max_dim < 2:
        raise sl.InputError("These counts have only one row or column. Give at least two of each.")
    return uploads.keep(uploads.OwnText(counts, (file.name,), options, tuple(heard)), file.name)
