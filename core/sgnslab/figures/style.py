"""What every figure shares: one meaning for each colour, and a layout for light or dark pages."""

import html

import plotly.graph_objects as go

# Okabe and Ito's palette, whose colours stay apart under every common form of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#8A919E"
SLATE = "#46536B"  # carries white text, and shows on a light or a dark page
CATEGORIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, "#7A5C00", "#6F4AB0")

# Blue is real pairs and their share, orange is negatives and weight, red is what the user chose.
RESPONSE_SCALE = ["#F4F7FB", "#A9CFEA", "#4D9FD3", "#1268AE", "#0B3C7A", "#061C40"]
WEIGHT_SCALE = ["#FFFBEF", "#FEE5A0", "#FBB042", "#DD6B10", "#99340A", "#4A1604"]
COUNT_SCALE = ["#F3FAF6", "#B4E2CD", "#52B996", "#0C8763", "#03452F"]
SIGNED_SCALE = ["#3F1A66", "#8160B5", "#C9BBE3", "#F7F7F7", "#A9CFEA", "#2F84C4", "#0B3C7A"]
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
