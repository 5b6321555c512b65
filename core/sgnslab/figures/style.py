"""What every figure shares: users' text as text, and a layout for light or dark pages."""

import html

import plotly.graph_objects as go

from sgnslab.views.palette import CATEGORIES

NO_VALUE = "rgba(138, 145, 158, 0.3)"  # shows through where a cell has no finite value
CLEAR = "rgba(0, 0, 0, 0)"
GRID = "rgba(138, 145, 158, 0.22)"


def plain(text: object) -> str:
    """Users' text as Plotly must be given it: its labels read HTML, and `$` starts TeX."""
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def shortened(text: str, most: int) -> str:
    """At most `most` characters, of which the last shows if some were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def styled(figure: go.Figure, *, height: int | None = None) -> go.Figure:
    """Apply the shared layout. Backgrounds are clear, so the page's own theme shows through."""
    # Assigned one by one, which is quicker than `update_layout`.
    layout = figure.layout
    layout.height, layout.margin = height, {"l": 8, "r": 8, "t": 8, "b": 8, "pad": 0}
    layout.paper_bgcolor = layout.plot_bgcolor = CLEAR
    layout.colorway, layout.font.size = CATEGORIES, 14
    legend = layout.legend
    legend.orientation, legend.yanchor, legend.y, legend.x = "h", "bottom", 1.0, 0
    legend.font.size = 15
    for axis in (*figure.select_xaxes(), *figure.select_yaxes()):
        axis.automargin, axis.gridcolor, axis.zerolinecolor = True, GRID, GRID
        axis.ticklabelstandoff, axis.title.standoff, axis.title.font.size = 5, 10, 15
        axis.tickfont.size = axis.tickfont.size or 14
    return figure


def new_figure() -> go.Figure:
    """An empty figure without Plotly's default template, which is slow to copy and to send."""
    return go.Figure(layout={"template": {"layout": {}}})
