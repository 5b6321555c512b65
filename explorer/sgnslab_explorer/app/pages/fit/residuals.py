"""Where does it fit badly?"""

from functools import partial

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import residuals
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings

PICTURES = {
    "fitted": "Against the fitted values",
    "heatmap": "Beside the responses",
    "qq": "QQ plot",
    "worst": "Worst cells",
}
KINDS = {"deviance": "Deviance", "pearson": "Pearson"}
PICTURE = url.choice("residuals", PICTURES, "fitted")
KIND = url.choice("residual", KINDS, "deviance")
CELL = url.declared("cell")


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    with st.container(horizontal=True):
        for label, titles, param in ("Picture", PICTURES, PICTURE), ("Residual", KINDS, KIND):
            switch(label, titles, param, variant=key)
    picture, kind = PICTURE.get(), KIND.get()
    if picture == "worst":
        _worst_cells(view, cells, kind, key, height)
        return
    work = {
        "fitted": residuals.against_fitted(view, kind, height),
        "heatmap": residuals.heatmap(view, kind, screen().width, height),
        "qq": residuals.qq_plot(view, kind, height),
    }[picture]
    if (drawn := waiting.ready(work)) is None:
        return
    figure, sentence = drawn
    st.markdown(markdown_text(sentence))
    draw = partial(chart, figure, f"residuals_{picture}_{key}", f"{KINDS[kind]} residuals", view)
    if picture != "fitted":
        draw()
        return
    left, right = st.columns([3, 2])
    with left:
        draw(on_click=lambda point: CELL.set(_labels(point["customdata"])))
    with right:
        _trace(view, cells, kind, height)


def _labels(pair: list[str] | dict[str, str]) -> tuple[str, ...]:
    """Streamlit may send a point's list as a dict by position."""
    return tuple(pair.values() if isinstance(pair, dict) else pair)


def _worst_cells(view: Settings, cells: sl.Cells, kind: str, key: str, height: int) -> None:
    if (worst := waiting.ready(residuals.worst(view, kind))) is None:
        return
    st.markdown(markdown_text(worst.attrs["summary"]))
    name = f"worst_cells_{key}"

    def clicked() -> None:
        for row, _ in st.session_state[name]["selection"]["cells"]:
            CELL.set(worst.index[row])

    labels = dict(zip(("row", "column"), cells.counts.names, strict=True))
    numbers = {each: st.column_config.NumberColumn(format="%.2f") for each in worst}
    left, right = st.columns([3, 2])
    with left:
        st.dataframe(
            worst.reset_index(names=list(labels)),  # a click on an index would select nothing
            key=name,
            on_select=clicked,
            selection_mode="single-cell",
            hide_index=True,
            row_height=max((height - 40) // len(worst), 22),
            height="content",
            column_config=labels | numbers,
        )
    with right:
        _trace(view, cells, kind, height - 50)
        csv_button(worst, name, label="CSV")


def _trace(view: Settings, cells: sl.Cells, kind: str, height: int) -> None:
    """The cell that was clicked, or else the worst."""
    pair, counts = CELL.get(), cells.counts
    if not (pair and pair[0] in counts.index and pair[1] in counts.context_index):
        if (worst := waiting.ready(residuals.worst(view, kind))) is None:
            return
        pair = worst.index[0]
    with st.container(height=height, border=False):
        if (html := waiting.ready(residuals.traced(view, kind, *pair))) is not None:
            st.html(html)
        st.caption("Click a cell to trace it.")
